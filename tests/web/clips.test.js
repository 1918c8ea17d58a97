// Retargeted clips, against three.js's own player and three-vrm's.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { AnimationMixer, LoopOnce, MathUtils, Quaternion, Vector3 } from 'three';
import { AVATARS, errorsIn, limber, scratch, skip } from './harness.js';
import { loadFile } from './player.js';

const TOLERANCE = 0.1; // Degrees.
const LIBRARY = join(AVATARS, 'AnimationLibrary_Godot_Standard.gltf');
const FLOOR_HIPS = 'vrm0_minimal.vrm'; // Its hips rest at height 0, by which three-vrm multiplies and divides.

// From the rotations alone. A world matrix also has the shear of the scale tracks, which Limber drops.
const rotationOf = (node) => (node ? rotationOf(node.parent).multiply(node.quaternion).normalize() : new Quaternion());
const degreesBetween = (a, b) => {
    const { x, y, z, w } = a.clone().invert().multiply(b);
    return MathUtils.radToDeg(2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)));
};

// Returns a function that shows the clip at a time.
function start(scene, clip, afterwards = () => {}) {
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(clip).setLoop(LoopOnce);
    action.clampWhenFinished = true;
    return (time) => {
        action.reset().play();
        mixer.setTime(time);
        afterwards();
        scene.updateMatrixWorld(true);
        return mixer;
    };
}

// The widest angle between the pairs of nodes, at times that fall between keys.
function compare(showOne, showOther, pairs, duration) {
    let worst = 0;
    let mixers = [];
    for (let i = 0; i < 23; i++) {
        mixers = [showOne, showOther].map((show) => show((duration * (i + 0.41)) / 23));
        for (const [one, other] of pairs) worst = Math.max(worst, degreesBetween(rotationOf(one), rotationOf(other)));
    }
    for (const mixer of mixers) mixer.stopAllAction();
    return worst;
}

async function bonesOf({ parser }, names) {
    const nodes = await parser.getDependencies('node');
    const joints = new Set(parser.json.skins?.flatMap((skin) => skin.joints));
    const indicesOf = (name) => parser.json.nodes.flatMap((node, index) => (node.name === name ? [index] : []));
    return names.map((name) => nodes[indicesOf(name).find((index) => joints.has(index)) ?? indicesOf(name)[0]]);
}

// Limber puts a file's clips on the file's own avatar, so the output has each twice: as it was, and as Limber sampled it.
async function checkSampling(path, name) {
    const output = join(scratch, `${name}.glb`);
    limber('retarget', path, '--avatar', path, '--feet=free', '-o', output);
    const names = Object.values(JSON.parse(limber('rig', '--json', path)).bones);
    const [one, other] = [await loadFile(output), await loadFile(output)];
    const [bones, others] = [await bonesOf(one, names), await bonesOf(other, names)];
    const pairs = bones.map((bone, i) => [bone, others[i]]);
    const count = one.animations.length / 2;
    let worst = 0;
    for (let i = 0; i < count; i++) {
        const [own, sampled] = [one.animations[i], other.animations[count + i]];
        const apart = compare(start(one.scene, own), start(other.scene, sampled), pairs, own.duration);
        assert.ok(apart < TOLERANCE, `${own.name} is ${apart} degrees off`);
        worst = Math.max(worst, apart);
    }
    return `${count} clips, within ${worst.toFixed(4)} degrees`;
}

test('sampling agrees with three.js', { skip }, async (t) => {
    const names = ['AnimationLibrary_Godot_Standard.gltf', 'cesium_man.glb', 'kaykit_knight.glb', 'mannequiny.glb'];
    for (const name of [...names, 'ue_clips_addon.glb'])
        await t.test(name, async (own) => own.diagnostic(await checkSampling(join(AVATARS, name), name)));
});

// A glTF of the mannequin's nodes, with sharp cubic turns on an arm, wide linear ones on the root and steps on the head.
function writeCurves() {
    const recording = join(scratch, 'still.csv');
    const plain = join(scratch, 'plain.glb');
    writeFileSync(recording, 'time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1');
    limber('solve', recording, '-o', plain);
    const bytes = readFileSync(plain);
    const nodes = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12))).nodes.filter((node) => !('mesh' in node));
    const find = (name) => nodes.findIndex((node) => node.name === name);
    nodes.push({ name: 'root', children: [find('hips')] });
    const turns = (axis, ...angles) =>
        angles.map((angle) => new Quaternion().setFromAxisAngle(new Vector3(...axis).normalize(), angle).toArray());
    const channels = [
        ['leftUpperArm', 'CUBICSPLINE', turns([1, 2, 3], 0, 2, -1).flatMap((key) => [[3, 0, -2, 1], key, [-4, 2, 0, 0]])],
        ['root', 'LINEAR', turns([0, 1, 0], 0, 2.5, 0.5)],
        ['hips', 'LINEAR', turns([1, 0, 0], 0, -1, 1)],
        ['head', 'STEP', turns([0, 1, 1], 0, 1, -1)],
    ];
    const arrays = [[0, 0.3, 2], ...channels.map(([, , keys]) => keys.flat())];
    const data = Buffer.from(new Float32Array(arrays.flat()).buffer);
    const accessors = arrays.map((array, i) => ({
        bufferView: 0,
        byteOffset: 4 * arrays.slice(0, i).flat().length,
        componentType: 5126,
        ...(i ? { type: 'VEC4', count: array.length / 4 } : { type: 'SCALAR', count: 3, min: [0], max: [2] }),
    }));
    const animation = {
        samplers: channels.map(([, interpolation], i) => ({ input: 0, output: i + 1, interpolation })),
        channels: channels.map(([name], sampler) => ({ sampler, target: { node: find(name), path: 'rotation' } })),
    };
    const path = join(scratch, 'curves.gltf');
    const file = {
        asset: { version: '2.0' },
        scenes: [{ nodes: [nodes.length - 1] }],
        nodes,
        accessors,
        bufferViews: [{ buffer: 0, byteLength: data.length }],
        buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString('base64')}` }],
        animations: [animation],
    };
    writeFileSync(path, JSON.stringify(file));
    return path;
}

test('cubic keys, steps and a turning root agree with three.js', async (t) =>
    t.diagnostic(await checkSampling(writeCurves(), 'curves')));

// three-vrm plays the VRMA on the VRM, and three.js plays the GLB that Limber makes of `source` on it.
async function checkVrma(vrma, source, avatar, ...options) {
    const output = join(scratch, 'vrma.glb');
    limber('retarget', source, '--avatar', avatar, ...options, '-o', output);
    const theirs = await loadFile(avatar, (parser) => new VRMLoaderPlugin(parser));
    const [animation] = (await loadFile(vrma, (parser) => new VRMAnimationLoaderPlugin(parser))).userData.vrmAnimations;
    const ours = await loadFile(output);
    const { humanoid } = theirs.userData.vrm;

    // The specification hands a missing bone's turn on to those below it, as Limber does. three-vrm drops it.
    const isDropped = ([name, { values }]) =>
        !humanoid.getRawBoneNode(name) && values.some((value, i) => i % 4 < 3 && Math.abs(value) > 1e-5);
    const dropped = [...animation.humanoidTracks.rotation].filter(isDropped).map(([name]) => name);
    const isAboveWaist = (name) => !/hips|spine|^chest|Leg|Foot|Toes/.test(name);
    const isSkipped = (name) => /Eye/.test(name) || (isAboveWaist(name) && dropped.some((bone) => !/Toes/.test(bone)));

    const [theirNodes, ourNodes] = await Promise.all([theirs, ours].map(({ parser }) => parser.getDependencies('node')));
    const pairOf = (name) => [humanoid.getRawBoneNode(name), ourNodes[theirNodes.indexOf(humanoid.getRawBoneNode(name))]];
    const pairs = Object.keys(humanoid.humanBones).filter((name) => !isSkipped(name)).map(pairOf);
    const clip = createVRMAnimationClip(animation, Object.assign(theirs.userData.vrm, { lookAt: null }));
    const shows = [start(theirs.scene, clip, () => humanoid.update()), start(ours.scene, ours.animations.at(-1))];
    const apart = compare(...shows, pairs, animation.duration);
    assert.ok(apart < TOLERANCE, `it is ${apart} degrees off`);
    for (const show of shows) show(animation.duration / 3);
    const [their, our] = pairOf('hips').map((hips) => hips.getWorldPosition(new Vector3()));
    assert.ok(avatar.endsWith(FLOOR_HIPS) || Math.abs(their.y - our.y) < 0.002, `the hips are at ${our.y}, not ${their.y}`);
    return `${pairs.length} bones, within ${apart.toFixed(4)} degrees`;
}

test('VRMA playback agrees with three-vrm', { skip }, async (t) => {
    const avatars = readdirSync(AVATARS).filter((name) => name.endsWith('.vrm'));
    assert.ok(avatars.length > 0);
    for (const name of avatars) {
        const avatar = join(AVATARS, name);
        for (const clip of ['vrma_idle_loop.vrma', 'vrma_test.vrma'].map((file) => join(AVATARS, file)))
            await t.test(name, async (own) => own.diagnostic(await checkVrma(clip, clip, avatar)));

        await t.test(`${name} plays Limber's VRMA`, async (own) => {
            const written = join(scratch, 'written.vrma');
            limber('retarget', LIBRARY, '--clip=Sword_Attack', '--avatar', avatar, '-o', written);
            own.diagnostic(await checkVrma(written, LIBRARY, avatar, '--clip=Sword_Attack'));
        });
    }
});

test("Khronos's validator accepts retargeted files", { skip }, async () => {
    const avatar = join(AVATARS, 'ue_male.glb');
    const [glb, vrma] = [join(scratch, 'all.glb'), join(scratch, 'one.vrma')];
    limber('retarget', LIBRARY, '--avatar', avatar, '--root=extract', '-o', glb);
    limber('retarget', join(AVATARS, 'cesium_man.glb'), '--avatar', avatar, '-o', vrma);
    assert.deepEqual(await errorsIn(glb), await errorsIn(avatar));
    assert.deepEqual(await errorsIn(vrma), {});

    const rootless = join(AVATARS, 'vrm0_zombie.vrm');
    limber('retarget', LIBRARY, '--clip=Roll_RM', '--avatar', rootless, '--root=extract', '-o', glb);
    assert.deepEqual(await errorsIn(glb), await errorsIn(rootless));
});
