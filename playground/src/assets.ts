// All that the visitor has opened. A file is read whole before anything changes, so a bad one changes nothing.
import { Avatar, Calibration, type Clip, Recording, type RecordingOptions, type Rig } from 'limber';
import type { Decoders } from './decoders.js';
import { Figure, meshesOf } from './figure.js';
import { Settings } from './settings.js';
import { reasonFor } from './ui/notices.js';

export type Motion = { name: string; clip: Clip } | { name: string; recording: Recording };
export type Change = 'figure' | 'motions' | 'calibration';

/** Files that were dropped together, by name, since a .gltf needs those beside it. */
export type Bundle = ReadonlyMap<string, Uint8Array>;

const KINDS = 'VRM, GLB, glTF, VRMA, BVH, BSOR, CSV or JSON';

export const extensionOf = (name: string): string => /\.([^.]*)$/.exec(name)?.[1]?.toLowerCase() ?? '';
export const stemOf = (name: string): string => name.replace(/(.)\.[^.]*$/, '$1');

// A file's only clip goes by the file's name.
function readClips(avatar: Avatar, file: string): Motion[] {
    const clips: { name: string; clip: Clip }[] = [];
    try {
        for (const [i, name] of avatar.clipNames.entries())
            clips.push({ name: avatar.clipNames.length > 1 ? name : stemOf(file), clip: avatar.readClip(i) });
    } catch (thrown) {
        for (const { clip } of clips) clip.dispose();
        throw thrown;
    }
    return clips;
}

export class Assets {
    readonly settings = new Settings();
    figure: Figure;
    calibration: Calibration | null = null;
    /** The clip or recording that was opened last. */
    latest: Motion | undefined;
    onChange: (change: Change) => void = () => undefined;
    #opened: Motion[] = [];
    #figureClips: Motion[] = [];

    static async create(decoders: Decoders): Promise<Assets> {
        const avatar = Avatar.mannequin();
        const file = avatar.toGlb();
        avatar.dispose();
        const [mannequin, response] = await Promise.all([Figure.load('Mannequin', file), fetch('opening.vrma')]);
        if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP ${response.status}`);
        const opening = Avatar.load(new Uint8Array(await response.arrayBuffer()));
        const clip = opening.readClip();
        opening.dispose();
        return new Assets(mannequin, clip, decoders);
    }

    /** `opening` is the motion capture that the page opens with. */
    private constructor(
        readonly mannequin: Figure,
        readonly opening: Clip,
        readonly decoders: Decoders,
    ) {
        this.figure = mannequin;
    }

    /** The skeleton that wears the devices when a clip is played. */
    get performer(): Rig {
        return this.mannequin.model.rig;
    }

    /** Those that were opened, and then the avatar's own clips. */
    get motions(): Motion[] {
        return [...this.#opened, ...this.#figureClips];
    }

    wear(figure: Figure, clips: Motion[] = []): void {
        const [old, oldClips] = [this.figure, this.#figureClips];
        [this.figure, this.#figureClips] = [figure, clips];
        old.model.scene.removeFromParent();
        this.onChange('figure');
        if (old !== this.mannequin) old.dispose();
        for (const motion of oldClips) if ('clip' in motion) motion.clip.dispose();
    }

    /** Returns what came of it, in words. `reading` is for a CSV. */
    async open(name: string, bundle: Bundle, reading: RecordingOptions = {}): Promise<string> {
        const file = bundle.get(name)!;
        if (file.length === 0) throw new Error('the file is empty');
        const extension = extensionOf(name);
        if (['vrm', 'glb', 'gltf'].includes(extension)) return this.#openAvatar(name, file, bundle);
        if (['vrma', 'bvh'].includes(extension)) return this.#openClips(name, file);
        if (['bsor', 'csv', 'tsv', 'txt'].includes(extension)) return this.#openRecording(name, file, reading);
        if (extension === 'json') return this.#openJson(file);
        throw new Error(`its name does not end as a ${KINDS} file's does`);
    }

    async #openAvatar(name: string, file: Uint8Array, bundle: Bundle): Promise<string> {
        const figure = await Figure.load(name, file, {
            loader: this.decoders.createLoader(),
            resolve: (path) => bundle.get(path.split('/').pop()!),
        });
        try {
            const clips = readClips(figure.model.avatar!, name);
            if (meshesOf(figure.model.root).length > 0) {
                this.wear(figure, clips);
                return ['It is now the avatar.', ...figure.model.notes].join(' ');
            }
            const news = this.#addClips(clips);
            figure.dispose();
            return news;
        } catch (thrown) {
            if (figure !== this.figure) figure.dispose();
            throw thrown;
        }
    }

    #openClips(name: string, file: Uint8Array): string {
        const avatar = Avatar.load(file);
        try {
            return this.#addClips(readClips(avatar, name));
        } finally {
            avatar.dispose();
        }
    }

    #addClips(clips: Motion[]): string {
        if (clips.length === 0) throw new Error('it has a skeleton, but no mesh and no motion');
        this.#add(clips);
        return clips.length > 1
            ? `Its ${clips.length} clips are ready in Body and Play.`
            : 'The clip is ready in Body and Play.';
    }

    #openRecording(name: string, file: Uint8Array, reading: RecordingOptions): string {
        const recording = Recording.load(file, reading);
        if (recording.frameCount === 0) throw new Error('it has no frames');
        this.#add([{ name, recording }]);
        return ['The recording is ready in Body.', ...recording.notes].join(' ');
    }

    // A name that is taken goes to the new motion. A bank compares names in any letter case.
    #add(motions: Motion[]): void {
        const names = new Set(motions.map(({ name }) => name.toLowerCase()));
        const replaced = this.#opened.filter(({ name }) => names.has(name.toLowerCase()));
        this.#opened = [...this.#opened.filter((motion) => !replaced.includes(motion)), ...motions];
        this.latest = motions[0];
        this.onChange('motions');
        for (const motion of replaced) if ('clip' in motion) motion.clip.dispose();
    }

    // Only the library's readers can tell the two kinds apart.
    #openJson(file: Uint8Array): string {
        let calibration: Calibration;
        try {
            calibration = Calibration.load(file);
        } catch (thrown) {
            return this.#openSettings(file, reasonFor(thrown));
        }
        const old = this.calibration;
        this.calibration = calibration;
        this.onChange('calibration');
        old?.dispose();
        return 'The calibration is in use for recordings and VR.';
    }

    #openSettings(file: Uint8Array, whyNoCalibration: string): string {
        try {
            const { count, notes } = this.settings.load(file);
            const more = notes.length > 1 ? [`Unknown names in all: ${notes.length}.`] : [];
            const news = `Its settings are in use: ${count} in all. The others are as they were.`;
            return [news, ...notes.slice(0, 1), ...more].join(' ');
        } catch (thrown) {
            const reason = reasonFor(thrown).replace(/\.$/, '');
            if (reason === whyNoCalibration) throw thrown;
            throw new Error(`as settings, ${reason}. As a calibration, ${whyNoCalibration}`, { cause: thrown });
        }
    }
}
