// A pose as a few angles in degrees, from which the Play mode's clips are written.
import { Bone, Clip, Joints, type Pose, type Rig, Side } from 'limber';
import { Euler, type EulerOrder, MathUtils, Quaternion, Vector3 } from 'three';

/** `pitch` tips the whole body forward and `lean` bends the spine. `sway` and `twist` turn them to the left. */
export const TRUNK = { pitch: 0, sway: 0, lean: 2, twist: 0, nod: 0, hop: 0 };
/** The thigh forward, the knee bent, the sole's toes up from level, and the leg outward. */
export const LEG = { hip: 2, knee: 5, toes: 0, spread: 2 };
/** The upper arm forward, outward and across the chest; the elbow bent; the wrist toward the little finger. */
export const ARM = { swing: -2, out: 9, across: 0, elbow: 16, wrist: 0, grip: 0.35 };

export interface KeyPose {
    trunk?: Partial<typeof TRUNK>;
    legs?: (side: Side) => Partial<typeof LEG>;
    arms?: (side: Side) => Partial<typeof ARM>;
    /** The hips' height. Without it, the lower foot is `hop` metres above the floor. */
    hips?: number;
}

const KEYS_A_SECOND = 40;
const HEEL = new Vector3(0, 0, 0.05);
const BALL = new Vector3(0, 0, -0.14);
const [angles, rotation, point] = [new Euler(), new Quaternion(), new Vector3()];

function turn(x: number, y: number, z: number, order: EulerOrder = 'YXZ'): Quaternion {
    const { DEG2RAD } = MathUtils;
    return rotation.setFromEuler(angles.set(x * DEG2RAD, y * DEG2RAD, z * DEG2RAD, order));
}

function bend(pose: Pose, keyPose: KeyPose): void {
    const { pitch, sway, lean, twist, nod } = { ...TRUNK, ...keyPose.trunk };
    pose.setRotation('hips', turn(-pitch, sway, 0));
    for (const bone of ['spine', 'chest', 'upperChest'] as const) pose.setRotation(bone, turn(-lean / 3, twist / 3, 0));
    for (const bone of ['neck', 'head'] as const)
        pose.setRotation(bone, turn((0.75 * (pitch + lean) - nod) / 2, (-0.85 * (sway + twist)) / 2, 0));

    for (const side of Side.names) {
        const sign = side === 'left' ? -1 : 1;
        const { hip, knee, toes, spread } = { ...LEG, ...keyPose.legs?.(side) };
        pose.setRotation(`${side}UpperLeg`, turn(hip + pitch, -sway, sign * spread, 'XYZ'));
        pose.setRotation(`${side}LowerLeg`, turn(-knee, 0, 0));
        pose.setRotation(`${side}Foot`, turn(toes - hip + knee, 0, -sign * spread));

        const { swing, out, across, elbow, wrist, grip } = { ...ARM, ...keyPose.arms?.(side) };
        pose.setRotation(`${side}Shoulder`, turn(0, 0, (sign * Math.max(swing + out - 70, 0)) / 8));
        pose.setRotation(`${side}UpperArm`, turn(swing, sign * across, sign * (out - 90)));
        pose.setRotation(`${side}LowerArm`, turn(0, sign * elbow, 0));
        pose.setRotation(`${side}Hand`, turn(0, -sign * wrist, 0));
        for (const bone of Bone.names)
            if (bone.startsWith(side) && /Proximal|Intermediate|Distal/.test(bone))
                pose.setRotation(
                    bone,
                    bone.includes('Thumb')
                        ? turn(0, -sign * 25 * grip, -sign * 25 * grip)
                        : turn(0, 0, -sign * 72 * grip),
                );
    }
}

/** A clip that treads in place. The library measures its speed and phase from its feet. */
export function writeClip(rig: Rig, seconds: number, keyPoseAt: (phase: number) => KeyPose): Clip {
    const [clip, pose, joints] = [Clip.create(rig), rig.restPose(), new Joints()];
    const keys = Math.ceil(seconds * KEYS_A_SECOND);
    const soleOf = (side: Side) => {
        const { position, rotation: foot } = joints.get(`${side}Foot`);
        const heightOf = (end: Vector3) => point.copy(end).setY(-rig.info.ankleHeight).applyQuaternion(foot).y;
        return position.y + Math.min(heightOf(HEEL), heightOf(BALL));
    };
    for (let key = 0; key <= keys; key++) {
        const keyPose = keyPoseAt(key / keys);
        bend(pose, keyPose);
        joints.locate(rig, pose.setHips({ x: 0, y: 0, z: 0 }));
        const y = keyPose.hips ?? (keyPose.trunk?.hop ?? 0) - Math.min(soleOf('left'), soleOf('right'));
        clip.addKey((seconds * key) / keys, pose.setHips({ x: 0, y, z: 0 }));
    }
    pose.dispose();
    joints.dispose();
    return clip;
}
