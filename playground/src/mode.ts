import type { Object3D, PerspectiveCamera } from 'three';
import type { Change } from './assets.js';

/** One tab of the page. It is made when first shown, and keeps its state while another is showing. */
export interface Mode {
    readonly root: Object3D;
    readonly camera: PerspectiveCamera;
    /** Beside the scene, and over it. */
    readonly panel: HTMLElement;
    readonly overlay: HTMLElement;

    /** Takes the avatar and the input. */
    enter(): void;
    /** Gives them back. */
    leave(): void;
    /** Called whether or not it is showing. A change of avatar also leaves and enters the one that is. */
    notice?(change: Change): void;
    update(seconds: number, frame?: XRFrame): void;
    /** The scene as plain data, for tests and the console. */
    inspect(): unknown;
}
