// The one instance of the library, and its memory.
import type { Exports } from '../generated/exports.js';

export interface Instance extends Exports {
    memory: WebAssembly.Memory;
    malloc: (size: number) => number;
    free: (address: number) => void;
    _initialize: () => void;
}

const viewsOf = (buffer: ArrayBuffer) => ({
    u8: new Uint8Array(buffer),
    i16: new Int16Array(buffer),
    u16: new Uint16Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
});

/** Its arrays are replaced when the memory grows, so keep none across a call that may allocate. */
export const heap = viewsOf(new ArrayBuffer(0));

/** The library's C functions. */
export let wasm = new Proxy({} as Instance, {
    get() {
        throw new Error('Limber is not loaded: await init() first');
    },
});

export function renewHeap(): void {
    if (heap.u8.buffer !== wasm.memory.buffer) Object.assign(heap, viewsOf(wasm.memory.buffer));
}

const starters: (() => void)[] = [];
let isStarted = false;

export function whenStarted(starter: () => void): void {
    if (isStarted) starter();
    else starters.push(starter);
}

export function start(instance: Instance): void {
    wasm = instance;
    renewHeap();
    wasm._initialize();
    isStarted = true;
    for (const starter of starters.splice(0)) starter();
}

/** Zeroed memory, for `wasm.free`. */
export function allocate(size: number): number {
    const address = size < 2 ** 31 ? wasm.malloc(Math.max(size, 1)) : 0;
    if (!address) throw new RangeError(`Limber has no memory for ${size} more bytes`);
    heap.u8.fill(0, address, address + size);
    return address;
}

// ---- 64-bit integers, as far as 2^53 ----

export function readWide(address: number): number {
    const high = heap.u32[(address >>> 2) + 1]!;
    return high === 0 ? heap.u32[address >>> 2]! : high * 2 ** 32 + heap.u32[address >>> 2]!;
}

export function writeWide(address: number, value: number): void {
    heap.u32[address >>> 2] = value;
    heap.u32[(address >>> 2) + 1] = value < 2 ** 32 ? 0 : value / 2 ** 32;
}

// ---- Bytes and text ----

/** A file's contents. Text is taken as UTF-8. */
export type Bytes = ArrayBuffer | ArrayBufferView | string;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function toBytes(source: Bytes): Uint8Array {
    if (typeof source === 'string') return encoder.encode(source);
    if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
    if (typeof source.byteLength === 'number') return new Uint8Array(source);
    throw new TypeError("expected a file's contents: an ArrayBuffer, a typed array or a string");
}

/** A file's text: UTF-16 if its mark says so, and otherwise UTF-8. */
export function toText(file: Uint8Array): string {
    const mark = (file[0]! << 8) | file[1]!;
    const encoding = mark === 0xfffe ? 'UTF-16LE' : mark === 0xfeff ? 'UTF-16BE' : 'UTF-8';
    try {
        return new TextDecoder(encoding, { fatal: true, ignoreBOM: encoding === 'UTF-8' }).decode(file);
    } catch (cause) {
        throw new TypeError(`the text is not valid ${encoding}: save the file as UTF-8`, { cause });
    }
}

/** A copy in the library's memory with a zero after it, for `wasm.free`. */
export function copyIn(source: Bytes): number {
    const bytes = toBytes(source);
    const address = allocate(bytes.length + 1);
    heap.u8.set(bytes, address);
    return address;
}

/** Gives back `last` if the text is still that, so reading it in every frame makes no garbage. */
export function readText(address: number, last = ''): string {
    if (!address) return '';
    let length = 0;
    while (length < last.length && heap.u8[address + length] === last.charCodeAt(length)) length++;
    if (length === last.length && heap.u8[address + length] === 0) return last;
    return decoder.decode(heap.u8.subarray(address, heap.u8.indexOf(0, address)));
}

/** The texts that `at` gives, counting up from 0 until NULL. */
export function readTexts(at: (index: number) => number): string[] {
    const texts = [];
    for (let address; (address = at(texts.length));) texts.push(readText(address));
    return texts;
}

const interned = new Map<string, number>();

/** A lasting copy of a name, made only once. The empty name is NULL. */
export function intern(name: string): number {
    if (!name) return 0;
    let address = interned.get(name);
    if (address === undefined) interned.set(name, (address = copyIn(name)));
    return address;
}
