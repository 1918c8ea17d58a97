using System;
using System.Collections.Generic;
using System.Linq;
using Limber.Unity;
using Limber.Unity.Samples;
using UnityEngine;
using static Limber.Tests.Check;
using Quaternion = System.Numerics.Quaternion;
using Vector3 = System.Numerics.Vector3;

namespace Limber.Tests {
    internal static class VrBodyTests {
        private static readonly string[] FootJoints = { "LeftFoot", "LeftToes", "RightFoot", "RightToes" };

        public static void TheBodyFacesAndBendsTheWayThatUnityDoes() {
            using (var stage = new Stage()) {
                // Facing +X, so left is +Z.
                Stage.Place(stage.Origin, new Vector3(20, 3, -10), Stage.Turn(Vector3.UnitY, 90));
                stage.Origin.localScale = new Vector3(2).ToUnity();
                stage.AddBody();
                stage.Run(90);
                stage.Run(180, frame =>
                    Stage.Place(stage.Headset, new Vector3(0, Stage.EyeHeight - Math.Min(frame, 80) * 0.005f, 0)));
                Near(Stage.At(stage.Headset), stage.Eyes, 1e-3f, "the eyes");
                Near(2, stage.Root.localScale.y, 0.03f, "the avatar's scale");
                Near(Stage.At(stage.Left) + 2 * new Vector3(-0.17f, -0.03f, 0.03f), stage.At("LeftHand"), 0.01f,
                    "the left wrist, behind a controller that aims ahead,");
                That(stage.At("LeftFoot").Z > stage.At("RightFoot").Z + 0.2f, "the left foot is on the left");
                That(stage.At("LeftLowerLeg").X > stage.At("LeftUpperLeg").X + 0.2f, "the knee bends forward");
                That(stage.At("RightToes").X > stage.At("RightFoot").X + 0.15f, "the toes point forward");
                Near(3.04f, stage.At("LeftToes").Y, 0.03f, "the toes' height");
            }
        }

        public static void OneHandIsTheSameByItsAimAndByItsGrip() {
            var wrist = new Vector3(0.3f, 1.2f, 0.2f);
            foreach (bool isStock in new[] { true, false }) {
                using (var stage = new Stage()) {
                    Quaternion restToCanonical = Quaternion.Conjugate(stage["RightHand"].rotation.ToNumerics());
                    // As in a handshake. A Touch aims along the fingers, and its handle leans 60 degrees up from that.
                    Vector3 fist = wrist + new Vector3(-0.03f, 0, 0.075f);
                    if (isStock)
                        Stage.Place(stage.Right, fist + new Vector3(0, 0.03f, 0.095f));
                    else
                        Stage.Place(stage.Right, fist, Stage.Turn(Vector3.UnitX, -60));
                    stage.AddBody(body => body.handPose = isStock ? body.handPose : HandPose.Grip);
                    stage.Run(200);
                    Near(wrist, stage.At("RightHand"), 1e-3f, "the wrist");
                    Quaternion hand = stage["RightHand"].rotation.ToNumerics() * restToCanonical;
                    Near(Vector3.UnitZ, Vector3.Transform(Vector3.UnitX, hand), 1e-3f, "the fingers' direction");
                }
            }
        }

        public static void OnlyTheStickTakesSteps() {
            using (var stage = new Stage()) {
                var steps = new List<Vector3>();
                TrackedAvatar avatar = stage.AddBody();
                avatar.Footstep += (side, at) => steps.Add(at);
                Stage.Place(stage.Headset, new Vector3(1, Stage.EyeHeight, 0));
                stage.Left.gameObject.SetActive(false);
                stage.Right.IsDestroyed = true;
                stage.Run(200);
                Equal(Loss.Flagged, avatar.Body.GetRoleReport(Role.LeftHand).Loss, "an inactive hand");
                Equal(Loss.Flagged, avatar.Body.GetRoleReport(Role.RightHand).Loss, "a destroyed hand");

                steps.Clear();
                var head = new Vector3(40, 0, 30);
                stage.Run(181, frame => { // A teleport, and then a smooth turn about the head.
                    Quaternion turn = Stage.Turn(Vector3.UnitY, 2 * frame);
                    Stage.Place(stage.Origin, head - Vector3.Transform(Vector3.UnitX, turn), turn);
                });
                avatar.Travel = Vector3.Zero;
                stage.Run(90, frame => Stage.Place(stage.Origin, Stage.At(stage.Origin) + Vector3.UnitX / Stage.Rate));
                Equal(0, steps.Count, "steps in a teleport, a turn and a ride");

                avatar.Travel = null;
                stage.Run(270, frame => Stage.Place(stage.Origin, Stage.At(stage.Origin) + Vector3.UnitZ / Stage.Rate));
                That(steps.Count >= 4, "a walk takes steps");
                Near(new Vector3(41, 0, 33), steps.Last(), 0.8f, "the last footstep");
            }
        }

        public static void TheFeetFindASlope() {
            Physics.Slope = 0.2f;
            using (var stage = new Stage()) {
                // The left foot is uphill.
                Stage.Place(stage.Origin, new Vector3(0, 1, 5), Stage.Turn(Vector3.UnitY, 90));
                TrackedAvatar avatar = stage.AddBody(body => body.groundLayers = new LayerMask { value = 1 });
                stage.Run(200);
                Vector3 left = stage.At("LeftFoot"), right = stage.At("RightFoot");
                Near(Physics.Slope * (left.Z - right.Z), left.Y - right.Y, 0.01f, "the ankles' difference in height");
                That(avatar.Input.Ground.Value.Left.Normal.Z > 0.1f, "the normal leans downhill, which is Limber's +Z");

                stage.Run(1, frame => Stage.Place(stage.Origin, new Vector3(0, 4, 20)));
                Near(4, avatar.Input.Ground.Value.Left.Height, 0.1f, "the ground in the frame of a teleport");
            }
        }

        public static void TrackersAreCalibratedAndFollowed() {
            using (var stage = new Stage()) {
                Transform[] worn = new[] { "waist", "one", "other" }.Select(stage.Origin.AddChild).ToArray();
                Stage.Place(worn[0], new Vector3(0, 0.97f, 0.1f));
                Stage.Place(worn[1], new Vector3(-0.1f, 0.1f, 0.03f));
                Stage.Place(worn[2], new Vector3(0.1f, 0.1f, 0.03f));
                Stage.Place(stage.Left, new Vector3(-0.78f, 1.38f, -0.08f));
                Stage.Place(stage.Right, new Vector3(0.78f, 1.38f, -0.08f));
                TrackedAvatar avatar = stage.AddBody(body =>
                    body.trackers = worn.Select(node => new VrBody.Tracker { target = node }).ToArray());
                var saved = new Calibration();
                avatar.Calibrated += saved.CopyFrom;
                stage.Run(30);
                avatar.Calibrator.Trigger();
                stage.Run(90);
                Equal(Role.LeftFoot, saved.GetTrackers().Single(tracker => tracker.Name == "one").Role,
                    "the tracker at -X");

                avatar.SetCalibration(null);
                avatar.SetCalibration(saved);
                stage.Body.Rebind();
                stage.Run(180, frame =>
                    Stage.Place(worn[1], new Vector3(-0.1f, 0.1f + Math.Min(frame, 90) * 0.003f, 0.03f)));
                Near(0.27f, stage.At("LeftFoot").Y - stage.At("RightFoot").Y, 0.03f, "the lifted foot");

                Role slipped = Role.Unknown;
                avatar.TrackerSlipped += (role, reason) => slipped = role;
                Stage.Place(worn[1], new Vector3(-0.1f, 0.1f, 0.03f));
                Stage.Place(worn[0], new Vector3(0, 0.97f, 0.1f), Stage.Turn(Vector3.UnitY, 180));
                Stage.Place(stage.Left, new Vector3(-0.2f, 1.2f, 0.3f));
                avatar.SetCalibration(saved);
                stage.Run(270);
                Equal(Role.Hips, slipped, "the tracker that was put on backwards");
            }
        }

        public static void AnAnimationPinsTheHipsOfAScaledAvatar() {
            using (var stage = new Stage()) {
                Stage.Place(stage.Origin, new Vector3(30, 2, 40));
                Stage.Place(stage.Root, new Vector3(30.1f, 2, 40));
                Stage.Place(stage.Headset, new Vector3(0, 1.9f, 0));
                stage.AddBody(body => body.usesAnimation = true).Controls.HipsWeight = 0;
                Vector3 animated = Vector3.Zero;
                stage.Run(400, frame => animated = stage.At("Hips"));
                That(stage.Root.localScale.x > 1.1f, "the avatar grew");
                Near(animated, stage.At("Hips"), 1e-3f, "the hips");
            }
        }

        public static void TheSkeletonIsGivenBackAsItWas() {
            var stage = new Stage();
            Vector3[] before = stage.Root.Tree.Select(Stage.At).ToArray();
            Stage.Place(stage.Headset, new Vector3(1, 1.9f, 1));
            var settings = new TextAsset("{\"hands.pose\": \"wrist\", \"body.tail\": 1}");
            TrackedAvatar avatar = stage.AddBody(body => body.settings = settings);
            That(Debug.Warnings.Last().Contains("body.tail"), "an unknown name is a warning");
            Stage.Place(stage.Left, new Vector3(0.7f, 1.3f, 1.2f));
            stage.Run(200);
            Near(Stage.At(stage.Left), stage.At("LeftHand"), 1e-3f, "a wrist, as the settings say");
            stage.Dispose();
            Near(0, stage.Root.Tree.Select((node, i) => Vector3.Distance(Stage.At(node), before[i])).Max(), 1e-5f,
                "the worst node");
            Throws<ObjectDisposedException>("Body", avatar.Body.Reset);
        }

        public static void AnAvatarMayBeHiddenByAScaleOfZero() {
            foreach (bool keepsSize in new[] { false, true }) {
                using (var stage = new Stage()) {
                    TrackedAvatar avatar = stage.AddBody(body => {
                        body.keepsSize = keepsSize;
                        body.usesAnimation = body.updatesLate = true;
                    });
                    stage.Run(10);
                    stage.Root.localScale = Vector3.Zero.ToUnity();
                    stage.Run(10);
                    avatar.Driver.Write(avatar.Body);
                    Equal(0, stage.Root.localScale.x, "the hidden root's scale");
                    stage.Root.localScale = Vector3.One.ToUnity();
                    stage.Run(10);
                    Near(Stage.At(stage.Headset), stage.Eyes, 1e-3f, "the eyes, once it is shown again,");
                }
            }
        }

        public static void ADestroyedAvatarIsNotTouched() {
            using (var doomed = new Stage()) {
                doomed.AddBody();
                doomed.Run(3);
                foreach (Transform node in doomed["Armature"].Tree)
                    node.IsDestroyed = true;
                doomed.Body.Avatar.Release();
                Near(1, doomed.Root.localScale.x, 1e-6f, "the root's scale, once its bones have gone,");
                doomed.Root.IsDestroyed = true; // The stand-in throws if it is read from now on.
            }
        }

        public static void SaberHandsStayOnTheirHilts() {
            using (var stage = new Stage()) {
                Stage.Place(stage.Origin, new Vector3(2, 0, 1), Stage.Turn(Vector3.UnitY, 30));
                Stage.Place(stage.Headset, new Vector3(0, 1.75f, 0));
                Quaternion restToCanonical = Quaternion.Conjugate(stage["RightHand"].rotation.ToNumerics());
                SaberHands sample = stage.Root.gameObject.AddComponent<SaberHands>();
                sample.head = stage.Headset;
                sample.playSpace = stage.Origin;
                sample.leftSaber = stage.Left;
                sample.rightSaber = stage.Right;
                TrackedAvatar avatar = stage.Start(sample);

                float slip = 0, reach = 0, skew = 0;
                Action<int> swing = frame => {
                    Quaternion pitch = Stage.Turn(Vector3.UnitX, 70 * (float)Math.Sin(frame / 13.0));
                    float length = 0.6f + 0.35f * (float)Math.Sin(frame / 45.0);
                    Stage.Place(stage.Right,
                        new Vector3(0.3f, 1.4f, 0) + Vector3.Transform(length * Vector3.UnitZ, pitch), pitch);
                };
                stage.Run(450, swing, frame => {
                    swing(frame + 1); // The devices move on before the picture is drawn.
                    Application.Render();
                    Quaternion hand = stage["RightHand"].rotation.ToNumerics() * restToCanonical;
                    Vector3 fist = stage.At("RightHand") + Vector3.Transform(new Vector3(0.075f, -0.03f, 0), hand);
                    slip = Math.Max(slip, Vector3.Distance(fist, Stage.At(stage.Right)));
                    Vector3 blade = Vector3.Transform(Vector3.UnitZ, stage.Right.rotation.ToNumerics());
                    skew = Math.Max(skew, Vector3.Distance(blade, Vector3.Transform(Vector3.UnitX, hand)));
                    reach = Math.Max(reach, avatar.Body.Report.WristOffset.Right.Length());
                });
                That(reach > 0.05f, "the saber went out of reach");
                Near(0, slip, 1e-4f, "the worst slip of a fist");
                Near(0, skew, 1e-3f, "the worst angle between the blade and the fingers, which a replay has in line,");
            }
        }

        public static void TheLegsOverlayWalksUnderAGamesUpperBody() {
            foreach (float size in new[] { 1, 1.3f }) {
                using (var stage = new Stage()) {
                    LegsOverlay sample = stage.Root.gameObject.AddComponent<LegsOverlay>();
                    sample.head = stage.Headset;
                    sample.playSpace = stage.Origin;
                    stage.Start(sample);
                    stage.World.localScale = new Vector3(size).ToUnity(); // The game rescales its player later on.
                    WalkAndWave(stage);
                    Near(1, stage.Root.localScale.x, 0, "the root's scale");
                }
            }
        }

        public static void AFrameMakesNoGarbage() {
            using (var stage = new Stage()) {
                TrackedAvatar avatar = stage.AddBody(body => {
                    body.groundLayers = new LayerMask { value = 1 };
                    body.usesAnimation = body.updatesLate = true;
                    body.trackers = new[] { new VrBody.Tracker { target = stage.Origin.AddChild("spare") } };
                });
                Physics.Slope = 0;
                int steps = 0;
                avatar.Footstep += (side, at) => steps++;
                Action<int> walk = frame =>
                    Stage.Place(stage.Origin, Stage.At(stage.Origin) + Vector3.UnitZ / Stage.Rate);
                MakesNoGarbage(frame => stage.Run(1, walk));
                That(steps > 0, "it walked");
            }
        }

        // The game moves its root and waves one arm, and never sets its other bones again.
        private static void WalkAndWave(Stage stage) {
            string[] kept = { "Head", "LeftHand", "RightHand" };
            Vector3[] games = null, feet = FootJoints.Select(stage.At).ToArray();
            Quaternion arm = stage["RightUpperArm"].localRotation.ToNumerics();
            float moved = 0;
            int framesWithAStillFoot = 0;
            stage.Run(540, frame => {
                var place = new Vector3(5, 0, Math.Max(frame / Stage.Rate - 1, 0));
                Stage.Place(stage.Origin, place);
                Stage.Place(stage.Root, place + new Vector3(0, -0.03f, -0.08f));
                Stage.Place(stage.Headset, new Vector3(0, Stage.EyeHeight - 0.03f, 0));
                stage["RightUpperArm"].localRotation = (arm * Stage.Turn(Vector3.UnitZ, frame % 60)).ToUnity();
                games = kept.Select(stage.At).ToArray();
            }, frame => {
                moved = Math.Max(moved, kept.Select((name, i) => Vector3.Distance(stage.At(name), games[i])).Max());
                float stillest = FootJoints.Select((name, i) => Vector3.Distance(stage.At(name), feet[i])).Min();
                framesWithAStillFoot += Stage.Rate * stillest < 0.2f ? 1 : 0;
                feet = FootJoints.Select(stage.At).ToArray();
            });
            Near(0, moved, 1e-4f, "the most that the head or a hand moved");
            That(framesWithAStillFoot > 0.9 * 540, $"a foot was still in {framesWithAStillFoot} of 540 frames");
        }
    }
}
