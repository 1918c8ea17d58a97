using System;
using System.Numerics;

namespace Limber {
    internal sealed unsafe class PhysicsBridge : Bridge {
        private static readonly RawPhysics Addresses = new RawPhysics {
            Size = (uint)sizeof(RawPhysics),
            CastRay = AddressOf<RawPhysics.CastRayCallback>(CastRay),
            Sweep = AddressOf<RawPhysics.SweepCallback>(Sweep),
            Overlap = AddressOf<RawPhysics.OverlapCallback>(Overlap),
            GetSolid = AddressOf<RawPhysics.GetSolidCallback>(GetSolid),
            DriveCapsule = AddressOf<RawPhysics.DriveCapsuleCallback>(DriveCapsule),
            FindWater = AddressOf<RawPhysics.FindWaterCallback>(FindWater),
            FindLadder = AddressOf<RawPhysics.FindLadderCallback>(FindLadder),
        };

        private readonly IPhysics physics;
        private Hit[] hits = Array.Empty<Hit>();

        public PhysicsBridge(IPhysics physics) => this.physics = Require.Some(physics, nameof(physics));

        public RawPhysics Raw {
            get {
                RawPhysics raw = Addresses;
                raw.Context = Context;
                raw.GetSolid = physics is ISolids ? raw.GetSolid : IntPtr.Zero;
                raw.DriveCapsule = physics is ISolids ? raw.DriveCapsule : IntPtr.Zero;
                raw.FindWater = physics is IWater ? raw.FindWater : IntPtr.Zero;
                raw.FindLadder = physics is ILadders ? raw.FindLadder : IntPtr.Zero;
                return raw;
            }
        }

        private static IPhysics PhysicsOf(void* context) => Of<PhysicsBridge>(context).physics;

        private static uint GiveIf(bool isFound, void* to, void* from, int size) {
            if (isFound)
                Give(to, from, size);
            return isFound ? 1u : 0u;
        }

        [MonoPInvokeCallback(typeof(RawPhysics.CastRayCallback))]
        private static uint CastRay(void* context, Query* query, Hit* hit) {
            try {
                return GiveIf(PhysicsOf(context).CastRay(*query, out Hit found), hit, &found, sizeof(Hit));
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.SweepCallback))]
        private static uint Sweep(void* context, Query* query, Hit* hit) {
            try {
                return GiveIf(PhysicsOf(context).Sweep(*query, out Hit found), hit, &found, sizeof(Hit));
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.OverlapCallback))]
        private static uint Overlap(void* context, Query* query, Hit* hits, uint capacity) {
            try {
                var self = Of<PhysicsBridge>(context);
                if (self.hits.Length < capacity)
                    self.hits = new Hit[capacity];
                int count = Require.Index(self.physics.Overlap(*query, self.hits, (int)capacity), (int)capacity + 1);
                for (int i = 0; i < count; i++) {
                    Hit found = self.hits[i];
                    var to = (Hit*)((byte*)hits + i * hits->Size);
                    to->Size = hits->Size;
                    Give(to, &found, sizeof(Hit));
                }
                return (uint)count;
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.GetSolidCallback))]
        private static uint GetSolid(void* context, ulong solid, SolidInfo* state) {
            try {
                bool isFound = ((ISolids)PhysicsOf(context)).GetSolid(solid, out SolidInfo found);
                return GiveIf(isFound, state, &found, sizeof(SolidInfo));
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.DriveCapsuleCallback))]
        private static void DriveCapsule(void* context, ulong solid, Capsule* capsule) {
            try {
                ((ISolids)PhysicsOf(context)).DriveCapsule(solid, *capsule);
            } catch (Exception exception) {
                Call.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.FindWaterCallback))]
        private static uint FindWater(void* context, Vector3* point, float* height) {
            try {
                return ((IWater)PhysicsOf(context)).FindWater(*point, out *height) ? 1u : 0u;
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }

        [MonoPInvokeCallback(typeof(RawPhysics.FindLadderCallback))]
        private static uint FindLadder(void* context, Vector3* point, float reach, Ladder* ladder) {
            try {
                bool isFound = ((ILadders)PhysicsOf(context)).FindLadder(*point, reach, out Ladder found);
                return GiveIf(isFound, ladder, &found, sizeof(Ladder));
            } catch (Exception exception) {
                return Fail(exception, 0u);
            }
        }
    }
}
