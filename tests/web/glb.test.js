// Solved GLBs, as Khronos's validator and three.js see them.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Euler, Quaternion, Vector3 } from 'three';
import { AVATARS, errorsIn, limber, scratch, skip } from './harness.js';
import { loadPlayer } from './player.js';

const NOT_HUMANOID = 'kenney_soldier.glb';
const RATE = 30;
const SECONDS = 2;
const SIDES = { left: -1, right: 1 };
const HEADING_OF_FACING = { '-z': 0, '-x': Math.PI / 2, '+z': Math.PI, '+x': -Math.PI / 2 };

const turn = (yaw, pitch = 0) => new Quaternion().setFromEuler(new Euler(pitch, yaw, 0, 'YXZ'));
const csvRow = (time, name, { position, rotation }) => [time, name, ...position, ...rotation.toArray()].join();

// Someone of the avatar's own size, away from the origin, turns and nods with their hands well within reach.
function devicesAt(time, rig) {
    const heading = turn(0.6 + 0.3 * time);
    const place = (x, y, z) => new Vector3(x, y, z).applyQuaternion(heading).add(new Vector3(1, 0, -2));
    const arm = rig.upper_arm_length + rig.lower_arm_length;
    const eyeHeight = 0.98 * rig.eye_height;
    const devices = {
        head: { position: place(0, eyeHeight, rig.eye_offset[2]), rotation: turn(0.7 + 0.3 * time, -0.1 * time) },
    };
    for (const [side, out] of Object.entries(SIDES)) {
        const height = rig.shoulderHeight - (0.3 + 0.1 * out * time) * arm;
        devices[`${side}_hand`] = {
            position: place(out * (rig.shoulder_width / 2 + 0.2 * arm), height, -0.45 * arm),
            rotation: heading.clone().multiply(turn(-0.3 * out, 0.2 * time)),
        };
    }
    return devices;
}

function solve(avatar, name, devicesOf) {
    // The first line vouches for the convention, since some of these users are giants.
    const rows = ['# limber-recording 1', 'time,device,px,py,pz,qx,qy,qz,qw'];
    for (let frame = 0; frame <= RATE * SECONDS; frame++)
        rows.push(...Object.entries(devicesOf(frame / RATE)).map((device) => csvRow(frame / RATE, ...device)));
    const [recording, output] = [join(scratch, `${name}.csv`), join(scratch, `${name}.glb`)];
    writeFileSync(recording, rows.join('\n'));
    const choice = avatar ? ['--avatar', avatar] : [];
    limber('solve', ...choice, '--hand-pose=wrist', '--scale=none', recording, '-o', output);
    return output;
}

function assertNear(actual, expected, metres, what) {
    const gap = actual.distanceTo(expected);
    assert.ok(gap < metres, `${what} is ${gap.toFixed(4)} m from where it should be`);
}

function checkHead(player, rig, headset) {
    const head = player.locate(rig.bones.head);
    const joint = headset.position.clone().sub(new Vector3(...rig.eye_offset).applyQuaternion(headset.rotation));
    assertNear(head.position, joint, 0.001, 'the head');
    const turned = headset.rotation.clone().multiply(turn(-HEADING_OF_FACING[rig.facing]));
    const rest = rig.restHeads.find(({ rotation }) => head.rotation.angleTo(turned.clone().multiply(rotation)) < 0.01);
    assert.ok(rest, 'the head is turned wrongly');
    if (head.skin) {
        const face = rest.skin.clone().sub(rest.position).applyQuaternion(turned).add(joint);
        assertNear(head.skin, face, 0.005, 'the face');
    }
}

// Radians by which a hand's skin was modelled off the line of its forearm.
function droopOf(player, rig, side) {
    const { position, skin } = player.locate(rig.bones[`${side}Hand`]);
    const elbow = player.locate(rig.bones[`${side}LowerArm`]).position;
    return skin?.sub(position).angleTo(position.sub(elbow));
}

function checkHand(player, rig, side, wrist) {
    const hand = player.locate(rig.bones[`${side}Hand`]);
    assertNear(hand.position, wrist.position, 0.005, `the ${side} wrist`);
    if (hand.skin) {
        const fingers = new Vector3(0, 0, -1).applyQuaternion(wrist.rotation);
        const angle = hand.skin.sub(hand.position).angleTo(fingers);
        assert.ok(angle < rig.droop[side] + 0.3, `the ${side} hand's skin lies ${angle.toFixed(2)} rad off the way its fingers point`);
    }
}

// What `limber rig` says, with what three.js sees at rest.
async function measure(avatar, name) {
    const still = solve(avatar, `${name}-still`, () => ({ head: { position: [0, 1, 0], rotation: turn(0) } }));
    const rig = JSON.parse(limber('rig', '--json', avatar ?? still));
    const atRest = await loadPlayer(still);
    const restHead = atRest.locate(rig.bones.head);
    const neckLength = restHead.position.y - atRest.locate(rig.bones.leftUpperArm).position.y;
    rig.shoulderHeight = 0.98 * rig.eye_height - rig.eye_offset[1] - neckLength;
    rig.droop = { left: droopOf(atRest, rig, 'left'), right: droopOf(atRest, rig, 'right') };
    atRest.showBindPose(); // The true rest of a file that was saved in mid-pose.
    rig.restHeads = [restHead, atRest.locate(rig.bones.head)];
    return rig;
}

async function checkAvatar(avatar, name) {
    const rig = await measure(avatar, name);
    assert.ok(avatar || rig.restHeads[0].skin, 'the mannequin has no skin');

    const solved = solve(avatar, name, (time) => devicesAt(time, rig));
    const before = avatar ? await errorsIn(avatar) : {};
    for (const [code, count] of Object.entries(await errorsIn(solved)))
        assert.ok(count <= (before[code] ?? 0), `${count} errors of ${code}, and the source has ${before[code] ?? 0}`);

    const player = await loadPlayer(solved);
    for (const time of [0, 1, 1.9]) {
        const devices = devicesAt(time, rig);
        player.seek(time);
        checkHead(player, rig, devices.head);
        for (const side of Object.keys(SIDES)) checkHand(player, rig, side, devices[`${side}_hand`]);
    }
}

test('the mannequin', () => checkAvatar(null, 'mannequin'));

test('the sample avatars', { skip }, async (t) => {
    const names = readdirSync(AVATARS).filter((name) => /\.(vrma?|glb|gltf)$/.test(name) && name !== NOT_HUMANOID);
    assert.ok(names.length > 0);
    for (const name of names) await t.test(name, () => checkAvatar(join(AVATARS, name), name));
});

test('every --json parses', () => {
    const clip = solve(null, 'clip', (time) => ({ head: { position: [time, 1.5, 0], rotation: turn(0) } }));
    const bones = join(scratch, 'bones.json');
    limber('solve', clip, '-o', bones);
    assert.equal(JSON.parse(readFileSync(bones, 'utf8')).frames.length, RATE * SECONDS + 1);
    assert.equal(JSON.parse(limber('prefs', '--json')).find((pref) => pref.name === 'hands.pose').default, 'grip');
    assert.deepEqual(Object.keys(JSON.parse(limber('eval', clip, '--each', '--json'))), ['clip', 'total']);
    assert.equal(JSON.parse(limber('compare', clip, clip, '--tolerance=0.01', '--json')).within, true);
    assert.ok('single_ns' in JSON.parse(limber('bench', '--rounds=1', '--json')));
});
