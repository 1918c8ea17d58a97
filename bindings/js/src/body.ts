import type { Calibration, Calibrator } from './calibration.js';
import { CalibratorEventFlag, Role, Side } from './generated/enums.js';
import { BodyOptions, BodyReport, Controls, Mark, RoleReport, Seat } from './generated/structs.js';
import { Input } from './input.js';
import { Pose } from './pose.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import type { Rig } from './rig.js';
import { check, error } from './runtime/errors.js';
import { type QuatTarget, Transform, type TransformLike, type Vec3Target } from './runtime/geometry.js';
import { readText, wasm } from './runtime/memory.js';
import { briefly, Resource } from './runtime/resource.js';
import { restoreState, saveState } from './runtime/state.js';
import { scratch } from './runtime/struct.js';

const GRIP_TEXT_BYTES = 512;
const transform = scratch(Transform);

/** One avatar's body: tracked devices go in, and a whole pose comes out. */
export class Body extends Resource {
    /** What `update` reads unless it is given another. */
    readonly input: Input;
    /** Of the last update. */
    readonly pose: Pose;
    /** Region weights, owned hands and locomotion. They are read at each update. */
    readonly controls = this.arena.struct(Controls);
    /** The host's animation, which a weight below 1 needs. */
    base: Pose | null = null;
    /** Heeded while `isSeated`. */
    readonly seat = this.arena.struct(Seat);
    isSeated = false;
    /** If there is one, each update gives it the input, and follows its live record. */
    calibrator: Calibrator | null = null;

    readonly #report = this.arena.struct(BodyReport);
    readonly #roleReports: RoleReport[] = [];
    readonly #mark = this.arena.struct(Mark);
    #followed: Calibrator | null = null;
    #rig: Rig;
    #releaseRig: () => void = () => undefined;

    constructor(rig: Rig, { prefs }: { prefs?: PrefsLike } = {}) {
        super();
        this.#rig = rig;
        this.create((result, failure, arena) => {
            this.#releaseRig = this.hold(rig);
            const options = arena.struct(BodyOptions);
            options.prefsPointer = prefsPointer(prefs, arena);
            return wasm.limber_body_create(rig.address, options.address, result, failure);
        }, wasm.limber_body_destroy);
        this.pose = new Pose({ address: wasm.limber_body_get_pose(this.address), owner: this });
        this.input = new Input();
        this.arena.onFree(() => {
            this.input.dispose();
        });
        for (const part of [this.seat.hips, this.seat.foot.left, this.seat.foot.right]) part.rotation.w = 1;
    }

    /** Setting it swaps the avatar, and keeps the user's size, calibration, heading and posture. */
    get rig(): Rig {
        return this.#rig;
    }
    set rig(rig: Rig) {
        wasm.limber_body_set_rig(this.address, rig.address);
        const releaseOld = this.#releaseRig;
        this.#releaseRig = this.hold(rig);
        this.#rig = rig;
        releaseOld();
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_body_set_prefs, this.address, prefs);
    }

    /** Binds a copy of a user's record, so that the body follows their trackers. Null clears it. */
    setCalibration(calibration: Calibration | null): void {
        wasm.limber_body_set_calibration(this.address, calibration?.address ?? 0);
    }

    /** Forgets all history. */
    reset(): void {
        wasm.limber_body_reset(this.address);
    }

    /** Advances to the input's time. Missing and bad devices are reported, and the pose is always whole. */
    update(input = this.input): Pose {
        this.prepare(input);
        check(wasm.limber_body_update(this.address, input.address, error.address));
        return this.pose;
    }

    /** Solves the head and arms of the last update again, for fresher devices. */
    updateLate(input = this.input): Pose {
        check(wasm.limber_body_update_late(this.address, input.address, error.address));
        return this.pose;
    }

    /** Advances as far as the targets, for a game's own solver. The pose stays. */
    updateTargets(input = this.input): void {
        this.prepare(input);
        check(wasm.limber_body_update_targets(this.address, input.address, error.address));
    }

    /** Hands the library `controls`, `base` and `seat`, as every kind of update does first. */
    commitControls(): void {
        this.controls.basePointer = this.base ? this.base.address : 0;
        this.controls.seatPointer = this.isSeated ? this.seat.address : 0;
        check(wasm.limber_body_set_controls(this.address, this.controls.address, error.address));
    }

    /** @internal Commits the controls, and gives the calibrator the input. */
    prepare(input: Input): void {
        this.commitControls();
        const { calibrator } = this;
        if (
            calibrator &&
            (calibrator.update(input).events & CalibratorEventFlag.liveChanged || calibrator !== this.#followed)
        )
            this.setCalibration(calibrator.live);
        this.#followed = calibrator;
    }

    /** Moves a game's own target toward a calibrated tracker, and returns the share that was Limber's. */
    blendTarget(
        role: Role,
        weight: number,
        target: TransformLike & { position: Vec3Target; rotation: QuatTarget },
    ): number {
        const share = wasm.limber_body_blend_target(
            this.address,
            Role.code(role),
            weight,
            transform.copy(target).address,
        );
        transform.position.copyTo(target.position);
        transform.rotation.copyTo(target.rotation);
        return share;
    }

    /** What the last update did. The same object each time. */
    get report(): BodyReport {
        wasm.limber_body_get_report(this.address, this.#report.address);
        return this.#report;
    }

    /** What the last update did with a role. The same object each time for each role. */
    roleReport(role: Role): RoleReport {
        const { address } = this;
        const code = Role.code(role);
        const report = (this.#roleReports[code] ??= this.arena.struct(RoleReport));
        wasm.limber_body_get_role_report(address, code, report.address);
        return report;
    }

    /** The last update's debug lines: count up from 0 until undefined. The same object each time. */
    mark(index: number): Mark | undefined {
        return check(wasm.limber_body_get_mark(this.address, index, this.#mark.address)) ? this.#mark : undefined;
    }

    /** The preferences that would put a wrist here in play space, or at the base pose's, for the last controller. */
    measureGrip(side: Side, wrist?: TransformLike): Record<string, number> {
        return briefly((arena) => {
            const [text, at] = [arena.bytes(GRIP_TEXT_BYTES), wrist ? transform.copy(wrist).address : 0];
            check(
                wasm.limber_body_measure_grip(this.address, Side.code(side), at, text, GRIP_TEXT_BYTES, error.address),
            );
            return JSON.parse(`{${readText(text)}}`) as Record<string, number>;
        });
    }

    /** All that the body remembers, for rollback. Give an earlier result to use it again. */
    saveState(to: Uint8Array = new Uint8Array(wasm.limber_body_get_state_size())): Uint8Array {
        return saveState(wasm.limber_body_save_state, this.address, to);
    }

    /** The pose follows at the next update. */
    restoreState(state: Uint8Array): void {
        restoreState(wasm.limber_body_restore_state, this.address, state);
    }
}
