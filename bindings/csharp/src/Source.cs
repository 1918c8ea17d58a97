using System;
using System.Collections.Generic;
using System.IO;

namespace Limber {
    /// <summary>
    /// Pushes the poses for a time into a source, and returns false once there will be no more. It may change the
    /// report, which starts as running and unscheduled.
    /// </summary>
    public delegate bool SourceReader(double time, Source source, ref SourceReport report);

    /// <summary>One interface to a recording, to poses that the host pushes, or to two of these merged.</summary>
    public sealed partial class Source {
        /// <summary>With no reader, push poses between reads.</summary>
        public unsafe Source(SourceReader reader = null, SourceOptions options = null) : base(IntPtr.Zero) {
            RawReader raw = reader == null ? new RawReader() : Own(new ReaderBridge(this, reader)).Raw;
            SetHandle(Calls.SourceCreate(reader == null ? null : &raw, options));
        }

        /// <summary>Plays a recording in real time, from the first read.</summary>
        public Source(Recording recording, SourceOptions options = null)
            : base(Calls.SourceCreateFromRecording(recording, options)) => Keep(recording);

        /// <summary>
        /// Gives the first's devices, and those of the second that the first lacks, in the first's space. Where the
        /// second's origin lies is found from the headset unless it is given.
        /// </summary>
        public Source(Source first, Source second, RigidTransform? secondInFirst = null, SourceOptions options = null)
            : base(Calls.SourceCreateMerged(first, second, secondInFirst, options)) {
            Keep(first);
            Keep(second);
        }

        public SourceReport Report => Calls.SourceGetReport(this);

        public void SetPrefs(Prefs prefs) => Calls.SourceSetPrefs(this, prefs);

        /// <summary>Fills the input with the frame for this time. Returns false when the source is over.</summary>
        public bool Read(double time, BodyInput input) => Calls.SourceRead(this, time, input) == Status.Ok;

        /// <summary>Sentences for the user, such as which roles a runtime refused.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.SourceGetNote(this, index));

        /// <summary>Copies a pose into the next frame, in place of any with the same role and name.</summary>
        public void Push(Device device) => Calls.SourcePush(this, device);

        /// <summary>The same for a hand, which comes out as the pose that "hands.pose" names.</summary>
        public void PushHand(Device hand, HandPose pose, Fingers? fingers = null) =>
            Calls.SourcePushHand(this, hand, pose, fingers);

        /// <summary>Says that later poses are in a new space. Null has its origin worked out from the head.</summary>
        public void Recentre(RigidTransform? newOrigin = null) => Calls.SourceRecentre(this, newOrigin);

        public void AddNote(string note) => Calls.SourceAddNote(this, note);

        private sealed unsafe class ReaderBridge : Bridge {
            private static readonly IntPtr ReadAddress = AddressOf<RawReader.ReadCallback>(Read);

            private readonly Source source;
            private readonly SourceReader reader;

            public ReaderBridge(Source source, SourceReader reader) {
                this.source = source;
                this.reader = reader;
            }

            public RawReader Raw => new RawReader {
                Size = (uint)sizeof(RawReader),
                Read = ReadAddress,
                Context = Context,
            };

            [MonoPInvokeCallback(typeof(RawReader.ReadCallback))]
            private static Status Read(void* context, double time, IntPtr address, SourceReport* report,
                RawError* error) {
                try {
                    var self = Of<ReaderBridge>(context);
                    SourceReport changed = *report;
                    bool goesOn = self.reader(time, self.source, ref changed);
                    Give(report, &changed, sizeof(SourceReport));
                    return goesOn ? Status.Ok : Status.End;
                } catch (Exception exception) {
                    return Fail(exception, Status.ErrorIo);
                }
            }
        }
    }

    /// <summary>Writes inputs as a CSV recording, which is valid after every frame.</summary>
    public sealed partial class Recorder {
        public unsafe Recorder(Stream stream, Allocator allocator = null) : base(IntPtr.Zero) {
            RawStreamOut raw = Own(new StreamOutBridge(stream)).Raw;
            SetHandle(Calls.RecorderCreate(&raw, allocator));
        }

        /// <summary>Times must not go back.</summary>
        public void Add(BodyInput input) => Calls.RecorderAdd(this, input);
    }
}
