using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using static Limber.Tests.Check;

namespace Limber.Tests {
    internal static class SafetyTests {
        public static void ObjectsMayBeDisposedInAnyOrder() {
            var memory = new CountingAllocator();
            var avatar = AvatarFile.CreateMannequin(memory);
            var body = new Body(avatar.Rig, new BodyOptions { Allocator = memory });
            var sender = new Sender(body, new NetOptions { Allocator = memory });
            BodyPose pose = body.Pose;
            int blocks = memory.Blocks;
            avatar.Dispose();
            pose.Dispose();
            body.Update(new BodyInput());
            That(pose.Hips.Y > 0.5f, "the body outlives its avatar, and its pose a Dispose");
            body.Dispose();
            body.Dispose();
            Equal(blocks, memory.Blocks, "the count of blocks while the sender needs them");
            Throws<ObjectDisposedException>("BodyPose", () => pose.Hips.ToString());
            Throws<ObjectDisposedException>("Body", body.Reset);
            sender.Dispose();
            Equal(0, memory.Blocks, "the count of blocks at the end");
        }

        public static void ASwappedRigIsLetGo() {
            CountingAllocator first = new CountingAllocator(), second = new CountingAllocator();
            Body body;
            using (var rig = Rig.CreateMannequin(first))
                body = new Body(rig);
            using (var rig = Rig.CreateMannequin(second))
                body.SetRig(rig);
            That(first.Blocks == 0 && second.Blocks > 0, "only the new rig is kept");
            body.Dispose();
            Equal(0, second.Blocks, "the count of blocks at the end");
        }

        public static void ForgottenObjectsAreFreedWithoutCallingTheEngine() {
            var memory = new CountingAllocator();
            var world = new FlatWorld();
            var thread = new Thread(() => { // Its stack, which Mono scans conservatively, then goes too.
                Rig rig = AvatarFile.CreateMannequin(memory).Rig;
                new Body(rig, new BodyOptions { Allocator = memory }).Pose.Hips.ToString();
                new Ragdoll(rig, world, new RagdollOptions { Allocator = memory }).Start(new RagdollInput());
                Source source = null; // Its callback refers back to it.
                source = new Source((double time, Source self, ref SourceReport report) => self == source,
                    new SourceOptions { Allocator = memory });
            });
            thread.Start();
            thread.Join();
            for (int tries = 0; tries < 100 && memory.Blocks > 0; tries++) {
                Thread.Sleep(10);
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Equal(0, memory.Blocks, "the count of blocks");
            That(world.Parts != null, "the finaliser left the engine alone");
        }

        public static void CallbacksOutliveACollection() {
            using (var character = new Character(new FlatWorld())) {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                character.Update(null, 0.1f);
                Equal(FlatWorld.Floor, character.Report.Ground, "the ground");
            }
        }

        public static void BadArgumentsThrowWithTheirCause() {
            using (var rig = Rig.CreateMannequin())
            using (var body = new Body(rig))
            using (var prefs = new Prefs()) {
                Equal(Status.ErrorArgument,
                    Throws<LimberException>("body.yaw.rate", () => prefs["body.yaw.rat"] = 1).Status, "the status");
                Throws<LimberException>("no base pose", () => body.SetControls(new Controls { HeadWeight = 0 }));
                Throws<LimberException>("nowhere/é.vrm", () => AvatarFile.LoadFile("nowhere/é.vrm"));
                Throws<ArgumentException>("NUL", () => AvatarFile.LoadFile("a.vrm\0b"));
                Throws<ArgumentNullException>("rig", () => new Body(null).Dispose());
                Throws<ArgumentNullException>("input", () => body.Update(null));
                Throws<ArgumentNullException>("prefs", () => body.SetPrefs(null));
                Throws<ArgumentException>("not 3", () => rig.WriteLocals(body.Pose, new RigidTransform[3]));
                Throws<ArgumentOutOfRangeException>("2", () => body.Report.Foothold[(Side)2].ToString());
                Throws<InvalidOperationException>("may only be read", () => body.Pose.Hips = Vector3.Zero);
                LimberException refusal = Throws<LimberException>("memory", () =>
                    new Prefs(new CountingAllocator { Refuses = true }).Dispose());
                Equal(Status.ErrorMemory, refusal.Status, "the status");

                prefs.Dispose();
                Throws<ObjectDisposedException>("Prefs", () =>
                    new Body(rig, new BodyOptions { Prefs = prefs }).Dispose());
                body.Update(new BodyInput());
            }
        }

        public static void ACallbacksExceptionIsThrownOnceCHasReturned() {
            var world = new FlatWorld();
            using (var character = new Character(world))
            using (var prefs = new Prefs()) {
                character.Update(null, 0.1f);
                world.Fault = new TimeoutException("the engine broke");
                Throws<TimeoutException>("the engine broke", () => character.FindGround(Vector3.Zero));
                Throws<TimeoutException>("the engine broke", () => character.Update(null, 0.1f));
                world.Fault = null;
                character.Update(null, 0.1f);
                Throws<IOException>("disk full", () => prefs.Save(new FailingStream()));
                Throws<IOException>("unplugged", () => new Recording(new FailingStream()).Read(new BodyInput()));
            }
        }

        public static void AFailingCaptureLeavesTheBodyAlone() {
            var stream = new FailingStream { Fails = false };
            using (var rig = Rig.CreateMannequin())
            using (var body = new Body(rig))
            using (var capture = new Capture(body, stream)) {
                capture.Check();
                stream.Fails = true;
                body.Update(new BodyInput());
                Equal("disk full", Throws<IOException>("", capture.Check).InnerException.Message, "the cause");
                Throws<IOException>("", capture.Finish);
            }
        }

        public static void ThreadsShareARig() {
            using (var rig = Rig.CreateMannequin()) {
                var ends = new Vector3[4];
                Thread[] threads = ends.Select((end, index) => new Thread(() => {
                    var dancer = new Dancer(rig);
                    using (var body = new Body(rig)) {
                        for (int frame = 0; frame < 500; frame++)
                            body.Update(dancer.Record(frame));
                        ends[index] = body.Pose.Hips;
                    }
                })).ToArray();
                Array.ForEach(threads, thread => thread.Start());
                Array.ForEach(threads, thread => thread.Join());
                That(ends[0].Y > 0 && ends.All(end => end == ends[0]), "each thread's body ends alike");
            }
        }

        public static void ALargeSkeletonKeepsItsText() {
            using (var mannequin = Rig.CreateMannequin()) {
                var nodes = Enumerable.Range(0, mannequin.NodeCount).Select(mannequin.GetNode).ToList();
                int head = mannequin.GetBoneNode(Bone.Head);
                nodes.AddRange(Enumerable.Range(0, 1500)
                    .Select(i => new Node($"髪🎀{i}", head, RigidTransform.Identity)));
                var options = new RigOptions {
                    HasEyeHeight = true,
                    EyeHeight = 1.9f,
                    Overrides = { new BoneOverride(Bone.Jaw, "髪🎀7") },
                };
                using (var rig = new Rig(nodes, options)) {
                    That(nodes.Select((node, i) => rig.GetNode(i).Name == node.Name).All(isSame => isSame),
                        "each name comes back");
                    Equal(mannequin.NodeCount + 7, rig.GetBoneNode(Bone.Jaw), "the overridden node");
                    Near(1.9f, rig.Info.EyeHeight, 1e-5f, "the given height");
                }
            }
        }
    }
}
