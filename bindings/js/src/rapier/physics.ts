import { type Collider, init, RigidBody, RigidBodyType, ShapeType, World } from '@dimforge/rapier3d-compat';
import { SolidFlag } from '../generated/enums.js';
import type { Capsule, Hit, Ladder, Query, SolidInfo } from '../generated/structs.js';
import type { Overlaps, Solid, Water } from '../physics.js';
import type { Vec3Like } from '../runtime/geometry.js';
import type { Piece, Scene } from '../scene.js';
import { Zones } from '../zones.js';
import { describe } from './pieces.js';
import { Queries } from './queries.js';
import { kindOf, Solids } from './solids.js';
import { STILL } from './vectors.js';

const ZONE = Number.MAX_SAFE_INTEGER; // What stands for the solid of water or a ladder.
const vector = { x: 0, y: 0, z: 0 };
const rotation = { x: 0, y: 0, z: 0, w: 1 };

function flagsOf(body: RigidBody): number {
    const collider = body.numColliders() === 1 ? body.collider(0) : undefined;
    let flags = collider?.shapeType() === ShapeType.Capsule ? 0 : SolidFlag.notCapsule;
    if (!body.isDynamic()) return flags;
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    if (body.gravityScale() !== 0) flags |= SolidFlag.falls;
    if (m11 + m22 + m33 > 0) flags |= SolidFlag.turns;
    if (collider && collider.friction() > 0) flags |= SolidFlag.rubs;
    if (body.linearDamping() > 0) flags |= SolidFlag.damped;
    return flags;
}

/** A Rapier world as Limber's physics. It is a `Scene` too, for a game that builds its world from pieces. */
export class RapierPhysics implements Scene {
    readonly zones = new Zones();
    readonly #solids = new Solids();
    readonly #queries: Queries;
    readonly #pieces = new Set<RigidBody>();

    /** Loads Rapier, and makes a world under Earth's gravity. */
    static async create(): Promise<RapierPhysics> {
        await init();
        return new RapierPhysics(new World({ x: 0, y: -9.81, z: 0 }));
    }

    /** `groups` are the collision groups that characters and cameras have in their queries. */
    constructor(
        readonly world: World,
        { groups = 0xffffffff }: { groups?: number } = {},
    ) {
        this.#queries = new Queries(world, this.#solids);
        this.#queries.groups = groups;
    }

    /** Limber's name for one of your bodies or colliders. */
    solidOf(thing: RigidBody | Collider): Solid {
        return this.#solids.numberOf(thing);
    }

    bodyOf(solid: Solid): RigidBody | undefined {
        const thing = this.#solids.find(solid);
        return thing instanceof RigidBody ? thing : undefined;
    }

    // ---- Physics ----

    castRay(query: Query, hit: Hit): boolean {
        return this.#queries.castRay(query, hit);
    }

    sweep(query: Query, hit: Hit): boolean {
        return this.#queries.sweep(query, hit);
    }

    overlap(query: Query, overlaps: Overlaps): void {
        this.#queries.overlap(query, overlaps);
    }

    getSolid(solid: Solid, state: SolidInfo): boolean {
        const [thing, body] = [this.#solids.find(solid), this.bodyOf(solid)];
        if (!thing) return false;
        state.kind = kindOf(body ?? null);
        state.flags = body ? flagsOf(body) : SolidFlag.notCapsule;
        state.pose.position.copy(thing.translation(vector));
        state.pose.rotation.copy(thing.rotation(rotation));
        state.velocity.copy(body?.velocityAtPoint(vector, vector) ?? STILL);
        state.spin.copy(body?.angvel(vector) ?? STILL);
        return true;
    }

    driveCapsule(solid: Solid, capsule: Capsule): void {
        const body = this.bodyOf(solid);
        if (!body?.numColliders()) return;
        const collider = body.collider(0);
        if (collider.radius() !== capsule.radius || collider.halfHeight() !== capsule.cylinder / 2) {
            collider.setRadius(capsule.radius);
            collider.setHalfHeight(capsule.cylinder / 2);
            collider.clearShapeCache();
            this.#queries.unsettled.add(collider);
        }
        if (body.bodyType() !== RigidBodyType.KinematicPositionBased) body.setLinvel(capsule.velocity, true);
        if (!capsule.isPlaced) return;
        body.setTranslation(capsule.centre, true);
        this.world.propagateModifiedBodyPositionsToColliders();
        this.#queries.unsettled.add(collider);
    }

    findWater(point: Vec3Like, water: Water): boolean {
        return this.zones.findWater(point, water);
    }

    findLadder(point: Vec3Like, reach: number, ladder: Ladder): boolean {
        return this.zones.findLadder(point, reach, ladder);
    }

    // ---- Scene ----

    add(piece: Piece): Solid {
        const { type } = piece;
        if (type === 'water' || type === 'ladder') {
            this.zones.add({ ...piece, type });
            return ZONE;
        }
        const described = describe(piece);
        if (!described) return 0;
        const body = this.world.createRigidBody(described.body);
        this.#queries.unsettled.add(this.world.createCollider(described.collider, body));
        body.recomputeMassPropertiesFromColliders();
        this.#pieces.add(body);
        return this.solidOf(body);
    }

    /** Takes away one piece that is solid. */
    remove(solid: Solid): void {
        const body = this.bodyOf(solid);
        if (body && this.#pieces.delete(body)) this.world.removeRigidBody(body);
    }

    setVelocity(solid: Solid, velocity: Vec3Like, spin: Vec3Like = STILL): void {
        this.bodyOf(solid)?.setLinvel(velocity, true);
        this.bodyOf(solid)?.setAngvel(spin, true);
    }

    /** In steps of at most about a sixtieth of a second, beyond which contacts and joints are unsteady. */
    step(seconds: number): void {
        if (!(seconds > 0)) return;
        const count = 1 + Math.floor(Math.min(seconds * 59, 1000));
        this.world.timestep = seconds / count;
        for (let i = 0; i < count; i++) this.world.step();
        this.stepped(seconds);
    }

    /** In place of `step`, for a host that has stepped the world itself. */
    stepped(seconds: number): void {
        this.zones.time += seconds;
        this.#queries.unsettled.clear();
    }

    /** Removes the pieces, and leaves the host's own bodies. */
    clear(): void {
        for (const body of this.#pieces) if (body.isValid()) this.world.removeRigidBody(body);
        this.#pieces.clear();
        this.zones.clear();
    }
}
