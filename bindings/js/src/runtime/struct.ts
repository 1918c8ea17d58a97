// Windows onto the library's memory. Reading and writing through one makes no garbage.
import { allocate, heap, whenStarted } from './memory.js';

export interface StructType<T extends Struct> {
    new (): T;
    readonly byteSize: number;
    initialise?(address: number): void;
}

/** The data of a struct as a plain object. */
export type Plain<T> = T extends Floats
    ? number[]
    : T extends object
      ? {
            -readonly [
                Key in keyof T as Key extends 'address' | `${string}Pointer`
                    ? never
                    : T[Key] extends (...parameters: never[]) => unknown
                      ? never
                      : Key
            ]: Plain<T[Key]>;
        }
      : T;

/** Some of a struct's fields. */
export type Fields<T> = Partial<Plain<T>>;

function fieldsOf(struct: Struct): string[] {
    const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(struct)));
    const accessors = members.filter(([, member]) => 'get' in member).map(([name]) => name);
    return [...Object.keys(struct), ...accessors].filter((name) => !/^(address|word|pair)$|Pointer$/.test(name));
}

export class Struct {
    /** Where it is in the library's memory. */
    address = 0;
    // The same in fours and eights of bytes. They keep accessors so short that V8 always inlines them, and so never
    // boxes their numbers.
    protected word = 0;
    protected pair = 0;
    readonly #parts: Struct[] = [];
    #offset = 0;

    protected nest<Part extends Struct>(part: Part, offset: number): Part {
        part.#offset = offset;
        this.#parts.push(part);
        return part.moveTo(this.address + offset);
    }

    /** Looks at another struct of the same type. */
    moveTo(address: number): this {
        if (address === this.address) return this;
        this.address = address;
        this.word = address >>> 2;
        this.pair = address >>> 3;
        for (let i = 0; i < this.#parts.length; i++) this.#parts[i]!.moveTo(address + this.#parts[i]!.#offset);
        return this;
    }

    /** Sets the fields that are given, and refuses one that it does not have. */
    assign(values: Fields<this>): this {
        const self = this as unknown as Record<string, unknown>;
        const source: unknown = values;
        const fields = fieldsOf(this);
        for (const [name, value] of Object.entries(source instanceof Struct ? source.toJSON() : values)) {
            if (value === undefined) continue;
            if (!fields.includes(name)) throw new TypeError(`no field is "${name}": use ${fields.join(', ')}`);
            const part = self[name];
            if (part instanceof Struct) part.assign(value as object);
            else self[name] = value;
        }
        return this;
    }

    /** A copy that lasts. */
    toJSON(): Plain<this> {
        const self = this as unknown as Record<string, unknown>;
        const plain = (value: unknown) => (value instanceof Struct ? value.toJSON() : value);
        return Object.fromEntries(fieldsOf(this).map((name) => [name, plain(self[name])])) as Plain<this>;
    }
}

/** A float that a callback is given or must fill in. As an argument, it would be boxed. */
export class Scalar extends Struct {
    get value(): number {
        return heap.f32[this.word]!;
    }
    set value(value: number) {
        heap.f32[this.word] = value;
    }
}

/** A C array of floats. */
export class Floats extends Struct {
    constructor(readonly length: number) {
        super();
    }

    get(index: number): number {
        return heap.f32[this.#slot(index)]!;
    }

    set(index: number, value: number): void {
        heap.f32[this.#slot(index)] = value;
    }

    copy(values: ArrayLike<number>): this {
        for (let i = 0; i < values.length; i++) heap.f32[this.#slot(i)] = values[i]!;
        return this;
    }

    override assign(values: Fields<this>): this {
        return this.copy(values as ArrayLike<number>);
    }

    override toJSON(): Plain<this> {
        return Array.from({ length: this.length }, (_, index) => this.get(index)) as Plain<this>;
    }

    #slot(index: number): number {
        if (!(index >= 0 && index < this.length)) throw new RangeError(`${index} is not from 0 to ${this.length - 1}`);
        return this.word + index;
    }
}

/** A C array of structs. */
export class Structs<Item extends Struct> extends Struct {
    readonly items: Item[];

    constructor(type: StructType<Item>, length: number) {
        super();
        this.items = Array.from({ length }, (_, index) => this.nest(new type(), index * type.byteSize));
    }
}

/** A struct at `address`, at its defaults. */
export function place<T extends Struct>(type: StructType<T>, address: number): T {
    type.initialise?.(address);
    return new type().moveTo(address);
}

/** A struct for a module's own use, which lasts as long as the library. */
export function scratch<T extends Struct>(type: StructType<T>): T {
    const struct = new type();
    whenStarted(() => {
        struct.moveTo(allocate(type.byteSize));
        type.initialise?.(struct.address);
    });
    return struct;
}
