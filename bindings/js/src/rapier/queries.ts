// Rays, sweeps and overlaps in a Rapier world.
import { Capsule, type Collider, Ray, type Vector, type World } from '@dimforge/rapier3d-compat';
import type { Hit, Query } from '../generated/structs.js';
import type { Overlaps } from '../physics.js';
import { kindOf, type Solids } from './solids.js';

const GRAZING = 1e-3; // A capsule that meets a surface at a flatter angle, in radians, is not heading into it.
const MARGIN = 0.01; // How far past a capsule its contacts are looked for.
const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
const STILL = { x: 0, y: 0, z: 0 };

const vector = () => ({ x: 0, y: 0, z: 0 });
const dot = (a: Vector, b: Vector) => a.x * b.x + a.y * b.y + a.z * b.z;

function addScaled(to: Vector, a: Vector, b: Vector, scale: number): Vector {
    to.x = a.x + scale * b.x;
    to.y = a.y + scale * b.y;
    to.z = a.z + scale * b.z;
    return to;
}

export class Queries {
    /** The colliders that were made or moved since the last step, which Rapier's tree does not know of yet. */
    readonly unsettled = new Set<Collider>();
    /** The collision groups that queries have, as Rapier packs them. */
    groups = 0xffffffff;

    readonly #world: World;
    readonly #solids: Solids;
    readonly #near: Collider[] = [];
    readonly #capsule = new Capsule(0, 0);
    readonly #ray = new Ray(vector(), vector());
    readonly #centre = vector();
    readonly #half = vector();
    readonly #point = vector();
    readonly #normal = vector();
    readonly #onAxis = vector();
    readonly #collect = (collider: Collider) => this.unsettled.has(collider) || this.#near.push(collider) > 0;

    constructor(world: World, solids: Solids) {
        this.#world = world;
        this.#solids = solids;
    }

    castRay(query: Query, hit: Hit): boolean {
        const { origin, dir } = this.#ray;
        let nearest: Collider | undefined;
        let reach = query.distance;
        for (const collider of this.#gather(query)) {
            const found = collider.castRayAndGetNormal(this.#ray, reach, true);
            if (!found || dot(found.normal, found.normal) < 0.5) continue; // One that it starts inside has no normal.
            reach = found.timeOfImpact;
            nearest = collider;
            addScaled(this.#point, origin, dir, reach);
            addScaled(this.#normal, STILL, found.normal, dot(found.normal, dir) > 0 ? -1 : 1);
        }
        if (nearest) this.#report(hit, nearest, reach);
        return nearest !== undefined;
    }

    sweep(query: Query, hit: Hit): boolean {
        const { origin, dir } = this.#ray;
        let isFound = false;
        let reach = query.distance;
        for (const collider of this.#gather(query)) {
            const cast = collider.castShape(STILL, this.#capsule, origin, UPRIGHT, dir, 0, reach, false);
            if (!cast) continue;
            const gap = this.#touch(collider, addScaled(this.#centre, origin, dir, cast.time_of_impact));
            const approach = -dot(this.#normal, dir);
            if (gap === undefined || approach < GRAZING) continue;
            const distance = Math.max(cast.time_of_impact + gap / Math.max(approach, 0.1), 0);
            if (distance > reach) continue;
            this.#report(hit, collider, (reach = distance));
            isFound = true;
        }
        return isFound;
    }

    overlap(query: Query, overlaps: Overlaps): void {
        for (const collider of this.#gather(query)) {
            const gap = this.#touch(collider, this.#ray.origin) ?? 0;
            const hit = gap < 0 ? overlaps.add(-gap) : undefined;
            if (hit) this.#report(hit, collider, gap);
        }
    }

    // Takes the query's shape, and lists the colliders that it heeds along its way.
    #gather(query: Query): Collider[] {
        const { origin, dir } = this.#ray;
        addScaled(origin, query.from, STILL, 0);
        addScaled(dir, query.direction, STILL, 0);
        this.#capsule.radius = query.radius;
        this.#capsule.halfHeight = query.cylinder / 2;

        const half = query.distance / 2;
        this.#half.x = Math.abs(dir.x) * half + query.radius + MARGIN;
        this.#half.y = Math.abs(dir.y) * half + query.radius + MARGIN + query.cylinder / 2;
        this.#half.z = Math.abs(dir.z) * half + query.radius + MARGIN;
        const near = this.#near;
        near.length = 0;
        this.#world.collidersWithAabbIntersectingAabb(
            addScaled(this.#centre, origin, dir, half),
            this.#half,
            this.#collect,
        );
        for (const collider of this.unsettled) near.push(collider);

        let count = 0;
        for (const collider of near) if (this.#heeds(query, collider)) near[count++] = collider;
        near.length = count;
        return near;
    }

    #heeds(query: Query, collider: Collider | null): boolean {
        if (!collider?.isValid() || collider.isSensor() || !collider.isEnabled()) return false;
        const groups = collider.collisionGroups();
        const isInGroup = ((groups >>> 16) & this.groups) !== 0 && ((this.groups >>> 16) & groups) !== 0;
        return (
            isInGroup &&
            (kindOf(collider.parent()) & query.kinds) !== 0 &&
            this.#solids.numberOf(collider) !== query.ignored
        );
    }

    // Sets the point and normal of the capsule's contact at `centre`, and returns the gap: below 0 for an overlap.
    #touch(collider: Collider, centre: Vector): number | undefined {
        const contact = collider.contactShape(this.#capsule, centre, UPRIGHT, MARGIN);
        if (!contact) return undefined;
        addScaled(this.#point, contact.point1, STILL, 0);
        addScaled(this.#normal, contact.normal1, STILL, 0);
        const isAxisOutside = contact.distance > MARGIN - this.#capsule.radius;
        return (isAxisOutside ? this.#polish(collider, centre) : undefined) ?? contact.distance;
    }

    // Rapier's contacts are iterated in floats, and on a large box can be a degree out. Its projections are exact.
    #polish(collider: Collider, centre: Vector): number | undefined {
        const { halfHeight, radius } = this.#capsule;
        const onAxis = addScaled(this.#onAxis, centre, STILL, 0);
        onAxis.y += Math.max(-halfHeight, Math.min(this.#point.y + radius * this.#normal.y - centre.y, halfHeight));
        const nearest = collider.projectPoint(onAxis, false)?.point;
        if (!nearest) return undefined;
        const away = addScaled(onAxis, onAxis, nearest, -1);
        const length = Math.sqrt(dot(away, away));
        if (!(dot(away, this.#normal) > 0.9 * length)) return undefined;
        addScaled(this.#point, nearest, STILL, 0);
        addScaled(this.#normal, STILL, away, 1 / length);
        return length - radius;
    }

    #report(hit: Hit, collider: Collider, distance: number): void {
        hit.distance = distance;
        hit.point.set(this.#point.x, this.#point.y, this.#point.z);
        hit.normal.set(this.#normal.x, this.#normal.y, this.#normal.z);
        hit.solid = this.#solids.numberOf(collider);
        hit.kind = kindOf(collider.parent());
    }
}
