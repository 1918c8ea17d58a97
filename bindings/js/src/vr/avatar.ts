// A model that someone wears in a WebXR session.
/// <reference types="webxr" preserve="true" />
import { type Camera, Group, Quaternion, Vector3 } from 'three';
import { Body } from '../body.js';
import { Calibrator } from '../calibration.js';
import { Character } from '../character.js';
import { CharacterFlag, DeviceFlag } from '../generated/enums.js';
import type { Device } from '../generated/structs.js';
import type { Physics } from '../physics.js';
import type { PrefsLike } from '../prefs.js';
import type { Vec3Like } from '../runtime/geometry.js';
import { Resource } from '../runtime/resource.js';
import type { Model } from '../three.js';
import type { VrmModel } from '../vrm.js';
import { XrSource } from '../webxr.js';
import { hideFromWearer } from './first-person.js';
import { flatFloor } from './floor.js';

/** What is needed of three.js's `WebGLRenderer`. Its reference space must have a floor, as the default one has. */
export interface XrRenderer {
    readonly xr: {
        getReferenceSpace(): XRReferenceSpace | null;
        getCamera(): { readonly cameras: readonly Camera[] };
    };
}

export interface VrAvatarOptions {
    /** What the wearer walks on and bumps into, in the space of `scene`. Default: a floor at y = 0. */
    physics?: Physics;
    /** For the body and the calibrator. */
    prefs?: PrefsLike;
    /** Shows the wearer large rigid meshes that the model has in its hands, such as a shield. Default: false. */
    showsProps?: boolean;
}

// A character's defaults are for a game on a screen. These are gentle enough for a headset.
const WALKING = {
    'character.move.speed': 1.5,
    'character.move.intensity': 0,
    'character.move.acceleration': 12,
    'character.jump.velocity': 3,
    'character.capsule.radius': 0.22,
};
const SNAP = { push: 0.7, release: 0.3 }; // How far the stick goes to turn, and comes back before it can turn again.
const LONGEST_FRAME = 0.1; // Seconds. No more of a pause is walked.

const [point, turn] = [new Vector3(), new Quaternion()];

/** Follows a headset, its controllers and hands: scale, calibration, travel by stick, and the first-person view. */
export class VrAvatar extends Resource {
    /** Add it to your scene. It holds the model and the play space. */
    readonly scene = new Group();
    /** The user's room, which the sticks move. It holds the camera: add three.js's controller objects too. */
    readonly playSpace = new Group();
    readonly body: Body;
    /** It lasts from one session to the next. */
    readonly calibrator: Calibrator;
    /** Carries the play space. Its `input.buttons` are yours, and its `setPrefs` replaces all of the gentle pace. */
    readonly character: Character;
    /** Has the controllers' sticks and buttons. */
    readonly source: XrSource;
    /** The left stick walks, and the right one turns. If false, `character.input` is all yours. */
    usesSticks = true;
    /** Of a snap turn. */
    snapRadians = Math.PI / 4;

    readonly #renderer: XrRenderer;
    readonly #showsProps: boolean;
    readonly #newCharacter: Uint8Array;
    readonly #start = { position: new Vector3(), yaw: 0 };
    #model: Model;
    #reveal: () => void;
    #session: XRSession | undefined;
    #walkSpeed = WALKING['character.move.speed'];
    #isSnapping = false;
    #hasLeapt = true;

    /** The camera is moved into `playSpace`. */
    constructor(model: Model, renderer: XrRenderer, camera: Camera, options: VrAvatarOptions = {}) {
        super();
        const { physics = flatFloor, prefs, showsProps = false } = options;
        this.body = new Body(model.rig, { prefs });
        this.character = new Character(physics, { prefs: WALKING });
        this.body.calibrator = this.calibrator = new Calibrator({ prefs });
        this.body.input.hasPlaySpace = this.body.input.hasGround = true;
        this.source = new XrSource(this.body.input);
        this.#newCharacter = this.character.saveState();
        this.#renderer = renderer;
        this.#showsProps = showsProps;
        this.#model = model;
        this.#reveal = this.#putOn();
        this.scene.add(this.playSpace.add(camera));
        this.arena.onFree(() => {
            this.#takeOff();
            this.playSpace.remove(camera);
            this.scene.removeFromParent();
            for (const part of [this.body, this.calibrator, this.character]) part.dispose();
        });
    }

    /** Setting it swaps the avatar, and keeps what is known of the user. A model stays yours to dispose. */
    get model(): Model {
        return this.#model;
    }
    set model(model: Model) {
        this.body.rig = model.rig;
        this.#takeOff();
        this.#model = model;
        this.#reveal = this.#putOn();
    }

    /** Metres a second, with the stick pushed all the way. Setting it replaces any preferences given to `character`. */
    get walkSpeed(): number {
        return this.#walkSpeed;
    }
    set walkSpeed(speed: number) {
        this.character.setPrefs({ ...WALKING, 'character.move.speed': speed });
        this.#walkSpeed = speed;
    }

    /** For the body and the calibrator. */
    setPrefs(prefs: PrefsLike): void {
        this.body.setPrefs(prefs);
        this.calibrator.setPrefs(prefs);
    }

    /** Stands the wearer here, with the play space turned `yaw` radians to the left. Each session starts here too. */
    place(position: Vec3Like, yaw = 0): void {
        this.character.restoreState(this.#newCharacter); // Placing alone keeps the sum of the turns.
        this.character.place(position, yaw);
        this.character.input.viewYaw = this.#start.yaw = yaw;
        this.#start.position.copy(position);
        this.#hasLeapt = true;
    }

    /** Give it what `setAnimationLoop` gives, before drawing. It does nothing outside a session. */
    update(milliseconds: number, frame?: XRFrame): void {
        const space = this.#renderer.xr.getReferenceSpace();
        if (!frame || !space) return;
        const { body } = this;
        const seconds = Math.min(Math.max(milliseconds / 1000 - body.input.time, 0), LONGEST_FRAME);
        if (frame.session !== this.#session) this.#begin(frame.session);
        this.source.read(milliseconds, frame, space);
        if (this.usesSticks) this.#readSticks();
        this.#travel(seconds);
        body.update();
        this.#model.show(body);
        this.#swingHair(seconds);
    }

    #putOn(): () => void {
        this.scene.add(this.#model.scene);
        this.#hasLeapt = true;
        const isEye = (camera: Camera) => this.#renderer.xr.getCamera().cameras.includes(camera);
        return hideFromWearer(this.#model, isEye, this.#showsProps);
    }

    #takeOff(): void {
        this.#reveal();
        this.scene.remove(this.#model.scene);
    }

    // A new session has a new origin and may have a new wearer, so the record is taken up as a saved one would be.
    #begin(session: XRSession): void {
        this.#session = session;
        this.calibrator.setCalibration(this.calibrator.calibration);
        this.body.setCalibration(this.calibrator.live);
        this.body.reset();
        this.place(this.#start.position, this.#start.yaw);
    }

    #readSticks(): void {
        const { left, right } = this.source;
        const { input } = this.character;
        input.moveX = left.stickX;
        input.moveY = left.stickY;
        const wasSnapping = this.#isSnapping;
        this.#isSnapping = Math.abs(right.stickX) > (wasSnapping ? SNAP.release : SNAP.push);
        if (!this.#isSnapping || wasSnapping) return;
        input.lookYaw -= Math.sign(right.stickX) * this.snapRadians;
        this.#hasLeapt = true;
    }

    // Moves the play space, and takes the devices from it into the world.
    #travel(seconds: number): void {
        const { body, character } = this;
        const { input } = body;
        const head = input.device('head');
        if (!(head.flags & DeviceFlag.positionLost)) {
            character.head.copy(head.pose);
            character.hasHead = true;
        }
        const { playSpace, travel, flags } = character.update(seconds);
        playSpace.position.copyTo(this.playSpace.position);
        playSpace.rotation.copyTo(this.playSpace.quaternion);
        input.playSpace.pose.copy(playSpace);
        input.travel.copy(travel);
        for (let i = 0; i < input.deviceCount; i++) this.#putInWorld(input.deviceAt(i));
        const { foothold } = body.report;
        character.findGround(foothold.left, input.ground.left);
        character.findGround(foothold.right, input.ground.right);
        body.controls.locomotion = (flags & CharacterFlag.travelling) !== 0;
    }

    #putInWorld({ pose, flags }: Device): void {
        if ((flags & DeviceFlag.lost) === DeviceFlag.lost) return; // Its pose was not read, so is there already.
        const { position, quaternion } = this.playSpace;
        pose.position.copy(pose.position.copyTo(point).applyQuaternion(quaternion).add(position));
        pose.rotation.copy(pose.rotation.copyTo(turn).premultiply(quaternion));
    }

    #swingHair(seconds: number): void {
        const { vrm, scene } = this.#model as Model & Partial<VrmModel>;
        if (vrm && this.#hasLeapt) {
            scene.updateWorldMatrix(true, true);
            vrm.springBoneManager?.reset();
        }
        this.#hasLeapt = false;
        vrm?.update(seconds);
    }
}
