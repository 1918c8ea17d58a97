using System;

namespace Limber {
    /// <summary>Turns what drives a local body into small packets, which serve any number of receivers.</summary>
    public sealed partial class Sender {
        public Sender(Body body, NetOptions options = null) : base(Calls.SenderCreate(body, options)) => Keep(body);

        public void SetPrefs(Prefs prefs) => Calls.SenderSetPrefs(this, prefs);

        /// <summary>Call it after each update of the body, with the same input.</summary>
        public void Update(BodyInput input) => Calls.SenderUpdate(this, input);

        /// <summary>Takes the next packet that is due, if any. None is over Constants.PacketCapacity bytes.</summary>
        public bool TryTakePacket(byte[] packet, out int count) =>
            TryTakePacket(Require.Bytes(packet, nameof(packet)), out count);

        public bool TryTakePacket(ArraySegment<byte> room, out int count) =>
            Calls.SenderTakePacket(this, room, out count) == Status.Ok;

        /// <summary>Sends the measurements and settings with the next frames, for one who has just joined.</summary>
        public void Introduce() => Calls.SenderIntroduce(this);
    }

    /// <summary>Drives a body from one remote player's packets, and replaces its preferences and calibration.</summary>
    public sealed partial class Receiver {
        public Receiver(Body body, NetOptions options = null) : base(Calls.ReceiverCreate(body, options)) => Keep(body);

        public ReceiverReport Report => Calls.ReceiverGetReport(this);

        public void SetPrefs(Prefs prefs) => Calls.ReceiverSetPrefs(this, prefs);

        /// <summary>
        /// Copies a packet that arrived at a time on any steady clock. One that is malformed, or of a newer version,
        /// throws a LimberException that says which.
        /// </summary>
        public void GivePacket(ArraySegment<byte> packet, double time) => Calls.ReceiverGivePacket(this, packet, time);

        /// <summary>The same, but a refused packet only returns false, so a bad peer causes no garbage.</summary>
        public unsafe bool TryGivePacket(ArraySegment<byte> packet, double time) {
            using (var call = Call.Begin()) {
                fixed (byte* bytes = packet.Array) {
                    IntPtr self = call.HoldToChange(this);
                    byte* first = bytes + packet.Offset;
                    var count = (UIntPtr)packet.Count;
                    return Imports.limber_receiver_give_packet(self, first, count, time, null) == Status.Ok;
                }
            }
        }

        /// <summary>
        /// Fills the input for a time on that same clock, to pass to Body.Update or a batch in place of Update.
        /// </summary>
        public void Read(double time, BodyInput input) => Calls.ReceiverRead(this, time, input);

        /// <summary>Advances the body, in place of Body.Update, to a time on that same clock.</summary>
        public void Update(double time) => Calls.ReceiverUpdate(this, time);
    }
}
