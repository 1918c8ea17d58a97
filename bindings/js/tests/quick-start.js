// Runs in the page of pack.test.ts: gives the manual's script an emulated headset, and says what came of it.
import { Vector3 } from 'three';
import { metaQuest3, XRDevice } from './iwer.module.js';

const device = new XRDevice(metaQuest3);
device.installRuntime({ forceInstall: true });
device.position.set(0.8, 1.95, -0.6); // A tall wearer, away from the origin.
device.controllers.left.position.set(0.5, 1.2, -0.8);
device.controllers.right.position.set(1.1, 1.4, -0.9);
const { avatar, camera, model, renderer, scene } = await import('./main.js');

// Gives what `read` returns just after the next picture is drawn.
const afterDrawing = (read = () => undefined) =>
    new Promise((resolve) => {
        scene.onAfterRender = () => {
            scene.onAfterRender = () => undefined;
            resolve(read());
        };
    });

async function wait(seconds) {
    const end = avatar.body.input.time + seconds;
    while (avatar.body.input.time < end) await afterDrawing();
}

// 1 if anything was drawn where a camera sees a bone, and else 0.
function isDrawn(bone, lift, eye) {
    const gl = renderer.getContext();
    const { x, y, z: width, w: height } = eye.viewport ?? { x: 0, y: 0, z: gl.canvas.width, w: gl.canvas.height };
    const at = model.bone(bone).getWorldPosition(new Vector3());
    at.setY(at.y + lift).project(eye);
    const pixel = new Uint8Array(4);
    gl.readPixels(x + (width * (at.x + 1)) / 2, y + (height * (at.y + 1)) / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return Number(pixel[0] + pixel[1] + pixel[2] > 0);
}

export async function look() {
    while (avatar.body.input.time === 0) await afterDrawing();
    await wait(2);
    device.controllers.left.updateAxes('thumbstick', 0, -1);
    while (avatar.playSpace.position.z > -1) await afterDrawing();
    device.controllers.left.updateAxes('thumbstick', 0, 0);
    await wait(0.5);

    const { report, input } = avatar.body;
    const eyes = new Vector3().copy(report.camera.position).divideScalar(model.rig.info.metresPerUnit);
    const wrist = model.bone('rightHand').getWorldPosition(new Vector3());
    const headset = avatar.playSpace.localToWorld(new Vector3().copy(device.position));
    const seen = {
        scale: 1 / report.scale,
        walked: avatar.playSpace.position.length(),
        eyeMiss: model.root.parent.localToWorld(eyes).distanceTo(headset),
        wristFromGrip: wrist.distanceTo(input.device('rightHand').pose.position),
    };

    model.scene.position.z = -1; // So that the wearer sees the avatar from behind.
    const [ownHead, ownChest] = await afterDrawing(() => {
        const [eye] = renderer.xr.getCamera().cameras;
        return [isDrawn('head', 0.08, eye), isDrawn('chest', 0, eye)];
    });
    await renderer.xr.getSession().end();
    while (renderer.xr.isPresenting) await afterDrawing();
    const othersHead = await afterDrawing(() => isDrawn('head', 0.08, camera));
    return { ...seen, ownHead, ownChest, othersHead };
}
