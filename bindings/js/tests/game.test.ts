// The character, cameras and ragdoll, in Rapier.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
    aimNode,
    ButtonFlag,
    Camera,
    Character,
    CharacterFlag,
    type CharacterOptions,
    Joints,
    Ragdoll,
    Rig,
} from 'limber';
import { RapierPhysics, RapierRagdoll } from 'limber/rapier';
import { Quaternion } from 'three';
import { distance, near } from './support.js';

const FRAME = 1 / 60;
const physics = await RapierPhysics.create();
const at = (x: number, y: number, z: number) => ({ x, y, z });

function stage(drive: CharacterOptions['drive'] = 'kinematic'): Character {
    physics.clear();
    physics.add({ type: 'box', position: at(0, -0.5, 0), extent: at(200, 1, 200) });
    const kind = drive === 'floating' ? 'dynamic' : 'kinematic';
    const solid = physics.add({ type: 'capsule', kind, position: at(0, 1, 0), extent: at(0.6, 1.8, 0.6), mass: 70 });
    return new Character(physics, { drive, solid });
}

function run(character: Character, seconds: number, each?: () => void): void {
    for (let frame = 0; frame < seconds / FRAME; frame++) {
        physics.step(FRAME);
        character.update(FRAME);
        each?.();
    }
}

for (const drive of ['kinematic', 'floating'] as const) {
    test(`${drive}: it runs straight, climbs stairs, and stops at a wall`, () => {
        const character = stage(drive);
        for (let step = 1; step <= 5; step++)
            physics.add({ type: 'box', position: at(0, 0.09 * step, -7 - 0.3 * step), extent: at(4, 0.18 * step, 10) });
        physics.add({ type: 'box', position: at(0, 2, -8.5), extent: at(4, 4, 1) });
        character.input.moveY = 1;
        run(character, 5, () => {
            assert.ok(character.report.flags & CharacterFlag.grounded);
        });
        const { position, radius } = character.report;
        near(distance(position, at(0, 0.9, -8 + radius)), 0, 0.03, 'its miss');
    });

    test(`${drive}: it jumps, lands, and rides a lift`, () => {
        const character = stage(drive);
        const lift = physics.add({ type: 'box', kind: 'kinematic', position: at(0, 0.1, 0), extent: at(3, 0.2, 3) });
        character.place(at(0, 0.2, 0));
        run(character, 0.2);
        character.input.buttons = ButtonFlag.jump;
        let highest = 0;
        run(character, 2, () => (highest = Math.max(highest, character.report.position.y)));
        assert.ok(highest > 0.7, `it rose to ${highest}`);
        assert.equal(character.report.ground, lift);
        physics.setVelocity(lift, at(0.5, 1, 0));
        run(character, 2);
        near(distance(character.report.position, at(1, 2.2, 0)), 0, 0.05, 'its slip');
    });

    test(`${drive}: it slides along the wall of a mesh whose floor it stands on`, () => {
        const character = stage(drive);
        const floor = [-20, 1, 20, 20, 1, 20, 20, 1, -3, -20, 1, 20, 20, 1, -3, -20, 1, -3];
        const wall = [-20, 1, -3, 20, 1, -3, 20, 6, -3, -20, 1, -3, 20, 6, -3, -20, 6, -3];
        physics.add({ type: 'mesh', vertices: Float32Array.from([...floor, ...wall]) });
        character.place(at(-5, 1, 0));
        character.input.assign({ moveX: 0.7, moveY: 0.7 });
        run(character, 3);
        const { position, radius } = character.report;
        near(position.y, 1, 0.02, 'its height');
        near(position.z, -3 + radius, 0.03, 'its depth');
        assert.ok(position.x > 0, `it stuck at ${position.x}`);
    });
}

test('it swims in water, and climbs a ladder', () => {
    const character = stage();
    physics.add({ type: 'water', position: at(20, 1.5, 0), extent: at(10, 3, 10) });
    physics.add({ type: 'box', position: at(0, 3, -2.5), extent: at(4, 6, 1) });
    physics.add({ type: 'ladder', position: at(0, 3, -1.95), extent: at(0.6, 6, 0) });
    character.input.moveY = 1;
    run(character, 2);
    assert.equal(character.report.movement, 'climb');
    assert.ok(character.report.position.y > 1);
    character.place(at(20, 1, 3));
    run(character, 0.5);
    assert.equal(character.report.movement, 'swim');
});

test('it locks on, and a restored state replays exactly', () => {
    const character = stage();
    character.candidates = [{ id: 2 ** 40 + 1, position: at(1, 1, -5) }];
    character.input.assign({ buttons: ButtonFlag.lock, moveX: 1 });
    run(character, 0.3);
    assert.equal(character.report.lock, 2 ** 40 + 1);
    const state = character.saveState();
    run(character, 0.5);
    const first = character.report.toJSON();
    character.restoreState(state);
    run(character, 0.5);
    assert.deepEqual(character.report.toJSON(), first);
});

test('the orbit camera steers the stick, and keeps out of a wall', () => {
    const character = stage();
    const camera = new Camera(physics, { prefs: { 'camera.mode': 'orbit' } });
    run(character, 0.5, () => camera.update(FRAME, character));
    const free = camera.view.distance;
    physics.add({ type: 'box', position: at(0, 2, 2), extent: at(10, 8, 1) });
    run(character, 0.5, () => camera.update(FRAME, [character]));
    assert.ok(free > 2 && camera.view.pose.position.z < 1.5, `from ${free} to ${camera.view.distance}`);

    character.input.assign({ lookYaw: Math.PI / 2, moveY: 1 });
    camera.steer(character);
    run(character, 1, () => {
        camera.steer(character);
    });
    assert.ok(character.report.position.x < -2 && Math.abs(character.report.position.z) < 0.1);
});

test('a ragdoll falls through its own capsule, holds together, comes to rest and recovers', () => {
    const character = stage();
    const [rig, engine] = [Rig.mannequin(), new RapierRagdoll(physics, character.report.solid)];
    const ragdoll = new Ragdoll(rig, engine, { prefs: { 'ragdoll.lifetime': 20 } });
    const [joints, bodyCount] = [new Joints(), physics.world.bodies.len()];
    ragdoll.input.velocity.set(1, 0, -2);
    ragdoll.start();
    let widest = 0;
    for (let frame = 0; frame < 360; frame++) {
        physics.step(FRAME);
        joints.locate(rig, ragdoll.update(FRAME));
        for (const joint of joints.all) assert.ok(joint.position.y > -0.08, `a joint sank to ${joint.position.y}`);
        const [elbow, wrist] = [joints.get('leftLowerArm').position, joints.get('leftHand').position];
        const centre = engine.bodyOf('leftLowerArm')!.translation();
        widest = Math.max(widest, distance(elbow, centre) + distance(centre, wrist) - distance(elbow, wrist));
    }
    assert.ok(widest < 0.03, `the forearm's body strayed by ${widest}`);
    assert.ok(ragdoll.report.still > 1 && ragdoll.report.hips.y < 0.3, JSON.stringify(ragdoll.report));
    near(distance(ragdoll.report.hips, at(0.7, 0.1, -1.4)), 0, 1, 'its landing');
    ragdoll.recover();
    assert.equal(physics.world.bodies.len(), bodyCount);
    for (let frame = 0; frame < 120; frame++) ragdoll.update(FRAME);
    assert.equal(ragdoll.report.state, 'animated');
});

test("a callback's exception reaches the caller, and the character carries on", () => {
    let isBroken = false;
    const query = () => (isBroken ? assert.fail('broken') : false);
    const character = new Character({ castRay: query, sweep: query, overlap: query });
    isBroken = true;
    assert.throws(() => character.update(FRAME), /broken/);
    isBroken = false;
    assert.equal(character.update(0.5).movement, 'airborne');
});

test('a lock by call, a ride, occluders and a turret', () => {
    const mount = stage();
    const rider = new Character(physics, { position: at(3, 0, 0) });
    rider.lock({ id: 4, position: at(0, 1, -50) });
    rider.mount(mount);
    run(mount, 0.1);
    rider.seat(mount, at(0, 1, 0));
    assert.equal(mount.report.lock, 4);
    near(rider.report.position.y, 1, 0.01, 'the seat');
    rider.dismount(mount);
    rider.unlock();
    assert.equal(rider.report.lock, 0);
    near(distance(rider.report.position, mount.report.position), 0.89, 0.01, 'the gap');

    const wall = physics.add({ type: 'box', position: at(0, 1, 5), extent: at(9, 9, 1) });
    const camera = new Camera(physics, { prefs: { 'camera.mode': 'side', 'camera.arm.enabled': false } });
    camera.update(FRAME, mount);
    assert.deepEqual([...camera.findOccluders(mount)], [wall]);

    const place = { position: at(0, 0, 0), rotation: new Quaternion() };
    const turn = aimNode(new Quaternion(), place, { target: at(-1, 5, 0), hinge: at(0, 1, 0), weight: 0.5 });
    near(turn.y, Math.sin(Math.PI / 8), 1e-5, "the turret's turn");
});
