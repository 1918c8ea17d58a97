// Reads a WebXR session's headset, controllers, hands and body. WebXR's space is Limber's, so nothing is converted.
/// <reference types="webxr" preserve="true" />
import { DeviceFlag, type Role, type Side } from './generated/enums.js';
import type { Device } from './generated/structs.js';
import type { Hand, Input } from './input.js';
import type { Transform } from './runtime/geometry.js';
import { readBody } from './webxr-body.js';

const FINGER_JOINTS = ['metacarpal', 'phalanx-proximal', 'phalanx-intermediate', 'phalanx-distal', 'tip'];

// OpenXR's order, after its palm.
const JOINTS = [
    'wrist',
    ...FINGER_JOINTS.filter((joint) => joint !== 'phalanx-intermediate').map((joint) => `thumb-${joint}`),
    ...['index', 'middle', 'ring', 'pinky'].flatMap((finger) =>
        FINGER_JOINTS.map((joint) => `${finger}-finger-${joint}`),
    ),
] as XRHandJoint[];
const [PALM, MIDDLE_METACARPAL, MIDDLE_PROXIMAL] = [0, 11, 12];

const RAISED_THUMB = 0.3; // The curl of one that touches no button.

// The "xr-standard" gamepad.
const [TRIGGER, SQUEEZE, TOUCHPAD, STICK, PRIMARY, SECONDARY] = [0, 1, 2, 3, 4, 5];

/** One hand's controller, as of the last `read`. All is 0 or false without one. */
export class Controller {
    /** To the right, and ahead: a character's `moveX` and `moveY`. */
    stickX = 0;
    stickY = 0;
    /** From 0 to 1. */
    trigger = 0;
    squeeze = 0;
    /** A or X, and B or Y. */
    primary = false;
    secondary = false;
    isStickPressed = false;
    isThumbDown = false;

    read(gamepad: Gamepad | undefined): void {
        const axes = gamepad?.axes;
        const buttons = gamepad?.buttons;
        const first = axes && axes.length >= 4 ? 2 : 0; // A stick, or else a touchpad.
        this.stickX = axes?.[first] ?? 0;
        this.stickY = 0 - (axes?.[first + 1] ?? 0);
        this.trigger = buttons?.[TRIGGER]?.value ?? 0;
        this.squeeze = buttons?.[SQUEEZE]?.value ?? 0;
        this.primary = buttons?.[PRIMARY]?.pressed ?? false;
        this.secondary = buttons?.[SECONDARY]?.pressed ?? false;
        this.isStickPressed = buttons?.[STICK]?.pressed ?? false;
        this.isThumbDown = false;
        for (let i = TOUCHPAD; buttons && i < buttons.length; i++) this.isThumbDown ||= buttons[i]?.touched ?? false;
    }
}

function copyPose(to: Transform, { transform }: XRPose): void {
    to.position.copy(transform.position);
    to.rotation.copy(transform.orientation);
}

function readJoints(frame: XRFrame, space: XRReferenceSpace, hand: XRHand, joints: readonly Transform[]): boolean {
    for (let i = 0; i < JOINTS.length; i++) {
        const joint = hand.get(JOINTS[i]!);
        const pose = joint && frame.getJointPose?.(joint, space);
        if (!pose) return false;
        copyPose(joints[i + 1]!, pose);
    }
    // WebXR has no palm, which OpenXR puts in the middle of the middle finger's metacarpal.
    const { position: from } = joints[MIDDLE_METACARPAL]!;
    const { position: to } = joints[MIDDLE_PROXIMAL]!;
    joints[PALM]!.copy(joints[MIDDLE_METACARPAL]!).position.set(
        (from.x + to.x) / 2,
        (from.y + to.y) / 2,
        (from.z + to.z) / 2,
    );
    return true;
}

function curlFrom(controller: Controller, hand: Hand): void {
    hand.holdController(controller.trigger, controller.squeeze);
    if (!controller.isThumbDown) hand.curl.set(0, RAISED_THUMB);
}

function findSource(sources: XRInputSourceArray, side: Side): XRInputSource | undefined {
    for (let i = 0; i < sources.length; i++) {
        const source = sources[i]!;
        if (source.handedness === side && source.targetRayMode === 'tracked-pointer') return source;
    }
    return undefined;
}

/** Fills an `Input` from WebXR. */
export class XrSource {
    readonly left = new Controller();
    readonly right = new Controller();
    /** How far each joint of a tracked body is followed rather than Limber's estimate, from 0 to 1. Default: 1. */
    readonly jointWeights: Partial<Record<Role, number>> = {};

    readonly #everTracked = new Set<Role>();
    #hasHadBody = false;

    constructor(readonly input: Input) {}

    /** `milliseconds` is what requestAnimationFrame gave. `space` must have its floor at y = 0, as "local-floor" has. */
    read(milliseconds: number, frame: XRFrame, space: XRReferenceSpace): Input {
        this.input.time = milliseconds / 1000;
        this.#follow(this.input.device('head'), frame.getViewerPose(space));
        this.#readHand(frame, space, 'left', this.input.device('leftHand'));
        this.#readHand(frame, space, 'right', this.input.device('rightHand'));
        this.#hasHadBody ||= 'body' in frame && frame.body !== null;
        if (this.#hasHadBody) readBody(frame, space, this.jointWeights, this.input);
        return this.input;
    }

    // An emulated position is a loss, but for a device that has never had any other: that is all that it will give.
    #follow(device: Device, pose: XRPose | null | undefined): void {
        if (!pose) {
            device.flags = DeviceFlag.lost;
            return;
        }
        if (!pose.emulatedPosition) this.#everTracked.add(device.role);
        device.flags = pose.emulatedPosition && this.#everTracked.has(device.role) ? DeviceFlag.positionLost : 0;
        copyPose(device.pose, pose);
    }

    #readHand(frame: XRFrame, space: XRReferenceSpace, side: Side, device: Device): void {
        const source = findSource(frame.session.inputSources, side);
        const fingers = this.input.fingers[side];
        this[side].read(source?.gamepad);
        // A tracked hand's grip is made up from its joints, differently by each browser.
        const wrist = source?.hand?.get('wrist');
        const wristPose = wrist && frame.getJointPose?.(wrist, space);
        if (wristPose) {
            copyPose(device.pose, wristPose);
            device.flags = DeviceFlag.wrist;
        } else {
            this.#follow(device, source?.gripSpace && frame.getPose(source.gripSpace, space));
        }
        if (source?.hand) {
            fingers.source = readJoints(frame, space, source.hand, fingers.joints) ? 'joints' : 'none';
        } else if (source?.gamepad) {
            curlFrom(this[side], fingers);
        } else {
            fingers.source = 'none';
        }
    }
}
