import type { PrefType } from './generated/enums.js';
import { PrefInfo } from './generated/structs.js';
import { check, error, LimberError } from './runtime/errors.js';
import { type Bytes, heap, intern, readTexts, toBytes, toText, wasm } from './runtime/memory.js';
import { type Arena, briefly, type Origin, Shareable } from './runtime/resource.js';
import { scratch } from './runtime/struct.js';
import { Sink } from './runtime/streams.js';

/** A number, a switch, or a choice's word. */
export type PrefValue = number | boolean | string;

/** Wherever preferences are taken, they are copied, and a plain object changes only the defaults that it names. */
export type PrefsLike = Prefs | Readonly<Record<string, PrefValue>>;

export interface PrefDescription {
    readonly name: string;
    readonly type: PrefType;
    /** Empty for a plain number. */
    readonly unit: string;
    /** Empty unless it is a choice. */
    readonly choices: readonly string[];
    readonly description: string;
    readonly defaultValue: PrefValue;
    readonly minimum: number;
    readonly maximum: number;
}

// The shortest decimal that is the same float, so that 0.1 does not come back as 0.10000000149.
function shortest(value: number): number {
    for (let digits = 1; digits < 9; digits++) {
        const rounded = Number(value.toPrecision(digits));
        if (Math.fround(rounded) === value) return rounded;
    }
    return value;
}

function typed({ type, choices }: Pick<PrefDescription, 'type' | 'choices'>, value: number): PrefValue {
    return type === 'switch' ? value !== 0 : type === 'choice' ? choices[value]! : shortest(value);
}

const info = scratch(PrefInfo);
let table: PrefDescription[] | undefined;

function readTable(): PrefDescription[] {
    const rows = [];
    while (check(wasm.limber_prefs_describe(rows.length, info.address))) {
        const row = { ...info.toJSON(), choices: info.type === 'choice' ? info.choices.split('|') : [] };
        const range = { minimum: shortest(row.minimum), maximum: shortest(row.maximum) };
        rows.push({ ...row, ...range, defaultValue: typed(row, row.defaultValue) });
    }
    return rows;
}

/** A value for every named preference, such as "body.yaw.threshold". */
export class Prefs extends Shareable {
    /** Every preference, for making sliders from. */
    static get table(): readonly PrefDescription[] {
        return (table ??= readTable());
    }

    constructor(
        values: Readonly<Record<string, PrefValue>> = {},
        origin: Origin = (result, failure) => wasm.limber_prefs_create(0, result, failure),
    ) {
        super(origin, wasm.limber_prefs_destroy);
        try {
            for (const [name, value] of Object.entries(values)) this.set(name, value);
        } catch (thrown) {
            this.dispose();
            throw thrown;
        }
    }

    /** An unknown name is refused with the nearest known one, and a value out of range with the range. */
    set(name: string, value: PrefValue): this {
        if (typeof value === 'string') return this.#setText(name, value);
        check(wasm.limber_prefs_set(this.address, intern(name), Number(value), error.address));
        return this;
    }

    #setText(name: string, text: string): this {
        briefly((arena) =>
            check(wasm.limber_prefs_set_text(this.address, intern(name), arena.copy(text), error.address)),
        );
        return this;
    }

    get(name: string): PrefValue {
        return briefly((arena) => {
            const value = arena.bytes(4);
            check(wasm.limber_prefs_get(this.address, arena.copy(name), value, error.address));
            const row = Prefs.table.find((each) => each.name === name);
            if (!row) throw new LimberError('errorArgument', `no preference is "${name}"`);
            return typed(row, heap.f32[value >>> 2]!);
        });
    }

    /** Whether it has been set or loaded, even to its default. Only those are saved. */
    isSet(name: string): boolean {
        return briefly((arena) => wasm.limber_prefs_is_set(this.address, arena.copy(name)) !== 0);
    }

    /** Gives it its default, and leaves it out of what is saved. */
    unset(name: string): this {
        briefly((arena) => check(wasm.limber_prefs_unset(this.address, arena.copy(name), error.address)));
        return this;
    }

    /** A sentence for the user on each name in the last loaded file that is no preference's. */
    get notes(): string[] {
        return readTexts((index) => wasm.limber_prefs_get_note(this.address, index));
    }

    /**
     * Sets those that a settings file names, under `prefix`. A failure names the line and changes nothing. An unknown
     * name is no failure: it is in `notes`, and is kept for saving.
     */
    load(json: Bytes, prefix?: string): this {
        const bytes = toBytes(json);
        briefly((arena) =>
            check(
                wasm.limber_prefs_load(
                    this.address,
                    arena.copy(bytes),
                    bytes.length,
                    arena.copy(prefix),
                    error.address,
                ),
            ),
        );
        return this;
    }

    /** A settings file of those that are set. `into` is a host's own JSON, all the rest of whose text is kept. */
    save({ into, prefix }: { into?: Bytes; prefix?: string } = {}): string {
        return briefly((arena) => {
            const sink = new Sink(arena);
            const [old, count] = [arena.copy(into), toBytes(into ?? '').length];
            check(wasm.limber_prefs_save(this.address, old, count, arena.copy(prefix), sink.address, error.address));
            return toText(sink.bytes);
        });
    }
}

/** A limber_prefs that lasts as long as the arena. */
export function prefsPointer(prefs: PrefsLike | undefined, arena: Arena): number {
    if (prefs instanceof Prefs) return prefs.address;
    const made = new Prefs(prefs);
    arena.onFree(() => {
        made.dispose();
    });
    return made.address;
}

/** Calls a `_set_prefs` function. */
export function givePrefs(set: (object: number, prefs: number) => void, object: number, prefs: PrefsLike): void {
    briefly((arena) => {
        set(object, prefsPointer(prefs, arena));
    });
}
