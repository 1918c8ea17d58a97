// The world of a scene that has no physics: solid below y = 0, and empty above.
import { SolidKind } from '../generated/enums.js';
import type { Hit, Query } from '../generated/structs.js';
import type { Physics } from '../physics.js';

const FLOOR = 1; // Its solid.

const heeds = (query: Query): boolean => (query.kinds & SolidKind.static) !== 0 && query.ignored !== FLOOR;

/** From the bottom of the query's shape down to the floor. */
const gapBelow = (query: Query): number => query.from.y - query.cylinder / 2 - query.radius;

function touch(hit: Hit, { from, direction }: Query, travelled: number): void {
    hit.point.set(from.x + travelled * direction.x, 0, from.z + travelled * direction.z);
    hit.normal.set(0, 1, 0);
    hit.solid = FLOOR;
    hit.kind = SolidKind.static;
}

function sweep(query: Query, hit: Hit): boolean {
    const distance = Math.max(gapBelow(query), 0) / -query.direction.y;
    if (!heeds(query) || query.direction.y >= 0 || distance > query.distance) return false;
    touch(hit, query, (hit.distance = distance));
    return true;
}

export const flatFloor: Physics = {
    castRay: sweep,
    sweep,
    overlap(query, overlaps) {
        const hit = heeds(query) && gapBelow(query) < 0 && overlaps.add(-gapBelow(query));
        if (hit) touch(hit, query, 0);
    },
};
