using System;
using System.Collections.Generic;
using System.IO;

namespace Limber {
    /// <summary>Records all that a host does to one body. Use it only where the body could be used.</summary>
    public sealed partial class Capture {
        private readonly StreamOutBridge stream;

        /// <summary>
        /// If the stream fails, the recording ends and the body goes on. Check and Finish then throw.
        /// </summary>
        public unsafe Capture(Body body, Stream stream, CaptureOptions options = null) : base(IntPtr.Zero) {
            this.stream = Own(new StreamOutBridge(stream));
            RawStreamOut raw = this.stream.Raw;
            SetHandle(Calls.CaptureCreate(body, &raw, options));
            this.stream.KeepsFault = true;
            body.Capture = this;
        }

        /// <summary>Throws once the stream has failed.</summary>
        public void Check() {
            try {
                Calls.CaptureGetStatus(this);
            } catch (LimberException failure) when (stream.Fault != null) {
                throw new IOException(failure.Message, stream.Fault);
            }
        }

        /// <summary>Stops recording, and marks the end. An unfinished capture plays as far as it was written.</summary>
        public void Finish() {
            try {
                Calls.CaptureFinish(this);
            } catch (LimberException failure) when (stream.Fault != null) {
                throw new IOException(failure.Message, stream.Fault);
            }
        }
    }

    public sealed partial class PlaybackOptions {
        /// <summary>Null, or called to change each set of captured preferences, which it must not keep.</summary>
        public Action<Prefs> AdjustPrefs;
    }

    /// <summary>Reads a capture as it goes, and makes its calls on a body of its own.</summary>
    public sealed partial class Playback {
        private Rig rig;

        public unsafe Playback(Stream stream, PlaybackOptions options = null) : base(IntPtr.Zero) {
            RawStreamIn rawStream = Own(new StreamInBridge(stream)).Raw;
            using (var call = Call.Begin()) {
                Lasting(options?.Rig);
                RawPlaybackOptions* raw = Packing.Send(call, options);
                if (options?.AdjustPrefs != null)
                    Own(new Adjuster(options.AdjustPrefs)).Join(raw);
                IntPtr made = IntPtr.Zero;
                Status status = Imports.limber_playback_open(&rawStream, raw, &made, call.Error);
                SetHandle(made);
                call.Check(status, nameof(Imports.limber_playback_open));
                if (options?.Rig != null)
                    Keep(options.Rig);
            }
            Body = Lend(new Body(Calls.PlaybackGetBody(this)));
            Avatar = Lend(new AvatarFile(Calls.PlaybackGetAvatar(this)));
        }

        public Body Body { get; }

        /// <summary>A bare skeleton with the measurements of the first captured avatar, for a Writer.</summary>
        public AvatarFile Avatar { get; }

        public PlaybackReport Report => Calls.PlaybackGetReport(this);

        /// <summary>The body's rig. It ends with the step in which the host swapped avatars.</summary>
        public Rig Rig => rig ?? (rig = Fleeting(new Rig(RawReport.Rig), true));

        private unsafe RawPlaybackReport RawReport {
            get {
                var raw = new RawPlaybackReport { Size = (uint)sizeof(RawPlaybackReport) };
                using (var call = Call.Begin())
                    Imports.limber_playback_get_report(call.Hold(this), &raw);
                return raw;
            }
        }

        /// <summary>Makes the captured calls as far as the next update. Returns false after the last.</summary>
        public bool Step() {
            try {
                return Calls.PlaybackStep(this) == Status.Ok;
            } finally {
                if (rig != null && rig.DangerousGetHandle() != RawReport.Rig) {
                    rig.End();
                    rig = null;
                }
            }
        }

        /// <summary>Fills the input with the last update's. Returns false before the first.</summary>
        public unsafe bool TryGetInput(BodyInput input) {
            RawBodyInput* raw = RawReport.Input;
            if (raw != null)
                Packing.Fill(Require.Some(input, nameof(input)), *raw);
            GC.KeepAlive(this);
            return raw != null;
        }

        /// <summary>A sentence on each thing that could not be played as it was recorded, so far.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.PlaybackGetNote(this, index));

        /// <inheritdoc/>
        protected override void Dispose(bool disposing) {
            rig?.End();
            base.Dispose(disposing);
        }

        private sealed unsafe class Adjuster : Bridge {
            private static readonly IntPtr AdjustAddress = AddressOf<RawPlaybackOptions.AdjustPrefsCallback>(Adjust);

            private readonly Action<Prefs> adjust;

            public Adjuster(Action<Prefs> adjust) => this.adjust = adjust;

            public void Join(RawPlaybackOptions* options) {
                options->AdjustPrefs = AdjustAddress;
                options->Context = Context;
            }

            [MonoPInvokeCallback(typeof(RawPlaybackOptions.AdjustPrefsCallback))]
            private static void Adjust(void* context, IntPtr address) {
                Prefs prefs = Fleeting(new Prefs(address), false);
                try {
                    Of<Adjuster>(context).adjust(prefs);
                } catch (Exception exception) {
                    Call.Defer(exception);
                } finally {
                    prefs.End();
                }
            }
        }
    }
}
