using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // Characters, cameras, ragdolls and animation, through their callbacks.
    internal static class GameTests {
        public static void ACharacterMovesThroughTheHostsPhysics() {
            var world = new FlatWorld();
            var options = new CharacterOptions { Solid = FlatWorld.Puppet, Position = new Vector3(0, -0.1f, 0) };
            using (var character = new Character(world, options))
            using (var camera = new GameCamera(world, new CameraOptions { Yaw = (float)Math.PI / 2 })) {
                var input = new CharacterInput { MoveY = 1 };
                Run(character, input, camera);
                CharacterReport report = character.Report;
                That(report.Position.X < -1 && Math.Abs(report.Position.Z) < 0.01f,
                    "it walks the way that the camera looks");
                Near(0, report.Position.Y, 0.03f, "the soles' height");
                Near(report.Centre, world.Driven.Centre, 0.1f, "the host's capsule");
                That(camera.View.IsActive && camera.View.Pose.Position.X > report.Position.X,
                    "the camera is behind it");
                That(character.TryFindCursor(new Vector3(0, 2, 0), new Vector3(0.6f, -0.8f, 0), out Vector3 cursor),
                    "a cursor lands");
                Near(new Vector3(1.5f, 0, 0), cursor, 1e-4f, "the cursor");

                var state = new byte[Character.StateSize];
                character.SaveState(state);
                world.WaterHeight = 5;
                Run(character, input, camera);
                That(character.Report.Flags.HasFlag(CharacterFlags.Swimming), "it swims");
                character.RestoreState(state);
                Near(report.Position, character.Report.Position, 0, "the restored position");

                world.WaterHeight = null;
                world.Ladder = new Ladder {
                    Foot = new Vector3(-0.4f, 0, 0),
                    Normal = Vector3.UnitX,
                    Height = 20,
                    Width = 1,
                };
                character.Place(Vector3.Zero, 0);
                Run(character, input, camera);
                Equal(Movement.Climb, character.Report.Movement, "the movement at a ladder");
            }
        }

        public static void ALockIsGivenAndEndedByCall() {
            using (var character = new Character(new FlatWorld())) {
                var target = new Candidate { Id = FlatWorld.Floor + 1, Position = new Vector3(-500, 1, 0) };
                character.Lock(target);
                Run(character, null);
                Equal(target.Id, character.Report.Lock, "the lock");
                Near(target.Position, character.Report.LockPosition, 0, "its position");
                Near((float)Math.PI / 2, character.Report.Yaw, 0.01f, "the facing");
                character.Unlock();
                Run(character, null);
                Equal(0UL, character.Report.Lock, "the lock that is left");
                Throws<LimberException>("id", () => character.Lock(new Candidate()));
            }
        }

        public static void ARiderIsCarriedAndStepsOffBesideTheMount() {
            var world = new FlatWorld();
            using (Character rider = new Character(world), horse = new Character(world)) {
                var seat = new Vector3(0, 1.2f, 0.3f);
                Throws<LimberException>("not mounted", () => rider.Seat(horse, seat));
                Throws<LimberException>("two different", () => rider.PlaceBeside(rider));
                rider.Mount(horse);
                Run(horse, new CharacterInput { MoveY = 1 });
                rider.Seat(horse, seat);
                That(horse.Report.Position.Z < -1, "the horse has gone ahead");
                Near(horse.Report.Position + seat, rider.Report.Position, 0.01f, "the rider's soles");

                Run(horse, null);
                rider.Dismount(horse);
                Vector3 beside = rider.Report.Position - horse.Report.Position;
                That(Math.Abs(beside.X) > 0.5f && beside.Length() < 2 && Math.Abs(beside.Y) < 0.05f,
                    "it stands beside the horse");
                Run(rider, new CharacterInput { MoveY = 1 });
                That(rider.Report.Position.Z < horse.Report.Position.Z - 1, "it walks again");
                rider.PlaceBeside(horse);
                Near(horse.Report.Position + beside, rider.Report.Position, 0.01f, "its place on joining");
            }
        }

        public static void ACameraListsWhatHidesACharacter() {
            var world = new FlatWorld();
            using (var character = new Character(world))
            using (var camera = new GameCamera(world)) {
                Run(character, new CharacterInput(), camera);
                var solids = new ulong[4];
                Equal(0, camera.FindOccluders(character.Report, solids), "the count in the open");
                world.IsFoggy = true;
                Equal(1, camera.FindOccluders(character.Report, solids), "the count in fog");
                Equal(FlatWorld.Fog, solids[0], "the solid");
                Equal(0, camera.FindOccluders(character.Report, System.Array.Empty<ulong>()), "the count with no room");
            }
        }

        public static void AnyNodeLooksAtATarget() {
            var look = new NodeLook { Target = new Vector3(-4, 3, 0), Hinge = Vector3.UnitY, Weight = 0.5f };
            Vector3 halfWay = Vector3.Transform(-Vector3.UnitZ, Aim.Node(look, RigidTransform.Identity));
            Near(Vector3.Normalize(new Vector3(-1, 0, -1)), halfWay, 1e-5f, "a turret's aim");

            using (var rig = Rig.CreateMannequin())
            using (var pose = new BodyPose()) {
                var locals = new RigidTransform[rig.NodeCount];
                int head = rig.GetBoneNode(Bone.Head);
                look = new NodeLook { Target = look.Target };
                rig.WriteLocalsFixedRoot(pose, locals);
                rig.AimNode(locals, head, look);
                RigidTransform place = rig.Attach(locals, head);
                Near(Vector3.Normalize(look.Target - place.Position), Vector3.Transform(look.Forward, place.Rotation),
                    1e-4f, "the node's aim");
                Throws<LimberException>("no node", () => rig.AimNode(locals, locals.Length, look));
            }
        }

        public static void ConformanceFindsOutAWorldThatIgnoresItsPieces() {
            var world = new FlatWorld();
            int failures = 0;
            for (int index = 0; index < Conformance.GetNames().Count; index++) {
                try {
                    Conformance.Run(world, index);
                } catch (LimberException) {
                    failures++;
                }
            }
            That(failures > 0, "checks fail");
            That(world.Pieces.Any(piece => piece.Type == PieceType.Box && piece.Extent.X > 0), "boxes arrive");
            That(world.Pieces.Any(piece => piece.Vertices.Count >= 3 && piece.Vertices[2] != Vector3.Zero),
                "meshes arrive");
            That(world.Elapsed > 0 && world.Velocity != Vector3.Zero, "the scene is set moving");
        }

        public static void ARagdollFollowsTheHostsBodies() {
            var world = new FlatWorld();
            using (var rig = Rig.CreateMannequin())
            using (var ragdoll = new Ragdoll(rig, world)) {
                var input = new RagdollInput { Seconds = 0.01f };
                ragdoll.Start(input);
                That(world.Parts.Length > 10 && world.Parts.Last().Mass > 0 && world.Parts.Last().Parent >= 0,
                    "the parts arrive");
                Vector3 hips = ragdoll.Pose.Hips;
                ragdoll.Update(input);
                Near(hips + Vector3.UnitX, ragdoll.Pose.Hips, 1e-4f, "the hips");
            }
            Equal(null, world.Parts, "what is left after disposing");
        }

        public static void AnAnimatorPlaysABankOnTheHostsGround() {
            using (var avatar = AvatarFile.CreateMannequin())
            using (Bank bank = CreateBank(avatar.Rig))
            using (ClipAnimator level = new ClipAnimator(bank), raised = new ClipAnimator(bank)) {
                Equal("Idle", bank.GetStateName(Movement.Idle), "the suggested clip");
                Near(1, bank.GetClip(bank.FindClip("idle")).Info.Duration, 1e-6f, "its length");
                Equal(null, bank.GetClip(1), "the clip past the last");
                for (int frame = 0; frame < 90; frame++) {
                    level.Update(new AnimatorInput { Seconds = 0.01f });
                    raised.Update(new AnimatorInput { Seconds = 0.01f, ProbeGround = ProbeStep });
                }
                Equal(0, level.GetLayerReport(Layer.Base).Clip, "the clip that plays");
                float rise = avatar.Rig.Attach(raised.Pose, Bone.LeftFoot).Position.Y -
                    avatar.Rig.Attach(level.Pose, Bone.LeftFoot).Position.Y;
                Near(0.1f, rise, 0.01f, "the rise of the foot on the step");

                var file = new MemoryStream();
                using (var writer = new Writer(avatar, MotionFormat.Glb, file)) {
                    writer.AddClip("待機", bank.GetClip(0));
                    writer.Finish();
                }
                using (var written = AvatarFile.Load(file.ToArray())) {
                    Equal("待機", written.GetClipNames().Single(), "the written clip's name");
                    bank.AddAvatar(written, "extra.");
                }
                Equal("extra.待機", bank.GetClipName(1), "the added clip's name");
            }
        }

        public static void VectorsCrossByValue() {
            Vector3 from = new Vector3(1, 2, 3), target = new Vector3(-2, 6, 3);
            Near((float)Math.PI / 2, Aim.GetHeading(from, target), 1e-5f, "the heading");
            Near(new Vector3(-0.6f, 0.8f, 0), Vector3.Transform(-Vector3.UnitZ, Aim.Camera(from, target)), 1e-5f,
                "the gaze");
            Near(5, Aim.Rod(from, target, Vector3.UnitY, 0.5f, out RigidTransform rod), 1e-5f, "the rod's length");
            Near((from + target) / 2, rod.Position, 1e-5f, "its middle");
            Near(0.5f, Aim.FitHeight(-1, 3, 2, out float lift), 1e-6f, "the scale");
            Near(0.5f, lift, 1e-6f, "the lift");
        }

        internal static bool ProbeStep(Vector3 from, float depth, out float height, out Vector3 normal) {
            height = from.X < 0 ? 0.1f : 0;
            normal = Vector3.UnitY;
            return true;
        }

        internal static Bank CreateBank(Rig rig) {
            var bank = new Bank(rig);
            using (var pose = new BodyPose())
            using (var clip = new Clip(rig)) {
                rig.GetRestPose(pose);
                clip.AddKey(0, pose);
                clip.AddKey(1, pose);
                bank.AddClip("Idle", clip);
            }
            bank.SuggestMap();
            return bank;
        }

        private static void Run(Character character, CharacterInput input, GameCamera camera = null) {
            for (int frame = 0; frame < 100; frame++) {
                camera?.Steer(input);
                character.Update(input, 0.02f);
                camera?.Update(new CameraInput { Seconds = 0.02f, Characters = { character.Report } });
            }
        }
    }
}
