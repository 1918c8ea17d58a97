// Someone in a headset: their devices, the character that carries their play space, and their body.
import {
    Body,
    ButtonFlag,
    type Calibration,
    Calibrator,
    Character,
    CharacterFlag,
    type Device,
    DeviceFlag,
    type Physics,
    type Rig,
    Side,
} from 'limber';
import { XrSource } from 'limber/webxr';
import { Group, Quaternion, Vector3 } from 'three';
import type { Values } from '../settings.js';

const PREFS = {
    'character.move.speed': 1.5,
    'character.move.intensity': 0,
    'character.move.acceleration': 12,
    'character.jump.velocity': 3,
    'character.capsule.radius': 0.22,
};
const SNAP = { push: 0.7, release: 0.3 };
const [point, turn] = [new Vector3(), new Quaternion()];

export class Walker {
    /** Where the play space is in the world. The camera hangs from it. */
    readonly playSpace = new Group();
    readonly body: Body;
    readonly calibrator = new Calibrator();
    readonly character: Character;
    snapRadians = Math.PI / 4;
    readonly #source: XrSource;
    #isSnapping = false;
    #isAsking = false;

    constructor(physics: Physics, rig: Rig) {
        this.body = new Body(rig);
        this.body.calibrator = this.calibrator;
        this.body.input.hasPlaySpace = this.body.input.hasGround = true;
        this.#source = new XrSource(this.body.input);
        this.character = new Character(physics, { prefs: PREFS });
    }

    setPrefs(prefs: Readonly<Values>): void {
        this.body.setPrefs(prefs);
        this.calibrator.setPrefs(prefs);
    }

    /** Stands a new wearer before the mirror. */
    begin(calibration: Calibration | null): void {
        this.calibrator.setCalibration(calibration);
        this.body.setCalibration(calibration);
        this.body.reset();
        this.character.place({ x: 0, y: 0, z: 0 });
    }

    update(seconds: number, frame: XRFrame, space: XRReferenceSpace): void {
        const { body, character } = this;
        const input = this.#source.read(1000 * (body.input.time + seconds), frame, space);
        const head = input.device('head');
        if (!(head.flags & DeviceFlag.positionLost)) {
            character.head.copy(head.pose);
            character.hasHead = true;
        }
        this.#readControllers();

        const { playSpace, travel, flags } = character.update(seconds);
        playSpace.position.copyTo(this.playSpace.position);
        playSpace.rotation.copyTo(this.playSpace.quaternion);
        input.playSpace.pose.copy(playSpace);
        input.travel.copy(travel);
        for (let i = 0; i < input.deviceCount; i++) this.#putInWorld(input.deviceAt(i));
        for (const side of Side.names) character.findGround(body.report.foothold[side], input.ground[side]);
        body.controls.locomotion = (flags & CharacterFlag.travelling) !== 0;
        body.update();
    }

    #readControllers(): void {
        const { left, right } = this.#source;
        const { input } = this.character;
        input.moveX = left.stickX;
        input.moveY = left.stickY;
        input.buttons = right.primary ? ButtonFlag.jump : 0;

        const wasSnapping = this.#isSnapping;
        this.#isSnapping = Math.abs(right.stickX) > (wasSnapping ? SNAP.release : SNAP.push);
        if (this.#isSnapping && !wasSnapping) input.lookYaw = -Math.sign(right.stickX) * this.snapRadians;

        const wasAsking = this.#isAsking;
        this.#isAsking = left.secondary || right.secondary;
        if (this.#isAsking && !wasAsking) this.calibrator.restart();
    }

    #putInWorld({ pose, flags }: Device): void {
        if (flags === DeviceFlag.lost) return;
        const { position, quaternion } = this.playSpace;
        pose.position.copy(pose.position.copyTo(point).applyQuaternion(quaternion).add(position));
        pose.rotation.copy(pose.rotation.copyTo(turn).premultiply(quaternion));
    }
}
