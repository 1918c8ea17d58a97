// A WebXR session for Node, whose poses a test sets. The browser tests use an emulator, which has no body.
import type { XrRenderer } from 'limber/vr';
import { PerspectiveCamera, Quaternion, Vector3 } from 'three';

/** A pose, which also stands for its own space. */
export class Space {
    readonly transform = { position: new Vector3(), orientation: new Quaternion() };
    readonly emulatedPosition = false;

    constructor(x = 0, y = 0, z = 0) {
        this.transform.position.set(x, y, z);
    }
}

const controller = (handedness: XRHandedness, gripSpace: Space) => ({
    handedness,
    targetRayMode: 'tracked-pointer',
    gripSpace,
    gamepad: { axes: [0, 0, 0, 0], buttons: [] },
});

const referenceSpace: unknown = {};
export const floor = referenceSpace as XRReferenceSpace;
export const eye = new PerspectiveCamera();
export const renderer: XrRenderer = {
    xr: { getReferenceSpace: () => floor, getCamera: () => ({ cameras: [eye] }) },
};

export class Session {
    readonly head = new Space(0, 1.75, 0);
    readonly left = controller('left', new Space(-0.25, 0.95, -0.05));
    readonly right = controller('right', new Space(0.25, 0.95, -0.05));
    readonly inputSources = [this.left, this.right];
    body: Map<string, Space> | null = null;

    get frame(): XRFrame {
        const frame = {
            session: this,
            body: this.body,
            getViewerPose: () => this.head,
            getPose: (space: Space) => space,
        };
        return frame as unknown as XRFrame;
    }
}
