// A user who stands still and travels by the stick: a walk, a run, a strafe and a walk backward, round a ring.
import type { Input } from 'limber';
import { Quaternion, Vector3 } from 'three';
import { curve } from './curve.js';

export const STICK_SECONDS = 24;

const RADIUS = 3; // Metres.
const EYE_HEIGHT = 1.6;
const UP = new Vector3(0, 1, 0);
const GRIP = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -0.3);
const MOMENT = 1e-3; // Seconds over which the velocity is measured.

// Metres round the ring, and radians by which the user faces to the left of the way round.
const distance = curve(
    [0.3, 1.5, 6, 7.5, 11, 12.5, 13.5, 14.5, 18, 19, 22.5, 23.5],
    [0, 1, 6.6, 9.6, 20, 22, 22, 22.7, 26.5, 27.4, 30.8, 31.3],
);
const aside = curve([12.5, 13.5, 18, 19.5], [0, Math.PI / 2, Math.PI / 2, Math.PI]);

const [origin, point, facing, turn] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];

function placeAt(time: number, to: Vector3): Vector3 {
    const angle = distance(time) / RADIUS;
    return to.set(RADIUS * (Math.cos(angle) - 1), 0, -RADIUS * Math.sin(angle));
}

/** Sets the play space, the stick's travel and the three devices as they are `time` seconds in. */
export function travelByStick(input: Input, time: number): void {
    facing.setFromAxisAngle(UP, distance(time) / RADIUS + aside(time));
    input.hasPlaySpace = true;
    input.playSpace.pose.position.copy(placeAt(time, origin));
    input.playSpace.pose.rotation.copy(facing);
    input.travel.copy(
        placeAt(time + MOMENT, point)
            .sub(origin)
            .divideScalar(MOMENT),
    );
    for (const [role, x, y, z] of [
        ['head', 0, EYE_HEIGHT, 0],
        ['leftHand', -0.24, 1.04, -0.2],
        ['rightHand', 0.24, 1.04, -0.2],
    ] as const) {
        const { pose } = input.device(role);
        pose.position.copy(point.set(x, y, z).applyQuaternion(facing).add(origin));
        pose.rotation.copy(role === 'head' ? facing : turn.multiplyQuaternions(facing, GRIP));
    }
}
