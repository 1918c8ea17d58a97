import { Clip, type RetargetOptions, retargetPointer } from './clip.js';
import { Movement } from './generated/enums.js';
import type { Rig } from './rig.js';
import { check, error } from './runtime/errors.js';
import { readText, readTexts, wasm } from './runtime/memory.js';
import { briefly, Resource } from './runtime/resource.js';

/** Named clips for one rig, and the map from movement states to those names. Any number of animators may share it. */
export class Bank extends Resource {
    #names: readonly string[] = [];

    constructor(readonly rig: Rig) {
        super();
        this.create((result, failure) => {
            this.hold(rig);
            return wasm.limber_bank_create(rig.address, 0, result, failure);
        }, wasm.limber_bank_destroy);
    }

    /** By the clips' numbers, which a layer's report gives. */
    get names(): readonly string[] {
        return this.#names;
    }

    /** Retargets a copy of any avatar's clip. A name that is taken, in any letter case, is refused. */
    add(name: string, clip: Clip, options?: RetargetOptions): this {
        briefly((arena) => {
            const how = retargetPointer(options, arena);
            check(wasm.limber_bank_add_clip(this.address, arena.copy(name), clip.address, how, error.address));
        });
        this.#names = readTexts((index) => wasm.limber_bank_get_clip_name(this.address, index));
        return this;
    }

    /** The bank's own copy. */
    clip(name: string): Clip | undefined {
        const index = briefly((arena) => wasm.limber_bank_find_clip(this.address, arena.copy(name)));
        return index < 0
            ? undefined
            : new Clip({ address: wasm.limber_bank_get_clip(this.address, index), owner: this });
    }

    /** `speed` is the metres a second that the clip covers. It is measured if left out, and 0 keeps the clip's pace. */
    map(movement: Movement, name: string | null, speed = -1): this {
        const code = Movement.code(movement);
        briefly((arena) =>
            check(wasm.limber_bank_map_state(this.address, code, arena.copy(name), speed, error.address)),
        );
        return this;
    }

    /** Maps each unmapped state to the clip whose name suits it best. */
    suggestMap(): this {
        check(wasm.limber_bank_suggest_map(this.address, error.address));
        return this;
    }

    /** The name that a state is mapped to. */
    mappedName(movement: Movement): string | undefined {
        return readText(wasm.limber_bank_get_state_name(this.address, Movement.code(movement))) || undefined;
    }

    /** The name of the clip that plays for a state now, after falling back. */
    playingName(movement: Movement): string | undefined {
        return this.#names[wasm.limber_bank_get_state_clip(this.address, Movement.code(movement))];
    }
}
