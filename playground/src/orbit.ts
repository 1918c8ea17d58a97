// The camera of the modes that are watched rather than played.
import { PerspectiveCamera, Spherical, Vector3, type Vector3Like } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const KEY_TURN = 0.12;
const KEY_ZOOM = 1.12;
const KEYS: Record<string, [around: number, down: number, out: number] | undefined> = {
    a: [-1, 0, 0],
    d: [1, 0, 0],
    w: [0, -1, 0],
    s: [0, 1, 0],
    '+': [0, 0, -1],
    '=': [0, 0, -1],
    '-': [0, 0, 1],
};

export const ORBIT_HINT = 'Drag or use W A S D to look around. Scroll or use + and − to zoom.';

export class Orbit {
    readonly camera = new PerspectiveCamera(36, 1, 0.05, 400);
    readonly controls: OrbitControls;
    readonly #canvas: HTMLElement;
    readonly #shift = new Vector3();

    constructor(canvas: HTMLElement, from: Vector3Like, target: Vector3Like, farthest: number) {
        this.#canvas = canvas;
        this.camera.position.copy(from);
        this.controls = new OrbitControls(this.camera);
        this.controls.target.copy(target);
        Object.assign(this.controls, {
            enableDamping: true,
            dampingFactor: 0.15,
            minDistance: 0.8,
            maxDistance: farthest,
        });
        this.controls.maxPolarAngle = 0.52 * Math.PI;
    }

    /** Listens to the pointer and the keys until `signal` aborts. */
    listen(signal: AbortSignal): void {
        this.controls.connect(this.#canvas);
        signal.addEventListener('abort', () => {
            this.controls.disconnect();
        });
        this.#canvas.addEventListener('keydown', this.#press.bind(this), { signal });
    }

    /** Carries the view over the floor by a `share` of the way to `point`, beyond `slack` metres. */
    follow(point: Vector3Like, share: number, slack: number): void {
        const shift = this.#shift.copy(point).sub(this.controls.target).setY(0);
        shift.setLength(Math.max(shift.length() - slack, 0) * share);
        this.controls.target.add(shift);
        this.camera.position.add(shift);
    }

    /** Frames something `height` tall from ahead of it and a little to its left. It faces `yaw`, if that is given. */
    frame(height: number, yaw?: number): void {
        const { target } = this.controls;
        const around = yaw === undefined ? this.controls.getAzimuthalAngle() : yaw + Math.PI + 0.35;
        target.y = 0.52 * height;
        this.camera.position.setFromSphericalCoords(2.55 * height, 1.43, around).add(target);
        this.update();
    }

    update(): void {
        this.controls.update();
        this.camera.updateMatrixWorld();
    }

    #press(event: KeyboardEvent): void {
        const move = KEYS[event.key.toLowerCase()];
        if (!move || event.ctrlKey || event.metaKey) return;
        const { target } = this.controls;
        const place = new Spherical().setFromVector3(this.camera.position.sub(target));
        place.set(place.radius * KEY_ZOOM ** move[2], place.phi + KEY_TURN * move[1], place.theta + KEY_TURN * move[0]);
        this.camera.position.setFromSpherical(place.makeSafe()).add(target);
    }
}
