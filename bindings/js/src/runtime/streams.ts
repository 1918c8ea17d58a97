import { linkStreamIn, linkStreamOut } from '../generated/callbacks.js';
import { StreamIn, StreamOut } from '../generated/structs.js';
import { type Bytes, heap, toBytes } from './memory.js';
import type { Arena } from './resource.js';

/** A limber_stream_in over the bytes. */
export function streamFrom(source: Bytes, arena: Arena): number {
    let rest = toBytes(source);
    const read = (address: number, capacity: number) => {
        const part = rest.subarray(0, capacity);
        heap.u8.set(part, address);
        rest = rest.subarray(part.length);
        return part.length;
    };
    return arena.callbacks(StreamIn, linkStreamIn, { read }).address;
}

/** A limber_stream_out that keeps what it is given. */
export class Sink {
    readonly address: number;
    #bytes = new Uint8Array(1 << 16);
    #length = 0;

    constructor(arena: Arena) {
        this.address = arena.callbacks(StreamOut, linkStreamOut, this).address;
    }

    write(address: number, count: number): number {
        if (this.#length + count > this.#bytes.length) {
            const larger = new Uint8Array(2 * (this.#length + count));
            larger.set(this.#bytes);
            this.#bytes = larger;
        }
        for (let i = 0; i < count; i++) this.#bytes[this.#length++] = heap.u8[address + i]!;
        return 0;
    }

    get bytes(): Uint8Array<ArrayBuffer> {
        return this.#bytes.slice(0, this.#length);
    }
}
