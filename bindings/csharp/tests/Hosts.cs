using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Limber.Tests {
    // A floor at y = 0, with whatever a test puts on it.
    internal sealed class FlatWorld : IPhysics, ISolids, IWater, ILadders, IScene, IRagdollPhysics {
        public const ulong Floor = 0x123456789A, Puppet = 7, Fog = 0xF000000001;

        public readonly List<Piece> Pieces = new List<Piece>();
        public Exception Fault;
        public bool IsFoggy; // Every ray then hits the fog.
        public float? WaterHeight;
        public Ladder? Ladder;
        public Capsule Driven;
        public RagdollPart[] Parts;
        public float Elapsed;
        public Vector3 Velocity;

        public IPhysics Physics => this;

        public bool CastRay(Query query, out Hit hit) {
            hit = new Hit { Distance = query.Distance / 2, Solid = Fog, Kind = SolidKind.Static };
            return IsFoggy || Sweep(query, out hit);
        }

        public bool Sweep(Query query, out Hit hit) {
            hit = Touch(query, Math.Max(Clearance(query), 0) / -query.Direction.Y);
            return query.Direction.Y < 0 && hit.Distance <= query.Distance;
        }

        public int Overlap(Query query, Hit[] hits, int capacity) {
            hits[0] = Touch(query, Clearance(query));
            return hits[0].Distance < 0 ? 1 : 0;
        }

        public bool GetSolid(ulong solid, out SolidInfo state) {
            state = new SolidInfo {
                Kind = solid == Floor ? SolidKind.Static : SolidKind.Kinematic,
                Pose = RigidTransform.Identity,
            };
            return solid == Floor || solid == Puppet;
        }

        public void DriveCapsule(ulong solid, Capsule capsule) => Driven = capsule;

        public bool FindWater(Vector3 point, out float height) {
            height = WaterHeight ?? 0;
            return WaterHeight.HasValue;
        }

        public bool FindLadder(Vector3 point, float reach, out Ladder ladder) {
            ladder = Ladder.GetValueOrDefault();
            return Ladder.HasValue;
        }

        public ulong Add(Piece piece) {
            Pieces.Add(piece);
            return Puppet;
        }

        public void SetVelocity(ulong solid, Vector3 velocity, Vector3 spin) => Velocity += Vector3.Abs(velocity);
        public void Advance(float seconds) => Elapsed += seconds;
        public void Clear() => WaterHeight = null;

        public bool Build(RagdollPart[] parts) => (Parts = parts).Length > 0;
        public RigidTransform Locate(int part) =>
            new RigidTransform(Parts[part].Place.Position + Vector3.UnitX, Parts[part].Place.Rotation);
        public void Remove() => Parts = null;

        private float Clearance(Query query) =>
            Fault != null ? throw Fault : query.From.Y - query.Cylinder / 2 - query.Radius;

        private static Hit Touch(Query query, float distance) {
            Vector3 point = (query.From + distance * query.Direction) * new Vector3(1, 0, 1);
            return new Hit {
                Distance = distance,
                Point = point,
                Normal = Vector3.UnitY,
                Solid = Floor,
                Kind = SolidKind.Static,
            };
        }
    }

    internal sealed class CountingAllocator : Allocator {
        public int Blocks;
        public bool Refuses;

        protected override IntPtr Resize(IntPtr block, long size) {
            if (size > 0 && Refuses)
                return IntPtr.Zero;
            System.Threading.Interlocked.Add(ref Blocks, (size > 0 ? 1 : 0) - (block != IntPtr.Zero ? 1 : 0));
            var bytes = new IntPtr(size);
            if (size > 0)
                return block == IntPtr.Zero ? Marshal.AllocHGlobal(bytes) : Marshal.ReAllocHGlobal(block, bytes);
            Marshal.FreeHGlobal(block);
            return IntPtr.Zero;
        }
    }

    internal sealed class FailingStream : MemoryStream {
        public bool Fails = true;

        public override int Read(byte[] buffer, int offset, int count) => throw new IOException("unplugged");

        public override void Write(byte[] buffer, int offset, int count) {
            if (Fails)
                throw new IOException("disk full");
        }
    }
}
