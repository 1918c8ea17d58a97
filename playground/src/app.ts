// The tabs, and the loop that runs whichever mode is showing.
import { BodyMode } from './body/mode.js';
import { CrowdMode } from './crowd/mode.js';
import type { Mode } from './mode.js';
import type { Change, Assets } from './assets.js';
import type { Stage } from './stage.js';
import { byId, make } from './ui/dom.js';
import { showFigure, takeFiles } from './ui/files.js';
import { complain } from './ui/notices.js';

const MODES = {
    body: { title: 'Body', create: (stage, assets) => new BodyMode(stage, assets) },
    vr: {
        title: 'VR',
        create: async (stage, assets) => (await import('./vr/mode.js')).VrMode.create(stage, assets),
    },
    play: {
        title: 'Play',
        create: async (stage, assets) => (await import('./play/mode.js')).PlayMode.create(stage, assets),
    },
    crowd: { title: 'Crowd', create: (stage, assets) => new CrowdMode(stage, assets) },
} satisfies Record<string, { title: string; create(stage: Stage, assets: Assets): Mode | Promise<Mode> }>;

export type ModeName = keyof typeof MODES;

const LONGEST_FRAME = 0.1;
const STEP = 1 / 60;

export class App {
    readonly #modes = new Map<ModeName, Mode>();
    readonly #links = Object.entries(MODES).map(([name, { title }]) => make('a', { href: `#${name}` }, title));
    #mode: Mode | undefined;
    #jobs = Promise.resolve();
    #last: number | undefined;
    #inNextFrame: ((frame?: XRFrame) => void)[] = [];

    /** With `isManual`, nothing moves or is drawn but by `step`. */
    constructor(
        readonly stage: Stage,
        readonly assets: Assets,
        isManual: boolean,
    ) {
        byId('modes').append(...this.#links);
        addEventListener('hashchange', () => {
            this.#inTurn(() => this.#show());
        });
        takeFiles(assets, (job) => {
            this.#inTurn(job);
        });
        assets.onChange = (change) => {
            this.#notice(change);
        };
        showFigure(assets);
        this.#inTurn(() => this.#show());
        stage.renderer.setAnimationLoop((milliseconds, frame?: XRFrame) => {
            for (const job of this.#inNextFrame.splice(0)) job(frame);
            if (!isManual) this.#run(milliseconds / 1000, frame);
        });
    }

    /** Once every file and change of mode so far is dealt with, advances at 60 Hz and tells how the scene stands. */
    async step(seconds: number, draws = false): Promise<unknown> {
        await this.#jobs;
        const advance = (frame?: XRFrame) => {
            for (let i = 0; i < Math.round(seconds / STEP); i++) this.#mode!.update(STEP, frame);
            if (draws) this.stage.draw(this.#mode!.camera);
            return this.#mode!.inspect();
        };
        if (!this.stage.renderer.xr.isPresenting) return advance();
        return new Promise((resolve) =>
            this.#inNextFrame.push((frame) => {
                resolve(advance(frame));
            }),
        );
    }

    #run(time: number, frame?: XRFrame): void {
        const seconds = Math.min(time - (this.#last ?? time - STEP), LONGEST_FRAME);
        this.#last = time;
        if (!this.#mode) return;
        if (seconds > 0) this.#mode.update(seconds, frame);
        this.stage.draw(this.#mode.camera);
    }

    #inTurn(job: () => Promise<void>): void {
        this.#jobs = this.#jobs.then(job).catch((thrown: unknown) => {
            byId('veil').hidden = true;
            complain('Something went wrong', thrown);
            console.error(thrown);
        });
    }

    async #show(): Promise<void> {
        const wanted = location.hash.slice(1);
        const name = Object.hasOwn(MODES, wanted) ? (wanted as ModeName) : 'body';
        byId('veil').hidden = this.#modes.has(name);
        const mode = this.#modes.get(name) ?? (await MODES[name].create(this.stage, this.assets));
        this.#modes.set(name, mode);
        this.#mode?.leave();
        this.#mode?.root.removeFromParent();
        this.#mode = mode;
        this.stage.scene.add(mode.root);
        byId('panel').replaceChildren(mode.panel);
        byId('overlay').replaceChildren(mode.overlay);
        for (const link of this.#links) link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
        mode.enter();
        byId('veil').hidden = true;
    }

    #notice(change: Change): void {
        for (const mode of this.#modes.values()) mode.notice?.(change);
        if (change !== 'figure') return;
        showFigure(this.assets);
        this.#mode?.leave();
        this.#mode?.enter();
    }
}
