// Where the devices come from: a recording, or a performer who wears them through a clip.
import {
    type Bone,
    Calibration,
    Calibrator,
    type Clip,
    Input,
    Joints,
    Pose,
    type Recording,
    type Rig,
    type Role,
} from 'limber';
import { Quaternion, Vector3 } from 'three';
import { performRoutine, solveRoutine, WRIST_POSES } from '../motion/routine.js';
import { STICK_SECONDS, travelByStick } from '../motion/stick.js';
import type { Values } from '../settings.js';

export interface Source {
    readonly duration: number;
    /** What a body must be told to read these devices. */
    readonly prefs: Readonly<Values>;
    /** The wearer's, if it is known. */
    readonly calibration?: Calibration;
    /** The whole pose of the last frame, if it is motion capture. */
    readonly truth?: Pose;
    /** Fills `input` with each frame after `from` and up to `to`, in seconds from the start, and calls `visit`. */
    play(from: number, to: number, input: Input, visit: () => void): void;
    dispose(): void;
}

export class Playback implements Source {
    readonly prefs = {};
    readonly duration: number;

    constructor(readonly recording: Recording) {
        this.duration = recording.duration;
    }

    play(from: number, to: number, input: Input, visit: () => void): void {
        const { recording } = this;
        const last = recording.frameAt(to);
        for (let frame = from < 0 ? 0 : recording.frameAt(from) + 1; frame <= last; frame++) {
            recording.read(frame, input);
            shiftTime(input, -recording.times[0]!);
            visit();
        }
    }

    dispose(): void {
        // The recording is owned by the assets.
    }
}

/** A user who stands still, and travels by the stick. */
export class StickTravel implements Source {
    readonly prefs = {};
    readonly duration = STICK_SECONDS;

    play(_from: number, to: number, input: Input, visit: () => void): void {
        input.clear().time = to;
        travelByStick(input, to);
        visit();
    }

    dispose(): void {
        // It holds nothing.
    }
}

export function shiftTime(input: Input, seconds: number): void {
    input.time += seconds;
    for (let i = 0; i < input.deviceCount; i++) input.deviceAt(i).time += seconds;
}

// Each device's bone, its place in that bone's canonical axes, and its turn about the vertical.
const MOUNTS: [Role, Bone, x: number, y: number, z: number, yaw?: number][] = [
    ['leftHand', 'leftHand', 0, 0, 0, Math.PI / 2],
    ['rightHand', 'rightHand', 0, 0, 0, -Math.PI / 2],
    ['hips', 'hips', 0, 0, -0.12],
    ['chest', 'upperChest', 0, 0, -0.13],
    ['leftFoot', 'leftFoot', 0, 0.01, -0.08],
    ['rightFoot', 'rightFoot', 0, 0.01, -0.08],
    ['leftKnee', 'leftUpperLeg', 0, -0.33, -0.08],
    ['rightKnee', 'rightUpperLeg', 0, -0.33, -0.08],
    ['leftElbow', 'leftUpperArm', -0.21, 0.055, 0],
    ['rightElbow', 'rightUpperArm', 0.21, 0.055, 0],
    ['leftShoulder', 'leftShoulder', -0.11, 0.06, 0],
    ['rightShoulder', 'rightShoulder', 0.11, 0.06, 0],
];
const UP = new Vector3(0, 1, 0);
const [point, turn, twist] = [new Vector3(), new Quaternion(), new Quaternion()];

/** The mannequin acts out a clip in a headset, two controllers and ten trackers. */
export class Performance implements Source {
    readonly prefs = WRIST_POSES;
    readonly duration: number;
    readonly calibration = new Calibration();
    readonly truth: Pose | undefined;
    readonly #pose = new Pose();
    readonly #joints = new Joints();
    readonly #mounts: typeof MOUNTS;

    /** With no clip it is the built-in routine, which has no true motion but its head's and hands'. */
    static of(rig: Rig, clip?: Clip): Performance {
        return new Performance(rig, clip?.retarget(rig) ?? solveRoutine(rig), clip !== undefined);
    }

    private constructor(
        readonly rig: Rig,
        readonly clip: Clip,
        isCaptured: boolean,
    ) {
        const { x, y, z } = rig.info.eyeOffset;
        this.#mounts = [['head', 'head', x, y, z], ...MOUNTS];
        this.duration = clip.duration;
        this.truth = isCaptured ? this.#pose : undefined;

        const [calibrator, input] = [new Calibrator({ prefs: WRIST_POSES }), new Input()];
        rig.restPose(this.#pose);
        this.#wear(input);
        calibrator.trigger();
        calibrator.update(input);
        this.calibration.copy(calibrator.calibration);
        calibrator.dispose();
        input.dispose();
    }

    play(_from: number, to: number, input: Input, visit: () => void): void {
        this.clip.sample(this.clip.keyTime(0) + to, this.#pose);
        input.clear().time = to;
        this.#wear(input);
        if (!this.truth) performRoutine(input, to);
        visit();
    }

    dispose(): void {
        for (const part of [this.clip, this.calibration, this.#pose, this.#joints]) part.dispose();
    }

    #wear(input: Input): void {
        this.#joints.locate(this.rig, this.#pose);
        for (const [role, bone, x, y, z, yaw = 0] of this.#mounts) {
            const { position, rotation } = this.#joints.get(bone);
            const { pose } = input.add(role);
            pose.position.copy(point.set(x, y, z).applyQuaternion(rotation.copyTo(turn)).add(position));
            pose.rotation.copy(turn.multiply(twist.setFromAxisAngle(UP, yaw)));
        }
    }
}
