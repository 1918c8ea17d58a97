import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Bone, init, type Input, type Pose, type Vec3Like } from 'limber';
import { Quaternion, Vector3 } from 'three';

await init();

export const packageFolder = fileURLToPath(new URL('../..', import.meta.url));
export const sharedPath = (name: string): string => `${packageFolder}../../../shared/data/${name}`;
export const shared = (name: string): Buffer => readFileSync(sharedPath(name));

/** Options for a test that is skipped without ../shared, and fails without it when CI=true. */
export const needsShared = {
    skip: !existsSync(sharedPath('')) && process.env.CI !== 'true' && '../shared is absent',
};

export const distance = (a: Vec3Like, b: Vec3Like): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function near(actual: number, expected: number, tolerance: number, what = 'the value'): void {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

/** A person who stands, and waves the right hand. */
export function wave(input: Input, time: number): Input {
    input.time = time;
    input.device('head').pose.position.set(0.05 * Math.sin(time), 1.6, 0);
    input.device('leftHand').pose.position.set(-0.25, 1.1, -0.25);
    input.device('rightHand').pose.position.set(0.3, 1.35 + 0.1 * Math.sin(3 * time), -0.25);
    return input;
}

export const numbersOf = (pose: Pose): number[] => [
    ...pose.getHips(new Vector3()),
    ...Bone.names.flatMap((bone) => [...pose.getRotation(bone, new Quaternion())]),
];
