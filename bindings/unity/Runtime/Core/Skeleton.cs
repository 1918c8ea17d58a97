using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Limber.Unity {
    /// <summary>How to read a hierarchy as a humanoid.</summary>
    public sealed class SkeletonOptions {
        /// <summary>
        /// Null, or the node for a name from HumanBodyBones, as an Animator knows it. Gaps are trusted. With none,
        /// Limber finds the bones by name, topology and shape.
        /// </summary>
        public Func<string, ISceneNode> FindHumanBone;

        /// <summary>Local rest poses by node name, in Unity's axes. Any other node must be at rest now.</summary>
        public readonly Dictionary<string, RigidTransform> RestPoses = new Dictionary<string, RigidTransform>();

        /// <summary>
        /// The nodes that any vertex is weighted to. One above the hips is carried along with the body, where it would
        /// otherwise stay behind and stretch the skin.
        /// </summary>
        public readonly HashSet<ISceneNode> SkinnedNodes = new HashSet<ISceneNode>();

        /// <summary>Null, or called to change the rig's options before they are used.</summary>
        public Action<RigOptions> AdjustRig;
    }

    // A hierarchy as Limber's nodes. The root is node 0: it rests at the origin, with its whole scale in the world.
    internal sealed class Skeleton {
        public readonly List<ISceneNode> SceneNodes = new List<ISceneNode>();
        public readonly List<Node> Nodes = new List<Node>();

        private readonly SkeletonOptions options;

        public Skeleton(ISceneNode root, SkeletonOptions options) {
            this.options = options;
            SceneNodes.Add(root);
            Nodes.Add(new Node(root.Name, Constants.None, RigidTransform.Identity) { Scale = root.WorldScale });
            for (int parent = 0; parent < SceneNodes.Count; parent++) {
                for (int child = 0; child < SceneNodes[parent].ChildCount; child++)
                    Add(SceneNodes[parent].GetChild(child), parent);
            }
        }

        public Rig CreateRig() {
            var rigOptions = new RigOptions { Units = Units.Given, MetresPerUnit = 1 };
            for (Bone bone = 0; options.FindHumanBone != null && (int)bone < Constants.BoneCount; bone++)
                rigOptions.Overrides.Add(new BoneOverride(bone, NameUniquely(bone)));
            options.AdjustRig?.Invoke(rigOptions);
            var rig = new Rig(Nodes, rigOptions);
            int skinnedRoot = Constants.None;
            for (int node = Nodes[rig.GetBoneNode(Bone.Hips)].Parent; node > 0; node = Nodes[node].Parent)
                skinnedRoot = options.SkinnedNodes.Contains(SceneNodes[node]) ? node : skinnedRoot;
            if (skinnedRoot == Constants.None || rigOptions.RootNode != null)
                return rig;
            rig.Dispose();
            rigOptions.RootNode = NameUniquely(skinnedRoot);
            return new Rig(Nodes, rigOptions);
        }

        // Unity's thumb is VRM 0.x's, which names each joint one further out.
        private static string HumanBoneName(Bone bone) =>
            bone.ToString().Replace("ThumbProximal", "ThumbIntermediate").Replace("ThumbMetacarpal", "ThumbProximal");

        private void Add(ISceneNode node, int parent) {
            if (!options.RestPoses.TryGetValue(node.Name, out RigidTransform rest))
                rest = new RigidTransform(node.LocalPosition, node.LocalRotation);
            SceneNodes.Add(node);
            Nodes.Add(new Node(node.Name, parent, UnityAxes.Flip(rest)) { Scale = node.LocalScale });
        }

        private string NameUniquely(Bone bone) {
            ISceneNode found = options.FindHumanBone(HumanBoneName(bone));
            if (found == null)
                return null;
            int index = SceneNodes.IndexOf(found);
            if (index < 0)
                throw new ArgumentException($"The bone {bone}, \"{found.Name}\", is not under \"{Nodes[0].Name}\".");
            return NameUniquely(index);
        }

        // Options go by name, and an outfit often brings a second armature with the same ones.
        private string NameUniquely(int index) {
            Node node = Nodes[index];
            if (Nodes.Count(other => other.Name == node.Name) > 1)
                node.Name += $" #{index}";
            Nodes[index] = node;
            return node.Name;
        }

        // The bones and twist nodes: whatever a pose that turns every bone would change.
        public static bool[] FindDriven(Rig rig) {
            var rest = new RigidTransform[rig.NodeCount];
            var turned = new RigidTransform[rest.Length];
            using (var pose = new BodyPose()) {
                rig.WriteLocals(pose, rest);
                for (Bone bone = 0; (int)bone < Constants.BoneCount; bone++)
                    pose[bone] = Quaternion.CreateFromAxisAngle(Vector3.UnitX, 1);
                rig.WriteLocals(pose, turned);
            }
            return rest.Select((local, node) => local.Rotation != turned[node].Rotation).ToArray();
        }
    }
}
