import type { Vector } from '@dimforge/rapier3d-compat';

export const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
export const STILL = { x: 0, y: 0, z: 0 };

export const vector = (): Vector => ({ x: 0, y: 0, z: 0 });
export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y + a.z * b.z;

export function addScaled(to: Vector, a: Vector, b: Vector, scale: number): Vector {
    to.x = a.x + scale * b.x;
    to.y = a.y + scale * b.y;
    to.z = a.z + scale * b.z;
    return to;
}
