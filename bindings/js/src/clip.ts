import { ClipInfo, RetargetOptions as RawRetargetOptions } from './generated/structs.js';
import type { Limbs, RootMotion } from './generated/enums.js';
import type { Pose } from './pose.js';
import type { Rig } from './rig.js';
import { check, error } from './runtime/errors.js';
import { Vec3, type Vec3Target } from './runtime/geometry.js';
import { wasm } from './runtime/memory.js';
import { type Arena, type Origin, Shareable } from './runtime/resource.js';
import { type Plain, scratch } from './runtime/struct.js';

export interface RetargetOptions {
    /** What becomes of travel over the floor. Default: "keep". */
    rootMotion?: RootMotion;
    /** Default: "parallel". */
    limbs?: Limbs;
    /** Bends the legs so that the feet stand where the source's do. Default: true. */
    plantsFeet?: boolean;
}

export const retargetPointer = (options: RetargetOptions | undefined, arena: Arena): number =>
    options ? arena.struct(RawRetargetOptions).assign(options).address : 0;

const info = scratch(ClipInfo);
const root = scratch(Vec3);

/** Motion as canonical poses over time. Read one from a file with `Avatar.readClip`. */
export class Clip extends Shareable {
    /** Starts a clip of your own motion, for `addKey`. */
    static create(rig: Rig): Clip {
        return new Clip((result, failure) => wasm.limber_clip_create(rig.address, 0, result, failure));
    }

    constructor(origin: Origin) {
        super(origin, wasm.limber_clip_destroy);
    }

    get keyCount(): number {
        return wasm.limber_clip_get_key_count(this.address);
    }

    /** Seconds from the first key to the last. */
    get duration(): number {
        wasm.limber_clip_get_info(this.address, info.address);
        return info.duration;
    }

    /** A copy of what retargeting measured. */
    getInfo(): Plain<ClipInfo> {
        wasm.limber_clip_get_info(this.address, info.address);
        return info.toJSON();
    }

    keyTime(index: number): number {
        return wasm.limber_clip_get_key_time(this.address, index);
    }

    /** Times must rise. */
    addKey(time: number, pose: Pose): this {
        check(wasm.limber_clip_add_key(this.address, time, pose.address, error.address));
        return this;
    }

    /** The pose at `time`, which is clamped to the clip. */
    sample(time: number, to: Pose): Pose {
        wasm.limber_clip_sample(this.address, time, to.address);
        return to;
    }

    /** The same along a curve through the keys, on which speed is continuous and a planted foot stays still. */
    sampleSmooth(time: number, to: Pose): Pose {
        wasm.limber_clip_sample_smooth(this.address, time, to.address);
        return to;
    }

    /** What the root motion "extract" took from the hips at `time`. */
    sampleRoot<To extends Vec3Target>(time: number, to: To): To {
        wasm.limber_clip_sample_root(root.address, this.address, time);
        return root.copyTo(to);
    }

    /** A new clip for `rig`: upright, on the floor, and with -Z as ahead. */
    retarget(rig: Rig, options?: RetargetOptions): Clip {
        return new Clip((result, failure, arena) =>
            wasm.limber_clip_retarget(this.address, rig.address, retargetPointer(options, arena), result, failure),
        );
    }
}
