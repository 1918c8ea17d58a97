using System.Numerics;
using System.Runtime.InteropServices;

namespace Limber {
    /// <summary>A <c>bool</c> in the four bytes that C's structs give it. The two convert implicitly.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bool32 {
        private uint value;

        public static implicit operator bool(Bool32 flag) => flag.value != 0;
        public static implicit operator Bool32(bool flag) => new Bool32 { value = flag ? 1u : 0u };
        public override string ToString() => (value != 0).ToString();
    }

    /// <summary>A position and a rotation.</summary>
    public partial struct RigidTransform {
        public RigidTransform(Vector3 position, Quaternion rotation) {
            Position = position;
            Rotation = rotation;
        }

        public static RigidTransform Identity => new RigidTransform(Vector3.Zero, Quaternion.Identity);

        public override string ToString() => $"{Position} {Rotation}";
    }

    /// <summary>One tracked device in one frame.</summary>
    public partial struct Device {
        public Device(Role role, RigidTransform pose, string name = null) : this() {
            Role = role;
            Pose = pose;
            Name = name;
        }

        public Device(Role role, Vector3 position, Quaternion rotation, string name = null)
            : this(role, new RigidTransform(position, rotation), name) { }
    }

    public partial struct Fingers {
        /// <summary>A hand round a controller, whose trigger and grip button are each pulled by 0 to 1.</summary>
        public static Fingers HoldController(float trigger, float squeeze) =>
            Calls.FingersHoldController(trigger, squeeze);
    }

    public partial struct Node {
        /// <summary>An unscaled node.</summary>
        public Node(string name, int parent, RigidTransform rest) : this() {
            Name = name;
            Parent = parent;
            Rest = rest;
            Scale = Vector3.One;
        }
    }

    public partial struct BoneOverride {
        public BoneOverride(Bone bone, string node) : this() {
            Bone = bone;
            Node = node;
        }
    }
}
