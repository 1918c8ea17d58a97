import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
    Avatar,
    Body,
    Calibration,
    Calibrator,
    CalibratorEventFlag,
    DeviceFlag,
    Input,
    Joints,
    Prefs,
    Receiver,
    Rig,
    Sender,
    updateBodies,
} from 'limber';
import { distance, near, numbersOf, wave } from './support.js';

const rig = Rig.mannequin();

function run(body: Body, from: number, to: number): Body {
    for (let frame = from; frame < to; frame++) body.update(wave(body.input, frame / 60));
    return body;
}

test('the hands reach their targets, and the reports and marks say so', () => {
    const body = run(new Body(rig), 0, 90);
    const hand = body.roleReport('rightHand');
    assert.equal(hand.drive, 'tracked');
    near(distance(new Joints().locate(rig, body.pose).get('rightHand').position, hand.target.position), 0, 0.002);
    assert.equal(body.roleReport('hips').loss, 'absent');
    assert.equal(body.report.posture, 'standing');
    assert.ok(body.report.foothold.left.x < body.report.foothold.right.x);
    const kinds = new Set();
    for (let i = 0, mark; (mark = body.mark(i)); i++) kinds.add(mark.kind);
    assert.ok(kinds.has('target') && kinds.has('elbow'));

    body.input.device('rightHand').flags = DeviceFlag.lost;
    assert.equal(run(body, 90, 92).roleReport('rightHand').loss, 'flagged');
});

test('controls and the seat reach the library, which refuses a bad one', () => {
    const body = new Body(rig);
    body.controls.ownsHand.left = true;
    wave(body.input, 0).device('leftHand').pose.position.x = -1.1;
    body.update();
    assert.ok(body.report.wristOffset.left.x < -0.1);

    body.seat.hips.position.set(0, 1.05, 0.1);
    body.isSeated = true;
    assert.equal(run(body, 1, 120).report.posture, 'sitting');
    body.controls.headWeight = 2;
    assert.throws(() => body.update(), { status: 'errorArgument', message: /weight of the head/ });
});

test('a restored state replays exactly', () => {
    const body = run(new Body(rig), 0, 30);
    const state = body.saveState();
    const first = numbersOf(run(body, 30, 60).pose);
    body.restoreState(state);
    assert.deepEqual(numbersOf(run(body, 30, 60).pose), first);
    assert.throws(
        () => {
            body.restoreState(new Uint8Array(8));
        },
        { name: 'LimberError' },
    );
});

test('devices stay the objects that they were as others come and go, and as the memory grows', () => {
    const input = new Input();
    const [head, hips] = [input.device('head'), input.add('hips', 'LHR-é')];
    hips.pose.position.y = 1;
    for (let i = 0; i < 40; i++) input.add('unknown', `tracker ${i}`);
    input.remove(head);
    assert.throws(() => Avatar.load(new Uint8Array(40e6)), { status: 'errorFormat' });
    assert.deepEqual([input.deviceAt(0) === hips, hips.name, hips.pose.position.y], [true, 'LHR-é', 1]);
    assert.equal(input.find('head'), undefined);
    assert.throws(() => input.device('hand' as 'head'), /no role is "hand".*leftHand/);
    assert.equal(input.deviceCount, 41);
});

test('things may be disposed in any order, and then refuse to be used', () => {
    const avatar = Avatar.mannequin();
    const body = new Body(avatar.rig);
    avatar.dispose();
    const others = Array.from({ length: 20 }, () => new Input()); // These would take its memory.
    assert.deepEqual(numbersOf(run(body, 0, 10).pose), numbersOf(run(new Body(Avatar.mannequin().rig), 0, 10).pose));
    const { pose } = body;
    for (const each of [body, body, ...others]) each.dispose();
    assert.throws(() => body.update(), /disposed/);
    assert.throws(() => numbersOf(pose), /disposed/);
    assert.throws(() => new Body(avatar.rig), /disposed/);
});

test('what is disposed is freed', () => {
    const cycle = () => {
        const avatar = Avatar.mannequin();
        const body = run(new Body(avatar.rig, { prefs: { 'hands.pose': 'wrist' } }), 0, 1);
        assert.throws(() => new Body(avatar.rig, { prefs: { wrong: 1 } }));
        const { address } = body;
        avatar.dispose();
        body.dispose();
        return address;
    };
    const addresses = Array.from({ length: 200 }, cycle);
    assert.ok(new Set(addresses).size < 10, 'later bodies should reuse the memory of earlier ones');
});

test('a T-pose calibrates trackers that have only serials, and the record serves another body', () => {
    const body = new Body(rig, { prefs: { 'hands.pose': 'wrist' } });
    const calibrator = (body.calibrator = new Calibrator({ prefs: { 'hands.pose': 'wrist' } }));
    const { input } = body;
    input.device('head').pose.position.set(0, 1.62, -0.08);
    input
        .device('leftHand')
        .pose.assign({ position: { x: -0.68, y: 1.42, z: 0 } })
        .rotation.setYaw(Math.PI / 2);
    input
        .device('rightHand')
        .pose.assign({ position: { x: 0.68, y: 1.42, z: 0 } })
        .rotation.setYaw(-Math.PI / 2);
    input.add('unknown', 'belt').pose.position.set(0, 0.98, -0.12);
    input.add('unknown', 'one').pose.position.set(-0.1, 0.1, -0.05);
    input.add('unknown', 'two').pose.position.set(0.1, 0.1, -0.05);
    for (let frame = 0; frame < 300; frame++) {
        input.time = frame / 60;
        body.update();
    }
    assert.equal(calibrator.report.state, 'ready', calibrator.report.reason);
    assert.equal(body.roleReport('leftFoot').drive, 'tracked');

    const record = Calibration.load(calibrator.calibration.save());
    const roles = Object.fromEntries(record.getTrackers().map(({ name, role }) => [name, role]));
    assert.deepEqual(roles, { belt: 'hips', one: 'leftFoot', two: 'rightFoot' });
    near(record.getInfo().eyeHeight.metres, 1.62, 0.02);

    calibrator.setCalibration(record);
    input.deviceAt(3).pose.rotation.setYaw(Math.PI);
    input.device('leftHand').pose.position.set(-0.2, 1.2, -0.3);
    const slips = [];
    for (let frame = 300; frame < 480; frame++) {
        input.time = frame / 60;
        body.update();
        if (calibrator.report.events & CalibratorEventFlag.slipped) slips.push(calibrator.report.slippedRole);
    }
    assert.deepEqual(slips, ['hips'], 'a belt that is put on backwards makes the record stale');
    assert.match(calibrator.report.reason, /not as it was calibrated/);

    record.setTrim(rig, 'hips', { position: { x: 0, y: 0.03125, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } });
    assert.equal(record.getTrim(rig, 'hips').position.y, 0.03125);
    const other = new Body(rig);
    other.setCalibration(record);
    other.update(input);
    assert.equal(other.roleReport('hips').loss, 'none');
});

test('preferences are typed, refuse what is wrong, and go through a settings file', () => {
    for (const { name, defaultValue } of Prefs.table)
        assert.equal(new Prefs().set(name, defaultValue).get(name), defaultValue);
    const prefs = new Prefs({ 'hands.pose': 'palm', 'hands.palm.distance': 0.1 });
    assert.throws(() => prefs.set('hands.pos', 1), /hands\.pose/);
    assert.throws(() => prefs.set('hands.palm.distance', NaN), { status: 'errorArgument' });
    assert.throws(() => prefs.load('{\n"hands.pose": "foot"}'), /line 2/);
    const saved = prefs.save({ into: '{"name": "Zoë"}', prefix: 'vr.' });
    assert.match(saved, /"name": "Zoë"/);
    const loaded = new Prefs().load(`\uFEFF${saved}`, 'vr.');
    assert.deepEqual([loaded.get('hands.pose'), loaded.get('hands.palm.distance')], ['palm', 0.1]);
});

test('settings hold only what was set, and an unknown name is noted and kept', () => {
    const prefs = new Prefs({ 'hands.pose': 'grip' }).load('{"body.yaw.rate": 5,\n"body.tail": [1, 2]}');
    assert.match(prefs.notes.join('|'), /^Line 2 [^|]*"body\.tail"[^|]*$/);
    assert.deepEqual(
        [prefs.get('body.yaw.rate'), prefs.isSet('hands.pose'), prefs.isSet('scale.mode')],
        [5, true, false],
    );
    assert.deepEqual(JSON.parse(prefs.unset('hands.pose').save()), {
        version: 1,
        'body.yaw.rate': 5,
        'body.tail': [1, 2],
    });
});

test('a captured grip puts the wrist where it was asked for', () => {
    const body = run(new Body(rig), 0, 60);
    const wrist = { position: { x: -0.28, y: 1.2, z: -0.2 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
    body.setPrefs(body.measureGrip('left', wrist));
    near(run(body, 60, 61).roleReport('leftHand').target.position.y / body.report.scale, 1.2, 0.001);
});

test('a remote body is the same in a batch', () => {
    const sender = new Sender(new Body(rig));
    const [alone, batched] = [new Receiver(new Body(rig)), new Receiver(new Body(rig))];
    assert.throws(() => {
        updateBodies([batched]);
    }, /read/);
    for (let frame = 0; frame < 120; frame++) {
        run(sender.body, frame, frame + 1);
        sender.update();
        for (let length; (length = sender.take());)
            for (const receiver of [alone, batched]) receiver.give(sender.packet, frame / 60, length);
        alone.update(frame / 60);
        batched.read(frame / 60);
        updateBodies([batched]);
    }
    assert.equal(batched.report.state, 'playing');
    const handOf = ({ pose }: Body) => new Joints().locate(rig, pose).get('leftHand').position;
    assert.equal(distance(handOf(batched.body), handOf(alone.body)), 0);
});

test("a remote body follows the sender's packets, and refuses a damaged one", () => {
    const [sender, receiver] = [new Sender(new Body(rig)), new Receiver(new Body(rig))];
    for (let frame = 0; frame < 180; frame++) {
        run(sender.body, frame, frame + 1);
        sender.update();
        for (let length; (length = sender.take());) receiver.give(sender.packet, frame / 60, length);
        receiver.update(frame / 60);
    }
    assert.equal(receiver.report.state, 'playing');
    const handOf = ({ pose }: Body) => new Joints().locate(rig, pose).get('leftHand').position;
    near(distance(handOf(receiver.body), handOf(sender.body)), 0, 0.01);
    assert.throws(
        () => {
            receiver.give(new Uint8Array(9999), 3);
        },
        { status: 'errorFormat' },
    );
});
