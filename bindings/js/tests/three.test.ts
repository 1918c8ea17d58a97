import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { Body, type Bone, Joints, Pose, Receiver, Sender, Writer } from 'limber';
import { Model } from 'limber/three';
import { VrmModel } from 'limber/vrm';
import { AnimationMixer, Box3, type Object3D, Vector3 } from 'three';
import { distance, near, needsShared, shared, sharedPath, wave } from './support.js';

const ENDS: Bone[] = ['spine', 'head', 'leftHand', 'rightHand', 'leftLowerArm', 'leftFoot', 'rightFoot'];

function solve(model: Model): Pose {
    const body = new Body(model.rig);
    for (let frame = 0; frame < 60; frame++) body.update(wave(body.input, frame / 60));
    return body.pose;
}

function assertShows(model: Model, pose: Pose, name: string): void {
    const joints = new Joints().locate(model.rig, pose);
    for (const bone of ENDS) {
        const shown = model.bone(bone)!.getWorldPosition(new Vector3());
        near(distance(shown, joints.get(bone).position), 0, 1e-3 * model.rig.info.eyeHeight, `${name}: ${bone}'s miss`);
    }
}

test("the mannequin's bones and skin go where the body is", async () => {
    const model = await Model.mannequin();
    const pose = solve(model);
    model.apply(pose);
    assertShows(model, pose, 'mannequin');
    model.scene.updateMatrixWorld(true);
    const size = new Box3().setFromObject(model.scene, true).getSize(new Vector3());
    assert.ok(size.y > 1.5 && size.y < 2 && size.x < 1, `the skin is ${size.x} by ${size.y}`);
});

test('every shared avatar shows the pose, whatever its axes and units', needsShared, async () => {
    const unusable = ['kenney_soldier.glb'];
    const names = readdirSync(sharedPath('avatars')).filter((name) => /\.(vrm|glb|gltf)$/.test(name));
    assert.ok(names.length > 15);
    const resolve = (path: string) =>
        existsSync(sharedPath(`avatars/${path}`)) ? shared(`avatars/${path}`) : undefined;
    for (const name of [...names.map((each) => `avatars/${each}`), 'bvh/cmu_daz.bvh']) {
        const loading = VrmModel.load(shared(name), { resolve });
        if (unusable.some((each) => name.endsWith(each))) {
            await assert.rejects(loading, { status: 'errorRig' });
            continue;
        }
        const model = await loading;
        assert.equal(model.vrm !== undefined, name.endsWith('.vrm'), name);
        const pose = solve(model);
        model.update(pose, 1 / 60);
        assertShows(model, pose, name);
        model.dispose();
    }
});

test('a clone is posed by itself, and outlives its source', async () => {
    const source = await Model.mannequin();
    const clone = source.clone();
    const rest = source.rig.restPose();
    const pose = solve(clone);
    clone.apply(pose);
    assertShows(source, rest, 'source');
    source.dispose();
    assertShows(clone, pose, 'clone');
});

test('a skeleton from another loader is driven too', async () => {
    const loaded = await Model.mannequin();
    const model = Model.fromObject(loaded.root);
    assert.ok(Math.abs(model.rig.info.girth.trunkWidth - loaded.rig.info.girth.trunkWidth) < 0.005);
    assert.equal(model.rig.info.girthSource, loaded.rig.info.girthSource);
    const pose = solve(model);
    model.apply(pose);
    assertShows(model, pose, 'object');
});

test("legs of weight 0 keep the host's animation exactly", async () => {
    const model = await Model.mannequin();
    const knee = model.bone('leftLowerLeg')!.quaternion.set(0.25, 0, 0, Math.fround(Math.sqrt(15) / 4));
    const animated = knee.toArray();
    const body = new Body(model.rig);
    body.base = model.read(new Pose());
    body.controls.legWeight.left = 0;
    for (let frame = 0; frame < 90; frame++) body.update(wave(body.input, frame / 60));
    model.applyOver(body.pose);
    assert.deepEqual(knee.toArray(), animated);
    assertShows(model, body.pose, 'blend');
});

test(
    "a body is shown at the user's size, with an owned hand on its device however far that is",
    needsShared,
    async () => {
        const models = ['ue_male.glb', 'valid_f_cm.glb', 'vrm0_chill_penguin.vrm'].map((name) =>
            shared(`avatars/${name}`),
        );
        for (const file of models) {
            for (const isAnimated of [false, true]) {
                const model = await Model.load(file);
                model.scene.position.set(3, 1, 2);
                model.scene.rotation.y = 1;
                const body = new Body(model.rig, { prefs: { 'hands.pose': 'wrist' } });
                const base = new Pose();
                body.controls.ownsHand.right = true;
                for (let frame = 0; frame < 90; frame++) {
                    const { position } = wave(body.input, frame / 60).device('rightHand').pose;
                    position.x += 1.2;
                    if (isAnimated) body.base = model.read(base);
                    body.update();
                    model.show(body);
                    const hand = model.scene.worldToLocal(model.bone('rightHand')!.getWorldPosition(new Vector3()));
                    near(distance(hand, position), 0, 2e-4, "the hand's miss");
                }
                assert.ok(body.report.wristOffset.right.x > 0.1 * body.report.scale);
                model.scene.position.setScalar((model.scene.rotation.y = 0));
                model.apply(body.pose);
                assertShows(model, body.pose, 'its own size again');
            }
        }
    },
);

test(
    'a root that the skin is weighted to travels with a pose, a body, a remote player and an exported file',
    needsShared,
    async () => {
        const file = shared('avatars/ue_sintel.glb');
        const loaded = await Model.load(file);
        const pose = loaded.rig.restPose();
        pose.setHips(pose.getHips(new Vector3()).add(new Vector3(30, 2, -20)));
        const assertWhole = (root: Object3D) => {
            root.updateMatrixWorld(true);
            const box = new Box3().setFromObject(root, true);
            assert.ok(box.getSize(new Vector3()).length() < 2.6 && box.min.x > 28, JSON.stringify(box));
        };
        for (const model of [loaded, Model.fromObject((await Model.load(file)).root)]) {
            model.apply(pose);
            assertWhole(model.scene);
        }
        const [sender, receiver] = [new Sender(new Body(loaded.rig)), new Receiver(new Body(loaded.rig))];
        for (let frame = 0; frame < 120; frame++) {
            const input = wave(sender.body.input, frame / 60);
            for (let i = 0; i < input.deviceCount; i++) input.deviceAt(i).pose.position.x += 30;
            sender.body.update();
            sender.update();
            for (let length; (length = sender.take());) receiver.give(sender.packet, frame / 60, length);
            receiver.update(frame / 60);
        }
        for (const { body } of [sender, receiver]) {
            loaded.show(body);
            assertWhole(loaded.scene);
        }
        const { gltf } = await Model.load(new Writer(loaded.avatar!, 'glb').add(0, pose).add(1, pose).finish());
        const mixer = new AnimationMixer(gltf!.scene);
        mixer.clipAction(gltf!.animations[0]!).play();
        mixer.update(0.5);
        assertWhole(gltf!.scene);
    },
);
