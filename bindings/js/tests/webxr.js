// Runs in the page of browser.test.ts: moves an emulated headset and controller, and says what the model did.
/* global document, XRWebGLLayer */
import { Quaternion, Vector3 } from 'three';
import { Body, init } from '../dist/index.js';
import { Model } from '../dist/three.js';
import { XrSource } from '../dist/webxr.js';
import { metaQuest3, XRDevice } from '../node_modules/iwer/build/iwer.module.js';

const device = new XRDevice(metaQuest3);
device.installRuntime({ forceInstall: true });
await init('/dist/limber.wasm.gz');
const model = await Model.mannequin();
const body = new Body(model.rig);
const source = new XrSource(body.input);

const session = await navigator.xr.requestSession('immersive-vr', {
    requiredFeatures: ['local-floor', 'hand-tracking'],
});
session.updateRenderState({
    baseLayer: new XRWebGLLayer(session, document.createElement('canvas').getContext('webgl2')),
});
const space = await session.requestReferenceSpace('local-floor');

async function play(change) {
    change();
    for (let count = 0; count < 20; count++)
        await new Promise((resolve) =>
            session.requestAnimationFrame((time, frame) =>
                resolve(model.apply(body.update(source.read(time, frame, space)))),
            ),
        );
    const wrist = model.bone('rightHand').getWorldPosition(new Vector3());
    const { target, loss } = body.roleReport('rightHand');
    return {
        miss: wrist.distanceTo(target.position),
        wristHeight: wrist.y,
        fingers: body.input.fingers.right.source,
        indexBend: body.pose.getRotation('rightIndexProximal', new Quaternion()).angleTo(new Quaternion()),
        stickY: source.right.stickY,
        loss,
    };
}

const { right } = device.controllers;
export const steps = {
    open: await play(() => right.position.set(0.25, 1.2, -0.25)),
    fist: await play(() => {
        right.position.y += 0.2;
        right.updateButtonValue('trigger', 1);
        right.updateAxes('thumbstick', 0, -1);
    }),
    gone: await play(() => (right.connected = false)),
    hand: await play(() => (device.primaryInputMode = 'hand')),
    pinch: await play(() => device.hands.right.updatePinchValue(1)),
};
