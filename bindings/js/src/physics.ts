// How Limber meets a physics engine. `limber/rapier` is one adapter, and `checkScene` checks anyone's.
import { linkPhysics, type PhysicsCallbacks } from './generated/callbacks.js';
import {
    type Capsule,
    Hit,
    type Ladder,
    Physics as RawPhysics,
    type Query,
    type SolidInfo,
} from './generated/structs.js';
import type { Vec3 } from './runtime/geometry.js';
import { heap } from './runtime/memory.js';
import type { Arena } from './runtime/resource.js';
import { Struct } from './runtime/struct.js';

/** The host's own name for a rigid body: a whole number below 2^53. 0 is none. */
export type Solid = number;

/** Collects the surfaces that a capsule overlaps, and keeps the deepest. */
export class Overlaps {
    count = 0;
    #start = 0;
    #capacity = 0;
    readonly #hit = new Hit();

    /** Gives the hit to fill in, or nothing if there is no room for one so shallow. */
    add(depth: number): Hit | undefined {
        let index = this.count;
        if (index < this.#capacity) this.count++;
        else {
            index = 0;
            for (let i = 1; i < this.count; i++) if (this.#at(i).distance > this.#at(index).distance) index = i;
            if (this.count === 0 || this.#at(index).distance <= -depth) return undefined;
        }
        const hit = this.#at(index);
        hit.distance = -depth;
        return hit;
    }

    /** Starts again, on the library's array. */
    begin(start: number, capacity: number): this {
        this.#start = start;
        this.#capacity = capacity;
        this.count = 0;
        return this;
    }

    #at(index: number): Hit {
        return this.#hit.moveTo(this.#start + index * Hit.byteSize);
    }
}

/** What `findWater` fills in. */
export class Water extends Struct {
    get height(): number {
        return heap.f32[this.word]!;
    }
    set height(value: number) {
        heap.f32[this.word] = value;
    }
}

/** Those that return a boolean say whether they found something. Their arguments last only for the call. */
export interface Physics {
    /** The first surface on a ray. */
    castRay(query: Query, hit: Hit): boolean;
    /** The first surface that a moving capsule touches. One that it overlaps counts only if it is heading into it. */
    sweep(query: Query, hit: Hit): boolean;
    overlap(query: Query, overlaps: Overlaps): void;
    /** Needed if anything moves, or a character has a body. */
    getSolid?(solid: Solid, state: SolidInfo): boolean;
    /** Gives a character's body this size and velocity. Needed if a character has a body. */
    driveCapsule?(solid: Solid, capsule: Capsule): void;
    /** The surface of the water that a point is in or over. */
    findWater?(point: Vec3, water: Water): boolean;
    /** The nearest ladder that has any part within `reach` of a point. */
    findLadder?(point: Vec3, reach: number, ladder: Ladder): boolean;
}

/** A limber_physics that calls `physics`, for as long as the arena lasts. */
export function physicsPointer(physics: Physics, arena: Arena): number {
    const [overlaps, water] = [new Overlaps(), new Water()];
    const host: PhysicsCallbacks = {
        castRay: (query, hit) => (physics.castRay(query, hit) ? 1 : 0),
        sweep: (query, hit) => (physics.sweep(query, hit) ? 1 : 0),
        overlap: (query, hits, capacity) => {
            physics.overlap(query, overlaps.begin(hits.address, capacity));
            return overlaps.count;
        },
    };
    if (physics.getSolid) host.getSolid = (solid, state) => (physics.getSolid?.(solid, state) ? 1 : 0);
    if (physics.driveCapsule) host.driveCapsule = physics.driveCapsule.bind(physics);
    if (physics.findWater)
        host.findWater = (point, height) => (physics.findWater?.(point, water.moveTo(height.address)) ? 1 : 0);
    if (physics.findLadder)
        host.findLadder = (point, reach, to) => (physics.findLadder?.(point, reach.value, to) ? 1 : 0);
    return arena.callbacks(RawPhysics, linkPhysics, host).address;
}
