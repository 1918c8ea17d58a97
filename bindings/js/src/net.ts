// Remote players. The host carries the packets by any means: they may be lost, repeated, late or out of order.
import type { Body } from './body.js';
import { PACKET_CAPACITY } from './generated/enums.js';
import { NetOptions, ReceiverReport } from './generated/structs.js';
import type { Input } from './input.js';
import type { Pose } from './pose.js';
import { givePrefs, type PrefsLike, prefsPointer } from './prefs.js';
import { check, error } from './runtime/errors.js';
import { heap, wasm } from './runtime/memory.js';
import { type Arena, Resource } from './runtime/resource.js';
import { given, stage } from './runtime/state.js';

function optionsPointer(prefs: PrefsLike | undefined, arena: Arena): number {
    const options = arena.struct(NetOptions);
    options.prefsPointer = prefsPointer(prefs, arena);
    return options.address;
}

/** Turns what drives a local body into small packets, which serve any number of receivers. */
export class Sender extends Resource {
    /** The bytes of the packet that was last taken. */
    readonly packet = new Uint8Array(PACKET_CAPACITY);
    readonly #count = this.arena.bytes(4);

    constructor(
        readonly body: Body,
        { prefs }: { prefs?: PrefsLike } = {},
    ) {
        super();
        this.create((result, failure, arena) => {
            this.hold(body);
            return wasm.limber_sender_create(body.address, optionsPointer(prefs, arena), result, failure);
        }, wasm.limber_sender_destroy);
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_sender_set_prefs, this.address, prefs);
    }

    /** After each update of the body, with the same input. Packets that were not taken by then are dropped. */
    update(input: Input = this.body.input): void {
        check(wasm.limber_sender_update(this.address, input.address, error.address));
    }

    /** Puts the next packet that is due into `packet`, and returns its length: 0 when there is none. */
    take(): number {
        const bytes = stage(PACKET_CAPACITY);
        if (!check(wasm.limber_sender_take_packet(this.address, bytes, PACKET_CAPACITY, this.#count, error.address)))
            return 0;
        const count = heap.u32[this.#count >>> 2]!;
        for (let i = 0; i < count; i++) this.packet[i] = heap.u8[bytes + i]!;
        return count;
    }

    /** Sends the measurements and settings soon, for one who has just joined. */
    introduce(): void {
        wasm.limber_sender_introduce(this.address);
    }
}

/** Drives a body from one remote player's packets. It replaces the body's preferences and calibration. */
export class Receiver extends Resource {
    readonly #report = this.arena.struct(ReceiverReport);

    /** @internal The input that `read` last gave, or 0. */
    inputAddress = 0;

    constructor(
        readonly body: Body,
        { prefs }: { prefs?: PrefsLike } = {},
    ) {
        super();
        this.create((result, failure, arena) => {
            this.hold(body);
            return wasm.limber_receiver_create(body.address, optionsPointer(prefs, arena), result, failure);
        }, wasm.limber_receiver_destroy);
    }

    setPrefs(prefs: PrefsLike): void {
        givePrefs(wasm.limber_receiver_set_prefs, this.address, prefs);
    }

    /** A packet that arrived at `time`, in seconds. One that is malformed throws, and is only counted. */
    give(packet: Uint8Array, time: number, length?: number): void {
        given.seconds = time;
        this.#give(packet, length);
    }

    #give(packet: Uint8Array, length = packet.length): void {
        const count = Math.min(length, packet.length, PACKET_CAPACITY + 1); // Enough for the library to refuse it.
        const bytes = stage(PACKET_CAPACITY + 1);
        for (let i = 0; i < count; i++) heap.u8[bytes + i] = packet[i]!;
        check(wasm.limber_receiver_give_packet(this.address, bytes, count, given.seconds, error.address));
    }

    /** Finds the body's input for this frame. Then give the receiver to `updateBodies`, in place of its body. */
    read(time: number): void {
        given.seconds = time;
        this.#read();
    }

    #read(): void {
        const result = stage(4);
        check(wasm.limber_receiver_read(this.address, given.seconds, result, error.address));
        this.inputAddress = heap.u32[result >>> 2]!;
    }

    /** Advances the body, in place of its own update. */
    update(time: number): Pose {
        given.seconds = time;
        return this.#update();
    }

    #update(): Pose {
        this.body.commitControls();
        check(wasm.limber_receiver_update(this.address, given.seconds, error.address));
        return this.body.pose;
    }

    /** The same object each time. */
    get report(): ReceiverReport {
        wasm.limber_receiver_get_report(this.address, this.#report.address);
        return this.#report;
    }
}
