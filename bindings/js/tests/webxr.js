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

let milliseconds = 0; // Steady, however slowly the page is drawn.
const lastRotation = new Quaternion();

async function play(change) {
    change();
    let sharpestTurn = 0;
    let joint;
    for (let count = 0; count < 40; count++) {
        joint = await new Promise((resolve) =>
            session.requestAnimationFrame((_, frame) => {
                model.apply(body.update(source.read((milliseconds += 11), frame, space)));
                const hand = [...session.inputSources].find(({ handedness }) => handedness === 'right')?.hand;
                resolve(hand && frame.getJointPose(hand.get('wrist'), space).transform);
            }),
        );
        const rotation = model.bone('rightHand').getWorldQuaternion(new Quaternion());
        sharpestTurn = Math.max(sharpestTurn, rotation.angleTo(lastRotation));
        lastRotation.copy(rotation);
    }
    const wrist = model.bone('rightHand').getWorldPosition(new Vector3());
    const { target, loss } = body.roleReport('rightHand');
    // A right hand's fingers point along +X at rest, and along a wrist joint's -Z.
    const { x, y, z, w } = joint?.orientation ?? {};
    const fingers = new Vector3(1, 0, 0).applyQuaternion(target.rotation.copyTo(new Quaternion()));
    return {
        sharpestTurn,
        fromJoint: joint && new Vector3().copy(joint.position).multiplyScalar(body.report.scale).distanceTo(wrist),
        turnFromJoint: joint && fingers.angleTo(new Vector3(0, 0, -1).applyQuaternion(new Quaternion(x, y, z, w))),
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
    back: await play(() => {
        right.connected = true;
        device.primaryInputMode = 'controller';
    }),
};
