import type { Bank } from './bank.js';
import { linkAnimatorInput } from './generated/callbacks.js';
import { type Bone, type Ending, Layer, SolidKind } from './generated/enums.js';
import {
    AnimatorInput,
    AnimatorOptions,
    AnimatorReport,
    type CharacterReport,
    LayerReport,
    PlayOptions as RawPlayOptions,
    Query,
    Hit,
} from './generated/structs.js';
import type { Physics } from './physics.js';
import { Pose } from './pose.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import { check, error } from './runtime/errors.js';
import type { Vec3 } from './runtime/geometry.js';
import { wasm } from './runtime/memory.js';
import { briefly, Resource } from './runtime/resource.js';
import { restoreState, saveState } from './runtime/state.js';
import type { Scalar } from './runtime/struct.js';

export interface PlayOptions {
    /** Default: "clear", which plays it once and fades back. */
    ending?: Ending;
    /** Below 0 plays it backward. Default: 1. */
    speed?: number;
    /** Seconds, in and out. Default: the preference "animate.crossfade". */
    fade?: number;
    /** Where the upper layer begins. Default: the spine. */
    bone?: Bone;
    /** Gives that bone the facing that it has in the clip, whatever the hips do. Default: true. */
    keepsAim?: boolean;
}

/** One avatar's playback: movement states and named clips go in, and a whole pose comes out. */
export class Animator extends Resource {
    /** The movement, placement, velocity and look that `update` reads. */
    readonly input = this.arena.struct(AnimatorInput);
    /** Of the last update. */
    readonly pose: Pose;
    /** What shows when the movement state has no clip, such as a desktop body's pose. Null for the rest pose. */
    fallback: Pose | null = null;
    /** The world whose static and kinematic solids the feet are put on. Null leaves them as the clips have them. */
    ground: Pick<Physics, 'castRay'> | null = null;

    readonly #report = this.arena.struct(AnimatorReport);
    readonly #layerReports = this.arena.array(LayerReport, Layer.names.length).items;
    readonly #query = this.arena.struct(Query);
    readonly #hit = this.arena.struct(Hit);
    readonly #probe: number;

    constructor(
        readonly bank: Bank,
        { prefs }: { prefs?: PrefsLike } = {},
    ) {
        super();
        this.create((result, failure, arena) => {
            this.hold(bank);
            const options = arena.struct(AnimatorOptions);
            options.prefsPointer = prefsPointer(prefs, arena);
            return wasm.limber_animator_create(bank.address, options.address, result, failure);
        }, wasm.limber_animator_destroy);
        this.pose = new Pose({ address: wasm.limber_animator_get_pose(this.address), owner: this });

        const host = { probeGround: this.#probeGround.bind(this) };
        linkAnimatorInput(this.input, host);
        this.input.probeContextPointer = this.arena.context(host);
        this.#probe = this.input.probeGroundPointer;
        this.#query.direction.y = -1;
        this.#query.kinds = SolidKind.static | SolidKind.kinematic;
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_animator_set_prefs, this.address, prefs);
    }

    /** Forgets all history. */
    reset(): void {
        wasm.limber_animator_reset(this.address);
    }

    /** All that it remembers, for rollback on the same bank. Give an earlier result to use it again. */
    saveState(to: Uint8Array = new Uint8Array(wasm.limber_animator_get_state_size())): Uint8Array {
        return saveState(wasm.limber_animator_save_state, this.address, to);
    }

    restoreState(state: Uint8Array): void {
        restoreState(wasm.limber_animator_restore_state, this.address, state);
    }

    /** Fades to a clip at the next update, or once it is in the bank. */
    play(layer: Layer, name: string, options: PlayOptions = {}): void {
        briefly((arena) => {
            const how = arena.struct(RawPlayOptions).assign(options).address;
            check(wasm.limber_animator_play(this.address, Layer.code(layer), arena.copy(name), how, error.address));
        });
    }

    stop(layer: Layer): void {
        wasm.limber_animator_stop(this.address, Layer.code(layer));
    }

    /** Takes the input's movement, placement, velocity and waterline from a character. The pose is then in the world. */
    follow(character: CharacterReport): this {
        const { input } = this;
        input.movement = character.movement;
        input.placement.position.copy(character.position).y += character.stairOffset;
        input.placement.rotation.setYaw(character.yaw);
        input.velocity.copy(character.velocity);
        input.waterline = character.waterline;
        this.#query.ignored = character.solid;
        return this;
    }

    update(seconds: number): Pose {
        this.input.seconds = seconds;
        return this.#update();
    }

    #update(): Pose {
        const { input } = this;
        input.fallbackPointer = this.fallback ? this.fallback.address : 0;
        input.probeGroundPointer = this.ground ? this.#probe : 0;
        check(wasm.limber_animator_update(this.address, input.address, error.address));
        return this.pose;
    }

    /** What the last update did. The same object each time. */
    get report(): AnimatorReport {
        wasm.limber_animator_get_report(this.address, this.#report.address);
        return this.#report;
    }

    /** The same for one layer. Its clips' numbers are indices into the bank's `names`, or -1. */
    layerReport(layer: Layer): LayerReport {
        const report = this.#layerReports[Layer.code(layer)]!;
        wasm.limber_animator_get_layer_report(this.address, Layer.code(layer), report.address);
        return report;
    }

    #probeGround(from: Vec3, depth: Scalar, height: Scalar, normal: Vec3): number {
        this.#query.from.copy(from);
        this.#query.distance = depth.value;
        if (!this.ground?.castRay(this.#query, this.#hit)) return 0;
        height.value = this.#hit.point.y;
        normal.copy(this.#hit.normal);
        return 1;
    }
}
