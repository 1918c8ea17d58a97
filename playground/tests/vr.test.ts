import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import type { XRDevice } from 'iwer';
import type { VrMode } from '../src/vr/mode.js';
import { AVATARS, distance, near, needsSamples, Visit } from './harness.js';

declare const headset: XRDevice;

const iwer = join(dirname(createRequire(import.meta.url).resolve('iwer/package.json')), 'build/iwer.min.js');
const emulator = `${readFileSync(iwer, 'utf8')}
window.headset = new IWER.XRDevice(IWER.metaQuest3);
headset.installRuntime({ forceInstall: true });`;

const visit = await Visit.open<ReturnType<VrMode['inspect']>>(
    '?clock=manual#vr',
    { viewport: { width: 800, height: 450 } },
    emulator,
);
const { page } = visit;
after(visit.close);

const CONTROLLER = { x: 0.25, y: 1.25, z: -0.35 };

async function push(side: 'left' | 'right', x: number, y: number): Promise<void> {
    await page.evaluate(
        (stick) => {
            headset.controllers[stick.side]!.updateAxes('thumbstick', stick.x, stick.y);
        },
        { side, x, y },
    );
}

// The emulator clears its canvas in each of its frames, so the picture is taken from within one.
async function shoot(name: string): Promise<void> {
    const address = await page.evaluate(async () => {
        await window.playground!.step(0, true);
        return window.playground!.stage.canvas.toDataURL();
    });
    visit.save(name, Buffer.from(address.split(',')[1]!, 'base64'));
}

test('before VR is entered, a stand-in is seen whole', async () => {
    await visit.step(1.5);
    await visit.shoot('vr-preview');
    const { isPresenting, draws } = await visit.step();
    assert.ok(!isPresenting && draws.direct.whole > 0 && draws.mirror.whole > 0 && draws.direct.headless === 0);
});

test('the wearer is calibrated unasked, and the avatar follows their head and hands', async () => {
    await page.evaluate(({ x, y, z }) => {
        headset.position.set(0, 1.75, 0);
        headset.controllers.left!.position.set(-0.25, 0.95, -0.05);
        headset.controllers.right!.position.set(x, y, z);
    }, CONTROLLER);
    await visit.press('Enter VR');
    await visit.until('the session', 60, ({ isPresenting }) => isPresenting);
    const { calibrator, report, bones, rightGrip } = await visit.step(4);
    assert.equal(calibrator, 'ready');
    near(report.userEyeHeight, 1.75, 0.02, 'the eye height');
    near(distance(bones.head, { x: 0, y: 1.75, z: 0 }), 0.11, 0.04, "the head joint's distance from the eyes");
    near(distance(rightGrip!, CONTROLLER), 0, 0.07, "the grip's distance from the controller's nose");
    near(distance(bones.rightHand, rightGrip!), 0.08, 0.01, "the wrist's distance from the grip");
});

test('the head is hidden in first person, and whole in the mirror', async () => {
    const { draws: before } = await visit.step();
    await shoot('vr-mannequin');
    const { draws, headSize } = await visit.step();
    assert.ok(
        headSize < 0.01 && draws.direct.headless > before.direct.headless && draws.mirror.whole > before.mirror.whole,
    );
    assert.deepEqual([draws.direct.whole, draws.mirror.headless], [before.direct.whole, 0]);
});

test('public avatars are swapped without leaving VR', needsSamples, async () => {
    await page.evaluate(() => headset.quaternion.set(-0.2, 0, 0, 0.98));
    for (const avatar of AVATARS) {
        await visit.drop(`avatars/${avatar}`);
        const { isPresenting, report } = await visit.step(1);
        assert.ok(isPresenting);
        near(report.camera.position.y / report.scale, 1.75, 0.02, 'the eyes');
        await shoot(`vr-${avatar}`);
    }
    await visit.press('Use the mannequin');
});

test('the stick walks the body, and a wall stops it', async () => {
    await push('left', 0, 1);
    const back = await visit.step(1);
    near(back.playSpace.position.z, 1.4, 0.2, 'the walk');
    near(back.bones.leftFoot.z, back.bones.head.z, 0.6, 'the foot');
    await push('left', 0, -1);
    near((await visit.step(3)).playSpace.position.z, -1.28, 0.05, 'the place at the wall');
    await push('left', 0, 0);
});

test('each flick of the other stick is one snap turn, which takes no step', async () => {
    const before = await visit.step(2);
    for (const flicks of [1, 2]) {
        await push('right', 1, 0);
        const { playSpace, report } = await visit.step(0.2);
        near(playSpace.yaw, (-flicks * Math.PI) / 4, 0.01, 'the turn');
        near(report.yaw - before.report.yaw, (-flicks * Math.PI) / 4, 0.1, "the body's turn");
        assert.deepEqual(report.footFlags, before.report.footFlags);
        await push('right', 0, 0);
        await visit.step(0.1);
    }
});

test('the calibration downloads and is taken back, and VR can be left', async () => {
    await visit.press('Leave VR');
    await page.locator('.invitation button:enabled').waitFor();
    assert.equal((await visit.step(0.1)).isPresenting, false);
    const content = await visit.download('Download calibration');
    assert.match(await visit.drop({ name: 'me.json', content }), /calibration is in use/);
    await page.evaluate(() => headset.position.set(0, 1.2, 0));
    await visit.press('Enter VR');
    await visit.until('the session', 60, ({ isPresenting }) => isPresenting);
    near((await visit.step(0.5)).report.userEyeHeight, 1.75, 0.02, 'the eye height of a wearer who starts crouched');
});
