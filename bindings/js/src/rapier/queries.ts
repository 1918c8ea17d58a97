// Rays, sweeps and overlaps in a Rapier world.
import { type Collider, Ray, type World } from '@dimforge/rapier3d-compat';
import type { Hit, Query } from '../generated/structs.js';
import type { Overlaps } from '../physics.js';
import { Contact } from './contact.js';
import { kindOf, type Solids } from './solids.js';
import { addScaled, dot, STILL, vector } from './vectors.js';

const MARGIN = 0.01; // Around a query's bounds.

export class Queries {
    /** The colliders that were made or moved since the last step, which Rapier's tree does not know of yet. */
    readonly unsettled = new Set<Collider>();
    /** The collision groups that queries have, as Rapier packs them. */
    groups = 0xffffffff;

    readonly #world: World;
    readonly #solids: Solids;
    readonly #near: Collider[] = [];
    readonly #contact = new Contact();
    readonly #ray = new Ray(vector(), vector());
    readonly #centre = vector();
    readonly #half = vector();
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
            addScaled(this.#contact.point, origin, dir, reach);
            addScaled(this.#contact.normal, STILL, found.normal, dot(found.normal, dir) > 0 ? -1 : 1);
        }
        if (nearest) this.#report(hit, nearest, reach);
        return nearest !== undefined;
    }

    sweep(query: Query, hit: Hit): boolean {
        const { origin, dir } = this.#ray;
        let isFound = false;
        let reach = query.distance;
        for (const collider of this.#gather(query)) {
            const distance = this.#contact.sweep(collider, origin, dir, reach);
            if (distance > reach) continue;
            this.#report(hit, collider, (reach = distance));
            isFound = true;
        }
        return isFound;
    }

    overlap(query: Query, overlaps: Overlaps): void {
        for (const collider of this.#gather(query)) {
            const gap = this.#contact.touch(collider, this.#ray.origin);
            const hit = gap < 0 ? overlaps.add(-gap) : undefined;
            if (hit) this.#report(hit, collider, gap);
        }
    }

    // Takes the query's shape, and lists the colliders that it heeds along its way.
    #gather(query: Query): Collider[] {
        const { origin, dir } = this.#ray;
        addScaled(origin, query.from, STILL, 0);
        addScaled(dir, query.direction, STILL, 0);
        this.#contact.capsule.radius = query.radius;
        this.#contact.capsule.halfHeight = query.cylinder / 2;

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

    #report(hit: Hit, collider: Collider, distance: number): void {
        hit.distance = distance;
        hit.point.copy(this.#contact.point);
        hit.normal.copy(this.#contact.normal);
        hit.solid = this.#solids.numberOf(collider);
        hit.kind = kindOf(collider.parent());
    }
}
