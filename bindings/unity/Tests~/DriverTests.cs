using System;
using System.IO;
using System.Linq;
using Limber.Unity;
using UnityEngine;
using static Limber.Tests.Check;
using Quaternion = System.Numerics.Quaternion;
using Vector3 = System.Numerics.Vector3;

namespace Limber.Tests {
    internal static class DriverTests {
        public static void AxesAgreeWithUnitys() {
            Near(new Vector3(1, 2, 3), UnityAxes.Flip(new Vector3(1, 2, -3)), 0, "ahead");
            Quaternion leftInLimber = Aim.AtHeading((float)Math.PI / 2);
            Near(-Vector3.UnitX, Vector3.Transform(Vector3.UnitZ, UnityAxes.Flip(leftInLimber)), 1e-5f,
                "a turn to the left");
            Vector3 spin = Vector3.Normalize(new Vector3(1, 2, 3)), point = new Vector3(3, -1, 2);
            Vector3 turned = UnityAxes.Flip(Vector3.Transform(point, Stage.Turn(spin, 50)));
            Near(turned, Vector3.Transform(UnityAxes.Flip(point), UnityAxes.Flip(Stage.Turn(spin, 50))), 1e-5f,
                "a rotation");
            Near(turned, Vector3.Transform(UnityAxes.Flip(point), Stage.Turn(UnityAxes.FlipSpin(spin), 50)), 1e-5f,
                "a spin");
        }

        public static void PlainTransformsAreMappedByThemselves() {
            var stage = new Stage();
            stage["Head"].AddChild("Hidden hat").localScale = Vector3.Zero.ToUnity();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root)) {
                foreach (Bone bone in new[] { Bone.Hips, Bone.Head, Bone.LeftHand, Bone.RightUpperLeg, Bone.LeftToes })
                    Equal(bone.ToString(), driver.GetBone(bone).Name, "a bone");
                Equal(null, driver.GetBone(Bone.Jaw), "the jaw");
                Equal(RigFacing.NegativeZ, driver.Rig.Info.Facing, "the facing");
                Near(Stage.EyeHeight, driver.Rig.Info.EyeHeight, 1e-4f, "the eyes' height");
            }
        }

        public static void AnAnimatorGivesTheBonesAndTheRestPose() {
            var stage = new Stage(hidesNames: true);
            stage.AddAnimator();
            stage.Root.AddChild("Outfit").AddChild(stage["LeftHand"].name);
            foreach (string dancing in new[] { "LeftUpperLeg", "Spine" })
                stage[dancing].localRotation = Quaternion.Identity.ToUnity();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
            using (var pose = new BodyPose()) {
                Equal<ISceneNode>(UnityNode.Of(stage["LeftHand"]), driver.GetBone(Bone.LeftHand),
                    "the hand, not the outfit's");
                Equal(stage["LeftThumbProximal"].name, driver.GetBone(Bone.LeftThumbMetacarpal).Name,
                    "the thumb's root");
                Equal(stage["RightThumbIntermediate"].name, driver.GetBone(Bone.RightThumbProximal).Name, "its middle");
                driver.Rig.GetRestPose(pose);
                driver.Write(pose);
                Near(new Vector3(-0.09f, 0.02f, 0.13f), stage.At("LeftToes"), 1e-4f, "the toes at rest");
                Near(new Vector3(0.7f, 1.4f, 0), stage.At("RightHand"), 1e-4f, "the hand at rest");
            }
        }

        public static void APoseLandsInTheWorldWhereverTheRootIs() {
            var stage = new Stage();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
            using (BodyPose pose = Twisted(), read = new BodyPose()) {
                Stage.Place(stage.World, new Vector3(3, 1, -7), Stage.Turn(Vector3.UnitY, 70));
                Stage.Place(stage.Root, new Vector3(1, 0, 2), Stage.Turn(Vector3.UnitX, 20));
                stage.World.localScale = new Vector3(3).ToUnity();
                driver.Size = 1.5f;
                Vector3 root = Stage.At(stage.Root);
                driver.Write(pose, 0.1f);

                var bones = new RigidTransform[Constants.BoneCount];
                driver.Rig.LocateBones(pose, bones);
                foreach (Bone bone in new[] { Bone.Hips, Bone.LeftEye, Bone.RightThumbDistal, Bone.RightToes }) {
                    Vector3 wanted = 1.5f * (bones[(int)bone].Position - 0.1f * Vector3.UnitY);
                    Near(new Vector3(wanted.X, wanted.Y, -wanted.Z), stage.At(bone.ToString()), 1e-4f, bone.ToString());
                }
                Near(root, Stage.At(stage.Root), 0, "the root");

                driver.Read(read);
                Near(1, Math.Abs(read[Bone.LeftHand].W), 1e-5f, "the host's own hand, under Limber's");
                driver.Restore();
                Near(stage.At("Hips"), UnityAxes.Flip(read.Hips), 1e-4f, "the host's own hips");
            }
        }

        public static void OnlyWhatThePoseChangesIsWritten() {
            var stage = new Stage();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
            using (var pose = new BodyPose()) {
                foreach (Transform node in stage.Root.Tree)
                    node.WriteCount = 0;
                driver.Read(pose);
                pose[Bone.LeftHand] = Stage.Turn(Vector3.UnitX, 80);
                driver.Write(pose);
                string written = string.Join(" ",
                    stage.Root.Tree.Where(node => node.WriteCount > 0).Select(node => node.name));
                Equal("LeftLowerArmTwist LeftHand", written, "the nodes written");
            }
        }

        public static void AWristOffsetDoesNotPileUp() {
            var stage = new Stage();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
            using (BodyPose pose = Twisted()) {
                driver.Write(pose);
                Vector3 plain = stage.At("LeftHand");
                for (int i = 0; i < 3; i++)
                    driver.Write(pose, 0, new Vector3Pair(new Vector3(0.1f, 0.2f, -0.3f), Vector3.Zero));
                Near(plain + new Vector3(0.1f, 0.2f, 0.3f), stage.At("LeftHand"), 1e-5f, "the offset hand");
                driver.Write(pose);
                Near(plain, stage.At("LeftHand"), 1e-5f, "the hand afterward");
            }
        }

        public static void ARootThatTheSkinIsWeightedToGoesWithTheBody() {
            foreach (float weight in new[] { 0, 0.2f }) {
                var stage = new Stage();
                SkinnedMeshRenderer skin = stage.Root.gameObject.AddComponent<SkinnedMeshRenderer>();
                skin.bones = new[] { stage["LeftFoot"], stage["Armature"] };
                var vertex = new BoneWeight { weight0 = 1 - weight, boneIndex1 = 1, weight1 = weight };
                skin.sharedMesh = new Mesh { boneWeights = new[] { vertex } };
                using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
                using (var pose = new BodyPose { Hips = new Vector3(2, 0.95f, -5) }) {
                    driver.Write(pose);
                    Near(new Vector3(2, 0.95f, 5), stage.At("Hips"), 1e-4f, "the hips");
                    Near(weight > 0 ? new Vector3(2, 0, 5) : Vector3.Zero, stage.At("Armature"), 0.1f, "the root bone");
                    driver.Restore();
                    Near(Vector3.Zero, stage.At("Armature"), 1e-6f, "the root bone, once it is given back,");
                }
            }
        }

        public static void ARemoteBodyIsShownAtItsUsersSize() {
            var stage = new Stage();
            using (SkeletonDriver driver = UnityNode.CreateDriver(stage.Root))
            using (var body = new Body(driver.Rig)) {
                var head = new Device(Role.Head, new Vector3(1, 1.9f, -2), Quaternion.Identity);
                for (int frame = 0; frame < 200; frame++)
                    body.Update(new BodyInput { Time = frame / 90.0, Devices = { head } });
                driver.Write(body);
                Near(new Vector3(1, 1.9f, 2), stage.Eyes, 1e-3f, "the eyes");
                Near(1.9f / Stage.EyeHeight, driver.Size, 0.02f, "the size");
            }
        }

        // Each is imported as Unity's glTF importers do it, with X flipped.
        public static void RealAvatarsFollowADancer() {
            string[] paths = File.ReadAllLines(Path.Combine(Program.Facts, "avatars.txt"));
            float worst = 0;
            foreach (string path in paths.Where(line => line.Length > 0)) {
                using (var file = AvatarFile.LoadFile(path))
                using (SkeletonDriver driver = UnityNode.CreateDriver(Import(file.Rig))) {
                    var bones = new RigidTransform[Constants.BoneCount];
                    BodyPose pose = new Dancer(driver.Rig).Dance(700);
                    driver.Write(pose);
                    driver.Rig.LocateBones(pose, bones);
                    foreach (Bone bone in new[] { Bone.Head, Bone.LeftHand, Bone.RightHand, Bone.LeftFoot }) {
                        ISceneNode node = driver.GetBone(bone);
                        Equal(file.Rig.GetNode(file.Rig.GetBoneNode(bone)).Name, node.Name, $"{bone} of {path}");
                        Vector3 wanted = UnityAxes.Flip(bones[(int)bone].Position);
                        Near(wanted, node.WorldPose.Position, 1e-4f, $"{bone} of {path}");
                        worst = Math.Max(worst, Vector3.Distance(wanted, node.WorldPose.Position));
                    }
                }
            }
            Console.WriteLine($"Drove {paths.Count(line => line.Length > 0)} real avatars to {1000 * worst:F3} mm.");
        }

        public static void ABadSkeletonIsRefusedWithItsCause() {
            var stage = new Stage();
            Throws<LimberException>("hips", () => UnityNode.CreateDriver(stage.Origin));
            Throws<ArgumentException>("itself a bone", () => UnityNode.CreateDriver(stage["Hips"]));
            stage.AddAnimator().Bones[HumanBodyBones.Jaw] = stage.Headset;
            Throws<ArgumentException>("\"Camera\", is not under \"Avatar\"", () => UnityNode.CreateDriver(stage.Root));
        }

        private static Transform Import(Rig rig) {
            Transform root = new GameObject("Imported").transform;
            root.localScale = new Vector3(rig.Info.MetresPerUnit).ToUnity();
            ImportChildren(Enumerable.Range(0, rig.NodeCount).Select(rig.GetNode).ToArray(), Constants.None, root);
            return root;
        }

        private static void ImportChildren(Node[] nodes, int parent, Transform under) {
            foreach (int index in Enumerable.Range(0, nodes.Length).Where(i => nodes[i].Parent == parent)) {
                Transform child = under.AddChild(nodes[index].Name);
                Vector3 p = nodes[index].Rest.Position;
                Quaternion q = nodes[index].Rest.Rotation;
                Stage.Place(child, new Vector3(-p.X, p.Y, p.Z), new Quaternion(q.X, -q.Y, -q.Z, q.W));
                child.localScale = nodes[index].Scale.ToUnity();
                ImportChildren(nodes, index, child);
            }
        }

        private static BodyPose Twisted() {
            var pose = new BodyPose { Hips = new Vector3(2, 0.8f, -5) };
            for (int bone = 0; bone < Constants.BoneCount; bone++)
                pose[(Bone)bone] = Quaternion.CreateFromYawPitchRoll(0.3f + 0.02f * bone, 0.4f, -0.2f);
            return pose;
        }
    }
}
