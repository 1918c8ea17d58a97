import type { CharacterDrive } from './generated/enums.js';
import {
    Candidate as RawCandidate,
    CharacterInput,
    CharacterOptions as RawCharacterOptions,
    CharacterReport,
    type Ground,
} from './generated/structs.js';
import { type Physics, physicsPointer, type Solid } from './physics.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import { check, error } from './runtime/errors.js';
import { Transform, Vec3, type Vec3Like, type Vec3Target } from './runtime/geometry.js';
import { rethrow } from './runtime/hosts.js';
import { wasm } from './runtime/memory.js';
import { Resource } from './runtime/resource.js';
import { given, restoreState, saveState } from './runtime/state.js';
import { scratch } from './runtime/struct.js';

export interface CharacterOptions {
    /** Default: "kinematic". The "floating" drive needs a dynamic `solid`. */
    drive?: CharacterDrive;
    /** Its own capsule, which it sizes and places. */
    solid?: Solid;
    /** Of the soles. */
    position?: Vec3Like;
    /** Radians to the left of -Z. */
    yaw?: number;
    prefs?: PrefsLike;
}

/** Something that is alive to be locked on to. */
export interface Candidate {
    /** Your lasting name for it. Not 0. */
    readonly id: number;
    readonly position: Vec3Like;
    /** Its own body, which does not hide it. */
    readonly solid?: Solid;
}

const [first, second, found] = [scratch(Vec3), scratch(Vec3), scratch(Vec3)];
const target = scratch(RawCandidate);

/** A playable character. In each frame, step the physics world and then update it by the same time. */
export class Character extends Resource {
    /** The stick, buttons and look that `update` reads. The look is a change, so each update clears it. */
    readonly input = this.arena.struct(CharacterInput);
    /** For room scale, the headset in play space. Heeded while `hasHead`. */
    readonly head = this.arena.struct(Transform);
    hasHead = false;
    /** What it may lock on to. They are read at each update. */
    candidates: readonly Candidate[] = [];

    readonly #report = this.arena.struct(CharacterReport);
    #candidates: RawCandidate[] = [];

    constructor(physics: Physics, { prefs, ...rest }: CharacterOptions = {}) {
        super();
        this.create((result, failure, arena) => {
            const options = arena.struct(RawCharacterOptions).assign(rest);
            options.prefsPointer = prefsPointer(prefs, arena);
            return wasm.limber_character_create(physicsPointer(physics, this.arena), options.address, result, failure);
        }, wasm.limber_character_destroy);
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_character_set_prefs, this.address, prefs);
    }

    update(seconds: number): CharacterReport {
        given.seconds = seconds;
        return this.#update();
    }

    #update(): CharacterReport {
        const { address, input } = this;
        input.headPointer = this.hasHead ? this.head.address : 0;
        this.#giveCandidates();
        const status = wasm.limber_character_update(address, input.address, given.seconds, error.address);
        input.lookYaw = input.lookPitch = 0;
        check(status);
        return this.report;
    }

    /** As of the last update's end. The same object each time. */
    get report(): CharacterReport {
        wasm.limber_character_get_report(this.address, this.#report.address);
        return this.#report;
    }

    /** Teleports the soles, at rest. */
    place(position: Vec3Like, yaw = 0): void {
        check(wasm.limber_character_place(this.address, first.copy(position).address, yaw, error.address));
    }

    /** Turns the model, for a host that does the facing. */
    setYaw(yaw: number): void {
        check(wasm.limber_character_set_yaw(this.address, yaw, error.address));
    }

    /** Knocks it back and staggers it, by `strength` times the preferences "character.hit.*". */
    hit(direction: Vec3Like, strength = 1): void {
        check(wasm.limber_character_hit(this.address, first.copy(direction).address, strength, error.address));
    }

    /** Locks on to a target at any range, until `unlock` or the lock button. It follows a candidate of the same id. */
    lock({ id, position }: Candidate): void {
        target.id = id;
        target.position.copy(position);
        check(wasm.limber_character_lock(this.address, target.address, error.address));
    }

    unlock(): void {
        wasm.limber_character_unlock(this.address);
    }

    /** Teleports it to free ground next to another character. Throws if there is none. */
    placeBeside(other: Character): void {
        check(wasm.limber_character_place_beside(this.address, other.address, error.address));
    }

    /** Disables this rider, and hands its look and lock to `mount`, which is then to be given the input. */
    mount(mount: Character): void {
        check(wasm.limber_character_mount(this.address, mount.address, error.address));
    }

    /** After each update of the mount, puts the soles at `seat`, which is relative to the mount's soles and facing. */
    seat(mount: Character, seat: Vec3Like): void {
        check(wasm.limber_character_seat(this.address, mount.address, first.copy(seat).address, error.address));
    }

    /** Takes the player back, and stands beside the mount. Throws if there is no room. */
    dismount(mount: Character): void {
        check(wasm.limber_character_dismount(this.address, mount.address, error.address));
    }

    /** While it is disabled it reads no input and leaves the physics alone. */
    setEnabled(isEnabled: boolean): void {
        wasm.limber_character_set_enabled(this.address, isEnabled ? 1 : 0);
        rethrow();
    }

    /** The ground for a foot near `point`, written into one of an `Input`'s. */
    findGround(point: Vec3Like, to: Ground): Ground {
        wasm.limber_character_find_ground(this.address, first.copy(point).address, found.address, to.normal.address);
        rethrow();
        to.height = found.x;
        return to;
    }

    /** Where a cursor's ray meets the world, or else the level of the soles. Undefined if it meets neither. */
    findCursor<To extends Vec3Target>(from: Vec3Like, direction: Vec3Like, to: To): To | undefined {
        first.copy(from);
        const isMet = wasm.limber_character_find_cursor(
            this.address,
            first.address,
            second.copy(direction).address,
            found.address,
        );
        rethrow();
        return isMet ? found.copyTo(to) : undefined;
    }

    /** All that it remembers, for rollback. Give an earlier result to use it again. */
    saveState(to: Uint8Array = new Uint8Array(wasm.limber_character_get_state_size())): Uint8Array {
        return saveState(wasm.limber_character_save_state, this.address, to);
    }

    restoreState(state: Uint8Array): void {
        restoreState(wasm.limber_character_restore_state, this.address, state);
    }

    #giveCandidates(): void {
        const { candidates, input } = this;
        if (candidates.length > this.#candidates.length) {
            const larger = this.arena.array(RawCandidate, 2 * candidates.length);
            this.#candidates = larger.items;
            input.candidatesPointer = larger.address;
        }
        input.candidateCount = candidates.length;
        for (let i = 0; i < candidates.length; i++) {
            const raw = this.#candidates[i]!;
            raw.id = candidates[i]!.id;
            raw.solid = candidates[i]!.solid ?? 0;
            raw.position.copy(candidates[i]!.position);
        }
    }
}
