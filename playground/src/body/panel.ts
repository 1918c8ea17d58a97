// The Body mode's controls and figures.
import { type Body, type Format, type Role } from 'limber';
import { ORBIT_HINT } from '../orbit.js';
import type { Settings } from '../settings.js';
import type { Motion } from '../assets.js';
import { box, button, hint, inWords, make, readout, section, segments, setText, toggle } from '../ui/dom.js';
import { preferences } from '../ui/preferences.js';
import { type BodyControls, BUILT_IN, type Choice, ROLES, THREE_POINTS } from './controls.js';

const SETS = { three: THREE_POINTS, six: [...THREE_POINTS, 'hips', 'leftFoot', 'rightFoot'] as Role[], all: ROLES };
const FORMATS: Record<Format, string> = { glb: 'GLB, with the avatar', vrma: 'VRMA', bvh: 'BVH' };
const FAR_MISS = 0.03;
const CAPTIONS: Record<keyof typeof BUILT_IN, string> = {
    capture:
        'Only the orange devices are given. Limber finds the rest of the body, and the ghost is what the performer really did. The capture is from mocap.cs.cmu.edu, which was funded by NSF EIA-0196217.',
    stick: 'The user stands still and pushes the stick. Every step is Limber’s own.',
    routine: 'A headset and two wrists that are moved by code, with no true body behind them.',
};

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, '0')}`;

export class BodyPanel {
    readonly element: HTMLElement;
    readonly overlay: HTMLElement;
    readonly lines = toggle('Debug lines', false, () => undefined);
    readonly shapes = toggle('Devices', true, () => undefined);
    readonly ghost = toggle('True motion as a ghost', true, () => undefined);

    readonly #mode: BodyControls;
    readonly #caption = hint();
    readonly #builtIn = segments('Built-in motion', BUILT_IN, (name) => {
        this.#mode.choose(name);
    });
    readonly #motions = make('select', { ariaLabel: 'Motion' });
    readonly #play = button(
        'Pause',
        () => {
            this.#mode.setPlaying(!this.#mode.isPlaying);
        },
        'primary',
    );
    readonly #scrubber = make('input', { type: 'range', min: '0', step: 'any', ariaLabel: 'Time' });
    readonly #time = make('span');
    readonly #figures = readout('Posture', 'Eye height', 'Avatar scale');
    readonly #sets = segments('Devices worn', { three: '3 points', six: '6 points', all: 'All' }, (set) => {
        this.#mode.wear(SETS[set]);
    });
    readonly #devices = ROLES.map((role) => ({
        role,
        miss: make('span', { className: 'miss' }),
        ...toggle(inWords(role).replace(/^(L|R)\w+ (?!$)/, '$1. '), false, (isOn) => {
            this.#mode.wear(ROLES.filter((each) => (each === role ? isOn : !this.#mode.off.has(each))));
        }),
    }));

    constructor(mode: BodyControls, settings: Settings) {
        this.#mode = mode;
        this.#scrubber.oninput = () => {
            mode.seek(this.#scrubber.valueAsNumber);
        };
        for (const { role, input } of this.#devices) input.ariaLabel = inWords(role);

        const tools = segments('Tool', { move: 'Move', turn: 'Turn' }, (tool) => {
            mode.setTool(tool);
        });
        const formats = make(
            'select',
            { ariaLabel: 'Format' },
            ...Object.entries(FORMATS).map(([value, name]) => make('option', { value }, name)),
        );
        const save = button('Download motion', () => {
            mode.download(formats.value as Format);
        });
        this.element = box(
            '',
            section(
                'Motion',
                this.#builtIn.element,
                this.#caption,
                this.#motions,
                hint('Drop a BSOR or CSV recording, or a BVH, VRMA or GLB clip.'),
            ),
            section(
                'Devices, and how far each is missed',
                this.#sets.element,
                box('devices', ...this.#devices.map(({ element, miss }) => box('', element, miss))),
            ),
            section('Show', this.shapes.element, this.lines.element, this.ghost.element),
            section(
                'Pose it yourself',
                tools.element,
                hint(
                    'Drag a device, or pick one with Enter and use the arrows, Page Up and Page Down. Shift swaps the tool.',
                ),
                hint(ORBIT_HINT),
            ),
            preferences(settings, ['body', 'hands', 'track', 'scale', 'calibration']),
            section('Solved motion', box('row', formats, save)),
        );
        this.overlay = box(
            '',
            box('card', this.#figures.element),
            box('transport', this.#play, this.#scrubber, this.#time),
        );
    }

    listMotions(motions: Motion[], chosen: Choice): void {
        const isBuiltIn = typeof chosen === 'string';
        this.#builtIn.show(isBuiltIn ? chosen : undefined);
        Object.assign(this.#caption, { hidden: !isBuiltIn, textContent: isBuiltIn ? CAPTIONS[chosen] : '' });
        const prompt = make('option', { disabled: true }, 'Or one of your own…');
        this.#motions.replaceChildren(prompt, ...motions.map(({ name }) => make('option', {}, name)));
        this.#motions.hidden = motions.length === 0;
        this.#motions.selectedIndex = isBuiltIn ? 0 : motions.indexOf(chosen) + 1;
        this.#motions.onchange = () => {
            this.#mode.choose(motions[this.#motions.selectedIndex - 1]!);
        };
    }

    showWorn(off: ReadonlySet<Role>): void {
        const sets = Object.keys(SETS) as (keyof typeof SETS)[];
        this.#sets.show(sets.find((set) => ROLES.every((role) => SETS[set].includes(role) !== off.has(role))));
    }

    show(body: Body, duration: number, hasTruth: boolean, has: (role: Role) => boolean): void {
        const { time, isPlaying, off } = this.#mode;
        const { posture, userEyeHeight, scale } = body.report;
        setText(this.#play, isPlaying ? 'Pause' : 'Play');
        setText(this.#time, `${clock(time)} / ${clock(duration)}`);
        Object.assign(this.#scrubber, { max: duration, value: time, ariaValueText: clock(time) });
        this.#figures.set('Posture', inWords(posture));
        this.#figures.set('Eye height', `${userEyeHeight.toFixed(2)} m`);
        this.#figures.set('Avatar scale', `${(1 / scale).toFixed(2)}×`);
        this.ghost.input.disabled = !hasTruth;
        for (const { role, input, miss } of this.#devices) {
            const report = body.roleReport(role);
            const metres = report.miss / scale;
            input.disabled = !has(role);
            input.checked = has(role) && !off.has(role);
            const figure = metres < 0.0995 ? `${(100 * metres).toFixed(1)} cm` : `${(100 * metres).toFixed(0)} cm`;
            setText(
                miss,
                !input.checked
                    ? ''
                    : report.loss === 'none'
                      ? figure
                      : report.loss === 'uncalibrated'
                        ? 'no fit'
                        : 'lost',
            );
            miss.classList.toggle('far', report.loss !== 'none' || metres > FAR_MISS);
        }
    }
}
