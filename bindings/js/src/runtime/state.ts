// Bytes that cross in every frame: saved states, and packets.
import { check, error } from './errors.js';
import { allocate, heap, wasm } from './memory.js';

type Transfer = (object: number, state: number, size: number, error: number) => number;

/** Carries a time from a method that is short enough to be always inlined, so that V8 does not box it, to the rest. */
export const given = { seconds: 0.5 };

let staging = 0;
let capacity = 0;

/** Room that lasts until the next call. */
export function stage(size: number): number {
    if (size <= capacity) return staging;
    const larger = allocate(size);
    wasm.free(staging);
    capacity = size;
    return (staging = larger);
}

// Loops, since a subarray would be garbage.

export function saveState(save: Transfer, object: number, state: Uint8Array): Uint8Array {
    const address = stage(state.length);
    check(save(object, address, state.length, error.address));
    for (let i = 0; i < state.length; i++) state[i] = heap.u8[address + i]!;
    return state;
}

export function restoreState(restore: Transfer, object: number, state: Uint8Array): void {
    const address = stage(state.length);
    heap.u8.set(state, address);
    check(restore(object, address, state.length, error.address));
}
