using System;
using System.IO;
using System.Linq;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // Plays the scenes of tests/platforms/hash.c through the binding. Each must give the line that C printed.
    internal static class HashTests {
        private const int Rate = Dancer.Rate;

        public static void TheDancerHashesAsInC() {
            foreach (int deviceCount in new[] { 3, 11 }) {
                string scene = deviceCount == 3 ? "three points" : "eleven points";
                int frameCount = int.Parse(LineInC(scene).Substring(16, 7));
                using (var avatar = AvatarFile.CreateMannequin()) {
                    var dancer = new Dancer(avatar.Rig);
                    var player = new Player(avatar.Rig);
                    for (int frame = 0; frame < frameCount; frame++) {
                        if (frame == Rate)
                            player.Calibrator.Trigger();
                        player.Play(dancer.Record(frame, deviceCount));
                    }
                    player.Digest.Match(scene);
                }
            }
        }

        public static void AnAnimationHashesAsInC() {
            foreach (MotionFormat format in new[] { MotionFormat.Bvh, MotionFormat.Glb }) {
                var file = new MemoryStream();
                using (var avatar = AvatarFile.CreateMannequin())
                using (var writer = new Writer(avatar, format, file)) {
                    var dancer = new Dancer(avatar.Rig);
                    for (int frame = 0; frame <= 30 * Rate; frame += 3)
                        writer.Add((double)frame / Rate, dancer.Dance(frame));
                    writer.Finish();
                }
                var digest = new Digest();
                digest.Add(file.ToArray());
                using (var source = AvatarFile.Load(file.ToArray()))
                    digest.AddClips(source);
                digest.Match("animation as " + format.ToString().ToUpperInvariant());
            }
        }

        // test.sh lists the avatar and the files, and fails in CI if there are none.
        public static void RealFilesHashAsInC() {
            string[] paths = File.ReadAllLines(Path.Combine(Program.Facts, "files.txt")).Where(line => line.Length > 0)
                .ToArray();
            if (paths.Length == 0) {
                Console.WriteLine("There are no real files, so they are skipped.");
                return;
            }
            using (var avatar = AvatarFile.LoadFile(paths[0]))
            using (FileStream file = File.OpenRead(paths[1]))
            using (var recording = new Recording(file))
            using (var animation = AvatarFile.LoadFile(paths[2])) {
                var player = new Player(avatar.Rig);
                for (var input = new BodyInput(); recording.Read(input);)
                    player.Play(input);
                player.Digest.Match(Path.GetFileName(paths[1]));
                var digest = new Digest();
                digest.AddClips(animation);
                digest.Match(Path.GetFileName(paths[2]));
            }
        }

        private static string LineInC(string scene) => File.ReadAllLines(Path.Combine(Program.Facts, "hashes.txt"))
            .Single(line => line.EndsWith("poses  " + scene, StringComparison.Ordinal));

        private sealed class Player {
            public readonly Digest Digest = new Digest();
            public readonly Calibrator Calibrator = new Calibrator();
            private readonly Rig rig;
            private readonly Body body;

            public Player(Rig rig) => body = new Body(this.rig = rig);

            public unsafe void Play(BodyInput input) {
                Calibrator.Update(input);
                if ((Calibrator.Report.Events & CalibratorEvents.LiveChanged) != 0)
                    body.SetCalibration(Calibrator.Live);
                body.Update(input);
                Digest.AddPose(rig, body.Pose);
                BodyReport report = body.Report;
                Digest.Add(&report, sizeof(BodyReport));
            }
        }

        private sealed unsafe class Digest {
            private ulong value = 0xCBF29CE484222325; // FNV-1a.
            private int poseCount;

            public void Add(void* bytes, int count) {
                for (int i = 0; i < count; i++)
                    value = (value ^ ((byte*)bytes)[i]) * 0x100000001B3;
            }

            public void Add(byte[] bytes) {
                fixed (byte* first = bytes)
                    Add(first, bytes.Length);
            }

            public void AddPose(Rig rig, BodyPose pose) {
                var locals = new RigidTransform[rig.NodeCount];
                rig.WriteLocals(pose, locals);
                fixed (RigidTransform* first = locals)
                    Add(first, locals.Length * sizeof(RigidTransform));
                poseCount++;
            }

            public void AddClips(AvatarFile source) {
                for (int index = 0; index < source.ClipCount; index++) {
                    using (var pose = new BodyPose())
                    using (Clip clip = source.ReadClip(index)) {
                        for (int frame = 0; frame <= clip.GetKeyTime(clip.KeyCount - 1) * Rate; frame++) {
                            clip.Sample((double)frame / Rate, pose);
                            AddPose(source.Rig, pose);
                        }
                    }
                }
            }

            public void Match(string scene) {
                string inC = LineInC(scene);
                Equal(inC, $"{value:x16} {poseCount,6} poses  {scene}", "the hash");
                Console.WriteLine(inC);
            }
        }
    }
}
