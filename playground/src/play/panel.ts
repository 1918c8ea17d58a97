// The Play mode's controls and figures.
import { CharacterFlag, Movement } from 'limber';
import type { Vector3 } from 'three';
import type { Settings } from '../settings.js';
import { box, button, hint, inWords, make, readout, section, segments, toggle } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { preferences } from '../ui/preferences.js';
import type { Cast } from './cast.js';
import { BINDINGS, type Controls } from './controls.js';
import { STATIONS } from './course.js';
import { type CameraName, CAMERAS, GAME_PREFS } from './rules.js';

const keyName = (code = '') =>
    code.replace(/^Key/, '').replace('ShiftLeft', 'L Shift').replace('ShiftRight', 'R Shift');

function keyTable(): HTMLElement {
    const row = (label: string, ...keys: string[]) =>
        make(
            'tr',
            {},
            make('th', { scope: 'row' }, label),
            ...keys.map((key) => make('td', {}, key && make('kbd', {}, key))),
        );
    return make(
        'table',
        {},
        make(
            'tr',
            {},
            make('td'),
            ...['Player 1', 'Player 2', 'Pad'].map((title) => make('th', { scope: 'col' }, title)),
        ),
        row('Move', 'WASD', 'Arrows', 'Left'),
        row('Look', 'Drag', '', 'Right'),
        ...Object.values(BINDINGS).map(({ label, keys, pad }) => row(label, keyName(keys[0]), keyName(keys[1]), pad)),
    );
}

/** What the panel asks of the game. */
export interface PlayActions {
    setCamera(name: CameraName): void;
    setSecondPlayer(isPlaying: boolean): void;
    goTo(place: Vector3): void;
}

export class PlayPanel {
    readonly element: HTMLElement;
    readonly overlay: HTMLElement;
    readonly cameras;
    readonly crosshair = box('crosshair');
    readonly #figures = readout('Movement', 'Speed');
    readonly #cue = box('cue', 'Click the scene, or press Esc, to play');
    readonly #clips = readout(...Movement.names.map(inWords));

    constructor(
        mode: PlayActions,
        readonly controls: Controls,
        settings: Settings,
    ) {
        const { canvas } = controls;
        this.cameras = segments('Camera', CAMERAS, (camera) => {
            mode.setCamera(camera);
        });
        const second = toggle('Second player', false, (isOn) => {
            mode.setSecondPlayer(isOn);
            this.cameras.enable('first_person', !isOn);
        });
        const capture = button('Capture the mouse', () => {
            Promise.resolve(canvas.requestPointerLock()).catch((thrown: unknown) => {
                complain('Cannot capture the mouse', thrown);
            });
        });
        const stations = Object.entries(STATIONS).map(([name, place]) =>
            button(name, () => {
                mode.goTo(place);
            }),
        );
        const game = box(
            '',
            section('Camera', this.cameras.element, box('row spread', second.element, capture)),
            section('Go to', box('wrap', ...stations)),
        );
        this.element = box(
            '',
            game,
            section(
                'Controls',
                keyTable(),
                hint(
                    'With one player, the arrows look too. Jump at a ledge to mantle, and off a wall to climb the shaft.',
                ),
            ),
            section(
                'Clips',
                hint('Drop clips with names such as “Walk” or “Run”, and they replace the built-in ones.'),
                make('details', {}, make('summary', {}, 'What each state plays'), this.#clips.element),
            ),
            preferences(settings, ['character', 'camera', 'animate', 'ragdoll'], GAME_PREFS, [
                'camera.mode',
                'character.facing.mode',
            ]),
        );
        this.overlay = box('', box('card', this.#figures.element), this.crosshair, this.#cue, controls.touch);
    }

    listClips({ bank }: Cast): void {
        for (const movement of Movement.names)
            this.#clips.set(inWords(movement), bank.playingName(movement)?.replace(/^Playground .*/, 'Built in') ?? '');
    }

    show({ players }: Cast): void {
        const { character, isLimp } = players[0]!;
        const { movement, velocity, flags } = character.report;
        this.#figures.set(
            'Movement',
            isLimp ? 'Ragdoll' : flags & CharacterFlag.submerged ? 'Under water' : inWords(movement),
        );
        this.#cue.hidden = this.controls.hasKeys;
        this.#figures.set('Speed', `${Math.hypot(velocity.x, velocity.y, velocity.z).toFixed(1)} m/s`);
    }
}
