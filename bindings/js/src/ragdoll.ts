import { linkRagdollPhysics } from './generated/callbacks.js';
import {
    RagdollInput,
    RagdollOptions,
    RagdollPart,
    RagdollPhysics as RawRagdollPhysics,
    RagdollReport,
} from './generated/structs.js';
import { Pose } from './pose.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import type { Rig } from './rig.js';
import { check, error } from './runtime/errors.js';
import type { Transform } from './runtime/geometry.js';
import { rethrow } from './runtime/hosts.js';
import { wasm } from './runtime/memory.js';
import { type Arena, Resource } from './runtime/resource.js';
import type { Plain } from './runtime/struct.js';

/** What a ragdoll asks of a physics engine. The host steps the engine. */
export interface RagdollPhysics {
    /** Adds a body and a joint for each part, or adds nothing and throws. */
    build(parts: Plain<RagdollPart>[]): void;
    /** Gives where a part is now. */
    locate(part: number, place: Transform): void;
    /** Takes away all that `build` added. */
    remove(): void;
}

function physicsPointer(physics: RagdollPhysics, arena: Arena): number {
    const build = (part: RagdollPart, count: number) => {
        const first = part.address;
        physics.build(Array.from({ length: count }, (_, i) => part.moveTo(first + i * RagdollPart.byteSize).toJSON()));
        return 0;
    };
    const host = { build, locate: physics.locate.bind(physics), remove: physics.remove.bind(physics) };
    return arena.callbacks(RawRagdollPhysics, linkRagdollPhysics, host).address;
}

/** One avatar's ragdoll, which may fall any number of times. */
export class Ragdoll extends Resource {
    /** Its `model` and `scale` put the pose's space in the world, and its `velocity` is read as a fall starts. */
    readonly input = this.arena.struct(RagdollInput);
    /** What to draw, in the space of the pose that it was last given. */
    readonly pose: Pose;
    readonly #report = this.arena.struct(RagdollReport);

    constructor(rig: Rig, physics: RagdollPhysics, { prefs }: { prefs?: PrefsLike } = {}) {
        super();
        this.create((result, failure, arena) => {
            this.hold(rig);
            const options = arena.struct(RagdollOptions);
            options.prefsPointer = prefsPointer(prefs, arena);
            const engine = physicsPointer(physics, this.arena);
            return wasm.limber_ragdoll_create(rig.address, engine, options.address, result, failure);
        }, wasm.limber_ragdoll_destroy);
        this.pose = new Pose({ address: wasm.limber_ragdoll_get_pose(this.address), owner: this });
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_ragdoll_set_prefs, this.address, prefs);
    }

    /** Goes limp in this pose, or at rest. */
    start(pose?: Pose): void {
        this.input.posePointer = pose ? pose.address : 0;
        check(wasm.limber_ragdoll_start(this.address, this.input.address, error.address));
    }

    /** After the engine's step, with the pose that the game would show without the ragdoll. */
    update(seconds: number, pose?: Pose): Pose {
        this.input.seconds = seconds;
        return this.#update(pose);
    }

    #update(pose?: Pose): Pose {
        this.input.posePointer = pose ? pose.address : 0;
        check(wasm.limber_ragdoll_update(this.address, this.input.address, error.address));
        return this.pose;
    }

    /** Removes the bodies, and begins the blend back. */
    recover(): void {
        wasm.limber_ragdoll_recover(this.address);
        rethrow();
    }

    /** Removes the bodies, with no blend. */
    reset(): void {
        wasm.limber_ragdoll_reset(this.address);
        rethrow();
    }

    /** The same object each time. */
    get report(): RagdollReport {
        wasm.limber_ragdoll_get_report(this.address, this.#report.address);
        return this.#report;
    }
}
