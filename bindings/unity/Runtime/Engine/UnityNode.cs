using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Numerics = System.Numerics;

namespace Limber.Unity {
    /// <summary>Between Unity's types and System.Numerics'. These change no axis: UnityAxes does that.</summary>
    public static class Conversions {
        public static Numerics.Vector3 ToNumerics(this Vector3 v) => new Numerics.Vector3(v.x, v.y, v.z);
        public static Numerics.Quaternion ToNumerics(this Quaternion q) => new Numerics.Quaternion(q.x, q.y, q.z, q.w);
        public static Vector3 ToUnity(this Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Quaternion ToUnity(this Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    /// <summary>A Transform, for the engine-free layer.</summary>
    public sealed class UnityNode : ISceneNode {
        private UnityNode(Transform transform) => Transform = transform;

        public Transform Transform { get; }
        public string Name => Transform.name;
        public int ChildCount => Transform.childCount;
        public bool Exists => Transform != null;
        public bool IsActive => Exists && Transform.gameObject.activeInHierarchy;
        public RigidTransform WorldPose =>
            new RigidTransform(Transform.position.ToNumerics(), Transform.rotation.ToNumerics());
        public Numerics.Vector3 WorldScale => Transform.lossyScale.ToNumerics();

        public Numerics.Vector3 LocalPosition {
            get => Transform.localPosition.ToNumerics();
            set => Transform.localPosition = value.ToUnity();
        }

        public Numerics.Quaternion LocalRotation {
            get => Transform.localRotation.ToNumerics();
            set => Transform.localRotation = value.ToUnity();
        }

        public Numerics.Vector3 LocalScale {
            get => Transform.localScale.ToNumerics();
            set => Transform.localScale = value.ToUnity();
        }

        /// <summary>Null for no Transform.</summary>
        public static UnityNode Of(Transform transform) => transform == null ? null : new UnityNode(transform);

        /// <summary>
        /// Binds the skeleton under a root. If the root has a humanoid Animator, its bones and T-pose are used, so the
        /// avatar may be in any pose. Otherwise it must be at rest.
        /// </summary>
        public static SkeletonDriver CreateDriver(Transform root, Action<RigOptions> adjustRig = null) {
            if (root == null)
                throw new ArgumentNullException(nameof(root));
            var options = new SkeletonOptions { AdjustRig = adjustRig };
            Animator animator = root.GetComponent<Animator>();
            if (animator != null && animator.isHuman) {
                options.FindHumanBone = name =>
                    Of(animator.GetBoneTransform((HumanBodyBones)Enum.Parse(typeof(HumanBodyBones), name)));
                foreach (SkeletonBone bone in animator.avatar.humanDescription.skeleton ?? Array.Empty<SkeletonBone>())
                    options.RestPoses[bone.name] =
                        new RigidTransform(bone.position.ToNumerics(), bone.rotation.ToNumerics());
            }
            foreach (SkinnedMeshRenderer skin in root.GetComponentsInChildren<SkinnedMeshRenderer>())
                AddSkinnedNodes(skin, options);
            return new SkeletonDriver(Of(root), options);
        }

        private static void AddSkinnedNodes(SkinnedMeshRenderer skin, SkeletonOptions options) {
            if (skin.sharedMesh == null || !skin.sharedMesh.isReadable)
                return;
            var used = new HashSet<int>();
            foreach (BoneWeight vertex in skin.sharedMesh.boneWeights) {
                used.Add(vertex.weight0 > 0 ? vertex.boneIndex0 : -1);
                used.Add(vertex.weight1 > 0 ? vertex.boneIndex1 : -1);
                used.Add(vertex.weight2 > 0 ? vertex.boneIndex2 : -1);
                used.Add(vertex.weight3 > 0 ? vertex.boneIndex3 : -1);
            }
            options.SkinnedNodes.UnionWith(skin.bones.Where((bone, index) => used.Contains(index)).Select(Of));
        }

        public ISceneNode GetChild(int index) => Of(Transform.GetChild(index));
        public override bool Equals(object obj) => obj is UnityNode && ((UnityNode)obj).Transform == Transform;
        public override int GetHashCode() => Transform.GetHashCode();
    }
}
