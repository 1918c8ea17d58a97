import assert from 'node:assert/strict';
import { test } from 'node:test';
import { batchLanes, Body, Calibrator, Locals, Rig, updateBodies } from 'limber';
import { numbersOf, wave } from './support.js';

const rig = Rig.mannequin();
const crowd = (length: number) => Array.from({ length }, () => new Body(rig));

// Each walks its own way, and every third crouches.
function move(body: Body, index: number, frame: number): void {
    const { input } = body;
    wave(input, frame / 60);
    for (const role of ['head', 'leftHand', 'rightHand'] as const) {
        const { position } = input.device(role).pose;
        position.x += (index - 5) * 0.2 * input.time;
        position.y -= index % 3 ? 0 : Math.min(0.4 * input.time, 0.7);
    }
}

test('a batch gives the bits of single updates, and writes the locals that it is given', () => {
    assert.ok(batchLanes() > 1 && batchLanes() < 11, 'the crowd must fill one group and part of another');
    const [together, alone] = [crowd(11), crowd(11)];
    for (const bodies of [together, alone]) {
        bodies[1]!.calibrator = new Calibrator();
        bodies[2]!.isSeated = true;
        bodies[2]!.seat.hips.position.y = 0.9;
    }
    const locals = [undefined, new Locals(rig)];
    for (let frame = 0; frame < 150; frame++) {
        for (const bodies of [together, alone])
            bodies.forEach((body, i) => {
                move(body, i, frame);
            });
        updateBodies(together, locals);
        alone.forEach((body, i) => {
            assert.deepEqual(numbersOf(together[i]!.pose), numbersOf(body.update()));
        });
    }
    const expected = new Locals(rig).write(alone[1]!.pose);
    assert.equal(JSON.stringify(locals[1]!.all), JSON.stringify(expected.all));
});

test('a wrong job is named, and no body advances', () => {
    const bodies = crowd(4);
    bodies.forEach((body, i) => {
        move(body, i, 30);
    });
    const before = numbersOf(bodies[0]!.pose);
    bodies[3]!.input.hasPlaySpace = true;
    bodies[3]!.input.playSpace.scale = -1;
    assert.throws(() => {
        updateBodies(bodies);
    }, /job 3: /);
    assert.deepEqual(numbersOf(bodies[0]!.pose), before);
    bodies[1]!.dispose();
    assert.throws(() => {
        updateBodies(bodies);
    }, /disposed/);
    updateBodies([]);
});
