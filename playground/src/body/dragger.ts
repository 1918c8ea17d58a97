// Moves and turns the handles with a pointer or the keys, in the picture's axes.
import { type PerspectiveCamera, Quaternion, Vector2, Vector3 } from 'three';
import type { Handle, Handles } from './handles.js';

export type Tool = 'move' | 'turn';

const REACH_PIXELS = 32;
const RADIANS_A_PIXEL = 0.012;
const KEY_METRES = 0.03;
const KEY_RADIANS = 0.12;
const KEYS: Record<string, [right: number, up: number, near: number] | undefined> = {
    ArrowLeft: [-1, 0, 0],
    ArrowRight: [1, 0, 0],
    ArrowUp: [0, 1, 0],
    ArrowDown: [0, -1, 0],
    PageUp: [0, 0, -1],
    PageDown: [0, 0, 1],
};

export class Dragger {
    tool: Tool = 'move';
    #held: Handle | undefined;
    readonly #last = new Vector2();

    constructor(
        readonly canvas: HTMLElement,
        readonly camera: PerspectiveCamera,
        readonly handles: Handles,
        readonly onTake: () => void,
    ) {}

    get isDragging(): boolean {
        return this.#held !== undefined;
    }

    listen(signal: AbortSignal): void {
        const { canvas } = this;
        canvas.addEventListener('pointerdown', this.#take.bind(this), { signal, capture: true }); // Ahead of the orbit.
        canvas.addEventListener('pointermove', this.#drag.bind(this), { signal });
        canvas.addEventListener('lostpointercapture', () => (this.#held = undefined), { signal });
        canvas.addEventListener('keydown', this.#press.bind(this), { signal });
        signal.addEventListener('abort', () => (canvas.style.cursor = ''));
    }

    /** Where a handle is in the window. */
    pixelOf({ position }: Handle): Vector2 {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        const { x, y } = position.clone().project(this.camera);
        return new Vector2(left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2);
    }

    #pick({ clientX, clientY }: PointerEvent): Handle | undefined {
        const distance = (handle: Handle) => this.pixelOf(handle).distanceTo({ x: clientX, y: clientY });
        const near = this.handles.shown.filter((handle) => distance(handle) < REACH_PIXELS);
        return near.sort((a, b) => distance(a) - distance(b))[0];
    }

    #take(event: PointerEvent): void {
        this.#held = this.handles.selected = this.#pick(event);
        if (!this.#held) return;
        event.stopImmediatePropagation();
        this.canvas.setPointerCapture(event.pointerId);
        this.#last.set(event.clientX, event.clientY);
        this.onTake();
    }

    #drag(event: PointerEvent): void {
        const handle = this.#held;
        if (!handle) {
            this.handles.hovered = event.buttons ? undefined : this.#pick(event);
            this.canvas.style.cursor = this.handles.hovered ? 'grab' : '';
            return;
        }
        const pixels = new Vector3(event.clientX - this.#last.x, this.#last.y - event.clientY, 0);
        this.#last.set(event.clientX, event.clientY);
        if (this.#turns(event) || event.buttons === 2) {
            this.#turn(handle, pixels.multiplyScalar(RADIANS_A_PIXEL));
            return;
        }
        const depth = -handle.goal.position.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
        this.#move(
            handle,
            pixels.multiplyScalar(this.camera.getViewSize(depth, new Vector2()).y / this.canvas.clientHeight),
        );
    }

    #press(event: KeyboardEvent): void {
        const { handles } = this;
        const direction = KEYS[event.key];
        if (event.key === 'Escape') handles.selected = undefined;
        if (event.key !== 'Enter' && !direction) return;
        event.preventDefault();
        const { shown } = handles;
        if (!direction || !handles.selected?.visible)
            handles.selected = shown[(shown.findIndex((each) => each === handles.selected) + 1) % shown.length];
        if (!handles.selected) return;
        this.onTake();
        if (!direction) return;
        if (this.#turns(event)) this.#turn(handles.selected, new Vector3(...direction).multiplyScalar(KEY_RADIANS));
        else this.#move(handles.selected, new Vector3(...direction).multiplyScalar(KEY_METRES));
    }

    #turns({ shiftKey }: PointerEvent | KeyboardEvent): boolean {
        return shiftKey !== (this.tool === 'turn');
    }

    #move({ goal }: Handle, by: Vector3): void {
        goal.position.add(by.applyQuaternion(this.camera.quaternion));
        goal.position.y = Math.max(goal.position.y, 0.02);
    }

    // As a ball would roll under the pointer.
    #turn({ goal }: Handle, by: Vector3): void {
        const axis = new Vector3(-by.y, by.x, by.z).applyQuaternion(this.camera.quaternion).normalize();
        goal.rotation.premultiply(new Quaternion().setFromAxisAngle(axis, by.length())).normalize();
    }
}
