import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Body, DeviceFlag, Input, type Role } from 'limber';
import { Model } from 'limber/three';
import { VrAvatar } from 'limber/vr';
import { XrSource } from 'limber/webxr';
import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { floor, renderer, Session, Space } from './session.js';
import { distance, near } from './support.js';

const TRUNK = { hips: 1, 'spine-middle': 1.15, 'spine-upper': 1.25, chest: 1.38, neck: 1.55 };
const RIGHT_SIDE: Record<string, [number, number, number]> = {
    shoulder: [0.04, 1.5, 0],
    'arm-lower': [0.48, 1.5, 0],
    'hand-wrist': [0.75, 1.5, 0],
    'hand-index-phalanx-proximal': [0.84, 1.5, -0.03],
    'hand-little-phalanx-proximal': [0.83, 1.5, 0.03],
    'upper-leg': [0.09, 0.95, 0],
    'lower-leg': [0.09, 0.52, 0],
    'foot-ankle': [0.09, 0.08, 0],
    'foot-ball': [0.09, 0.025, -0.13],
};
const ROLES: Role[] = ['hips', 'chest', 'leftFoot', 'rightFoot', 'leftKnee', 'rightKnee', 'leftElbow', 'rightElbow'];

function tPose(): Map<string, Space> {
    const joints = new Map(Object.entries(TRUNK).map(([name, y]) => [name, new Space(0, y, 0)]));
    for (const [name, [x, y, z]] of Object.entries(RIGHT_SIDE))
        joints.set(`right-${name}`, new Space(x, y, z)).set(`left-${name}`, new Space(-x, y, z));
    return joints;
}

const placeIn = (session: Session, joint: string) => session.body!.get(joint)!.transform.position;
const read = (source: XrSource, session: Session) =>
    source.read(1000 * source.input.time + 1000 / 72, session.frame, floor);

test("a body's joints are unturned in a T-pose, and turn with it about any axis", () => {
    const [source, session] = [new XrSource(new Input()), new Session()];
    for (const axis of [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1), new Vector3(0.6, 0.8, 0)])
        for (const angle of [0, 1, Math.PI]) {
            const turn = new Quaternion().setFromAxisAngle(axis, angle);
            session.body = tPose();
            for (const { transform } of session.body.values()) transform.position.applyQuaternion(turn);
            const input = read(source, session);
            assert.equal(input.deviceCount, 3 + ROLES.length);
            for (const role of ROLES) {
                const { flags, pose } = input.find(role)!;
                assert.equal(flags, DeviceFlag.joint);
                near(pose.rotation.copyTo(new Quaternion()).normalize().angleTo(turn), 0, 1e-3, `${role}'s rotation`);
            }
        }
});

test('joints come with the body, take their weights, and are lost with it', async () => {
    const [body, session] = [new Body((await Model.mannequin()).rig), new Session()];
    const source = new XrSource(body.input);
    assert.equal(read(source, session).deviceCount, 3);
    session.body = tPose();
    source.jointWeights.leftFoot = 0.25;
    for (const joint of ['left-foot-ankle', 'left-foot-ball', 'right-foot-ankle', 'right-foot-ball'])
        placeIn(session, joint).add(new Vector3(0, 0.15, 0.2));
    for (let frame = 0; frame < 144; frame++) body.update(read(source, session));
    assert.ok(body.roleReport('leftFoot').miss > 0.1, 'the left foot is mostly estimated');
    near(body.roleReport('rightFoot').miss, 0, 0.01, "the right foot's miss");
    session.body = null;
    body.update(read(source, session));
    assert.equal(body.roleReport('rightFoot').loss, 'flagged');
});

test('an avatar lifts the leg that its wearer lifts, anywhere in the world and with no calibration pose', async () => {
    const [avatar, session] = [new VrAvatar(await Model.mannequin(), renderer, new PerspectiveCamera()), new Session()];
    avatar.place({ x: 4, y: 0, z: -3 }, 2);
    session.body = tPose();
    session.left.gripSpace.transform.position.set(-0.82, 1.47, 0);
    session.right.gripSpace.transform.position.set(0.82, 1.47, 0);
    for (let frame = 0; frame < 360; frame++) {
        const swing = Math.min(Math.max(frame / 72 - 3, 0), 1); // Radians at the hip, with the shin upright.
        const knee = placeIn(session, 'left-lower-leg').set(
            -0.09,
            0.95 - 0.43 * Math.cos(swing),
            -0.43 * Math.sin(swing),
        );
        placeIn(session, 'left-foot-ankle').set(-0.09, knee.y - 0.44, knee.z);
        placeIn(session, 'left-foot-ball').set(-0.09, knee.y - 0.495, knee.z - 0.13);
        avatar.update((1000 * frame) / 72, session.frame);
    }
    for (const side of ['left', 'right'] as const) {
        const ankle = avatar.model.bone(`${side}Foot`)!.getWorldPosition(new Vector3());
        const miss = distance(avatar.playSpace.worldToLocal(ankle), placeIn(session, `${side}-foot-ankle`));
        near(miss, 0, 0.03, `the ${side} ankle's miss`);
    }
});
