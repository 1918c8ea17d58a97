// Reads the joints of WebXR's "body-tracking" proposal. It fixes the axes only of the hands' joints, so each rotation
// here is worked out from where the joints are.
/// <reference types="webxr" preserve="true" />
import { DeviceFlag, type Role } from './generated/enums.js';
import type { Device } from './generated/structs.js';
import type { Input } from './input.js';
import type { Quat } from './runtime/geometry.js';

type Vector = readonly [number, number, number];

/** From one joint to another, and which way that is in a T-pose that faces -Z with the palms down. */
type Line = readonly [from: string, to: string, atRest: Vector];

interface Bone {
    readonly role: Role;
    readonly joint: string;
    /** The bone lies along the first exactly, and the second settles its roll. */
    readonly lines: readonly [Line, Line];
}

const INSTEP = 0.4; // Radians by which the line from the ankle to the ball of a flat foot falls.

const RIGHT: Vector = [1, 0, 0];
const UP: Vector = [0, 1, 0];
const AHEAD: Vector = [0, 0, -1];

function limbs(side: 'left' | 'right'): Bone[] {
    const [knee, ankle, elbow] = [`${side}-lower-leg`, `${side}-foot-ankle`, `${side}-arm-lower`];
    const shin: Line = [ankle, knee, UP];
    const instep: Line = [ankle, `${side}-foot-ball`, [0, -Math.sin(INSTEP), -Math.cos(INSTEP)]];
    const forearm: Line = [elbow, `${side}-hand-wrist`, [side === 'left' ? -1 : 1, 0, 0]];
    const knuckles: Line = [`${side}-hand-little-phalanx-proximal`, `${side}-hand-index-phalanx-proximal`, AHEAD];
    return [
        { role: `${side}Foot`, joint: ankle, lines: [instep, shin] },
        { role: `${side}Knee`, joint: knee, lines: [shin, instep] },
        { role: `${side}Elbow`, joint: elbow, lines: [forearm, knuckles] },
    ];
}

const BONES: readonly Bone[] = [
    {
        role: 'hips',
        joint: 'hips',
        lines: [
            ['left-upper-leg', 'right-upper-leg', RIGHT],
            ['hips', 'spine-middle', UP],
        ],
    },
    {
        role: 'chest',
        joint: 'chest',
        lines: [
            ['spine-upper', 'neck', UP],
            ['left-shoulder', 'right-shoulder', RIGHT],
        ],
    },
    ...limbs('left'),
    ...limbs('right'),
];

const cross = (a: Vector, b: Vector): Vector => [
    a[1] * b[2] - a[2] * b[1],
    a[2] * b[0] - a[0] * b[2],
    a[0] * b[1] - a[1] * b[0],
];

function unit([x, y, z]: Vector): Vector {
    const length = Math.hypot(x, y, z);
    return [x / length, y / length, z / length];
}

function axesOf(along: Vector, toward: Vector): Vector[] {
    const [first, second] = [unit(along), unit(cross(along, toward))];
    return [first, second, cross(first, second)];
}

// The rotation that takes each of three axes to its partner. Lines with no angle between them give NaN, which the body
// reports as an invalid pose.
function setRotation(to: Quat, before: Vector[], after: Vector[]): void {
    const m = (row: 0 | 1 | 2, column: 0 | 1 | 2) =>
        after.reduce((sum, axis, i) => sum + axis[row] * before[i]![column], 0);
    // Each row is the quaternion times four of one of its parts. The one with the largest such part is the most exact.
    const rows = [
        [1 + m(0, 0) - m(1, 1) - m(2, 2), m(0, 1) + m(1, 0), m(0, 2) + m(2, 0), m(2, 1) - m(1, 2)],
        [m(0, 1) + m(1, 0), 1 - m(0, 0) + m(1, 1) - m(2, 2), m(1, 2) + m(2, 1), m(0, 2) - m(2, 0)],
        [m(0, 2) + m(2, 0), m(1, 2) + m(2, 1), 1 - m(0, 0) - m(1, 1) + m(2, 2), m(1, 0) - m(0, 1)],
        [m(2, 1) - m(1, 2), m(0, 2) - m(2, 0), m(1, 0) - m(0, 1), 1 + m(0, 0) + m(1, 1) + m(2, 2)],
    ] as const;
    const [x, y, z, w] = rows.find((row, i) => row[i]! >= 1) ?? rows[3]; // Those four parts sum to 4.
    const length = Math.hypot(x, y, z, w);
    to.set(x / length, y / length, z / length, w / length);
}

const REST_AXES = BONES.map(({ lines: [along, toward] }) => axesOf(along[2], toward[2]));

function findJoint(input: Input, role: Role): Device | undefined {
    for (let i = 0; i < input.deviceCount; i++) {
        const device = input.deviceAt(i);
        if (device.role === role && device.flags & DeviceFlag.joint) return device;
    }
    return undefined;
}

/** Gives `input` the frame's hips, chest, feet, knees and elbows, or flags as lost those that it gave before. */
export function readBody(frame: XRFrame, space: XRSpace, weights: Partial<Record<Role, number>>, input: Input): void {
    const { body } = frame as { body?: ReadonlyMap<string, XRSpace> | null };
    const locate = (name: string) => {
        const joint = body?.get(name);
        return joint && frame.getPose(joint, space)?.transform.position;
    };
    const follow = ([from, to]: Line): Vector => {
        const [a, b] = [locate(from), locate(to)];
        return a && b ? [b.x - a.x, b.y - a.y, b.z - a.z] : [0, 0, 0];
    };
    for (const [i, { role, joint, lines }] of BONES.entries()) {
        const position = locate(joint);
        const device = findJoint(input, role) ?? (position && input.add(role));
        if (!device) continue;
        device.flags = DeviceFlag.joint | (position ? 0 : DeviceFlag.lost);
        device.weight = weights[role] ?? 1;
        if (!position) continue;
        device.pose.position.copy(position);
        setRotation(device.pose.rotation, REST_AXES[i]!, axesOf(follow(lines[0]), follow(lines[1])));
    }
}
