import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ButtonFlag, FootFlag, Joints } from 'limber';
import { Model } from 'limber/three';
import { VrAvatar } from 'limber/vr';
import { type Camera, type Mesh, type Object3D, PerspectiveCamera, Vector3 } from 'three';
import { eye, renderer, Session } from './session.js';
import { distance, near, needsShared, shared } from './support.js';

const RATE = 72;

const wear = (model: Model, options = {}) => new VrAvatar(model, renderer, new PerspectiveCamera(), options);
const placeOf = (object: Object3D | undefined) => object!.getWorldPosition(new Vector3());
const yawOf = ({ playSpace: { quaternion } }: VrAvatar) => 2 * Math.atan2(quaternion.y, quaternion.w);

function play(avatar: VrAvatar, session: Session, seconds: number, look?: () => void): void {
    for (let frame = 0; frame < seconds * RATE; frame++) {
        avatar.update(1000 * (avatar.body.input.time + 1 / RATE), session.frame);
        look?.();
    }
}

// The names of the meshes of which a camera is given any triangle.
function meshesSeen(model: Model, camera: Camera): string[] {
    const names: string[] = [];
    model.root.traverse((object) => {
        const { geometry, name } = object as Partial<Mesh>;
        if (!geometry) return;
        const call = [null, null, camera, geometry, null, null] as unknown as Parameters<Mesh['onBeforeRender']>;
        object.onBeforeRender(...call);
        if (geometry.index?.count !== 0) names.push(name!);
        object.onAfterRender(...call);
    });
    return names;
}

test('an avatar of any size has its wrists and head at the devices', needsShared, async () => {
    const [avatar, session] = [wear(await Model.mannequin()), new Session()];
    avatar.place({ x: 5, y: 0, z: -7 }, 1);
    session.head.transform.position.x = 0.1;
    session.right.gripSpace.transform.position.set(0.3, 1.35, -0.2);
    for (const name of ['vrm0_godette.vrm', 'valid_f_cm.glb', 'ue_male.glb']) {
        avatar.model = await Model.load(shared(`avatars/${name}`));
        play(avatar, session, 2);
        const { model, playSpace, body } = avatar;
        const hand = playSpace.worldToLocal(placeOf(model.bone('rightHand')));
        near(distance(hand, session.right.gripSpace.transform.position), 0.08, 0.01, `${name}: wrist to grip`);
        const joint = new Joints().locate(model.rig, body.pose).get('head').position;
        const fromEyes = distance(joint, body.report.camera.position) / body.report.scale;
        const head = playSpace.worldToLocal(placeOf(model.bone('head')));
        near(distance(head, session.head.transform.position), fromEyes, 1e-3, `${name}: head joint to headset`);
        assert.equal(avatar.scene.children.length, 2);
    }
});

test('with no physics, the sticks walk and turn on a floor, and a jump comes down on it', async () => {
    const [avatar, session] = [wear(await Model.mannequin()), new Session()];
    play(avatar, session, 1);
    session.right.gamepad.axes[2] = -1;
    avatar.snapRadians = Math.PI / 2;
    play(avatar, session, 0.5);
    near(yawOf(avatar), Math.PI / 2, 1e-4, 'the turn of one flick, however long');

    let [steps, highest] = [0, 0];
    session.left.gamepad.axes[3] = -1;
    play(avatar, session, 2, () => (steps += avatar.body.report.footFlags.left & FootFlag.cameDown ? 1 : 0));
    near(distance(avatar.playSpace.position, { x: -2.9, y: 0, z: 0 }), 0, 0.1, 'the end of the walk');
    assert.ok(steps >= 1 && steps <= 3, `the left foot took ${steps} steps`);

    avatar.character.input.buttons = ButtonFlag.jump;
    play(avatar, session, 0.2, () => (highest = Math.max(highest, avatar.playSpace.position.y)));
    avatar.character.input.buttons = 0;
    play(avatar, session, 1.5);
    assert.ok(highest > 0.2);
    near(avatar.playSpace.position.y, 0, 1e-3, 'the floor');
});

test('the stick walks at the speed that the host has set', async () => {
    const [avatar, session] = [wear(await Model.mannequin()), new Session()];
    avatar.walkSpeed = 2.5;
    session.left.gamepad.axes[3] = -1;
    play(avatar, session, 1);
    near(avatar.character.report.velocity.z, -2.5, 0.01, 'the velocity');
});

test('a new session keeps the measured user, and starts where the host said', async () => {
    const [avatar, first, second] = [wear(await Model.mannequin()), new Session(), new Session()];
    avatar.place({ x: 1, y: 0, z: 2 }, 0.5);
    play(avatar, first, 5);
    first.left.gamepad.axes[3] = first.right.gamepad.axes[2] = 1;
    play(avatar, first, 1);
    avatar.body.input.time += 60;
    avatar.update(1000 * avatar.body.input.time);

    second.head.transform.position.set(0.4, 1.2, 0);
    play(avatar, second, 1);
    near(avatar.body.report.userEyeHeight, 1.75, 0.02, 'the eye height of a wearer who starts crouched');
    near(yawOf(avatar), 0.5, 1e-4, 'the turn');
    near(distance(placeOf(avatar.model.bone('head')).setY(0), { x: 1, y: 0, z: 2 }), 0, 0.15, 'the place');
});

test("the wearer sees neither a knight's head nor its props, and other cameras see all", needsShared, async () => {
    const model = await Model.load(shared('avatars/kaykit_knight.glb'));
    const all = meshesSeen(model, eye);
    const avatar = wear(model);
    const body = ['Cape', 'ArmLeft', 'ArmRight', 'Body', 'LegLeft', 'LegRight'].map((part) => `Knight_${part}`);
    assert.deepEqual(meshesSeen(model, eye).sort(), body.sort());
    assert.deepEqual(meshesSeen(model, new PerspectiveCamera()), all);
    avatar.dispose();
    assert.deepEqual(meshesSeen(model, eye), all);
    wear(model, { showsProps: true });
    assert.equal(meshesSeen(model, eye).length, all.length - 2);
});
