import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
    aimAt,
    aimRod,
    Animator,
    attachToBone,
    attachToNode,
    Bank,
    Character,
    Clip,
    fitHeight,
    headingTo,
    Joints,
    Locals,
    LookFlag,
    Rig,
} from 'limber';
import { RapierPhysics } from 'limber/rapier';
import { Object3D, Quaternion, Vector3 } from 'three';
import { distance, near } from './support.js';

const rig = Rig.mannequin();
const joints = new Joints();

function makeBank(): Bank {
    const [rest, raised] = [rig.restPose(), rig.restPose()];
    raised.setRotation('rightUpperArm', new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 1.4));
    const bank = new Bank(rig).add('Idle', Clip.create(rig).addKey(0, rest).addKey(1, rest));
    return bank.add('Raise', Clip.create(rig).addKey(0, raised).addKey(1, raised)).suggestMap();
}

function run(animator: Animator, seconds: number): Joints {
    for (let frame = 0; frame < seconds * 60; frame++) animator.update(1 / 60);
    return joints.locate(rig, animator.pose);
}

test('a clip on the upper layer plays once over the state, and clears', () => {
    const animator = new Animator(makeBank());
    assert.equal(animator.bank.mappedName('idle'), 'Idle');
    assert.equal(animator.bank.clip('raise')?.duration, 1);
    const low = run(animator, 0.2).get('rightHand').position.y;
    animator.play('upper', 'raise', { fade: 0.1 });
    assert.ok(run(animator, 0.5).get('rightHand').position.y > low + 0.3);
    assert.equal(animator.bank.names[animator.layerReport('upper').clip], 'Raise');
    near(run(animator, 1.5).get('rightHand').position.y, low, 1e-3);
});

test('the head looks at a target', () => {
    const animator = new Animator(makeBank(), { prefs: { 'animate.look.weight': 1 } });
    animator.input.assign({ lookParts: LookFlag.head, lookTarget: { x: 5, y: 1.6, z: -10 } });
    const ahead = new Vector3(0, 0, -1).applyQuaternion(run(animator, 3).get('head').rotation.copyTo(new Quaternion()));
    near(Math.atan2(ahead.x, -ahead.z), Math.atan2(5, 10), 0.03);
});

test("it follows a character, and puts a foot on the world's step", async () => {
    const physics = await RapierPhysics.create();
    physics.add({ type: 'box', position: { x: 0, y: -0.5, z: 0 }, extent: { x: 20, y: 1, z: 20 } });
    const character = new Character(physics, { position: { x: 3, y: 0, z: 0 } });
    const animator = new Animator(makeBank()).follow(character.update(0.1));
    physics.add({ type: 'box', position: { x: 3.5, y: 0, z: 0 }, extent: { x: 1, y: 0.3, z: 1 } });
    animator.ground = physics;
    run(animator, 1);
    near(joints.get('hips').position.x, 3, 0.05);
    near(joints.get('rightFoot').position.y - joints.get('leftFoot').position.y, 0.15, 0.02);
});

test('things are aimed and attached', () => {
    const [thing, from, target] = [new Object3D(), new Vector3(1, 0, 0), new Vector3(-2, 4, 0)];
    near(headingTo(from, target), Math.PI / 2, 1e-5);
    near(aimAt(thing.quaternion, from, target).y, Math.SQRT1_2, 1e-5);
    near(aimRod(thing, from, target, new Vector3(0, 1, 0)), 5, 1e-5);
    near(distance(thing.localToWorld(new Vector3(0, 2.5, 0)), target), 0, 1e-4);
    assert.deepEqual(fitHeight(-1, 3, 2), { scale: 0.5, lift: 0.5 });

    const pose = rig.restPose();
    const hand = joints.locate(rig, pose).get('rightHand').position;
    const offset = { position: new Vector3(0, 0, -0.5), rotation: new Quaternion() };
    near(distance(attachToBone(thing, rig, pose, 'rightHand', offset).position, hand), 0.5, 1e-5);
    near(
        distance(attachToNode(thing, rig, new Locals(rig).write(pose), rig.nodeOf('rightHand')).position, hand),
        0,
        1e-5,
    );
});
