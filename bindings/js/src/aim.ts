// Aiming models, and attaching things to them. A heading is in radians to the left of -Z.
import { Bone } from './generated/enums.js';
import { NodeLook as RawNodeLook } from './generated/structs.js';
import type { Pose } from './pose.js';
import type { Locals, Rig } from './rig.js';
import { check, error, LimberError } from './runtime/errors.js';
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
const rawLook = scratch(RawNodeLook);

/** One node's look-at, such as a turret's. To ease it in or out, change its weight over time. */
export interface NodeLook {
    target: Vec3Like;
    /** The node's own axis that is to point at the target. Default: -Z. */
    forward?: Vec3Like;
    /** The node's own axis that it turns about. Default: none, for a ball joint. */
    hinge?: Vec3Like;
    /** The share of the turn that is made. Default: 1. */
    weight?: number;
    /** The widest turn, in radians. Default: pi. */
    limit?: number;
}

function lookPointer(look: NodeLook): number {
    RawNodeLook.initialise(rawLook.address);
    return rawLook.assign(look).address;
}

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

/** The turn by which a node at `from`, in the target's space, looks at it. Multiply the node's rotation by it. */
export function aimNode<To extends QuatTarget>(to: To, from: TransformLike, look: NodeLook): To {
    check(wasm.limber_aim_node(lookPointer(look), given.copy(from).address, turn.address, error.address));
    return turn.copyTo(to);
}

/** Turns one node of a rig's locals toward a target in the pose's space. Aim a parent before its children. */
export function aimRigNode(rig: Rig, locals: Locals, node: number, look: NodeLook): void {
    check(
        wasm.limber_rig_aim_node(
            rig.address,
            locals.address,
            locals.all.length,
            node,
            lookPointer(look),
            error.address,
        ),
    );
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
