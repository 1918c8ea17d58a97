using System;

namespace Limber {
    internal sealed unsafe class RagdollBridge : Bridge {
        private static readonly RawRagdollPhysics Addresses = new RawRagdollPhysics {
            Size = (uint)sizeof(RawRagdollPhysics),
            Build = AddressOf<RawRagdollPhysics.BuildCallback>(Build),
            Locate = AddressOf<RawRagdollPhysics.LocateCallback>(Locate),
            Remove = AddressOf<RawRagdollPhysics.RemoveCallback>(Remove),
        };

        private IRagdollPhysics physics;

        public RagdollBridge(IRagdollPhysics physics) => this.physics = Require.Some(physics, nameof(physics));

        public RawRagdollPhysics Raw {
            get {
                RawRagdollPhysics raw = Addresses;
                raw.Context = Context;
                return raw;
            }
        }

        public void Abandon() => physics = null;

        [MonoPInvokeCallback(typeof(RawRagdollPhysics.BuildCallback))]
        private static int Build(void* context, RagdollPart* parts, uint count) {
            try {
                var copies = new RagdollPart[count];
                for (int i = 0; i < count; i++)
                    copies[i] = Packing.Read(parts, i);
                return Of<RagdollBridge>(context).physics.Build(copies) ? 0 : -1;
            } catch (Exception exception) {
                return Fail(exception, -1);
            }
        }

        [MonoPInvokeCallback(typeof(RawRagdollPhysics.LocateCallback))]
        private static void Locate(void* context, uint part, RigidTransform* place) {
            try {
                *place = Of<RagdollBridge>(context).physics.Locate((int)part);
            } catch (Exception exception) {
                place->Position.X = Fail(exception, float.NaN); // A lost body, from which the ragdoll recovers.
            }
        }

        [MonoPInvokeCallback(typeof(RawRagdollPhysics.RemoveCallback))]
        private static void Remove(void* context) {
            try {
                Of<RagdollBridge>(context).physics?.Remove();
            } catch (Exception exception) {
                Call.Defer(exception);
            }
        }
    }
}
