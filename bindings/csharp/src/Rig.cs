using System;
using System.Collections.Generic;
using System.Numerics;

namespace Limber {
    /// <summary>A pose of the canonical humanoid: the hips' position, and each bone's rotation in its parent.</summary>
    public sealed partial class BodyPose {
        /// <summary>Starts with identity rotations and the hips at the origin.</summary>
        public BodyPose(Allocator allocator = null) : base(Calls.PoseCreate(allocator)) { }

        public Vector3 Hips {
            get => Calls.PoseGetHips(this);
            set => Calls.PoseSetHips(this, value);
        }

        public Quaternion this[Bone bone] {
            get => Calls.PoseGetRotation(this, bone);
            set => Calls.PoseSetRotation(this, bone, value);
        }

        public void CopyFrom(BodyPose other) => Calls.PoseCopy(this, other);
    }

    /// <summary>An immutable humanoid, which any number of bodies and threads may share.</summary>
    public sealed partial class Rig {
        /// <summary>Makes a rig from a host's skeleton, in right-handed axes. For a file, see AvatarFile.</summary>
        public Rig(IList<Node> nodes, RigOptions options = null) : base(Calls.RigCreate(nodes, options)) { }

        public RigInfo Info => Calls.RigGetInfo(this);
        public int NodeCount => (int)Info.NodeCount;

        /// <summary>The crown of the standing avatar in metres, estimated from the eyes.</summary>
        public float Height => Calls.RigGetHeight(this);

        /// <summary>The rig of Limber's own mannequin.</summary>
        public static Rig CreateMannequin(Allocator allocator = null) => new Rig(Calls.RigCreateMannequin(allocator));

        /// <summary>A sentence on each thing that was guessed or is doubtful.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.RigGetNote(this, index));

        /// <summary>The node that a bone is mapped to, or -1.</summary>
        public int GetBoneNode(Bone bone) => Calls.RigGetBoneNode(this, bone);

        public Node GetNode(int index) {
            Calls.RigGetNode(this, Require.Index(index, NodeCount), out Node node);
            return node;
        }

        /// <summary>Finds a node by a name like its own, or by its bone's. Throws if none fits, or two do.</summary>
        public int FindNode(string name) {
            Calls.RigFindNode(this, name, out int node);
            return node;
        }

        /// <summary>Gives the skeleton's rest pose: standing on the floor at the origin, facing -Z.</summary>
        public void GetRestPose(BodyPose pose) => Calls.RigGetRestPose(this, pose);

        /// <summary>Turns a pose into the local transform of each of the skeleton's nodes.</summary>
        public void WriteLocals(BodyPose pose, RigidTransform[] locals) =>
            Calls.RigWriteLocals(this, pose, Whole(locals));

        /// <summary>The same, but a root that the skin is weighted to stays at rest.</summary>
        public void WriteLocalsFixedRoot(BodyPose pose, RigidTransform[] locals) =>
            Calls.RigWriteLocalsFixedRoot(this, pose, Whole(locals));

        /// <summary>Turns one node of the locals toward a target. Aim a parent before its children.</summary>
        public void AimNode(RigidTransform[] locals, int node, NodeLook look) =>
            Calls.RigAimNode(this, Whole(locals), node, look);

        /// <summary>The inverse of WriteLocals. Motion of nodes between bones is folded into the bones.</summary>
        public void ReadLocals(RigidTransform[] locals, BodyPose pose) =>
            Calls.RigReadLocals(this, Whole(locals), pose);

        /// <summary>As WriteLocals, over the host's own animation. What the pose leaves alone keeps its bits.</summary>
        public void ApplyLocals(BodyPose pose, RigidTransform[] locals) =>
            Calls.RigApplyLocals(this, pose, Whole(locals));

        /// <summary>The position and canonical rotation of as many bones as there is room for.</summary>
        public void LocateBones(BodyPose pose, RigidTransform[] bones) => Calls.RigLocateBones(this, pose, bones);

        /// <summary>
        /// Where to draw something on a bone. The offset is in canonical axes, so it serves any avatar.
        /// </summary>
        public RigidTransform Attach(BodyPose pose, Bone bone, RigidTransform? offset = null) {
            Calls.AttachToBone(this, pose, bone, offset, out RigidTransform place);
            return place;
        }

        /// <summary>The same for any node, given the locals of WriteLocals. The offset is in the node's axes.</summary>
        public RigidTransform Attach(RigidTransform[] locals, int node, RigidTransform? offset = null) {
            Calls.AttachToNode(this, Whole(locals), node, offset, out RigidTransform place);
            return place;
        }

        private RigidTransform[] Whole(RigidTransform[] locals) {
            if (Require.Some(locals, nameof(locals)).Length != NodeCount)
                throw new ArgumentException($"The rig has {NodeCount} nodes, not {locals.Length}.", nameof(locals));
            return locals;
        }
    }
}
