// A body that follows a source, with some of its devices switched off.
import { Body, Calibrator, CalibratorEventFlag, type Device, type Format, Input, type Role, Writer } from 'limber';
import type { Assets } from '../assets.js';
import type { Source } from './sources.js';

const EXPORT_RATE = 60;

export class Solver {
    readonly body: Body;
    /** Whether the source has a tracker that slips, or that the loaded calibration no longer fits. */
    hasSlip = false;
    readonly #assets: Assets;
    #survey: Calibrator | undefined; // It has seen the whole source, under the present settings.
    #roles = new Map<string, Role>(); // Of the trackers that have only a serial.

    constructor(
        assets: Assets,
        readonly source: Source,
        readonly off: ReadonlySet<Role>,
    ) {
        this.#assets = assets;
        this.body = new Body(assets.figure.model.rig);
        if (source.calibration) this.body.setCalibration(source.calibration);
        else this.body.calibrator = new Calibrator();
        this.readSettings();
    }

    readSettings(): void {
        this.body.setPrefs(this.#prefs);
        this.body.calibrator?.setPrefs(this.#prefs);
        this.#survey?.dispose();
        this.#survey = undefined;
    }

    /** Forgets the motion, and starts again from the best calibration in the whole source. */
    reset(): void {
        this.body.reset();
        if (!this.body.calibrator) return;
        this.#survey ??= this.#surveySource();
        this.body.calibrator.setCalibration(this.#survey.best);
    }

    roleOf(device: Device): Role {
        return device.role === 'unknown' ? (this.#roles.get(device.name) ?? 'unknown') : device.role;
    }

    /** Solves the body's input, less the devices that are off. */
    update(): void {
        const { input, calibrator } = this.body;
        for (let i = input.deviceCount - 1; i >= 0; i--)
            if (this.off.has(this.roleOf(input.deviceAt(i)))) input.remove(input.deviceAt(i));
        this.body.update();
        if (calibrator?.report.events)
            this.#roles = new Map(calibrator.calibration.getTrackers().map(({ name, role }) => [name, role]));
    }

    /** The whole source, solved afresh on the avatar, as a file. */
    export(format: Format): Uint8Array<ArrayBuffer> {
        const { source } = this;
        const solver = new Solver(this.#assets, source, this.off);
        const { input, pose } = solver.body;
        const writer = new Writer(this.#assets.figure.model.avatar!, format);
        try {
            solver.reset();
            for (let frame = 0; frame <= Math.ceil(source.duration * EXPORT_RATE); frame++)
                source.play((frame - 1) / EXPORT_RATE, frame / EXPORT_RATE, input, () => {
                    solver.update();
                    writer.add(input.time, pose);
                });
            return writer.finish();
        } finally {
            writer.dispose();
            solver.dispose();
        }
    }

    dispose(): void {
        this.body.calibrator?.dispose();
        this.body.dispose();
        this.#survey?.dispose();
    }

    get #prefs() {
        return { ...this.#assets.settings.values, ...this.source.prefs };
    }

    #surveySource(): Calibrator {
        const [calibrator, input] = [new Calibrator({ prefs: this.#prefs }), new Input()];
        calibrator.setCalibration(this.#assets.calibration);
        this.source.play(-1, this.source.duration, input, () => {
            if (calibrator.update(input).events & CalibratorEventFlag.slipped) this.hasSlip = true;
        });
        input.dispose();
        return calibrator;
    }
}
