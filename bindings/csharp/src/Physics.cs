using System.Collections.Generic;
using System.Numerics;

namespace Limber {
    /// <summary>
    /// How Limber meets a host's physics engine, in the host's world and Limber's axes. The same object may also be
    /// ISolids, IWater and ILadders. A solid is the host's own number for a rigid body, and 0 is none.
    /// </summary>
    public interface IPhysics {
        /// <summary>The first surface on a ray. A solid that it starts inside is passed over, or hit at 0.</summary>
        bool CastRay(Query query, out Hit hit);

        /// <summary>
        /// The first surface that a moving capsule touches. One that it already overlaps is hit at distance 0 if the
        /// capsule is heading into it, and is passed over if not. Both sides of a mesh are solid.
        /// </summary>
        bool Sweep(Query query, out Hit hit);

        /// <summary>Writes up to <c>capacity</c> overlaps, the deepest among them, and returns how many.</summary>
        int Overlap(Query query, Hit[] hits, int capacity);
    }

    /// <summary>For a world in which something moves, or a character has a body.</summary>
    public interface ISolids {
        /// <summary>Finds nothing for a solid that is gone.</summary>
        bool GetSolid(ulong solid, out SolidInfo state);

        /// <summary>Gives a character's body this size and velocity, and wakes it.</summary>
        void DriveCapsule(ulong solid, Capsule capsule);
    }

    public interface IWater {
        /// <summary>The height of the surface of the water that a point is in or over.</summary>
        bool FindWater(Vector3 point, out float height);
    }

    public interface ILadders {
        /// <summary>The nearest ladder that has any part within reach of a point.</summary>
        bool FindLadder(Vector3 point, float reach, out Ladder ladder);
    }

    /// <summary>Builds and runs a world, so that Conformance can check its physics.</summary>
    public interface IScene {
        IPhysics Physics { get; }

        /// <summary>Returns the new solid, any number but 0 for water or a ladder, or 0 if it cannot be made.</summary>
        ulong Add(Piece piece);

        /// <summary>Gives a kinematic or dynamic solid a velocity and a spin. A kinematic one keeps them.</summary>
        void SetVelocity(ulong solid, Vector3 velocity, Vector3 spin);

        /// <summary>Steps the world by exactly this long, under a gravity of 9.81.</summary>
        void Advance(float seconds);

        /// <summary>Removes every piece, and sets the time to 0.</summary>
        void Clear();
    }

    /// <summary>Checks that an IPhysics does what Limber expects, by building little scenes in it.</summary>
    public static class Conformance {
        public static IReadOnlyList<string> GetNames() => Library.ListText(Calls.ConformanceName);

        /// <summary>Runs the check of this index. A failure throws, with what was expected and what came.</summary>
        public static unsafe void Run(IScene scene, int index, Allocator allocator = null) {
            using (var sceneBridge = new SceneBridge(scene))
            using (var physicsBridge = new PhysicsBridge(scene.Physics)) {
                RawPhysics physics = physicsBridge.Raw;
                RawScene raw = sceneBridge.Over(&physics);
                Calls.ConformanceRun(&raw, (uint)Require.Index(index, GetNames().Count), allocator);
            }
        }
    }
}
