using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Limber.Unity {
    /// <summary>
    /// Carries poses to and from one Unity skeleton. The root may be anywhere, and is never moved or turned: the hips
    /// go where the pose puts them in the world. Only bones, twist nodes and the nodes above them are touched.
    /// </summary>
    public sealed class SkeletonDriver : IDisposable {
        private readonly ISceneNode root;
        private readonly Vector3 boundLocalScale;
        private readonly List<Node> nodes;
        private readonly List<ISceneNode> sceneNodes;
        private readonly Joint[] joints;
        private readonly RigidTransform[] locals;

        /// <summary>
        /// Makes the rig, at the size that the avatar has now. Throws if it is not a usable humanoid.
        /// </summary>
        public SkeletonDriver(ISceneNode root, SkeletonOptions options = null) {
            this.root = root ?? throw new ArgumentNullException(nameof(root));
            var skeleton = new Skeleton(root, options ?? new SkeletonOptions());
            Rig = skeleton.CreateRig();
            boundLocalScale = root.LocalScale;
            nodes = skeleton.Nodes;
            sceneNodes = skeleton.SceneNodes;
            locals = nodes.Select(node => node.Rest).ToArray();

            bool[] matters = Skeleton.FindDriven(Rig);
            if (matters[0]) {
                Rig.Dispose();
                throw new ArgumentException($"The root, \"{root.Name}\", is itself a bone. Give the node above it.");
            }
            for (int node = nodes.Count - 1; node > 0; node--)
                matters[nodes[node].Parent] |= matters[node];
            joints = Enumerable.Range(1, nodes.Count - 1)
                .Where(node => matters[node])
                .Select(node => new Joint(sceneNodes[node], node))
                .ToArray();
        }

        public Rig Rig { get; }

        /// <summary>False once the root is destroyed.</summary>
        public bool Exists => root.Exists;

        /// <summary>False while a game hides the avatar with a scale of 0. Nothing is read or written then.</summary>
        public bool HasSize => Size > 0;

        /// <summary>How many times as large the avatar is as when it was bound. Setting it scales the root.</summary>
        public float Size {
            get => root.WorldScale.Length() / nodes[0].Scale.Length();
            set {
                float change = value / Size;
                if (HasSize && Math.Abs(change - 1) > 1e-6f)
                    root.LocalScale = boundLocalScale * (change * root.LocalScale.Length() / boundLocalScale.Length());
            }
        }

        /// <summary>Null for a bone that the avatar lacks.</summary>
        public ISceneNode GetBone(Bone bone) {
            int node = Rig.GetBoneNode(bone);
            return node == Constants.None ? null : sceneNodes[node];
        }

        /// <summary>Gives the host's own animation as a pose, with the hips where they are in the world.</summary>
        public void Read(BodyPose pose) {
            if (!HasSize)
                return;
            float size = Gather(0);
            Rig.ReadLocals(locals, pose);
            pose.Hips *= size;
        }

        /// <summary>Shows a body, and scales the avatar to the user.</summary>
        public void Write(Body body) {
            BodyReport report = body.Report;
            Size = 1 / report.Scale;
            Write(body.Pose, report.Lift, report.WristOffset);
        }

        /// <summary>
        /// Shows any pose, such as an animator's or a ragdoll's. Its point p is drawn at Size * (p - lift) in the
        /// world. A bone that is still as Read gave it keeps the host's values, bit for bit.
        /// </summary>
        public void Write(BodyPose pose, float lift = 0, Vector3Pair wristOffsets = default(Vector3Pair)) {
            if (!HasSize)
                return;
            Gather(lift);
            Rig.ApplyLocals(pose, locals);
            Shift(Bone.LeftHand, wristOffsets.Left);
            Shift(Bone.RightHand, wristOffsets.Right);
            foreach (Joint joint in joints)
                joint.Show(locals[joint.Index]);
        }

        /// <summary>
        /// Puts back the host's values wherever Limber's still stand. Call it before a game's own solver runs, if that
        /// builds on the last frame's bones.
        /// </summary>
        public void Restore() {
            foreach (Joint joint in joints)
                joint.Restore();
        }

        public void Dispose() => Rig.Dispose();

        // Fills `locals` with the host's, placed in the pose's space. Returns the size.
        private float Gather(float lift) {
            float size = Size;
            locals[0] = UnityAxes.Flip(root.WorldPose);
            locals[0].Position = locals[0].Position / size + lift * Vector3.UnitY;
            foreach (Joint joint in joints)
                locals[joint.Index] = joint.ReadHosts();
            return size;
        }

        private void Shift(Bone bone, Vector3 offset) {
            int node = offset == Vector3.Zero ? Constants.None : Rig.GetBoneNode(bone);
            if (node != Constants.None)
                locals[node].Position += IntoFrameOf(nodes[node].Parent, offset);
        }

        private Vector3 IntoFrameOf(int node, Vector3 offset) {
            if (node == Constants.None)
                return offset;
            Vector3 inParent = IntoFrameOf(nodes[node].Parent, offset);
            return Vector3.Transform(inParent, Quaternion.Conjugate(locals[node].Rotation)) / nodes[node].Scale;
        }
    }
}
