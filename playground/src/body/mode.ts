// Body: devices from a recording, a clip or the pointer go in, and the solved avatar is shown among them.
import { type Format, type Role } from 'limber';
import type { Model } from 'limber/three';
import { Group, MeshLambertMaterial, Vector3 } from 'three';
import { keepUserSize, meshesOf, showPose, teleport } from '../figure.js';
import type { Mode } from '../mode.js';
import { Orbit } from '../orbit.js';
import { type Change, type Assets, stemOf } from '../assets.js';
import { COLOURS, type Stage } from '../stage.js';
import { download } from '../ui/dom.js';
import { complain, tell } from '../ui/notices.js';
import { type BodyControls, type Choice, ROLES, THREE_POINTS } from './controls.js';
import { Dragger, type Tool } from './dragger.js';
import { Handles } from './handles.js';
import { Marks } from './marks.js';
import { BodyPanel } from './panel.js';
import { Solver } from './solver.js';
import { Performance, Playback, shiftTime, type Source, StickTravel } from './sources.js';

const RUN_UP = 1; // Seconds that are solved before a point that is sought, so that the feet have a history.
const FRAME = 1 / 60;

function ghostOf(model: Model): Model {
    const material = new MeshLambertMaterial({ color: COLOURS.accent, transparent: true, opacity: 0.35 });
    Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 2 }); // Hidden where the avatar matches it.
    for (const mesh of meshesOf(model.root)) Object.assign(mesh, { material, castShadow: false, receiveShadow: false });
    return model;
}

export class BodyMode implements Mode, BodyControls {
    readonly root = new Group();
    readonly camera;
    readonly panel;
    readonly overlay;
    readonly dragger: Dragger;
    readonly off = new Set<Role>();
    isPlaying = true;
    /** Seconds into the source. */
    time = 0;

    readonly #orbit: Orbit;
    readonly #panel: BodyPanel;
    readonly #handles = new Handles();
    readonly #marks = new Marks();
    readonly #space = new Group(); // The pose's.
    readonly #ghost: Model;
    readonly #hips = new Vector3();
    #solver: Solver;
    #choice: Choice = 'capture';
    #wornInClips = THREE_POINTS; // A recording has devices of its own, which all start switched on.
    #lead = 0; // How far the body's clock, which never goes back, is ahead of the source's.
    #sunYaw = 0; // It lights the face, whichever way a motion starts.
    #listening = new AbortController();

    constructor(
        readonly stage: Stage,
        readonly assets: Assets,
    ) {
        this.#orbit = new Orbit(stage.canvas, { x: 1.5, y: 1.45, z: 4.1 }, { x: 0, y: 0.92, z: 0 }, 14);
        this.camera = this.#orbit.camera;
        this.dragger = new Dragger(stage.canvas, this.camera, this.#handles, () => (this.isPlaying = false));
        this.#ghost = ghostOf(assets.mannequin.copy());
        this.root.add(this.#space.add(this.#marks), this.#handles, this.#ghost.scene);
        this.#panel = new BodyPanel(this, assets.settings);
        ({ element: this.panel, overlay: this.overlay } = this.#panel);
        this.#solver = new Solver(assets, this.#sourceOf(this.#choice), this.off);
        assets.settings.onChange(() => {
            this.#solver.readSettings();
        });
        this.wear(THREE_POINTS);
        if (assets.latest) this.choose(assets.latest);
        else this.#start();
    }

    enter(): void {
        this.#solver.body.rig = this.assets.figure.lend(this.#space).rig;
        this.#listening = new AbortController();
        this.#orbit.listen(this.#listening.signal);
        this.dragger.listen(this.#listening.signal);
    }

    leave(): void {
        this.#listening.abort();
    }

    notice(change: Change): void {
        const { motions, latest } = this.assets;
        if (change === 'figure') this.#orbit.frame(this.assets.figure.drawnHeight);
        if (change === 'motions') this.choose(latest!);
        else if (typeof this.#choice !== 'string' && !motions.includes(this.#choice)) this.choose('capture');
        else if (change === 'calibration' && !this.#solver.source.calibration) this.choose(this.#choice);
        else this.#panel.listMotions(motions, this.#choice);
    }

    /** Plays a motion from its start. */
    choose(choice: Choice): void {
        const source = this.#sourceOf(choice);
        const old = this.#solver;
        this.#solver = new Solver(this.assets, source, this.off);
        old.source.dispose();
        old.dispose();
        this.#choice = choice;
        this.wear(
            source instanceof Playback ? ROLES : source instanceof Performance ? this.#wornInClips : THREE_POINTS,
        );
        this.#start();
        if (this.#solver.hasSlip) tell('A tracker is not as it was calibrated', 'It has slipped, or was put on again.');
    }

    wear(roles: readonly Role[]): void {
        if (this.#solver.source instanceof Performance) this.#wornInClips = roles;
        this.off.clear();
        for (const role of ROLES) if (!roles.includes(role)) this.off.add(role);
        this.#panel.showWorn(this.off);
    }

    setPlaying(isPlaying: boolean): void {
        this.isPlaying = isPlaying;
        this.#handles.selected = undefined;
        if (isPlaying) this.seek(this.time);
    }

    setTool(tool: Tool): void {
        this.dragger.tool = tool;
    }

    seek(time: number): void {
        const { body } = this.#solver;
        const start = Math.max(time - RUN_UP, 0);
        this.time = start - FRAME;
        this.#lead = body.input.time + FRAME - this.time;
        this.#solver.reset();
        teleport(this.assets.figure.model);
        for (let next = start; next < time - FRAME / 2; next += FRAME) this.#playTo(next);
        this.#playTo(time);
    }

    download(format: Format): void {
        try {
            download(`${stemOf(this.#name)}-solved.${format}`, this.#solver.export(format));
        } catch (thrown) {
            complain('Cannot write the motion', thrown);
        }
    }

    update(seconds: number): void {
        const { body, source } = this.#solver;
        if (!this.isPlaying) this.#hold(seconds);
        else if (this.time < source.duration) this.#playTo(Math.min(this.time + seconds, source.duration));
        else this.seek(0);

        const { lines, shapes, ghost } = this.#panel;
        keepUserSize(this.#space, body.report);
        showPose(this.assets.figure.model, body.pose, seconds);
        this.#handles.show(this.off, shapes.input.checked, !this.isPlaying && shapes.input.checked);
        this.#marks.visible = lines.input.checked;
        if (this.#marks.visible) this.#marks.show(body, body.report.scale);
        this.#ghost.scene.visible = source.truth !== undefined && ghost.input.checked;
        if (source.truth) this.#ghost.apply(source.truth);

        body.pose.getHips(this.#hips).multiply(this.#space.scale);
        if (!this.dragger.isDragging)
            this.#orbit.follow(this.#hips, 1 - Math.exp(-3 * seconds), 0.3 * Math.min(this.stage.aspect, 1));
        this.#orbit.update();
        this.stage.light(this.#hips, 3, 3 + this.#orbit.controls.getDistance(), this.#sunYaw);
        this.#panel.show(body, source.duration, source.truth !== undefined, this.#has);
    }

    inspect() {
        const { body, source } = this.#solver;
        const { model, name } = this.assets.figure;
        const place = (bone: 'head' | 'hips' | 'leftHand' | 'rightHand' | 'leftFoot') =>
            model.bone(bone)!.getWorldPosition(new Vector3());
        const devices = this.#handles.shown.map((handle) => {
            const { drive, miss } = body.roleReport(handle.role);
            return {
                role: handle.role,
                drive,
                miss,
                position: handle.position.clone(),
                pixel: this.dragger.pixelOf(handle),
            };
        });
        return {
            avatar: name,
            motion: this.#name,
            time: this.time,
            duration: source.duration,
            isPlaying: this.isPlaying,
            report: body.report.toJSON(),
            devices,
            bones: {
                head: place('head'),
                hips: place('hips'),
                leftHand: place('leftHand'),
                rightHand: place('rightHand'),
                leftFoot: place('leftFoot'),
            },
            marks: this.#marks.drawn,
            ghostHips: this.#ghost.scene.visible
                ? this.#ghost.bone('hips')!.getWorldPosition(new Vector3())
                : undefined,
        };
    }

    readonly #has = (role: Role): boolean => {
        for (const handle of this.#handles.all.values()) if (handle.role === role) return true;
        return false;
    };

    get #name(): string {
        return typeof this.#choice === 'string' ? this.#choice : this.#choice.name;
    }

    #sourceOf(choice: Choice): Source {
        const { performer, opening } = this.assets;
        if (choice === 'stick') return new StickTravel();
        if (typeof choice === 'string') return Performance.of(performer, choice === 'capture' ? opening : undefined);
        return 'clip' in choice ? Performance.of(performer, choice.clip) : new Playback(choice.recording);
    }

    #start(): void {
        this.#handles.forget();
        this.#panel.listMotions(this.assets.motions, this.#choice);
        this.isPlaying = true;
        this.seek(0);
        const { pose, report } = this.#solver.body;
        this.#orbit.follow(pose.getHips(this.#hips).divideScalar(report.scale), 1, 0);
        this.#orbit.frame(this.assets.figure.drawnHeight, report.yaw);
        this.#sunYaw = report.yaw + Math.PI;
    }

    #playTo(time: number): void {
        const solver = this.#solver;
        const { input } = solver.body;
        solver.source.play(this.time, time, input, () => {
            this.#handles.follow(input, (device) => solver.roleOf(device));
            shiftTime(input, this.#lead);
            solver.update();
        });
        this.time = time;
    }

    #hold(seconds: number): void {
        const { input } = this.#solver.body;
        this.#handles.lead(input, seconds);
        input.travel.set(0, 0, 0);
        input.time += seconds;
        this.#solver.update();
    }
}
