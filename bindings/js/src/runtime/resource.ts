// Ownership of the library's memory, which no garbage collector sees.
import { check, error } from './errors.js';
import { addHost, hosts, rethrow } from './hosts.js';
import { allocate, type Bytes, copyIn, heap, wasm, whenStarted } from './memory.js';
import { place, type Struct, Structs, type StructType } from './struct.js';

// The structs of what has been disposed look here, so that a late write harms nothing.
let limbo = 0;
let created = 0;
whenStarted(() => {
    limbo = allocate(1 << 16);
    created = allocate(4);
});

/** Memory and callbacks that are let go together. */
export class Arena {
    readonly #cleanups: (() => void)[] = [];

    onFree(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    #keep(address: number): number {
        this.onFree(() => {
            wasm.free(address);
        });
        return address;
    }

    /** Turns a struct away from the arena's memory when that is freed. */
    watch<T extends Struct>(struct: T): T {
        this.onFree(() => struct.moveTo(limbo));
        return struct;
    }

    bytes(size: number): number {
        return this.#keep(allocate(size));
    }

    /** NULL for nothing. */
    copy(source: Bytes | null | undefined): number {
        return source === undefined || source === null ? 0 : this.#keep(copyIn(source));
    }

    struct<T extends Struct>(type: StructType<T>): T {
        return this.watch(place(type, this.bytes(type.byteSize)));
    }

    array<T extends Struct>(type: StructType<T>, length: number): Structs<T> {
        const array = new Structs(type, length).moveTo(this.bytes(type.byteSize * length));
        for (const item of array.items) type.initialise?.(item.address);
        this.onFree(() => {
            for (const item of array.items) item.moveTo(limbo);
        });
        return array;
    }

    /** The context under which callbacks reach `host`. */
    context(host: object): number {
        const context = addHost(host);
        this.onFree(() => (hosts[context] = undefined));
        return context;
    }

    /** A struct of callbacks that call `host`. */
    callbacks<T extends Struct & { contextPointer: number }, Host extends object>(
        type: StructType<T>,
        link: (to: T, host: Host) => void,
        host: NoInfer<Host>,
    ): T {
        const struct = this.struct(type);
        struct.contextPointer = this.context(host);
        link(struct, host);
        return struct;
    }

    free(): void {
        for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
    }
}

/** Runs `work` with an arena that is freed after it. */
export function briefly<Result>(work: (arena: Arena) => Result): Result {
    const arena = new Arena();
    try {
        return work(arena);
    } finally {
        arena.free();
    }
}

/** Something in the library's memory. Call `dispose` when you have done with it, in any order. */
export abstract class Resource {
    protected readonly arena = new Arena();
    readonly #releases: (() => void)[] = [];
    #address = 0;
    #holders = 1;
    #isDisposed = false;
    #owner: Resource | undefined;

    /** Its pointer in the library's memory. */
    get address(): number {
        if (this.#isDisposed || (this.#owner && this.#owner.#holders === 0))
            throw new Error(`this ${this.constructor.name} has been disposed`);
        return this.#address;
    }

    /** Its memory is freed once nothing that was made from it needs it. Does nothing to a part of something else. */
    dispose(): void {
        if (this.#isDisposed || this.#owner) return;
        this.#isDisposed = true;
        this.#release();
        rethrow();
    }

    /** Calls a `_create` function, which is given an arena for its arguments. */
    protected create(
        make: (result: number, error: number, arena: Arena) => number,
        destroy: (address: number) => void,
    ): void {
        try {
            briefly((arena) => check(make(created, error.address, arena)));
        } catch (thrown) {
            this.dispose();
            throw thrown;
        }
        const address = (this.#address = heap.u32[created >>> 2]!);
        this.arena.onFree(() => {
            destroy(address);
        });
    }

    /** Stands for plain memory of its own arena, or for a part of `owner`. */
    protected adopt(address: number, owner?: Resource): void {
        this.#address = address;
        this.#owner = owner && (owner.#owner ?? owner);
        this.#owner?.arena.onFree(() => {
            this.arena.free();
        });
    }

    /** Keeps `other` alive until the returned function is called, or this is freed. */
    protected hold(other: Resource): () => void {
        let held: Resource | undefined = other.#owner ?? other;
        if (held.#holders === 0) throw new Error(`this ${other.constructor.name} has been disposed`);
        held.#holders++;
        const release = () => {
            if (held) held.#release();
            held = undefined;
        };
        this.#releases.push(release);
        return release;
    }

    #release(): void {
        if (--this.#holders > 0) return;
        this.arena.free();
        for (const release of this.#releases.splice(0)) release();
    }
}

/** An object that belongs to another, or that a `_create` function makes. */
export type Origin =
    { readonly address: number; readonly owner: Resource } | ((result: number, error: number, arena: Arena) => number);

/** A resource that may come either way. */
export abstract class Shareable extends Resource {
    protected constructor(origin: Origin, destroy: (address: number) => void) {
        super();
        if (typeof origin === 'function') this.create(origin, destroy);
        else this.adopt(origin.address, origin.owner);
    }
}
