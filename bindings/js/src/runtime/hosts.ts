// The JavaScript objects that the library calls back. A callback's context is an index among them.
import { heap, wasm } from './memory.js';
import type { Struct } from './struct.js';

export const hosts: (object | undefined)[] = [{}];

export function addHost(host: object): number {
    const vacant = hosts.indexOf(undefined);
    const context = vacant < 0 ? hosts.length : vacant;
    hosts[context] = host;
    return context;
}

/** Points a struct's function pointer at the C function that calls JavaScript. */
export function link(struct: Struct, offset: number, callback: string): void {
    const addresses = wasm as unknown as Record<string, () => number>;
    heap.u32[(struct.address + offset) >>> 2] = addresses[`address_of_${callback}`]!();
}

// C cannot be unwound, so a callback that throws reports failure, and its exception waits until the call returns.
let deferred: { thrown: unknown } | undefined;

export function defer(thrown: unknown): void {
    deferred ??= { thrown };
}

export function rethrow(): void {
    if (!deferred) return;
    const { thrown } = deferred;
    deferred = undefined;
    throw thrown;
}
