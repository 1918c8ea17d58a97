using System.Numerics;

namespace Limber {
    /// <summary>
    /// Aiming and fitting models. A heading is in radians to the left of -Z. A fallback is the heading to take when
    /// the target is straight above or below.
    /// </summary>
    public static class Aim {
        public static float GetHeading(Vector3 from, Vector3 target, float fallback = 0) =>
            Calls.AimGetHeading(from, target, fallback);

        /// <summary>Turns an upright model to a heading. The offset is the heading that it was modelled with.</summary>
        public static Quaternion AtHeading(float heading, float yawOffset = 0) =>
            Calls.AimAtHeading(heading, yawOffset);

        /// <summary>The same toward a target, however far above or below.</summary>
        public static Quaternion AtTarget(Vector3 from, Vector3 target, float yawOffset = 0, float fallback = 0) =>
            Calls.AimAtTarget(from, target, yawOffset, fallback);

        /// <summary>Points -Z at a target, and keeps +X level.</summary>
        public static Quaternion Camera(Vector3 from, Vector3 target, float fallback = 0) =>
            Calls.AimCamera(from, target, fallback);

        /// <summary>
        /// Lays a rod, modelled along an axis, from a muzzle to a target, and returns its length. The pivot is where
        /// its origin is: 0 at the muzzle's end, 0.5 in the middle.
        /// </summary>
        public static float Rod(Vector3 muzzle, Vector3 target, Vector3 axis, float pivot, out RigidTransform place) =>
            Calls.AimRod(muzzle, target, axis, pivot, out place);

        /// <summary>The turn by which a node at this place looks at a target. Multiply its rotation by it.</summary>
        public static Quaternion Node(NodeLook look, RigidTransform place) {
            Calls.AimNode(look, place, out Quaternion turn);
            return turn;
        }

        /// <summary>The scale that makes a model this tall, and the lift that then stands it on y = 0.</summary>
        public static float FitHeight(float bottom, float top, float height, out float lift) =>
            Calls.FitHeight(bottom, top, height, out lift);
    }
}
