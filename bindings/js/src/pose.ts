import { Bone } from './generated/enums.js';
import { Quat, type QuatLike, type QuatTarget, Vec3, type Vec3Like, type Vec3Target } from './runtime/geometry.js';
import { wasm } from './runtime/memory.js';
import { type Origin, Shareable } from './runtime/resource.js';
import { scratch } from './runtime/struct.js';

const vector = scratch(Vec3);
const rotation = scratch(Quat);

/** The parent on the full canonical humanoid, or null for the hips. */
export const parentOf = (bone: Bone): Bone | null => Bone.find(wasm.limber_bone_parent(Bone.code(bone)));

/** A pose of the canonical humanoid: the hips' position, and each bone's rotation relative to its parent. */
export class Pose extends Shareable {
    /** Starts as a T-pose with the hips at the origin. */
    constructor(origin: Origin = (result, error) => wasm.limber_pose_create(0, result, error)) {
        super(origin, wasm.limber_pose_destroy);
    }

    copy(from: Pose): this {
        wasm.limber_pose_copy(this.address, from.address);
        return this;
    }

    /** Writes the position into `to`, such as a three.js Vector3. */
    getHips<To extends Vec3Target>(to: To): To {
        wasm.limber_pose_get_hips(vector.address, this.address);
        return vector.copyTo(to);
    }

    setHips(position: Vec3Like): this {
        wasm.limber_pose_set_hips(this.address, vector.copy(position).address);
        return this;
    }

    /** Writes the rotation into `to`, such as a three.js Quaternion. */
    getRotation<To extends QuatTarget>(bone: Bone, to: To): To {
        wasm.limber_pose_get_rotation(rotation.address, this.address, Bone.code(bone));
        return rotation.copyTo(to);
    }

    setRotation(bone: Bone, value: QuatLike): this {
        wasm.limber_pose_set_rotation(this.address, Bone.code(bone), rotation.copy(value).address);
        return this;
    }
}
