// Waves a VRM avatar's hand, with no screen. Usage: node wave.js avatar.vrm
import { readFile } from 'node:fs/promises';
import { Body, init } from 'limber';
import { VrmModel } from 'limber/vrm';
import { Vector3 } from 'three';

await init();
const model = await VrmModel.load(await readFile(process.argv[2])); // Add model.scene to your scene.
const body = new Body(model.rig);

for (let frame = 0; frame <= 60; frame++) {
    body.input.time = frame / 60;
    body.input.device('head').pose.position.set(0, 1.6, 0);
    body.input.device('leftHand').pose.position.set(-0.25, 1, -0.1);
    body.input.device('rightHand').pose.position.set(0.3, 1.1 + 0.5 * (frame / 60), -0.2);
    body.update();
    model.show(body);
    if (frame % 30 === 0) console.log(model.bone('rightHand').getWorldPosition(new Vector3()).y);
}
