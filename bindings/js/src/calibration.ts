import { Role } from './generated/enums.js';
import { CalibrationInfo, CalibratorOptions, CalibratorReport, TrackerInfo } from './generated/structs.js';
import type { Input } from './input.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import type { Rig } from './rig.js';
import { check, error } from './runtime/errors.js';
import { Transform, type TransformLike } from './runtime/geometry.js';
import { type Bytes, toBytes, toText, wasm } from './runtime/memory.js';
import { briefly, type Origin, Resource, Shareable } from './runtime/resource.js';
import { Sink } from './runtime/streams.js';
import { type Plain, scratch } from './runtime/struct.js';

const info = scratch(CalibrationInfo);
const tracker = scratch(TrackerInfo);
const trim = scratch(Transform);

/** A record of one user and their trackers, which serves any avatar. */
export class Calibration extends Shareable {
    /** Reads a record's JSON. */
    static load(json: Bytes): Calibration {
        const bytes = toBytes(json);
        return new Calibration((result, failure, arena) =>
            wasm.limber_calibration_load(arena.copy(bytes), bytes.length, 0, result, failure),
        );
    }

    /** Starts empty. */
    constructor(origin: Origin = (result, failure) => wasm.limber_calibration_create(0, result, failure)) {
        super(origin, wasm.limber_calibration_destroy);
    }

    /** Its JSON. An empty record is refused. */
    save(): string {
        return briefly((arena) => {
            const sink = new Sink(arena);
            check(wasm.limber_calibration_save(this.address, sink.address, 0, error.address));
            return toText(sink.bytes);
        });
    }

    copy(from: Calibration): this {
        wasm.limber_calibration_copy(this.address, from.address);
        return this;
    }

    /** A copy of the user's measures. */
    getInfo(): Plain<CalibrationInfo> {
        wasm.limber_calibration_get_info(this.address, info.address);
        return info.toJSON();
    }

    getTrackers(): Plain<TrackerInfo>[] {
        const trackers = [];
        while (check(wasm.limber_calibration_get_tracker(this.address, trackers.length, tracker.address)))
            trackers.push(tracker.toJSON());
        return trackers;
    }

    /** Moves and turns one tracked joint of one avatar. Null removes the trim. */
    setTrim(rig: Rig, role: Role, value: TransformLike | null): void {
        const address = value ? trim.copy(value).address : 0;
        check(wasm.limber_calibration_set_trim(this.address, rig.address, Role.code(role), address, error.address));
    }

    getTrim(rig: Rig, role: Role): Plain<Transform> {
        wasm.limber_calibration_get_trim(trim.address, this.address, rig.address, Role.code(role));
        return trim.toJSON();
    }
}

/** Takes a calibration and keeps it true. Give it every input that the body gets. */
export class Calibrator extends Resource {
    /** The record to save. */
    readonly calibration: Calibration;
    /** The record to give a running body, at each `CalibratorEventFlag.liveChanged`. */
    readonly live: Calibration;
    /** For a recording: the record to play it with, once this calibrator has seen all of it. */
    readonly best: Calibration;
    readonly #report = this.arena.struct(CalibratorReport);

    constructor({ prefs }: { prefs?: PrefsLike } = {}) {
        super();
        this.create((result, failure, arena) => {
            const options = arena.struct(CalibratorOptions);
            options.prefsPointer = prefsPointer(prefs, arena);
            return wasm.limber_calibrator_create(options.address, result, failure);
        }, wasm.limber_calibrator_destroy);
        const part = (get: (address: number) => number) => new Calibration({ address: get(this.address), owner: this });
        this.calibration = part(wasm.limber_calibrator_get_calibration);
        this.live = part(wasm.limber_calibrator_get_live);
        this.best = part(wasm.limber_calibrator_get_best);
    }

    /** Of the last update. The same object each time. */
    get report(): CalibratorReport {
        wasm.limber_calibrator_get_report(this.address, this.#report.address);
        return this.#report;
    }

    update(input: Input): CalibratorReport {
        check(wasm.limber_calibrator_update(this.address, input.address, error.address));
        return this.report;
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_calibrator_set_prefs, this.address, prefs);
    }

    /** What the user has said of themselves, for the next pose. */
    setUser({ height = 0, seated = false }: { height?: number; seated?: boolean }): void {
        check(wasm.limber_calibrator_set_user(this.address, height, Number(seated), error.address));
    }

    /** Carries on from a copy of a saved record. Null starts again from nothing. */
    setCalibration(calibration: Calibration | null): void {
        wasm.limber_calibrator_set_calibration(this.address, calibration?.address ?? 0);
    }

    /** Waits for a good moment to take a new pose. */
    restart(): void {
        wasm.limber_calibrator_restart(this.address);
    }

    /** Takes the next update's pose. */
    trigger(): void {
        wasm.limber_calibrator_trigger(this.address);
    }

    cancel(): void {
        wasm.limber_calibrator_cancel(this.address);
    }
}
