// The built-in motion: a headset and two wrists that wave, stroll, pick something up, stretch and box.
// Nothing else is written here. The library finds the spine, elbows, knees and every step.
import { Body, Clip, type Input, type Rig, type Side } from 'limber';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { curves, type Key } from './curve.js';

export const ROUTINE_SECONDS = 24;
export const WRIST_POSES = { 'hands.pose': 'wrist' } as const;

const STEPS_A_SECOND = 1.7;

// Metres, and degrees to the left and up.
const path = curves({ x: 0, z: 0, heading: 0, stroll: 0 }, [
    [4, {}],
    [4.9, { x: -0.3, z: -0.12, heading: 65, stroll: 1 }],
    [6.2, { x: -1.15, z: -0.35, heading: 75, stroll: 1 }],
    [6.8, { x: -1.25, z: -0.38, heading: 50 }],
    [9.6, { x: -1.25, z: -0.38, heading: 45 }],
    [10.7, { x: -1.1, z: -0.45, heading: -80, stroll: 0.6 }],
    [12, { x: -0.15, z: -0.1, heading: -95, stroll: 1 }],
    [13, { x: 0, heading: -10 }],
    [17.4, { heading: 0 }],
    [18.4, { x: 0.35, z: 0.1, heading: -20 }],
    [19.6, { x: 0.3, z: -0.15, heading: 10 }],
    [21, { x: -0.3, z: -0.05, heading: -15 }],
    [22.6, {}],
]);

// From the point on the path, in its axes.
const head = curves({ side: 0, height: 1.605, ahead: 0.08, yaw: 0, pitch: -3, roll: 0 }, [
    [0, {}],
    [0.8, { side: -0.03, roll: 6, yaw: -6 }],
    [2.4, { side: -0.04, roll: 8, yaw: -10 }],
    [3.4, { yaw: 15 }],
    [4.1, { yaw: 45, pitch: -10 }],
    [5.2, { height: 1.59, pitch: -12 }],
    [6.7, { height: 1.58, pitch: -30, ahead: 0.12 }],
    [7.8, { height: 0.92, pitch: -48, ahead: 0.36 }],
    [8.3, { height: 0.9, pitch: -45, ahead: 0.36 }],
    [9.4, { height: 1.59, pitch: -25 }],
    [10.1, { yaw: -35, pitch: -8 }],
    [11.5, { height: 1.59 }],
    [13, {}],
    [14, { pitch: 22, ahead: 0.03 }],
    [15, { side: -0.2, height: 1.57, roll: 22, pitch: 8 }],
    [16.2, { side: 0.2, height: 1.57, roll: -22, pitch: 8 }],
    [17.2, {}],
    [18.2, { height: 1.52, ahead: 0.14, pitch: -8 }],
    [19.6, { height: 1.5, ahead: 0.18, pitch: -8 }],
    [20.3, { height: 1.28, ahead: 0.24, pitch: -14 }],
    [21, { height: 1.52, ahead: 0.16, pitch: -8 }],
    [22.6, {}],
    [ROUTINE_SECONDS, {}],
]);

// A right wrist from the eyes, which the left mirrors. At 0 degrees its fingers point ahead and its palm is down.
const HANGING = { out: 0.235, up: -0.73, ahead: -0.03, yaw: 0, pitch: -80, roll: -85, curl: 0.25 };
type HandKey = Key<keyof typeof HANGING>;
const WAVE = { out: 0.4, up: -0.02, ahead: 0.14, pitch: 85, roll: 0, curl: 0 };
const RAISED = { out: 0.2, up: 0.34, ahead: 0, pitch: 90, roll: -70, curl: 0 };
const WIDE = { out: 0.68, up: -0.2, ahead: 0, yaw: -85, pitch: 5, roll: -60, curl: 0.1 };
const GUARD = { out: 0.14, up: -0.2, ahead: 0.2, yaw: 10, pitch: 60, roll: -75, curl: 1 };
const PUNCH = { out: 0.06, up: -0.12, ahead: 0.5, pitch: 5, roll: -10, curl: 1 };
const STRETCH: HandKey[] = [
    [12.8, {}],
    [13.5, WIDE],
    [14.2, RAISED],
    [16.3, RAISED],
    [17, WIDE],
    [17.9, GUARD],
];
const punchAt = (time: number): HandKey[] => [
    [time - 0.2, GUARD],
    [time, PUNCH],
    [time + 0.28, GUARD],
];
const RELAX: HandKey[] = [
    [22, GUARD],
    [23, {}],
];
const hands = {
    right: curves(HANGING, [
        [0, {}],
        [0.4, { out: 0.33, up: -0.42, ahead: 0.25, pitch: 10, roll: -40 }],
        ...[0, 1, 2, 3, 4, 5].map((i): HandKey => [0.85 + 0.33 * i, { ...WAVE, out: i % 2 ? 0.31 : 0.47 }]),
        [3, { out: 0.33, up: -0.42, ahead: 0.25, pitch: 10, roll: -40 }],
        [3.6, {}],
        [6.8, {}],
        [7.9, { out: 0.12, up: -0.68, ahead: 0.1, pitch: -60, roll: -20, curl: 0 }],
        [8.3, { out: 0.12, up: -0.68, ahead: 0.1, pitch: -60, roll: -20, curl: 0.8 }],
        [9.4, { out: 0.12, up: -0.36, ahead: 0.26, yaw: 20, pitch: 20, roll: -150, curl: 0.6 }],
        [10.6, {}],
        ...STRETCH,
        ...punchAt(19.4),
        ...punchAt(21.4),
        ...RELAX,
    ]),
    left: curves(HANGING, [
        [6.8, {}],
        [7.8, { out: 0.2, up: -0.36, ahead: -0.04, yaw: 25, pitch: -30, roll: -20 }],
        [8.4, { out: 0.2, up: -0.35, ahead: -0.04, yaw: 25, pitch: -30, roll: -20 }],
        [9.4, {}],
        ...STRETCH,
        ...punchAt(18.4),
        ...punchAt(18.95),
        ...RELAX,
    ]),
};

const [eyes, point, angles, turn, facing] = [
    new Vector3(),
    new Vector3(),
    new Euler(),
    new Quaternion(),
    new Quaternion(),
];

function turned(yaw: number, pitch: number, roll: number): Quaternion {
    const { DEG2RAD } = MathUtils;
    return turn.setFromEuler(angles.set(pitch * DEG2RAD, yaw * DEG2RAD, roll * DEG2RAD, 'YXZ'));
}

function placeHand(input: Input, side: Side, time: number, swing: number): void {
    const sign = side === 'left' ? -1 : 1;
    const { out, up, ahead, yaw, pitch, roll, curl } = hands[side](time);
    const { pose } = input.device(side === 'left' ? 'leftHand' : 'rightHand');
    pose.position.copy(
        point
            .set(sign * out, up, -ahead - sign * swing)
            .applyQuaternion(facing)
            .add(eyes),
    );
    pose.rotation.copy(turned(sign * yaw, pitch + 90 * sign * swing, sign * roll).premultiply(facing));
    const fingers = input.fingers[side];
    fingers.source = 'curl';
    for (let finger = 0; finger < fingers.curl.length; finger++) fingers.curl.set(finger, curl);
}

/** Sets the head and wrists as they are `seconds` into the routine, which repeats. It starts facing +Z. */
export function performRoutine(input: Input, seconds: number): void {
    const time = seconds % ROUTINE_SECONDS;
    const { x, z, heading, stroll } = path(time);
    const { side, height, ahead, yaw, pitch, roll } = head(time);
    const stride = Math.PI * STEPS_A_SECOND * time;
    const breath = 0.004 * Math.sin((Math.PI * time) / 2);
    facing.copy(turned(heading + 180, 0, 0));
    eyes.set(side, height + breath + 0.012 * stroll * Math.cos(2 * stride), -ahead).applyQuaternion(facing);
    eyes.sub(point.set(x, 0, z));
    const { pose } = input.device('head');
    pose.position.copy(eyes);
    pose.rotation.copy(turned(yaw, pitch, roll).premultiply(facing));
    placeHand(input, 'left', time, 0.12 * stroll * Math.sin(stride));
    placeHand(input, 'right', time, 0.12 * stroll * Math.sin(stride));
}

/** The routine as the library solves it, so that it has hips, knees and feet for trackers to be worn on. */
export function solveRoutine(rig: Rig): Clip {
    const [body, clip] = [new Body(rig, { prefs: { ...WRIST_POSES, 'scale.mode': 'none' } }), Clip.create(rig)];
    for (let frame = -60; frame <= 60 * ROUTINE_SECONDS; frame++) {
        body.input.time = frame / 60;
        performRoutine(body.input, Math.max(frame / 60, 0));
        body.update();
        if (frame >= 0) clip.addKey(frame / 60, body.pose);
    }
    body.dispose();
    return clip;
}
