import { Character } from './character.js';
import { CameraInput, CameraOptions, CameraView, CharacterReport } from './generated/structs.js';
import { type Physics, physicsPointer, type Solid } from './physics.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import { check, error } from './runtime/errors.js';
import type { Vec3Like } from './runtime/geometry.js';
import { rethrow } from './runtime/hosts.js';
import { heap, wasm } from './runtime/memory.js';
import { Resource } from './runtime/resource.js';

/** A character, or the centre of anything else, such as a vehicle or a ragdoll. */
export type Subject = Character | Vec3Like;

const MOST_OCCLUDERS = 32;

/** A camera for a flat-screen game, of the kind that the preference "camera.mode" chooses. */
export class Camera extends Resource {
    /** Its `aspect`, and its `zoom`, which is a change and is cleared by each update. */
    readonly input = this.arena.struct(CameraInput);
    readonly #view = this.arena.struct(CameraView);
    readonly #hidden = this.arena.struct(CharacterReport);
    readonly #occluders = this.arena.bytes(8 * MOST_OCCLUDERS);
    #subjects: CharacterReport[] = [];

    /** With no physics there is no spring arm. */
    constructor(physics: Physics | null, { yaw = 0, prefs }: { yaw?: number; prefs?: PrefsLike } = {}) {
        super();
        this.create((result, failure, arena) => {
            const options = arena.struct(CameraOptions).assign({ yaw });
            options.prefsPointer = prefsPointer(prefs, arena);
            const world = physics ? physicsPointer(physics, this.arena) : 0;
            return wasm.limber_camera_create(world, options.address, result, failure);
        }, wasm.limber_camera_destroy);
    }

    /** A change of mode is a cut, which keeps the player's heading. */
    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_camera_set_prefs, this.address, prefs);
    }

    /** Before the character's update: turns with the look in its input, and makes its stick relative to the picture. */
    steer(character: Character): void {
        check(wasm.limber_camera_steer(this.address, character.input.address, error.address));
    }

    /** After the characters' updates. A group camera, or one with "camera.frame_all", frames them all. */
    update(seconds: number, subjects: Subject | readonly Subject[]): CameraView {
        this.input.seconds = seconds;
        return this.#update(subjects);
    }

    #update(subjects: Subject | readonly Subject[]): CameraView {
        const { address, input } = this;
        if ('length' in subjects) {
            this.#reserve(subjects.length);
            for (let i = 0; i < subjects.length; i++) this.#follow(subjects[i]!, this.#subjects[i]!);
        } else {
            this.#reserve(1);
            this.#follow(subjects, this.#subjects[0]!);
        }
        const status = wasm.limber_camera_update(address, input.address, error.address);
        input.zoom = 0;
        check(status);
        return this.view;
    }

    /** The same object each time. */
    get view(): CameraView {
        wasm.limber_camera_get_view(this.address, this.#view.address);
        return this.#view;
    }

    /** Adds to `found` the solids that hide any of a subject from the view, for you to fade. */
    findOccluders(subject: Subject, found = new Set<Solid>()): Set<Solid> {
        this.#follow(subject, this.#hidden);
        const count = wasm.limber_camera_find_occluders(
            this.address,
            this.#hidden.address,
            this.#occluders,
            MOST_OCCLUDERS,
        );
        rethrow();
        for (let at = this.#occluders >>> 2, i = 0; i < count; i++, at += 2)
            found.add(heap.u32[at]! + 2 ** 32 * heap.u32[at + 1]!);
        return found;
    }

    /** Points the orbit or first-person camera, in radians to the left of -Z and up, and cuts. */
    point(yaw: number, pitch: number): void {
        check(wasm.limber_camera_point(this.address, yaw, pitch, error.address));
    }

    /** Kicks the first-person view to the left and up. It comes back by itself. */
    recoil(yaw: number, pitch: number): void {
        check(wasm.limber_camera_recoil(this.address, yaw, pitch, error.address));
    }

    #reserve(count: number): void {
        if (count > this.#subjects.length) {
            const larger = this.arena.array(CharacterReport, 2 * count);
            this.#subjects = larger.items;
            this.input.charactersPointer = larger.address;
        }
        this.input.characterCount = count;
    }

    #follow(subject: Subject, report: CharacterReport): void {
        if (subject instanceof Character) {
            wasm.limber_character_get_report(subject.address, report.address);
            return;
        }
        heap.u8.fill(0, report.address, report.address + CharacterReport.byteSize);
        CharacterReport.initialise(report.address);
        report.centre.copy(subject);
    }
}
