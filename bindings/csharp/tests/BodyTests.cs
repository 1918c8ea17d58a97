using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // Bodies, and the files and streams around them.
    internal static class BodyTests {
        private static readonly Rig Mannequin = Rig.CreateMannequin();

        public static void NamesCrossBothWays() {
            Equal("leftUpperArm", Bone.LeftUpperArm.GetName(), "a bone's name");
            Equal(Bone.RightToes, Library.FindBone("RIGHTTOES"), "a found bone");
            Equal(Bone.None, Bone.Hips.GetParent(), "the hips' parent");
            Equal(Role.LeftKnee, Library.FindRole(Role.LeftKnee.GetName()), "a found role");
            Equal("fast_run", Movement.FastRun.GetName(), "a movement's name");
            Equal(Mannequin.GetBoneNode(Bone.RightHand), Mannequin.FindNode("RightHand"), "a found node");
        }

        public static void TheUnityPackageHasTheLibrarysVersion() {
            string manifest = File.ReadAllText(Path.Combine(Program.Facts, "package.json"));
            That(manifest.Contains($"\"version\": \"{Library.Version}\""), $"package.json has {Library.Version}");
        }

        public static void SettingsAreSavedAmongAHosts() {
            using (Prefs prefs = new Prefs(), loaded = new Prefs()) {
                PrefInfo mode = Prefs.Describe().Single(info => info.Name == "scale.mode");
                prefs.Set(mode.Name, "none");
                var file = new MemoryStream();
                prefs.Save(file, "{\"név\": 1}", "vr.");
                string json = Encoding.UTF8.GetString(file.ToArray());
                That(json.Contains("\"név\": 1"), "the host's text is kept");
                loaded.Load(json, "vr.");
                Equal("none", mode.Choices.Split('|')[(int)loaded[mode.Name]], "the loaded choice");
            }
        }

        public static void OnlyWhatWasSetIsSavedAndAnUnknownNameIsNoted() {
            using (var prefs = new Prefs()) {
                prefs.Load("{\"body.yaw.rate\": 5, \"scale.blend\": 1, \"body.tail\": 2}");
                That(prefs.GetNotes().Single().Contains("body.tail"), "the unknown name is noted");
                prefs.Unset("scale.blend");
                That(prefs.IsSet("body.yaw.rate") && !prefs.IsSet("scale.blend"), "one is still set");
                var file = new MemoryStream();
                prefs.Save(file);
                Equal("{\n  \"version\": 1,\n  \"body.yaw.rate\": 5,\n  \"body.tail\": 2\n}\n",
                    Encoding.UTF8.GetString(file.ToArray()), "the saved text");
            }
        }

        public static void EveryPartOfAnInputAndOfControlsArrives() {
            using (var body = new Body(Mannequin)) {
                var ground = new Ground { Height = 3, Normal = Vector3.UnitY };
                var origin = new RigidTransform(new Vector3(7, 3, 0), Quaternion.Identity);
                var input = new BodyInput {
                    Desktop = new Desktop { Position = new Vector3(7, 3, 0) },
                    PlaySpace = new PlaySpace { Pose = origin, Scale = 1 },
                    Ground = new GroundPair(ground, ground),
                    RightFingers = new Fingers { Curl = new FingerValues { Index = 1 } },
                };
                body.Update(input);
                Near(new Vector3(7, 3, 0), body.Report.Foothold.Left, 0.3f, "the foothold");
                That(body.Pose[Bone.RightIndexProximal].W < 0.9f, "the right index curls");
                That(body.Pose[Bone.LeftIndexProximal].W > 0.95f && body.Pose[Bone.RightRingProximal].W > 0.95f,
                    "no other does");

                var cushion = new Vector3(7, 3.6f, 0.1f);
                body.SetControls(
                    new Controls { Seat = new Seat { Hips = new RigidTransform(cushion, Quaternion.Identity) } });
                for (; input.Time < 2; input.Time += 0.01)
                    body.Update(input);
                Near(cushion, body.Pose.Hips, 1e-3f, "the seated hips");
            }
        }

        public static void ABatchGivesWhatSingleUpdatesDoWithNoGarbage() {
            const int Count = 19;
            Dancer[] dancers = Enumerable.Range(0, Count).Select(i => new Dancer(Mannequin)).ToArray();
            BodyJob[] jobs = dancers.Select(dancer => new BodyJob {
                Body = new Body(Mannequin),
                Locals = new RigidTransform[Mannequin.NodeCount],
            }).ToArray();
            jobs[0].Locals = null;
            using (var single = new Body(Mannequin)) {
                MakesNoGarbage(frame => {
                    for (int i = 0; i < Count; i++)
                        jobs[i].Input = dancers[i].Record(frame + 100 * i);
                    Batch.Update(jobs, frame % 2 == 0 ? Batch.Lanes : 1);
                    single.Update(jobs[Count - 1].Input);
                });
                var locals = new RigidTransform[Mannequin.NodeCount];
                Mannequin.WriteLocals(single.Pose, locals);
                That(locals.SequenceEqual(jobs[Count - 1].Locals), "the last job's locals are a single body's");
            }
            jobs[7].Locals = new RigidTransform[3];
            Throws<LimberException>("7", () => Batch.Update(jobs));
        }

        public static void AStateRollsBack() {
            var dancer = new Dancer(Mannequin);
            var state = new byte[Body.StateSize];
            using (var body = new Body(Mannequin)) {
                Play(body, dancer, 0, 400);
                body.SaveState(state);
                Vector3 first = Play(body, dancer, 400, 500);
                body.RestoreState(state);
                Equal(first, Play(body, dancer, 400, 500), "the hips, the second time,");
                That(body.TryGetMark(0, out Mark mark) && mark.From != Vector3.Zero && !body.TryGetMark(9999, out mark),
                    "marks end");
                That(body.MeasureGrip(Side.Left, Mannequin.Attach(body.Pose, Bone.LeftHand))
                    .Contains("\"hands.left.x\""), "a grip is text");
            }
        }

        public static void ACalibrationIsTakenSavedAndLoaded() {
            var dancer = new Dancer(Mannequin);
            string path = Path.Combine(Program.Facts, "été.json");
            var trim = new RigidTransform(new Vector3(0.01f, 0.02f, 0.03f), Quaternion.Identity);
            using (var calibrator = new Calibrator())
            using (var copy = new Calibration()) {
                calibrator.Trigger();
                calibrator.Update(dancer.Record(0, 6));
                Equal(CalibratorState.Ready, calibrator.Report.State, calibrator.Report.Reason);
                copy.CopyFrom(calibrator.Calibration);
                copy.SetTrim(Mannequin, Role.Hips, trim);
                copy.SaveFile(path);
            }
            using (Calibration loaded = Calibration.LoadFile(path), parsed = Calibration.Load(File.ReadAllText(path))) {
                Equal(3, loaded.GetTrackers().Count, "the count of trackers");
                Near(trim.Position, parsed.GetTrim(Mannequin, Role.Hips).Position, 1e-5f, "the trim");
                var file = new MemoryStream();
                parsed.Save(file);
                That(file.Length > 0 && parsed.Info.EyeHeight.Metres > 1, "it is whole");
            }
        }

        public static void ACapturePlaysBackBitForBit() {
            var file = new MemoryStream();
            Vector3 hips;
            using (var body = new Body(Mannequin))
            using (var capture = new Capture(body, file, new CaptureOptions { Label = "Jeu à 2" })) {
                hips = Play(body, new Dancer(Mannequin), 0, 400);
                capture.Finish();
            }
            var input = new BodyInput();
            using (var playback = new Playback(new MemoryStream(file.ToArray()))) {
                That(!playback.TryGetInput(input), "there is no input before the first step");
                while (playback.Step())
                    That(playback.TryGetInput(input) && playback.Rig.NodeCount > 0, "each step has an input and a rig");
                PlaybackReport report = playback.Report;
                Equal("Jeu à 2 400 0", $"{report.Label} {report.UpdateCount} {report.DifferenceCount}", "the report");
                Equal(hips, playback.Body.Pose.Hips, "the last hips");
                Equal(Role.RightHand, input.Devices[2].Role, "the last device");
                Throws<InvalidOperationException>("only be read", playback.Body.Reset);
                Throws<ArgumentException>("lent for a moment", () => new Body(playback.Rig).Dispose());
            }

            Prefs lent = null;
            var options = new PlaybackOptions {
                Rig = Mannequin,
                AdjustPrefs = prefs => (lent = prefs).Set("body.posture", "sitting"),
            };
            using (var playback = new Playback(new MemoryStream(file.ToArray()), options)) {
                That(playback.Step() && playback.Report.DifferenceCount == 1, "changed preferences change the pose");
                Throws<ObjectDisposedException>("Prefs", () => lent["body.posture"] = 0);
            }
        }

        public static void PacketsDriveARemoteBody() {
            var dancer = new Dancer(Mannequin);
            var room = new ArraySegment<byte>(new byte[8 + Constants.PacketCapacity], 8, Constants.PacketCapacity);
            using (Body local = new Body(Mannequin), remote = new Body(Mannequin))
            using (var sender = new Sender(local))
            using (var receiver = new Receiver(remote)) {
                for (int frame = 0; frame < 500; frame++) {
                    BodyInput input = dancer.Record(frame);
                    local.Update(input);
                    sender.Update(input);
                    for (int count; sender.TryTakePacket(room, out count);)
                        receiver.GivePacket(new ArraySegment<byte>(room.Array, room.Offset, count), input.Time);
                    if (frame < 250) {
                        receiver.Update(input.Time);
                    } else {
                        var received = new BodyInput();
                        receiver.Read(input.Time, received);
                        remote.Update(received);
                    }
                }
                Equal(ReceiverState.Playing, receiver.Report.State, "the state");
                Near(local.Pose.Hips, remote.Pose.Hips, 0.2f, "the remote hips");
                var rubbish = new ArraySegment<byte>(new byte[3]);
                That(!receiver.TryGivePacket(rubbish, 9), "rubbish is refused");
                LimberException refusal = Throws<LimberException>("packet", () => receiver.GivePacket(rubbish, 9));
                Equal(Status.ErrorFormat, refusal.Status, "the status");
            }
        }

        public static void ALogIsReadWithItsOptions() {
            byte[] log = System.Text.Encoding.Unicode.GetBytes(
                "\uFEFFTime,HeadX,HeadY,HeadZ,HeadYaw,HeadPitch,HeadRoll\n0,10,0,20,90,0,0\n20,10,0,20,90,0,0\n");
            Throws<LimberException>("option floor", () => new Recording(new MemoryStream(log)).Dispose());
            var options = new RecordingOptions {
                LengthUnit = LengthUnit.Centimetres,
                Handedness = Handedness.Left,
                HasFloor = true,
                Floor = -1.5f,
            };
            var input = new BodyInput();
            using (var recording = new Recording(new MemoryStream(log), options)) {
                That(recording.Read(input), "there is a frame");
                Near(new Vector3(0.1f, 1.5f, -0.2f), input.Devices[0].Pose.Position, 1e-6f, "the head");
                That(recording.GetNotes().Single().Contains("in cm and ms"), "the note says how it was read");
            }
        }

        public static void SourcesAreRecordedAndMerged() {
            var dancer = new Dancer(Mannequin);
            var file = new MemoryStream();
            using (var recorder = new Recorder(file)) {
                for (int frame = 0; frame < 10; frame++)
                    recorder.Add(dancer.Record(frame));
            }
            var input = new BodyInput();
            using (var recording = new Recording(new MemoryStream(file.ToArray())))
            using (Source played = new Source(recording), pushed = new Source())
            using (var merged = new Source(played, pushed, new RigidTransform(Vector3.UnitX, Quaternion.Identity))) {
                pushed.AddNote("Ça va");
                pushed.Push(new Device(Role.Hips, Vector3.UnitY, Quaternion.Identity, "ceinture-é"));
                That(merged.Read(0, input) && input.Devices.Count == 4, "both sources' devices come");
                Near(new Vector3(1, 1, 0), input.Devices.Single(device => device.Name == "ceinture-é").Pose.Position,
                    1e-6f, "the belt");
                Equal("Ça va", pushed.GetNotes().Single(), "the note");
                That(Enumerable.Range(1, 20).Any(time => !merged.Read(time, input)), "it ends with the recording");
            }
            using (var source = new Source((double time, Source self, ref SourceReport report) => {
                report.State = SourceState.Unfocused;
                return time < 1;
            })) {
                That(source.Read(0, input) && source.Report.State == SourceState.Unfocused,
                    "a reader's report arrives");
                That(!source.Read(2, input), "a reader ends its source");
            }
        }

        public static void AGltfAsksForItsBuffer() {
            var file = new MemoryStream();
            using (var avatar = AvatarFile.CreateMannequin())
            using (var writer = new Writer(avatar, MotionFormat.Glb, file)) {
                writer.Add(0, new Dancer(avatar.Rig).Dance(0));
                writer.Finish();
            }
            byte[] glb = file.ToArray();
            int length = BitConverter.ToInt32(glb, 12);
            string json = Encoding.UTF8.GetString(glb, 20, length);
            int first = json.IndexOf('{', json.IndexOf("\"buffers\"", StringComparison.Ordinal));
            byte[] gltf = Encoding.UTF8.GetBytes(json.Insert(first + 1, "\"uri\":\"体.bin\","));
            byte[] buffer = glb.Skip(28 + length).ToArray();
            using (var avatar = AvatarFile.Load(gltf, resolve: path => path == "体.bin" ? buffer : null))
                Equal(1, avatar.ReadClip(0).KeyCount, "the count of keys");
            Throws<LimberException>("体.bin", () => AvatarFile.Load(gltf, resolve: path => null).ReadClip(0));
        }

        private static Vector3 Play(Body body, Dancer dancer, int first, int end) {
            for (int frame = first; frame < end; frame++)
                body.Update(dancer.Record(frame));
            return body.Pose.Hips;
        }
    }
}
