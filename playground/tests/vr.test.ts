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

// How many triangles of each of the avatar's meshes are drawn for an eye, and for any other camera, such as the mirror's.
const countTriangles = () =>
    page.evaluate(async () => {
        const { assets, stage } = window.playground!;
        const counts: Record<'eye' | 'other', Record<string, number>> = { eye: {}, other: {} };
        const undo: (() => void)[] = [];
        assets.figure.model.root.traverse((object) => {
            const after = object.onAfterRender.bind(object);
            undo.push(() => (object.onAfterRender = after));
            object.onAfterRender = (renderer, scene, camera, ...rest) => {
                const corners = [...rest[0].index!.array];
                const isEye = stage.renderer.xr.getCamera().cameras.some((eye) => eye === camera);
                const drawn = corners.filter((corner, i) => i % 3 === 0 && corner !== corners[i + 1]);
                counts[isEye ? 'eye' : 'other'][object.name] = drawn.length;
                after(renderer, scene, camera, ...rest);
            };
        });
        await window.playground!.step(0, true);
        for (const each of undo) each();
        return counts;
    });

const sum = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b, 0);

async function enter(): Promise<void> {
    await page.locator('.invitation button:enabled').waitFor();
    await visit.press('Enter VR');
    await visit.until('the session', 60, ({ isPresenting }) => isPresenting);
}

async function leave(): Promise<void> {
    await visit.press('Leave VR');
    await page.locator('.invitation button:enabled').waitFor();
    assert.equal((await visit.step(0.1)).isPresenting, false);
}

let wholeTriangles = 0;

test('before VR is entered, a stand-in is seen whole', async () => {
    await visit.step(1.5);
    await visit.shoot('vr-preview');
    const { eye, other } = await countTriangles();
    wholeTriangles = sum(other);
    assert.ok(!(await visit.step()).isPresenting && wholeTriangles > 0 && sum(eye) === 0);
});

test('the wearer is calibrated unasked, and the avatar follows their head and hands', async () => {
    await page.evaluate(({ x, y, z }) => {
        headset.position.set(0, 1.75, 0);
        headset.controllers.left!.position.set(-0.25, 0.95, -0.05);
        headset.controllers.right!.position.set(x, y, z);
    }, CONTROLLER);
    await enter();
    const { calibrator, report, bones, rightGrip } = await visit.step(4);
    assert.equal(calibrator, 'ready');
    near(report.userEyeHeight, 1.75, 0.02, 'the eye height');
    near(distance(bones.head, { x: 0, y: 1.75, z: 0 }), 0.11, 0.04, "the head joint's distance from the eyes");
    near(distance(rightGrip!, CONTROLLER), 0, 0.07, "the grip's distance from the controller's nose");
    near(distance(bones.rightHand, rightGrip!), 0.08, 0.01, "the wrist's distance from the grip");
});

test('the head is hidden in first person, and whole in the mirror', async () => {
    await shoot('vr-mannequin');
    const { eye, other } = await countTriangles();
    assert.equal(sum(other), wholeTriangles);
    assert.ok(sum(eye) > 0.5 * wholeTriangles && sum(eye) < wholeTriangles, `${sum(eye)} of ${wholeTriangles}`);
});

test("a knight's helmet and weapons are only in the mirror", needsSamples, async () => {
    await visit.drop('avatars/kaykit_knight.glb');
    await visit.step(0.2);
    const { eye, other } = await countTriangles();
    const seen = Object.keys(eye).filter((name) => eye[name]! > 0);
    assert.deepEqual(
        seen.filter((name) => /Shield|Sword|Helmet|Head/.test(name)),
        [],
    );
    assert.ok(seen.includes('Knight_ArmRight') && other.Round_Shield! > 0 && other.Knight_Helmet! > 0);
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

test('a second session starts before the mirror, with the calibration of the first', async () => {
    await leave();
    await page.evaluate(() => headset.position.set(0, 1.2, 0));
    await enter();
    const { playSpace, report, calibrator } = await visit.step(0.5);
    near(playSpace.yaw, 0, 1e-4, 'the turn');
    near(distance(playSpace.position, { x: 0, y: 0, z: 0 }), 0, 0.01, 'the place');
    near(report.userEyeHeight, 1.75, 0.02, 'the eye height of a wearer who starts crouched');
    assert.equal(calibrator, 'ready');
});

test('the calibration downloads, and is taken back by a new page', async () => {
    await leave();
    const saved = await visit.download('Download calibration');
    const content = Buffer.from(`\uFEFF${saved.toString()}`, 'utf16le'); // As Notepad may save it again.
    await page.reload();
    await page.locator('#veil').waitFor({ state: 'hidden' });
    assert.match(await visit.drop({ name: 'me.json', content }), /calibration is in use/);
    await page.evaluate(() => headset.position.set(0, 1.2, 0));
    await enter();
    near((await visit.step(0.5)).report.userEyeHeight, 1.75, 0.02, 'the eye height of a wearer who starts crouched');
});
