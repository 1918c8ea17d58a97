// Where an upright capsule meets one collider.
//
// Rapier's own casts and contacts are iterated in floats: they are millimetres out on an edge, and miss some shapes
// that are exactly in line. Its projections of points are exact, so the capsule's axis is projected wherever it can be.
import { Capsule, type Collider, PointProjection, ShapeType, type Vector } from '@dimforge/rapier3d-compat';
import { addScaled, dot, STILL, UPRIGHT, vector } from './vectors.js';

const GRAZING = 1e-3; // A capsule that meets a surface at a flatter angle, in radians, is not heading into it.
const TOUCHING = 2e-5; // Metres.
const LEVEL = 1e-4; // A normal with less rise is square to the axis.
const SLIMMING = 0.01; // Metres, to lift a capsule off a mesh that it is sliding on.
const MOST_STEPS = 16;
const CONCAVE = [ShapeType.TriMesh, ShapeType.HeightField, ShapeType.Compound, ShapeType.Polyline, ShapeType.Voxels];

export class Contact {
    readonly capsule = new Capsule(0, 0);
    /** On the collider, and from it toward the capsule. */
    readonly point = vector();
    readonly normal = vector();

    readonly #projection = new PointProjection(vector(), false);
    readonly #centre = vector();
    readonly #onAxis = vector();
    readonly #rough = { point: vector(), normal: vector() };

    /** The gap from the capsule at `centre`, which is below 0 for an overlap. */
    touch(collider: Collider, centre: Vector): number {
        const isConvex = !CONCAVE.includes(collider.shapeType());
        const gap = isConvex ? this.#project(collider, centre, -this.capsule.halfHeight) : undefined;
        if (gap !== undefined) return gap;
        const contact = collider.contactShape(this.capsule, centre, UPRIGHT, SLIMMING);
        if (!contact) return Infinity;
        this.#take(contact.point1, contact.normal1);
        return (isConvex ? undefined : this.#refine(collider, centre)) ?? contact.distance;
    }

    /** How far the capsule goes before it touches. Beyond `reach` is a miss. */
    sweep(collider: Collider, from: Vector, direction: Vector, reach: number): number {
        if (CONCAVE.includes(collider.shapeType())) return this.#cast(collider, from, direction, reach);
        // A convex collider lies behind the plane at its nearest point, so it is safe to go as far as that.
        let distance = 0;
        for (let step = 0; step < MOST_STEPS; step++) {
            const gap = this.touch(collider, addScaled(this.#centre, from, direction, distance));
            const approach = -dot(this.normal, direction);
            if (approach < GRAZING) return Infinity;
            if (gap < TOUCHING) break;
            distance += gap / approach;
            if (distance > reach) break;
        }
        return distance;
    }

    #cast(collider: Collider, from: Vector, direction: Vector, reach: number): number {
        const { capsule } = this;
        const { radius } = capsule;
        // Rapier gives only the first triangle, so one that is merely grazed would hide a wall behind it.
        for (let slimming = 0; slimming <= SLIMMING && slimming < radius; slimming += SLIMMING) {
            capsule.radius = radius - slimming;
            const cast = collider.castShape(STILL, capsule, from, UPRIGHT, direction, 0, reach + SLIMMING, false);
            capsule.radius = radius;
            if (!cast) break;
            const centre = addScaled(this.#centre, from, direction, cast.time_of_impact);
            addScaled(this.point, centre, cast.witness2, 1);
            addScaled(this.normal, STILL, cast.normal2, -1);
            const gap = this.#refine(collider, centre) ?? -slimming;
            const approach = -dot(this.normal, direction);
            if (approach >= GRAZING) return Math.max(cast.time_of_impact + gap / Math.max(approach, 0.1), 0);
        }
        return Infinity;
    }

    // Sharpens the contact that is there, unless the nearest surface is another.
    #refine(collider: Collider, centre: Vector): number | undefined {
        const { halfHeight, radius } = this.capsule;
        const { point, normal } = this.#rough;
        addScaled(point, this.point, STILL, 0);
        addScaled(normal, this.normal, STILL, 0);
        const height = Math.max(-halfHeight, Math.min(point.y + radius * normal.y - centre.y, halfHeight));
        const gap = this.#project(collider, centre, height);
        if (gap !== undefined && dot(this.normal, normal) > 0.9) return gap;
        this.#take(point, normal);
        return undefined;
    }

    // Searches the axis for its nearest point, from `height` above the centre. Undefined if the axis is inside.
    #project(collider: Collider, centre: Vector, height: number): number | undefined {
        const { halfHeight, radius } = this.capsule;
        let low = -halfHeight;
        let high = halfHeight;
        for (let step = 0; ; step++) {
            addScaled(this.#onAxis, centre, STILL, 0).y += height;
            const nearest = collider.projectPoint(this.#onAxis, true, this.#projection);
            if (!nearest) return undefined;
            const away = addScaled(this.#onAxis, this.#onAxis, nearest.point, -1);
            const length = Math.sqrt(dot(away, away));
            if (length < TOUCHING) return undefined;
            this.#take(nearest.point, addScaled(away, STILL, away, 1 / length));
            if (away.y > 0) high = height;
            else low = height;
            if (Math.abs(away.y) < LEVEL || high - low < TOUCHING || step === MOST_STEPS) return length - radius;
            height = step > 0 ? (low + high) / 2 : away.y > 0 ? low : high;
        }
    }

    #take(point: Vector, normal: Vector): void {
        addScaled(this.point, point, STILL, 0);
        addScaled(this.normal, normal, STILL, 0);
    }
}
