using System;
using System.Numerics;

namespace Limber {
    internal sealed unsafe class SceneBridge : Bridge {
        private static readonly RawScene Addresses = new RawScene {
            Size = (uint)sizeof(RawScene),
            Add = AddressOf<RawScene.AddCallback>(Add),
            SetVelocity = AddressOf<RawScene.SetVelocityCallback>(SetVelocity),
            Step = AddressOf<RawScene.StepCallback>(Step),
            Clear = AddressOf<RawScene.ClearCallback>(Clear),
        };

        private readonly IScene scene;

        public SceneBridge(IScene scene) => this.scene = Require.Some(scene, nameof(scene));

        public RawScene Over(RawPhysics* physics) {
            RawScene raw = Addresses;
            raw.Context = Context;
            raw.Physics = physics;
            return raw;
        }

        [MonoPInvokeCallback(typeof(RawScene.AddCallback))]
        private static ulong Add(void* context, RawPiece* piece) {
            try {
                return Of<SceneBridge>(context).scene.Add(Packing.Read(piece, 0));
            } catch (Exception exception) {
                return Fail(exception, 0ul);
            }
        }

        [MonoPInvokeCallback(typeof(RawScene.SetVelocityCallback))]
        private static void SetVelocity(void* context, ulong solid, Vector3* velocity, Vector3* spin) {
            try {
                Of<SceneBridge>(context).scene.SetVelocity(solid, *velocity, *spin);
            } catch (Exception exception) {
                Call.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(RawScene.StepCallback))]
        private static void Step(void* context, float seconds) {
            try {
                Of<SceneBridge>(context).scene.Advance(seconds);
            } catch (Exception exception) {
                Call.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(RawScene.ClearCallback))]
        private static void Clear(void* context) {
            try {
                Of<SceneBridge>(context).scene.Clear();
            } catch (Exception exception) {
                Call.Defer(exception);
            }
        }
    }
}
