using System.Numerics;
using System.Runtime.InteropServices;

namespace Limber {
    // For passing by value. A runtime may put System.Numerics' own types in vector registers, where C does not look.
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawVector3 {
        public float X, Y, Z;

        public static implicit operator Vector3(RawVector3 v) => new Vector3(v.X, v.Y, v.Z);
        public static implicit operator RawVector3(Vector3 v) => new RawVector3 { X = v.X, Y = v.Y, Z = v.Z };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawQuaternion {
        public float X, Y, Z, W;

        public static implicit operator Quaternion(RawQuaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
        public static implicit operator RawQuaternion(Quaternion q) =>
            new RawQuaternion { X = q.X, Y = q.Y, Z = q.Z, W = q.W };
    }
}
