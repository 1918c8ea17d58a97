using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Limber.Unity;
using UnityEngine;
using Quaternion = System.Numerics.Quaternion;
using Vector3 = System.Numerics.Vector3;

namespace Limber.Tests {
    // A scene as Unity would have it: an avatar that faces +Z with its left hand toward -X, and a player's devices.
    // The avatar's bones have arbitrary axes, under an armature that is turned and in centimetres.
    internal sealed class Stage : IDisposable {
        public const float EyeHeight = 1.62f, Rate = 90;

        // Each bone's name, parent and place at rest. The right side's are mirrored from the left's.
        private const string Bones = @"
            Hips Armature 0 0.95 0, Spine Hips 0 1.05 0, Chest Spine 0 1.22 0, Neck Chest 0 1.45 0, Head Neck 0 1.55 0,
            LeftEye Head -0.03 1.62 0.08, LeftShoulder Chest -0.04 1.4 0, LeftUpperArm LeftShoulder -0.17 1.4 0,
            LeftLowerArm LeftUpperArm -0.45 1.4 0, LeftLowerArmTwist LeftLowerArm -0.58 1.4 0,
            LeftHand LeftLowerArm -0.7 1.4 0, LeftThumbProximal LeftHand -0.72 1.39 0.02,
            LeftThumbIntermediate LeftThumbProximal -0.745 1.39 0.045,
            LeftThumbDistal LeftThumbIntermediate -0.765 1.39 0.065,
            LeftUpperLeg Hips -0.09 0.9 0, LeftLowerLeg LeftUpperLeg -0.09 0.5 0, LeftFoot LeftLowerLeg -0.09 0.08 0,
            LeftToes LeftFoot -0.09 0.02 0.13, Hair Head 0 1.7 -0.1";

        public readonly Transform World = new GameObject("World").transform;
        public readonly Transform Root, Origin, Headset, Left, Right;

        private readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();
        private readonly Random random = new Random(1);
        private Action update, lateUpdate;

        // With `hidesNames`, only an Animator can tell which node is which.
        public Stage(bool hidesNames = false) {
            Root = World.AddChild("Avatar");
            nodes["Armature"] = Root.AddChild("Armature");
            nodes["Armature"].localScale = new Vector3(0.01f).ToUnity();
            nodes["Armature"].localRotation = Turn(Vector3.UnitX, -90).ToUnity();
            foreach (string[] row in Bones.Split(',').Select(text => text.Trim().Split(' '))) {
                float[] at = row.Skip(2).Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray();
                AddBone(row[0], row[1], new Vector3(at[0], at[1], at[2]), hidesNames);
                if (row[0].Contains("Left"))
                    AddBone(row[0].Replace("Left", "Right"), row[1].Replace("Left", "Right"),
                        new Vector3(-at[0], at[1], at[2]), hidesNames);
            }
            Origin = World.AddChild("XR Origin");
            Headset = Origin.AddChild("Camera");
            Left = Origin.AddChild("Left controller");
            Right = Origin.AddChild("Right controller");
            Place(Headset, new Vector3(0, EyeHeight, 0));
            Place(Left, new Vector3(-0.25f, 1.1f, 0.25f));
            Place(Right, new Vector3(0.25f, 1.1f, 0.25f));
        }

        public VrBody Body { get; private set; }
        public Transform this[string name] => nodes[name];
        public Vector3 Eyes => (At("LeftEye") + At("RightEye")) / 2;

        // Positive degrees about +Y turn +Z toward +X, which in Unity is to the right.
        public static Quaternion Turn(Vector3 axis, float degrees) =>
            Quaternion.CreateFromAxisAngle(axis, degrees * (float)Math.PI / 180);

        public static void Place(Transform node, Vector3 position, Quaternion? rotation = null) {
            node.localPosition = position.ToUnity();
            node.localRotation = (rotation ?? Quaternion.Identity).ToUnity();
        }

        public static Vector3 At(Transform node) => node.position.ToNumerics();
        public Vector3 At(string name) => At(nodes[name]);

        public Animator AddAnimator() {
            Animator animator = Root.gameObject.AddComponent<Animator>();
            foreach (KeyValuePair<string, Transform> node in nodes) {
                if (Enum.TryParse(node.Key, out HumanBodyBones bone))
                    animator.Bones[bone] = node.Value;
            }
            animator.avatar.humanDescription = new HumanDescription {
                skeleton = Root.Tree.Select(node => new SkeletonBone {
                    name = node.name,
                    position = node.localPosition,
                    rotation = node.localRotation,
                }).ToArray(),
            };
            return animator;
        }

        public TrackedAvatar AddBody(Action<VrBody> adjust = null) {
            VrBody body = Root.gameObject.AddComponent<VrBody>();
            body.head = Headset;
            body.leftHand = Left;
            body.rightHand = Right;
            body.playSpace = Origin;
            adjust?.Invoke(body);
            return Start(body);
        }

        public TrackedAvatar Start(MonoBehaviour script) {
            script.Find("Start")();
            Body = Root.GetComponent<VrBody>();
            update = Body.Find("Update");
            lateUpdate = Body.Find("LateUpdate");
            return Body.Avatar;
        }

        // The player loop. `animate` is the game's own share, between Update and LateUpdate.
        public void Run(int frames, Action<int> animate = null, Action<int> look = null) {
            for (int frame = 0; frame < frames; frame++) {
                update();
                animate?.Invoke(frame);
                lateUpdate();
                Application.Render();
                look?.Invoke(frame);
            }
        }

        public void Dispose() {
            Body?.Find("OnDisable")();
            Body?.Find("OnDestroy")();
        }

        private void AddBone(string name, string parentName, Vector3 at, bool hidesName) {
            Transform parent = nodes[parentName];
            Transform bone = nodes[name] = parent.AddChild(hidesName ? "Bone." + nodes.Count : name);
            Vector3 local = Vector3.Transform(at - At(parent), Quaternion.Conjugate(parent.rotation.ToNumerics()));
            var axis = new Vector3(random.Next(-9, 9), random.Next(-9, 9), 1);
            Place(bone, local / parent.lossyScale.x, Turn(Vector3.Normalize(axis), random.Next(360)));
        }
    }
}
