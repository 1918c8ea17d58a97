using System.Numerics;

namespace Limber {
    /// <summary>
    /// Between Limber's axes and Unity's, which are left-handed with +Z forward. Each conversion is its own inverse.
    /// </summary>
    public static class UnityAxes {
        /// <summary>A point, a direction or a velocity. A scale needs no converting.</summary>
        public static Vector3 Flip(Vector3 v) => new Vector3(v.X, v.Y, -v.Z);

        public static Quaternion Flip(Quaternion q) => new Quaternion(-q.X, -q.Y, q.Z, q.W);

        public static RigidTransform Flip(RigidTransform t) => new RigidTransform(Flip(t.Position), Flip(t.Rotation));

        /// <summary>An angular velocity.</summary>
        public static Vector3 FlipSpin(Vector3 spin) => new Vector3(-spin.X, -spin.Y, spin.Z);
    }
}
