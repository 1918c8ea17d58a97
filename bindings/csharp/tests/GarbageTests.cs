using System;
using System.IO;
using System.Numerics;
using static Limber.Tests.Check;

namespace Limber.Tests {
    internal static class GarbageTests {
        public static void AVrFrameMakesNone() {
            var rig = Rig.CreateMannequin();
            var dancer = new Dancer(rig);
            Body body = new Body(rig), remote = new Body(rig);
            var calibrator = new Calibrator();
            var sender = new Sender(body);
            var receiver = new Receiver(remote);
            var prefs = new Prefs();
            var controls = new Controls { Base = new BodyPose(), SpineWeight = 0.5f };
            var locals = new RigidTransform[rig.NodeCount];
            byte[] packet = new byte[Constants.PacketCapacity], state = new byte[Body.StateSize];
            var input = new BodyInput();
            var joints = new HandJoints();
            for (int i = 0; i < Constants.HandJointCount; i++)
                joints[i] = RigidTransform.Identity;
            var source = new Source((double time, Source self, ref SourceReport report) => {
                BodyInput recorded = dancer.Record((int)Math.Round(time * Dancer.Rate), 6);
                self.PushHand(recorded.Devices[1], HandPose.Wrist, new Fingers { Joints = joints });
                recorded.Devices.RemoveAt(1);
                foreach (Device device in recorded.Devices)
                    self.Push(new Device(device.Role, device.Pose, device.Role.GetName()));
                return true;
            });
            int framesWithFingers = 0;
            rig.GetRestPose(controls.Base);
            using (new Capture(body, Stream.Null)) {
                MakesNoGarbage(frame => {
                    double time = (double)frame / Dancer.Rate;
                    source.Read(time, input);
                    framesWithFingers += input.LeftFingers?.Joints != null ? 1 : 0;
                    input.PlaySpace = new PlaySpace { Pose = RigidTransform.Identity, Scale = 1 };
                    input.Ground = new GroundPair(new Ground { Normal = Vector3.UnitY },
                        new Ground { Normal = Vector3.UnitY });
                    calibrator.Update(input);
                    if (calibrator.Report.Reason.Length > 0)
                        body.SetCalibration(calibrator.Live);
                    prefs["body.yaw.rate"] = prefs["body.yaw.rate"];
                    body.SetControls(controls);
                    body.Update(input);
                    body.UpdateLate(input);
                    body.SaveState(state);
                    rig.ApplyLocals(body.Pose, locals);
                    rig.WriteLocals(body.Pose, locals);
                    RigidTransform held = rig.Attach(body.Pose, Bone.LeftHand, body.Report.Camera);
                    body.BlendTarget(Role.LeftFoot, body.GetRoleReport(Role.Head).Miss, ref held);
                    body.TryGetMark(0, out Mark mark);
                    sender.Update(input);
                    for (int count; sender.TryTakePacket(packet, out count);)
                        receiver.GivePacket(new ArraySegment<byte>(packet, 0, count), time);
                    receiver.TryGivePacket(new ArraySegment<byte>(packet, 0, 1), time);
                    receiver.Update(time);
                });
            }
            That(framesWithFingers > 1000 && receiver.Report.Used > 0, "fingers and packets flowed");
        }

        public static void AGamesFrameMakesNone() {
            var world = new FlatWorld();
            var rig = Rig.CreateMannequin();
            var character = new Character(world, new CharacterOptions { Solid = FlatWorld.Puppet });
            var camera = new GameCamera(world);
            var animator = new ClipAnimator(GameTests.CreateBank(rig));
            var ragdoll = new Ragdoll(rig, world);
            var input = new CharacterInput { MoveY = 1, Candidates = { new Candidate { Id = 1 } } };
            var cameraInput = new CameraInput { Seconds = 0.01f, Characters = { character.Report } };
            var animatorInput = new AnimatorInput { Seconds = 0.01f, ProbeGround = GameTests.ProbeStep };
            var ragdollInput = new RagdollInput { Pose = animator.Pose };
            var play = new PlayOptions { Ending = Ending.Loop };
            ragdoll.Start(ragdollInput);
            MakesNoGarbage(frame => {
                input.Buttons = frame % 100 == 0 ? Buttons.Jump : Buttons.None;
                camera.Steer(input);
                character.Update(input, 0.01f);
                cameraInput.Characters[0] = character.Report;
                camera.Update(cameraInput);
                animatorInput.Placement = new RigidTransform(character.Report.Position, Aim.AtHeading(camera.View.Yaw));
                animator.Play(Layer.Upper, "Idle", play);
                animator.Update(animatorInput);
                ragdoll.Update(ragdollInput);
            });
            That(character.Report.Position.Length() > 5 && ragdoll.Report.State == RagdollState.Limp, "the game ran");
        }
    }
}
