using System;
using System.Collections.Generic;
using System.IO;

namespace Limber {
    /// <summary>
    /// A VRM 0.x, VRM 1.0, VRMA, GLB, glTF or BVH file and its rig. The kind is told from the content.
    /// </summary>
    public sealed partial class AvatarFile {
        private readonly object gate = new object();
        private Rig rig;

        /// <summary>Its node numbers are the file's.</summary>
        public Rig Rig {
            get {
                lock (gate)
                    return rig ?? (rig = Lend(new Rig(Calls.AvatarGetRig(this))));
            }
        }

        public int ClipCount => (int)Calls.AvatarGetClipCount(this);

        /// <summary>Reads a file's bytes. For a .gltf, <c>resolve</c> gives the files that it names, or null.</summary>
        public static unsafe AvatarFile Load(byte[] bytes, RigOptions options = null,
            Func<string, byte[]> resolve = null) {
            using (var bridge = new ResolverBridge(resolve)) {
                RawResolver raw = bridge.Raw;
                RawResolver* resolver = resolve == null ? null : &raw;
                return new AvatarFile(Calls.AvatarLoad(Require.Bytes(bytes, nameof(bytes)), resolver, options));
            }
        }

        public static AvatarFile LoadFile(string path, RigOptions options = null) =>
            new AvatarFile(Calls.AvatarLoadFile(path, options));

        /// <summary>Reads only what is used of the file, which must not change while the avatar lives.</summary>
        public static AvatarFile MapFile(string path, RigOptions options = null) =>
            new AvatarFile(Calls.AvatarMapFile(path, options));

        /// <summary>Limber's own mannequin, with a skinned mesh.</summary>
        public static AvatarFile CreateMannequin(Allocator allocator = null) =>
            new AvatarFile(Calls.AvatarCreateMannequin(allocator));

        public IReadOnlyList<string> GetClipNames() => Library.ListText(index => Calls.AvatarGetClipName(this, index));

        /// <summary>Sentences for the user about the file, such as that a texture is missing.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.AvatarGetNote(this, index));

        /// <summary>Reads an animation as poses for this avatar's rig. The clip may outlive the avatar.</summary>
        public Clip ReadClip(int index) => new Clip(Calls.AvatarReadClip(this, (uint)index));

        /// <summary>Reads only the keys that it takes to sample these ranges, which must be in order.</summary>
        public Clip ReadClip(int index, TimeRange[] ranges) =>
            new Clip(Calls.AvatarReadClipRanges(this, (uint)index, ranges));

        /// <summary>An animation's seconds, without reading its poses.</summary>
        public double MeasureClip(int index) {
            double duration;
            Calls.AvatarMeasureClip(this, (uint)index, out duration);
            return duration;
        }

        /// <summary>Writes the avatar as one GLB, with only the animations that it has.</summary>
        public unsafe void WriteGlb(Stream stream) {
            using (var bridge = new StreamOutBridge(stream)) {
                RawStreamOut raw = bridge.Raw;
                Calls.AvatarWriteGlb(this, &raw);
            }
        }
    }

    /// <summary>A CSV or BSOR recording, read a frame at a time. The stream stays the caller's to close.</summary>
    public sealed partial class Recording {
        public unsafe Recording(Stream stream, RecordingOptions options = null) : base(IntPtr.Zero) {
            RawStreamIn raw = Own(new StreamInBridge(stream)).Raw;
            SetHandle(Calls.RecordingOpen(&raw, options));
        }

        /// <summary>Fills the input with the next frame. Returns false after the last.</summary>
        public bool Read(BodyInput input) => Calls.RecordingRead(this, input) == Status.Ok;

        /// <summary>Sentences for the user, such as how a log was read. Reading may add more.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.RecordingGetNote(this, index));
    }

    /// <summary>Writes one avatar's motion as a file. The stream stays the caller's to close.</summary>
    public sealed partial class Writer {
        public unsafe Writer(AvatarFile avatar, MotionFormat format, Stream stream) : base(IntPtr.Zero) {
            RawStreamOut raw = Own(new StreamOutBridge(stream)).Raw;
            SetHandle(Calls.WriterCreate(avatar, format, &raw));
            Keep(avatar);
        }

        /// <summary>Cuts, resamples or thins the motion. Call it before adding any.</summary>
        public void SetOptions(WriterOptions options) => Calls.WriterSetOptions(this, options);

        /// <summary>Gives the time of every frame to come, so that a BVH is written as they are added.</summary>
        public void ExpectTimes(double[] times) => Calls.WriterExpectTimes(this, times);

        /// <summary>Adds a frame. Times must rise; the file's clock starts at the first.</summary>
        public void Add(double time, BodyPose pose) => Calls.WriterAdd(this, time, pose);

        /// <summary>Adds a clip that was retargeted to this avatar, as an animation of its own.</summary>
        public void AddClip(string name, Clip clip) => Calls.WriterAddClip(this, name, clip);

        /// <summary>Completes the file. Until this succeeds, what the stream has taken is not valid.</summary>
        public void Finish() => Calls.WriterFinish(this);
    }
}
