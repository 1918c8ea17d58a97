// The Play mode's controls and figures.
import { Movement } from 'limber';
import { box, button, hint, inWords, make, readout, section, segments, toggle } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { preferences } from '../ui/preferences.js';
import type { Cast } from './cast.js';
import { BINDINGS, type Controls } from './controls.js';
import { STATIONS } from './course.js';
import type { PlayMode } from './mode.js';
import { CAMERAS, GAME_PREFS } from './rules.js';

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

export class PlayPanel {
    readonly element: HTMLElement;
    readonly overlay: HTMLElement;
    readonly cameras;
    readonly crosshair = box('crosshair');
    readonly #figures = readout('Movement', 'Speed');
    readonly #clips = readout(...Movement.names.map(inWords));

    constructor(mode: PlayMode, controls: Controls) {
        const { canvas } = controls;
        this.cameras = segments('Camera', CAMERAS, (camera) => {
            mode.setCamera(camera);
        });
        const second = toggle('Second player', false, (isOn) => {
            mode.setSecondPlayer(isOn);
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
        // After a click the keys go back to the game. Someone who came by Tab keeps their place.
        game.onclick = ({ detail }) => {
            if (detail > 0)
                setTimeout(() => {
                    canvas.focus();
                });
        };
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
            preferences(mode.shelf.settings, ['character', 'camera', 'animate', 'ragdoll'], GAME_PREFS, [
                'camera.mode',
                'character.facing.mode',
            ]),
        );
        this.overlay = box('', box('card', this.#figures.element), this.crosshair, controls.touch);
    }

    listClips({ bank }: Cast): void {
        for (const movement of Movement.names)
            this.#clips.set(inWords(movement), bank.playingName(movement)?.replace(/^Playground .*/, 'Built in') ?? '');
    }

    show({ players }: Cast): void {
        const { character, isLimp } = players[0]!;
        const { movement, velocity } = character.report;
        this.#figures.set('Movement', isLimp ? 'Ragdoll' : inWords(movement));
        this.#figures.set('Speed', `${Math.hypot(velocity.x, velocity.y, velocity.z).toFixed(1)} m/s`);
    }
}
