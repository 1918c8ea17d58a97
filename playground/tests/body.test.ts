import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Avatar, Calibrator, init, Input, Prefs, type Role } from 'limber';
import type { BodyMode } from '../src/body/mode.js';
import { AVATARS, distance, near, needsSamples, Visit } from './harness.js';

type State = ReturnType<BodyMode['inspect']>;

await init();
const visit = await Visit.open<State>('?clock=manual');
const { page } = visit;
after(visit.close);

const device = (state: State, role: Role) =>
    state.devices.find((each) => each.role === role) ?? assert.fail(`no ${role}`);
const seek = (seconds: number) => page.getByLabel('Time', { exact: true }).fill(String(seconds));

// Someone who stands for a second, and then sinks by 0.6 m.
function writeRecording(): string {
    const rows = ['time,device,px,py,pz,qx,qy,qz,qw'];
    for (let frame = 0; frame <= 180; frame++) {
        const [time, y] = [frame / 60, 1.65 - 0.6 * Math.min(Math.max(frame / 60 - 1, 0), 1)];
        rows.push(`${time},head,0,${y},0,0,0,0,1`);
        for (const [side, x] of [
            ['left', -0.25],
            ['right', 0.25],
        ])
            rows.push(`${time},${side}_hand,${x},${y - 0.5},-0.25,0,0,0,1`);
    }
    return rows.join('\r\n');
}

test('it opens on motion capture from three points, with the stick gait one click away', async () => {
    const { motion, devices, bones, ghostHips } = await visit.step(1);
    assert.deepEqual([motion, devices.length], ['capture', 3]);
    near(distance(bones.hips, ghostHips!), 0, 0.15, "the hips' distance from the truth");
    await visit.shoot('body-opening');

    await visit.press('Walk by stick');
    let [last, planted] = [await visit.step(2), 0];
    const start = last.bones.hips;
    for (let i = 0; i < 20; i++) {
        const now = await visit.step(0.1);
        if (distance(now.bones.leftFoot, last.bones.leftFoot) < 0.02) planted++;
        last = now;
    }
    assert.ok(planted >= 4 && distance(last.bones.hips, start) > 2, `the foot was planted in ${planted} steps`);
    await visit.shoot('body-stick');
});

test('the routine waves, with the wrist on the controller', async () => {
    await visit.press('Routine');
    const [before, waving] = [await visit.step(0.1), await visit.step(1.4)];
    assert.equal(waving.avatar, 'Mannequin');
    assert.ok(waving.bones.rightHand.y > before.bones.rightHand.y + 0.5);
    near(distance(waving.bones.rightHand, device(waving, 'rightHand').position), 0, 0.01, "the wrist's miss");
    await visit.shoot('body-mannequin');
});

test('a device is dragged and turned by the pointer, and moved by the keys', async () => {
    const start = await visit.step();
    const drag = async (role: Role, right: number, down: number) => {
        const { x, y } = device(await visit.step(), role).pixel;
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + right, y + down);
        await page.mouse.up();
        return visit.step(0.5);
    };
    const moved = await drag('rightHand', 10, 50);
    assert.equal(moved.isPlaying, false);
    near(device(moved, 'rightHand').pixel.y - device(start, 'rightHand').pixel.y, 50, 3, 'the drag');
    near(distance(moved.bones.rightHand, device(moved, 'rightHand').position), 0, 0.01, "the wrist's miss");

    await visit.press('Turn');
    const turned = await drag('head', 100, 0);
    assert.ok(Math.abs(turned.report.camera.rotation.w - moved.report.camera.rotation.w) > 0.3);
    near(distance(device(turned, 'head').position, device(moved, 'head').position), 0, 1e-3, "the headset's shift");

    await visit.press('Move');
    for (let i = 0; i < 5; i++) await page.keyboard.press('ArrowDown');
    near(turned.bones.head.y - (await visit.step(0.5)).bones.head.y, 0.15, 0.02, "the head's drop");
});

test('the scrubber seeks, and the posture, trackers, misses and debug lines show', async () => {
    await seek(8.1);
    assert.equal((await visit.step(0.1)).report.posture, 'crouching');
    assert.match(await page.locator('.card').innerText(), /Crouching/);
    await visit.press('All');
    await visit.step(0.1);
    await visit.flip('Debug lines');
    await visit.flip('Left foot');
    const state = await visit.step(1.5);
    assert.equal(state.devices.length, 12);
    for (const { role, drive, miss } of state.devices)
        assert.ok(drive === 'tracked' && miss < 0.08, `${role}: ${drive}, ${miss}`);
    assert.equal((await page.locator('.miss').allTextContents()).filter((text) => text.endsWith(' cm')).length, 12);
    assert.ok(state.marks > 20);
    await visit.shoot('body-trackers');
    await visit.flip('Debug lines');
    await visit.press('3 points');
});

test('a preference changes the body, and comes back from its download', async () => {
    await seek(1.5);
    await page.getByLabel('Find a preference').fill('hands.right.y');
    await page.getByLabel('hands.right.y', { exact: true }).fill('550');
    const state = await visit.step(0.5);
    near(distance(state.bones.rightHand, device(state, 'rightHand').position), 0.1, 0.01, "the grip's offset");
    const content = await visit.download('Download settings');
    assert.equal(new Prefs().load(content).get('hands.right.y'), 0.1);
    await visit.press('Reset');
    near(distance((await visit.step(0.5)).bones.rightHand, state.bones.rightHand), 0.1, 0.01, 'the reset');
    await visit.drop({ name: 'settings.json', content });
    near(distance((await visit.step(0.5)).bones.rightHand, state.bones.rightHand), 0, 0.01, 'the reload');
    await visit.press('Reset');
});

test('a settings file with an unknown name is used, and its download has no more than it did', async () => {
    const settings = { version: 1, 'hands.right.y': 0.1, 'body.tail': 2 };
    await visit.drop({ name: 'newer.json', content: JSON.stringify(settings) });
    await page.getByText(/Its settings are in use.*"body\.tail"/).waitFor();
    assert.deepEqual(JSON.parse(String(await visit.download('Download settings'))), settings);
    await visit.press('Reset');
    assert.deepEqual(JSON.parse(String(await visit.download('Download settings'))), { version: 1 });
});

test('a recording plays, and its solved motion downloads and comes back as a clip with a ghost', async () => {
    await visit.drop({ name: 'squat.csv', content: writeRecording() });
    const crouched = await visit.step(2.8);
    assert.deepEqual(
        [crouched.motion, crouched.report.posture, crouched.ghostHips],
        ['squat.csv', 'crouching', undefined],
    );
    for (const format of ['glb', 'bvh', 'vrma']) {
        await page.getByLabel('Format').selectOption(format);
        const content = await visit.download('Download motion');
        const avatar = Avatar.load(content);
        near(avatar.readClip(avatar.clipNames.length - 1).duration, 3, 0.02, `the ${format}'s length`);
        if (format === 'vrma') await visit.drop({ name: 'squat.vrma', content });
    }
    await visit.press('6 points');
    const { ghostHips, bones } = await visit.step(2.8);
    near(distance(ghostHips!, bones.hips), 0, 0.03, "the hips' distance from the truth");
    near(bones.hips.y, crouched.bones.hips.y, 0.06, "the hips' height");
});

test("a seek keeps the user's size", async () => {
    await visit.drop({ name: 'sinks.csv', content: writeRecording() });
    await seek(3);
    const { report, bones } = await visit.step();
    near(report.userEyeHeight, 1.65, 0.01, "the user's eye height");
    assert.ok(bones.hips.y < 0.6);
});

test('trackers with only a serial get their roles from a T-pose, and can then be switched off', async () => {
    const places = {
        head: '0,1.62,0',
        left_hand: '-0.78,1.42,0.08',
        right_hand: '0.78,1.42,0.08',
        A: '0,0.98,-0.05',
        B: '-0.1,0.08,0',
        C: '0.1,0.08,0',
    };
    const frame = (time: number) => Object.entries(places).map(([name, place]) => `${time},${name},${place},0,0,0,1`);
    const rows = Array.from({ length: 150 }, (_, i) => frame(i / 30)).flat();
    await visit.drop({ name: 'serials.csv', content: ['time,device,px,py,pz,qx,qy,qz,qw', ...rows].join('\n') });
    const tracked = ({ devices }: State) => devices.flatMap(({ role, drive }) => (drive === 'tracked' ? role : []));
    assert.deepEqual(tracked(await visit.step(3)).slice(3), ['hips', 'leftFoot', 'rightFoot']);
    await seek(0);
    assert.deepEqual(tracked(await visit.step()).slice(3), ['hips', 'leftFoot', 'rightFoot']);
    await visit.flip('Hips');
    assert.deepEqual(tracked(await visit.step(1)).slice(3), ['leftFoot', 'rightFoot']);
});

test('a bad file is refused clearly and changes nothing, and a name is never markup', async () => {
    const before = await visit.step();
    const bad = {
        'a.vrm': 'glTF nonsense',
        'b.csv': 'time,device\n0,head',
        'c.bsor': '\0\0\0\0',
        'd.json': '{"measures": 1',
        'e.json': '{"body.yaw.rat": 1}',
        'f.bvh': '',
        'g.png': 'x',
    };
    for (const [name, content] of Object.entries(bad))
        assert.match(await visit.drop({ name, content }), new RegExp(`^Cannot open ${name}.{12}`));
    assert.deepEqual(await visit.step(), before);

    const name = '<img src=x onerror=alert(1)>';
    for (const file of [
        { name: `${name}.glb`, content: Buffer.from(Avatar.mannequin().toGlb()) },
        { name: `${name}.csv`, content: writeRecording() },
        { name, content: 'x' },
    ])
        assert.ok((await visit.drop(file)).includes(name));
    assert.equal(await page.locator('#avatar .name').innerText(), `${name}.glb`);
    assert.equal(await page.locator('main img').count(), 0);
});

test('public avatars follow a replay, and motion capture', needsSamples, async () => {
    await visit.drop('recordings/beatsaber_short.bsor');
    for (const avatar of AVATARS) {
        if (avatar === AVATARS.at(-1)) await visit.drop('mocap/fit/accad_A7.bvh');
        assert.match(await visit.drop(`avatars/${avatar}`), /now the avatar/);
        const state = await visit.step(2);
        assert.equal(state.avatar, avatar);
        near(device(state, 'head').miss, 0, 0.01, "the head's miss");
        assert.ok(
            state.bones.leftFoot.y > 0 && state.bones.leftFoot.y < 0.35,
            `a foot is at ${state.bones.leftFoot.y}`,
        );
        await visit.shoot(`body-${avatar}`);
    }
});

test('it fits a narrow screen', async () => {
    await visit.press('Use the mannequin');
    await page.setViewportSize({ width: 360, height: 700 });
    await visit.step(1);
    const widths = await page.evaluate(() =>
        ['html', 'aside'].map((name) => document.querySelector(name)!.scrollWidth),
    );
    assert.ok(Math.max(...widths) <= 360, `it is ${widths.join(' and ')} wide`);
    await visit.shoot('body-narrow');
});

test('a calibration that no longer fits a recording is said not to', async () => {
    const places = { head: [0, 1.62, 0], belt: [0, 0.98, -0.05], one: [-0.1, 0.08, 0], two: [0.1, 0.08, 0] } as const;
    const [calibrator, input] = [new Calibrator(), new Input()];
    for (const [name, [x, y, z]] of Object.entries(places))
        (name === 'head' ? input.device(name) : input.add('unknown', name)).pose.position.set(x, y, z);
    calibrator.trigger();
    calibrator.update(input);
    await visit.drop({ name: 'yesterday.json', content: calibrator.calibration.save() });

    const turn = (name: string) => (name === 'belt' ? '0,1,0,0' : '0,0,0,1');
    const frame = (time: number) =>
        Object.entries(places).map(([name, place]) => `${time},${name},${place.join()},${turn(name)}`);
    const rows = Array.from({ length: 150 }, (_, i) => frame(i / 30)).flat();
    const content = ['time,device,px,py,pz,qx,qy,qz,qw', ...rows].join('\n');
    await visit.drop({ name: 'today.csv', content });
    await page.locator('.notice', { hasText: 'not as it was calibrated' }).waitFor();
});
