// Counts the bytes that the JavaScript heap gains over many frames, once the engine has optimised them.
// Run it with --no-concurrent-recompilation. Otherwise which of the setters below V8 inlines is a race with its
// compiler's thread, and the caller boxes the fraction that it passes to any other.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import {
    Animator,
    Bank,
    Body,
    Calibrator,
    Camera,
    Character,
    Clip,
    Joints,
    Locals,
    type Physics,
    Ragdoll,
    Receiver,
    Recording,
    Sender,
    SolidKind,
    updateBodies,
} from 'limber';
import { Model } from 'limber/three';
import './support.js';

const FRAMES = 1000;
const FRAME = 1 / 60;

const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!.space_used_size;

// A round in which a collection ran says nothing. Reading the heap's size makes a little garbage of its own.
function bytesPerFrame(frame: (index: number) => void): number {
    const measure = (from: number, count: number) => {
        const before = youngBytes();
        for (let i = from; i < from + count; i++) frame(i);
        return youngBytes() - before;
    };
    let least = Infinity;
    for (let round = 0; round < 100 && least >= 1; round++) {
        const [overhead, gained] = [measure(0, 0), measure(round * FRAMES, FRAMES)];
        if (overhead > 0 && gained > overhead - FRAMES)
            least = Math.min(least, Math.max(gained - overhead, 0) / FRAMES);
    }
    return least;
}

function assertClean(frame: (index: number) => void): void {
    const bytes = bytesPerFrame(frame);
    assert.ok(bytes < 1, `${bytes} bytes of garbage in a frame`); // The smallest object has 12.
}

// These calls take their time as an argument.
const timed = { skip: parseInt(process.versions.node) < 20 && 'before Node 20, V8 boxes a fraction for WebAssembly' };

const model = await Model.mannequin();
const kept = { sum: 0.5, object: {} };

test('the measure sees one small object in a frame', () => {
    const bytes = bytesPerFrame((i) => (kept.object = { i }));
    assert.ok(bytes >= 12 && bytes < 100, `${bytes}`);
});

test('a batch makes no garbage', () => {
    const bodies = Array.from({ length: 4 }, () => new Body(model.rig));
    const heads = bodies.map((body) => body.input.device('head'));
    const locals = [new Locals(model.rig)];
    assertClean((i) => {
        for (let each = 0; each < bodies.length; each++) {
            bodies[each]!.input.time = i * FRAME;
            heads[each]!.pose.position.y = 1.6;
        }
        updateBodies(bodies, locals);
    });
});

test('a calibrated body, its reports and marks, and a three.js model make no garbage', () => {
    const [body, joints] = [new Body(model.rig), new Joints()];
    const [head, hand] = [body.input.device('head'), body.input.device('rightHand')];
    const state = body.saveState();
    body.calibrator = new Calibrator();
    assertClean((i) => {
        body.input.time = i * FRAME;
        head.pose.position.x = 0.1 * Math.sin(i * FRAME);
        head.pose.position.y = 1.6;
        hand.pose.copy(head.pose).position.z = -0.4;
        model.apply(body.update());
        model.show(body);
        body.saveState(state);
        for (let mark = 0; body.mark(mark);) mark++;
        kept.sum += body.report.yaw + body.roleReport('head').miss;
        kept.sum += joints.locate(model.rig, body.pose).get('leftFoot').position.y;
    });
});

test('a recording and a remote player make no garbage', timed, () => {
    const recording = Recording.load(
        'time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.5,0,0,0,0,1\n0.1,head,0.01,1.5,0,0,0,0,1',
    );
    const [sender, receiver] = [new Sender(new Body(model.rig)), new Receiver(new Body(model.rig))];
    assertClean((i) => {
        recording.read(i & 1, sender.body.input).time = i * FRAME;
        sender.body.update();
        sender.update();
        for (let length; (length = sender.take());) receiver.give(sender.packet, i * FRAME, length);
        receiver.update(i * FRAME);
    });
});

// Rapier's own JavaScript makes objects for each query, so this world is an endless floor.
const floor: Physics = {
    castRay: (query, hit) => floor.sweep(query, hit),
    sweep(query, hit) {
        const distance = (query.from.y - query.radius - query.cylinder / 2) / -query.direction.y;
        if (!(query.direction.y < 0 && distance <= query.distance)) return false;
        hit.distance = Math.max(distance, 0);
        hit.point.copy(query.from).y = 0;
        hit.normal.set(0, 1, 0);
        hit.solid = 1;
        hit.kind = SolidKind.static;
        return true;
    },
    overlap: () => undefined,
    findWater: () => false,
    findLadder: () => false,
};

test('a character with its camera, animator and ragdoll makes no garbage', timed, () => {
    const [character, rest] = [new Character(floor), model.rig.restPose()];
    const camera = new Camera(floor, { prefs: { 'camera.mode': 'orbit' } });
    const animator = new Animator(
        new Bank(model.rig).add('run', Clip.create(model.rig).addKey(0, rest).addKey(1, rest)).suggestMap(),
    );
    const ragdoll = new Ragdoll(
        model.rig,
        { build: () => undefined, locate: (_, place) => place.rotation.set(0, 0, 0, 1), remove: () => undefined },
        { prefs: { 'ragdoll.lifetime': 0 } },
    );
    ragdoll.start();
    animator.ground = floor;
    character.candidates = [{ id: 1, position: { x: 0.5, y: 1.5, z: -3.5 } }];
    character.input.moveY = 1;
    assertClean((i) => {
        const seconds = FRAME + 0.001 * (i % 3);
        character.input.lookYaw = 0.01;
        camera.steer(character);
        animator.follow(character.update(seconds));
        model.apply(ragdoll.update(seconds, animator.update(seconds)));
        kept.sum += camera.update(seconds, character).yaw;
    });
    assert.equal(character.report.movement, 'run');
    assert.equal(ragdoll.report.state, 'limp');
});
