// Aiming models, and attaching things to them. A heading is in radians to the left of -Z.
import { Bone } from './generated/enums.js';
import type { Pose } from './pose.js';
import type { Locals, Rig } from './rig.js';
import { LimberError } from './runtime/errors.js';
import {
    type QuatTarget,
    Transform,
    type TransformLike,
    Vec3,
    type Vec3Like,
    type Vec3Target,
} from './runtime/geometry.js';
import { wasm } from './runtime/memory.js';
import { scratch } from './runtime/struct.js';

/** Where a place can be written, such as a three.js Object3D. */
export interface Placeable {
    readonly position: Vec3Target;
    readonly quaternion: QuatTarget;
}

const [start, end, along] = [scratch(Vec3), scratch(Vec3), scratch(Vec3)];
const [given, place] = [scratch(Transform), scratch(Transform)];
const turn = place.rotation;

function deliver<To extends Placeable>(status: number, to: To): To {
    if (status !== 0)
        throw new LimberError('errorArgument', 'there is no such bone or node, or the offset is not valid');
    place.position.copyTo(to.position);
    place.rotation.copyTo(to.quaternion);
    return to;
}

/** The heading from one point to another, or `fallback` if one is straight above the other. */
export function headingTo(from: Vec3Like, target: Vec3Like, fallback = 0): number {
    return wasm.limber_aim_get_heading(start.copy(from).address, end.copy(target).address, fallback);
}

/** Turns an upright model to a heading. `yawOffset` is the one that it was modelled with. */
export function aimAtHeading<To extends QuatTarget>(to: To, heading: number, yawOffset = 0): To {
    wasm.limber_aim_at_heading(turn.address, heading, yawOffset);
    return turn.copyTo(to);
}

/** Turns an upright model toward a target, however far above or below. */
export function aimAt<To extends QuatTarget>(
    to: To,
    from: Vec3Like,
    target: Vec3Like,
    yawOffset = 0,
    fallback = 0,
): To {
    wasm.limber_aim_at_target(turn.address, start.copy(from).address, end.copy(target).address, yawOffset, fallback);
    return turn.copyTo(to);
}

/** Points -Z at a target and keeps +X level. */
export function aimCamera<To extends QuatTarget>(to: To, from: Vec3Like, target: Vec3Like, fallback = 0): To {
    wasm.limber_aim_camera(turn.address, start.copy(from).address, end.copy(target).address, fallback);
    return turn.copyTo(to);
}

/** Lays a rod, modelled along `axis`, from a muzzle to a target, and returns its length. A `pivot` of 0.5 is its middle. */
export function aimRod(to: Placeable, muzzle: Vec3Like, target: Vec3Like, axis: Vec3Like, pivot = 0.5): number {
    start.copy(muzzle);
    const length = wasm.limber_aim_rod(
        start.address,
        end.copy(target).address,
        along.copy(axis).address,
        pivot,
        place.address,
    );
    deliver(0, to);
    return length;
}

/** The scale that makes a model `height` tall, given its lowest and highest y, and the lift that stands it on 0. */
export function fitHeight(bottom: number, top: number, height: number): { scale: number; lift: number } {
    const scale = wasm.limber_fit_height(bottom, top, height, start.address);
    return { scale, lift: start.x };
}

/** Puts a thing on a bone, in the pose's space. The offset is in canonical axes, so one serves every avatar. */
export function attachToBone<To extends Placeable>(
    to: To,
    rig: Rig,
    pose: Pose,
    bone: Bone,
    offset?: TransformLike,
): To {
    const by = offset ? given.copy(offset).address : 0;
    return deliver(wasm.limber_attach_to_bone(rig.address, pose.address, Bone.code(bone), by, place.address), to);
}

/** The same for any node, from `Rig.findNode`. The offset is in the node's own axes. */
export function attachToNode<To extends Placeable>(
    to: To,
    rig: Rig,
    locals: Locals,
    node: number,
    offset?: TransformLike,
): To {
    const by = offset ? given.copy(offset).address : 0;
    return deliver(
        wasm.limber_attach_to_node(rig.address, locals.address, locals.all.length, node, by, place.address),
        to,
    );
}
