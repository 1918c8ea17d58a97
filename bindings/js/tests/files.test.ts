import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Avatar, Body, Format, Input, Joints, Pose, Prefs, Recording, Writer } from 'limber';
import { distance, near, needsShared, shared, wave } from './support.js';

const avatar = Avatar.mannequin();

for (const format of Format.names)
    test(`motion that is written as ${format} reads back`, () => {
        const [body, writer] = [new Body(avatar.rig), new Writer(avatar, format)];
        for (let frame = 0; frame <= 30; frame++) writer.add(frame / 30, body.update(wave(body.input, frame / 30)));
        const file = Avatar.load(writer.finish());
        const clip = file.readClip(file.clipCount - 1);
        assert.equal(file.clipNames.length, file.clipCount);
        near(clip.duration, 1, 1e-3);
        const read = new Joints().locate(file.rig, clip.sample(1, new Pose())).get('rightHand');
        near(distance(read.position, new Joints().locate(avatar.rig, body.pose).get('rightHand').position), 0, 0.002);
    });

test("a writer's options cut and resample the motion", () => {
    const [body, writer] = [new Body(avatar.rig), new Writer(avatar, 'vrma', { from: 0.5, to: 1, frameRate: 10 })];
    for (let frame = 0; frame <= 60; frame++) writer.add(frame / 30, body.update(wave(body.input, frame / 30)));
    assert.equal(Avatar.load(writer.finish()).readClip().keyCount, 6);
    assert.throws(() => new Writer(avatar, 'bvh', { tolerance: 0.001 }), /only GLB and VRMA/);
});

test("the mannequin's GLB has no clip but the one that is written on it", () => {
    const packed = Avatar.load(avatar.toGlb());
    assert.deepEqual(packed.clipNames, []);
    const file = new Writer(packed, 'glb').add(0, packed.rig.restPose()).finish();
    assert.deepEqual(Avatar.load(file).clipNames, ['Limber']);
});

test('options reach the rig, and a bad file or option is named', () => {
    const file = avatar.toGlb();
    const { rig } = Avatar.load(file, { eyeHeight: 1.5, bones: { neck: null } });
    near(rig.info.eyeHeight, 1.5, 1e-5);
    assert.equal(rig.nodeOf('neck'), -1);
    assert.equal(rig.findNode('RightHand'), rig.nodeOf('rightHand'));
    assert.throws(() => Avatar.load(file, { bones: { head: 'Köpfchen' } }), /Köpfchen/);
    assert.throws(() => Avatar.load(file, { hieght: 1 } as object), /no field is "hieght"/);
    assert.throws(() => Avatar.load(file.subarray(0, 999)), { name: 'LimberError', status: 'errorFormat' });
    assert.throws(() => Avatar.load(new Blob([]) as never), /a file's contents/);
});

test('a log is read with its options, or refused with their names', () => {
    const log = 'Time,HeadX,HeadY,HeadZ,HeadYaw,HeadPitch,HeadRoll\n0,10,0,25,90,0,0\n20,10,0,25,90,0,0\n';
    assert.throws(() => Recording.load(log), /option floor/);
    const recording = Recording.load(log, { lengthUnit: 'centimetres', handedness: 'left', floor: -1.5 });
    const { y, z } = recording.read(1, new Input()).device('head').pose.position;
    assert.deepEqual([y, z, recording.duration], [1.5, -0.25, 0.02]);
    assert.match(recording.notes[0]!, /in cm and ms, left-handed/);
});

test("a recording's frames are read in any order, with their names", () => {
    const rows = [
        'time,device,px,py,pz,qx,qy,qz,qw',
        '5,head,0,1.5,0,0,0,0,1',
        '5,Gürtel,0,1,0,0,0,0,1',
        '5.5,head,0,1.25,0,0,0,0,1',
    ];
    const [recording, input] = [Recording.load(`\uFEFF${rows.join('\r\n')}`), new Input()];
    assert.deepEqual([recording.frameCount, recording.duration], [2, 0.5]);
    assert.deepEqual(
        [-1, 0.49, 0.5, 9].map((time) => recording.frameAt(time)),
        [0, 0, 1, 1],
    );
    assert.equal(recording.read(1, input).device('head').pose.position.y, 1.25);
    assert.equal(recording.read(0, input).find('unknown')?.name, 'Gürtel');
    assert.throws(() => recording.read(2, input), RangeError);
    assert.throws(() => Recording.load([...rows, '6,head,0,tall,0,0,0,0,1'].join('\n')), /line 5/);
});

test('settings are saved into UTF-16 that has its mark, and a code page is refused by name', () => {
    const text = '{"gracz": "Łukasz"}';
    const little = Buffer.from(`\uFEFF${text}`, 'utf16le');
    const prefs = new Prefs().load('{"hands.pose": "palm"}');
    for (const into of [Buffer.from(text), little, Buffer.from(little).swap16()]) {
        const saved = prefs.save({ into });
        assert.equal((JSON.parse(saved) as { gracz: string }).gracz, 'Łukasz');
        assert.equal(new Prefs().load(saved).get('hands.pose'), 'palm');
    }
    const windows1250 = Buffer.from(text.replace('Ł', '\xa3'), 'latin1');
    assert.throws(() => prefs.save({ into: windows1250 }), /UTF-8/);
});

test('a Beat Saber replay drives a VRM', needsShared, () => {
    const recording = Recording.load(shared('recordings/beatsaber_short.bsor'));
    const body = new Body(Avatar.load(shared('avatars/vrm0_robot.vrm')).rig);
    assert.ok(recording.frameCount > 500);
    for (let frame = 0; frame < recording.frameCount; frame++) body.update(recording.read(frame, body.input));
    assert.equal(body.roleReport('head').drive, 'tracked');
    near(body.roleReport('head').miss, 0, 0.01);
});
