// What the players ask for, by keyboard, mouse, gamepad or touch.
import { box, make } from '../ui/dom.js';

const ACTIONS = ['jump', 'sprint', 'crouch', 'dash', 'lock', 'attack', 'fall', 'camera'] as const;
export type Action = (typeof ACTIONS)[number];

/** For each action: its name, each player's key, and its button on a standard gamepad. */
export const BINDINGS: Record<Action, { label: string; keys: [string, string?]; button: number; pad: string }> = {
    jump: { label: 'Jump', keys: ['Space', 'Enter'], button: 0, pad: 'A' },
    sprint: { label: 'Sprint', keys: ['ShiftLeft', 'ShiftRight'], button: 4, pad: 'LB' },
    crouch: { label: 'Crouch, dive', keys: ['KeyC', 'KeyM'], button: 6, pad: 'LT' },
    dash: { label: 'Dash', keys: ['KeyQ', 'KeyJ'], button: 1, pad: 'B' },
    lock: { label: 'Lock on', keys: ['KeyE', 'KeyK'], button: 5, pad: 'RB' },
    attack: { label: 'Attack, shoot', keys: ['KeyF', 'KeyL'], button: 2, pad: 'X' },
    fall: { label: 'Ragdoll', keys: ['KeyR', 'KeyP'], button: 3, pad: 'Y' },
    camera: { label: 'Next camera', keys: ['KeyV'], button: 8, pad: 'Back' },
};

const STICKS = [
    ['KeyA', 'KeyD', 'KeyS', 'KeyW'],
    ['ArrowLeft', 'ArrowRight', 'ArrowDown', 'ArrowUp'],
] as const;
const BOUND = new Set([...STICKS.flat(), ...Object.values(BINDINGS).flatMap(({ keys }) => keys)]);
const DEAD_ZONE = 0.18;
const RADIANS_A_PIXEL = 0.003;
const RADIANS_A_SECOND = 2.4;

// A list takes letters too, to find its items by.
const takesText = (target: EventTarget | null): boolean =>
    target instanceof Element && target.closest('select, form, input[type=search]') !== null;

export class Intent {
    moveX = 0;
    moveY = 0;
    /** Since the last frame: radians to the left and up, and metres nearer. */
    lookYaw = 0;
    lookPitch = 0;
    zoom = 0;
    readonly held = new Set<Action>();
    /** Those that went down in this frame. */
    readonly pressed = new Set<Action>();
}

function stickOf(pad: Gamepad | undefined, first: number): [right: number, up: number] {
    const [x, y] = [pad?.axes[first] ?? 0, -(pad?.axes[first + 1] ?? 0)];
    const length = Math.hypot(x, y);
    const share = length > DEAD_ZONE ? (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
    return [x * share, y * share];
}

export class Controls {
    readonly intents = [new Intent(), new Intent()] as const;
    /** A stick and buttons over the scene, for a touch screen. */
    readonly touch: HTMLElement;
    readonly #down = new Set<string>();
    readonly #tapped = new Set<string>(); // So that a press shorter than a frame counts.
    readonly #mouse = { yaw: 0, pitch: 0, zoom: 0 };
    readonly #thumb = { x: 0, y: 0 };

    constructor(readonly canvas: HTMLElement) {
        const buttons = (['lock', 'dash', 'attack', 'sprint', 'crouch', 'jump'] as const).map((action) =>
            this.#touchButton(action),
        );
        this.touch = box('touch', this.#touchStick(), box('buttons', ...buttons));
    }

    get isLocked(): boolean {
        return document.pointerLockElement === this.canvas;
    }

    /** Whether the keys reach the game, and not a control of the page or another window. */
    get hasKeys(): boolean {
        return (
            document.hasFocus() && (document.activeElement === this.canvas || document.activeElement === document.body)
        );
    }

    listen(signal: AbortSignal): void {
        const { canvas } = this;
        addEventListener('keydown', this.#press.bind(this), { signal });
        // A control that was used with the pointer gives the keys back. Someone who came by Tab keeps their place.
        let isPointing = false;
        const giveBack = ({ type, target }: Event) => {
            const isDone =
                type === 'click' ? !takesText(target) : !(target instanceof HTMLInputElement && takesText(target));
            if ((isPointing || type === 'drop') && isDone)
                setTimeout(() => {
                    canvas.focus();
                });
        };
        for (const type of ['pointerdown', 'keydown'])
            addEventListener(type, () => (isPointing = type === 'pointerdown'), { signal, capture: true });
        for (const type of ['click', 'change', 'drop']) addEventListener(type, giveBack, { signal });
        addEventListener('keyup', ({ code }) => this.#down.delete(code), { signal });
        addEventListener(
            'blur',
            () => {
                this.#down.clear();
            },
            { signal },
        );
        canvas.addEventListener(
            'pointerdown',
            ({ button, pointerId }) => {
                if (!this.isLocked) canvas.setPointerCapture(pointerId);
                else if (button === 0) this.#tapped.add(BINDINGS.attack.keys[0]);
            },
            { signal },
        );
        canvas.addEventListener('pointermove', this.#look.bind(this), { signal });
        canvas.addEventListener('wheel', ({ deltaY }) => (this.#mouse.zoom -= 0.4 * Math.sign(deltaY)), {
            signal,
            passive: true,
        });
        canvas.addEventListener(
            'contextmenu',
            (event) => {
                event.preventDefault();
            },
            { signal },
        );
        signal.addEventListener('abort', () => {
            this.#down.clear();
            if (this.isLocked) document.exitPointerLock();
        });
    }

    /** Each player has the next gamepad. With one player, the arrows look. */
    read(seconds: number, players: number): void {
        const pads = 'getGamepads' in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
        this.intents.forEach((intent, player) => {
            const pad = pads[player];
            const [keys, stick, look] = [this.#keysOf(player), stickOf(pad, 0), stickOf(pad, 2)];
            const arrows = players === 1 ? this.#keysOf(1) : ([0, 0] as const);
            intent.moveX = keys[0] + stick[0];
            intent.moveY = keys[1] + stick[1];
            intent.lookYaw = -(look[0] + arrows[0]) * RADIANS_A_SECOND * seconds;
            intent.lookPitch = (look[1] + arrows[1]) * RADIANS_A_SECOND * seconds * 0.6;
            intent.pressed.clear();
            for (const action of ACTIONS) {
                const { keys: codes, button } = BINDINGS[action];
                const isHeld = this.#isDown(codes[player] ?? '') || pad?.buttons[button]?.pressed === true;
                if (isHeld && !intent.held.has(action)) intent.pressed.add(action);
                if (isHeld) intent.held.add(action);
                else intent.held.delete(action);
            }
        });
        const [first] = this.intents;
        first.moveX += this.#thumb.x;
        first.moveY += this.#thumb.y;
        first.lookYaw += this.#mouse.yaw;
        first.lookPitch += this.#mouse.pitch;
        first.zoom = this.#mouse.zoom;
        this.#mouse.yaw = this.#mouse.pitch = this.#mouse.zoom = 0;
        this.#tapped.clear();
    }

    #isDown(code: string): boolean {
        return this.#down.has(code) || this.#tapped.has(code);
    }

    #keysOf(player: number): [right: number, up: number] {
        const [left = 0, right = 0, down = 0, up = 0] = STICKS[player]!.map((code) => Number(this.#isDown(code)));
        return [right - left, up - down];
    }

    // Space, Enter and the arrows belong to whichever control has the focus. A letter or Escape takes the focus back.
    #press(event: KeyboardEvent): void {
        const { target, code, ctrlKey, metaKey, altKey } = event;
        if (ctrlKey || metaKey || altKey) return;
        const isLetter = BOUND.has(code) && code.startsWith('Key');
        if (code === 'Escape' || (isLetter && !takesText(target))) this.canvas.focus();
        if (!this.hasKeys || !BOUND.has(code)) return;
        event.preventDefault();
        this.#down.add(code);
        this.#tapped.add(code);
    }

    #look({ buttons, pointerId, movementX, movementY }: PointerEvent): void {
        if (!this.isLocked && !(buttons && this.canvas.hasPointerCapture(pointerId))) return;
        this.#mouse.yaw -= movementX * RADIANS_A_PIXEL;
        this.#mouse.pitch -= movementY * RADIANS_A_PIXEL;
    }

    #touchButton(action: Action): HTMLElement {
        const { label, keys } = BINDINGS[action];
        const element = make('button', { type: 'button', tabIndex: -1 }, label.replace(/,.*/, ''));
        element.onpointerdown = () => {
            this.#down.add(keys[0]);
            this.#tapped.add(keys[0]);
        };
        element.onpointerleave = element.onpointerup = () => this.#down.delete(keys[0]);
        return element;
    }

    #touchStick(): HTMLElement {
        const element = box('stick');
        element.onpointerdown = element.onpointermove = ({ clientX, clientY, buttons }) => {
            const { x, y, width } = element.getBoundingClientRect();
            if (buttons)
                Object.assign(this.#thumb, { x: (2 * (clientX - x)) / width - 1, y: 1 - (2 * (clientY - y)) / width });
        };
        element.onpointerleave = element.onpointerup = () => Object.assign(this.#thumb, { x: 0, y: 0 });
        return element;
    }
}
