using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Limber.Unity;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.XR;
using static Limber.Tests.Check;
using Vector3 = System.Numerics.Vector3;

namespace Limber.Tests {
    // What VrBody does with Unity's XR input, its cameras and the runtimes.
    internal static class HeadsetTests {
        private static Device DeviceOf(TrackedAvatar avatar, Role role) =>
            avatar.Input.Devices.Single(device => device.Role == role);

        public static void UnitysTrackingStateSaysWhatIsLost() {
            using (var stage = new Stage())
            using (var left = new Hardware(XRNode.LeftHand)) {
                var waist = new VrBody.Tracker { role = Role.Hips, target = stage.Origin.AddChild("LHR-1") };
                TrackedAvatar avatar = stage.AddBody(body => body.trackers = new[] { waist });
                Func<Role, DeviceFlags> flagsOf = role => {
                    stage.Run(1);
                    return DeviceOf(avatar, role).Flags;
                };
                Equal(DeviceFlags.None, flagsOf(Role.LeftHand), "a tracked hand");
                Equal(DeviceFlags.None, flagsOf(Role.RightHand), "a hand that Unity has no device for");
                left.IsTracked = false;
                Equal(DeviceFlags.PositionLost, flagsOf(Role.LeftHand), "a hand whose position is a guess");
                left.State = InputTrackingState.None;
                Equal(DeviceFlags.Lost, flagsOf(Role.LeftHand), "a hand with no pose");
                Equal(Loss.Flagged, avatar.Body.GetRoleReport(Role.LeftHand).Loss, "its loss");

                using (new Hardware(XRNode.HardwareTracker, "LHR-1"))
                    Equal(DeviceFlags.None, flagsOf(Role.Hips), "a tracker that connects late");
                Equal(DeviceFlags.Lost, flagsOf(Role.Hips), "a tracker that is switched off");
                stage.Body.readsTrackingState = false;
                stage.Body.Rebind();
                Equal(DeviceFlags.None, flagsOf(Role.LeftHand), "a hand that is not this user's");
            }
        }

        public static void OnlyACameraAtTheHeadsetLosesTheHead() {
            using (var stage = new Stage()) {
                Camera eye = stage.Headset.gameObject.AddComponent<Camera>();
                Camera mirror = stage.World.AddChild("Mirror").gameObject.AddComponent<Camera>();
                stage.AddBody();
                stage.Run(10);
                var seen = new List<bool>();
                Action look = () => seen.Add(Vector3.Distance(stage.At("Hair"), stage.At("Head")) > 0.1f);
                eye.Render(look, cull: () => mirror.Render(look));
                look();
                RenderPipelineManager.Render(mirror, look);
                RenderPipelineManager.Render(eye, look);
                stage.Body.Find("OnDisable")();
                eye.Render(look);
                Equal("True False True True False True", string.Join(" ", seen),
                    "the head for a mirror, the eye, a script, both in a pipeline, and once disabled,");
            }
        }

        public static void TheSticksTurnAndWalkAUserWithTrackedFeet() {
            using (var stage = new Stage())
            using (var left = new Hardware(XRNode.LeftHand))
            using (var right = new Hardware(XRNode.RightHand)) {
                TrackedAvatar avatar = AddBodyOnOpenVr(stage, body => {
                    body.walkSpeed = 1.5f;
                    body.snapDegrees = 90;
                });
                Calibrate(stage, avatar);
                Vector3 start = Stage.At(stage.Headset);
                right.Stick = new Vector2 { x = 1 };
                stage.Run(45);
                Near(start, Stage.At(stage.Headset), 1e-4f, "the head, after one flick to the right,");

                int steps = 0;
                avatar.Footstep += (side, at) => steps++;
                left.Stick = new Vector2 { y = 1 };
                stage.Run(270);
                Near(start + 4.5f * Vector3.UnitX, Stage.At(stage.Headset), 0.01f, "the head, after three seconds,");
                That(steps >= 4 && steps <= 9, $"{steps} steps were taken");
                left.Stick = new Vector2 { y = 0.1f };
                stage.Run(180);
                Near(start + 4.5f * Vector3.UnitX, Stage.At(stage.Headset), 0.01f, "the head, with a drifting stick,");
                Near(0, avatar.Body.GetRoleReport(Role.LeftFoot).Miss, 0.01f, "the foot's miss of its tracker");
            }
        }

        public static void ACharacterControllerStopsTheHeadAtAWall() {
            using (var stage = new Stage())
            using (var left = new Hardware(XRNode.LeftHand) { Stick = new Vector2 { y = 1 } }) {
                stage.Origin.gameObject.AddComponent<CharacterController>();
                Stage.Place(stage.Headset, new Vector3(0, Stage.EyeHeight, 0.7f));
                stage.AddBody(body => body.walkSpeed = 2);
                stage.Run(180);
                Near(CharacterController.Wall, Stage.At(stage.Headset).Z, 1e-4f, "the head");
            }
        }

        public static void ARuntimesTrackersJoinTheGamesDevices() {
            foreach (TrackerRuntime runtime in new[] { TrackerRuntime.OpenVr, TrackerRuntime.OpenXr }) {
                using (var stage = new Stage()) {
                    // The game's room is not the runtime's, and it has moved, turned and doubled the player.
                    Stage.Place(stage.Origin, new Vector3(20, 3, -10), Stage.Turn(Vector3.UnitY, 60));
                    Stage.Place(stage.Headset, new Vector3(1, Stage.EyeHeight, 0), Stage.Turn(Vector3.UnitY, 30));
                    stage.Origin.localScale = new Vector3(2).ToUnity();
                    TrackedAvatar avatar = AddBodyOnOpenVr(stage, body => {
                        body.trackerRuntime = runtime;
                        body.updatesLate = true;
                    });
                    stage.Run(10);
                    stage.Body.Rebind();
                    stage.Run(1);
                    Equal(6, avatar.Input.Devices.Count, $"the count of devices with {runtime}");
                    Vector3 fromHead = UnityAxes.Flip(RuntimeTests.LeftFoot - RuntimeTests.Head);
                    Near(Stage.At(stage.Headset) + 2 * Vector3.Transform(fromHead, Stage.Turn(Vector3.UnitY, 90)),
                        UnityAxes.Flip(DeviceOf(avatar, Role.LeftFoot).Pose.Position), 1e-3f, "the foot's tracker");
                    Near(Stage.At(stage.Left), UnityAxes.Flip(DeviceOf(avatar, Role.LeftHand).Pose.Position), 1e-4f,
                        "the hand, which stays the game's,");
                    MakesNoGarbage(frame => stage.Run(1));
                }
            }
        }

        public static void AModLeavesTheGamesOpenVrRunning() {
            using (Source games = Runtimes.OpenVr(library: RuntimeTests.OpenVrLibrary)) {
                using (var stage = new Stage()) {
                    TrackedAvatar avatar = AddBodyOnOpenVr(stage);
                    stage.Run(1);
                    Equal(6, avatar.Input.Devices.Count, "the count of devices");
                }
                Runtimes.OpenVr(true, RuntimeTests.OpenVrLibrary).Dispose(); // Joining throws once it is shut down.
                That(games.Read(0, new BodyInput()), "the game reads on");
            }
        }

        public static void WithoutItsRuntimeTheBodyGoesOn() {
            using (var stage = new Stage()) {
                AddBodyOnOpenVr(stage, body => body.openVrLibrary = "nowhere.so");
                That(Debug.Warnings.Last().Contains("nowhere.so"), "the warning names the cause");
                stage.Run(90);
                Near(Stage.At(stage.Headset), stage.Eyes, 1e-3f, "the eyes");
            }
        }

        public static void NoSecondOpenXrSessionIsStartedOnSteamVr() {
            Equal(0, setenv(Encoding.ASCII.GetBytes("LIMBER_FAKE_NAME\0"), Encoding.ASCII.GetBytes("SteamVR\0"), 1),
                "the fake runtime's renaming");
            using (var stage = new Stage()) {
                AddBodyOnOpenVr(stage, body => {
                    body.trackerRuntime = TrackerRuntime.OpenXr;
                    body.openVrLibrary = "instead.so";
                });
            }
            Equal(0, unsetenv(Encoding.ASCII.GetBytes("LIMBER_FAKE_NAME\0")), "the return of its name");
            That(Debug.Warnings.Last().Contains("instead.so"), "OpenVR was tried instead");
        }

        // .NET keeps an environment of its own, which C does not see.
        [DllImport("libc")] private static extern int setenv(byte[] name, byte[] value, int overwrites);
        [DllImport("libc")] private static extern int unsetenv(byte[] name);

        private static TrackedAvatar AddBodyOnOpenVr(Stage stage, Action<VrBody> adjust = null) =>
            stage.AddBody(body => {
                body.trackerRuntime = TrackerRuntime.OpenVr;
                body.openVrLibrary = RuntimeTests.OpenVrLibrary;
                adjust?.Invoke(body);
            });

        private static void Calibrate(Stage stage, TrackedAvatar avatar) {
            Stage.Place(stage.Left, new Vector3(-0.78f, 1.38f, -0.08f));
            Stage.Place(stage.Right, new Vector3(0.78f, 1.38f, -0.08f));
            stage.Run(30);
            avatar.Calibrator.Trigger();
            stage.Run(120);
            Equal(Drive.Tracked, avatar.Body.GetRoleReport(Role.LeftFoot).Drive, "the left foot");
        }
    }
}
