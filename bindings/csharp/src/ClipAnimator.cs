using System;
using System.Numerics;

namespace Limber {
    /// <summary>Finds the first ground within a depth straight down from a point.</summary>
    public delegate bool GroundProbe(Vector3 from, float depth, out float height, out Vector3 normal);

    public sealed partial class AnimatorInput {
        /// <summary>Null leaves the feet as the clips have them.</summary>
        public GroundProbe ProbeGround;
    }

    /// <summary>One avatar's playback: movement states and named clips go in, and a whole pose comes out.</summary>
    public sealed partial class ClipAnimator {
        private readonly Prober prober;

        public ClipAnimator(Bank bank, AnimatorOptions options = null) : base(Calls.AnimatorCreate(bank, options)) {
            Keep(bank);
            prober = Own(new Prober());
            Pose = Lend(new BodyPose(Calls.AnimatorGetPose(this)));
        }

        /// <summary>The pose of the last update.</summary>
        public BodyPose Pose { get; }

        public AnimatorReport Report => Calls.AnimatorGetReport(this);

        public LayerReport GetLayerReport(Layer layer) => Calls.AnimatorGetLayerReport(this, layer);

        public void SetPrefs(Prefs prefs) => Calls.AnimatorSetPrefs(this, prefs);

        /// <summary>Forgets all history, as if the animator were new.</summary>
        public void Reset() => Calls.AnimatorReset(this);

        /// <summary>The bytes that SaveState needs.</summary>
        public static int StateSize => Calls.AnimatorGetStateSize();

        /// <summary>Copies all that it remembers, for rollback within one run and one bank.</summary>
        public void SaveState(byte[] state) => Calls.AnimatorSaveState(this, Require.Bytes(state, nameof(state)));

        public void RestoreState(byte[] state) => Calls.AnimatorRestoreState(this, Require.Bytes(state, nameof(state)));

        /// <summary>Fades to a clip at the next update or, if the bank lacks it, once it is added.</summary>
        public void Play(Layer layer, string name, PlayOptions options = null) =>
            Calls.AnimatorPlay(this, layer, name, options);

        /// <summary>Fades out the layer's clip, and forgets one that it is waiting for.</summary>
        public void Stop(Layer layer) => Calls.AnimatorStop(this, layer);

        public unsafe void Update(AnimatorInput input) {
            using (var call = Call.Begin()) {
                IntPtr self = call.HoldToChange(this);
                RawAnimatorInput* raw = Packing.Send(call, Require.Some(input, nameof(input)));
                prober.Join(raw, input.ProbeGround);
                Status status = Imports.limber_animator_update(self, raw, call.Error);
                call.Check(status, nameof(Imports.limber_animator_update));
            }
        }

        private sealed unsafe class Prober : Bridge {
            private static readonly IntPtr ProbeAddress = AddressOf<RawAnimatorInput.ProbeGroundCallback>(Probe);

            private GroundProbe probe;

            public void Join(RawAnimatorInput* input, GroundProbe probe) {
                this.probe = probe;
                input->ProbeGround = probe == null ? IntPtr.Zero : ProbeAddress;
                input->ProbeContext = Context;
            }

            [MonoPInvokeCallback(typeof(RawAnimatorInput.ProbeGroundCallback))]
            private static uint Probe(void* context, Vector3* from, float depth, float* height, Vector3* normal) {
                try {
                    return Of<Prober>(context).probe(*from, depth, out *height, out *normal) ? 1u : 0u;
                } catch (Exception exception) {
                    return Fail(exception, 0u);
                }
            }
        }
    }
}
