import {
    type AngleOrder,
    type AngleUnit,
    DeviceFlag,
    type Handedness,
    type LengthUnit,
    type TimeUnit,
} from './generated/enums.js';
import { Device, Input as RawInput, RecordingOptions as RawOptions } from './generated/structs.js';
import type { Input } from './input.js';
import { check, error, LimberError } from './runtime/errors.js';
import { type Bytes, heap, intern, readTexts, wasm } from './runtime/memory.js';
import { briefly } from './runtime/resource.js';
import { streamFrom } from './runtime/streams.js';

const WORDS = Device.byteSize / 4;

/** How to read a CSV. What is left out is told from its first rows, or else the error names it. */
export interface RecordingOptions {
    lengthUnit?: LengthUnit;
    timeUnit?: TimeUnit;
    handedness?: Handedness;
    angleUnit?: AngleUnit;
    angleOrder?: AngleOrder;
    /** Metres above the file's origin: about -1.6 if that is at a standing user's eyes. */
    floor?: number;
    /** Times a log's rows by this many a second. */
    frameRate?: number;
    /** The name of the device that is this hand, if the name does not say so. */
    leftHand?: string;
    rightHand?: string;
}

/** Returns the reader's notes. */
function forEachFrame(file: Bytes, given: RecordingOptions, visit: (frame: RawInput) => void): readonly string[] {
    return briefly((arena) => {
        const { leftHand, rightHand, ...numbers } = given;
        const options = arena.struct(RawOptions).assign(numbers);
        if (leftHand !== undefined) options.leftHandPointer = intern(leftHand);
        if (rightHand !== undefined) options.rightHandPointer = intern(rightHand);
        options.hasFloor = given.floor !== undefined;
        options.hasFrameRate = given.frameRate !== undefined;
        const [result, frame] = [arena.bytes(4), new RawInput()];
        check(wasm.limber_recording_open(streamFrom(file, arena), options.address, result, error.address));
        const reader = heap.u32[result >>> 2]!;
        arena.onFree(() => {
            wasm.limber_recording_destroy(reader);
        });
        while (check(wasm.limber_recording_read(reader, result, error.address)))
            visit(frame.moveTo(heap.u32[result >>> 2]!));
        return readTexts((index) => wasm.limber_recording_get_note(reader, index));
    });
}

/** A CSV or BSOR recording, whose frames can be read in any order. It needs no `dispose`. */
export class Recording {
    /** Of each frame, in seconds. */
    readonly times: Float64Array;
    /** Sentences for the user, such as how a log was read. */
    readonly notes: readonly string[];
    readonly #firstWords = [0];
    readonly #words: Int32Array; // Every frame's devices, as the library gave them.

    /** The kind of file is told from its content. A damaged one is refused whole, as is one with no usable pose. */
    static load(file: Bytes, options: RecordingOptions = {}): Recording {
        return new Recording(file, options);
    }

    private constructor(file: Bytes, options: RecordingOptions) {
        const times: number[] = [];
        let poses = 0;
        let [words, length] = [new Int32Array(1 << 12), 0];
        const [given, kept] = [new Device(), new Device()];
        this.notes = briefly((arena) => {
            kept.moveTo(arena.bytes(Device.byteSize));
            return forEachFrame(file, options, (frame) => {
                for (let i = 0; i < frame.deviceCount; i++, length += WORDS) {
                    given.moveTo(frame.devicesPointer + i * Device.byteSize);
                    if (hasPose(given)) poses++;
                    heap.u8.copyWithin(kept.address, given.address, given.address + Device.byteSize);
                    kept.namePointer = intern(given.name); // The reader's own goes with the reader.
                    if (length + WORDS > words.length) words = doubled(words);
                    for (let j = 0; j < WORDS; j++) words[length + j] = heap.i32[(kept.address >>> 2) + j]!;
                }
                times.push(frame.time);
                this.#firstWords.push(length);
            });
        });
        if (times.length > 0 && poses === 0)
            throw new LimberError('errorFormat', 'no frame has a usable pose: every device is lost, or is not finite');
        this.times = Float64Array.from(times);
        this.#words = words.slice(0, length);
    }

    get frameCount(): number {
        return this.times.length;
    }

    /** Seconds from the first frame to the last. */
    get duration(): number {
        return this.frameCount ? this.times[this.frameCount - 1]! - this.times[0]! : 0;
    }

    /** The last frame at or before `seconds` from the first. */
    frameAt(seconds: number): number {
        let low = 0;
        for (let high = this.frameCount - 1; low < high;) {
            const middle = (low + high + 1) >> 1;
            if (this.times[middle]! - this.times[0]! <= seconds) low = middle;
            else high = middle - 1;
        }
        return low;
    }

    /** Replaces the input's time and devices with a frame's. */
    read(frame: number, input: Input): Input {
        if (!(Number.isInteger(frame) && frame >= 0 && frame < this.frameCount))
            throw new RangeError(`there is no frame ${frame} among ${this.frameCount}`);
        input.clear().time = this.times[frame]!;
        for (let word = this.#firstWords[frame]!; word < this.#firstWords[frame + 1]!; word += WORDS) {
            const at = input.add('unknown').address >>> 2;
            for (let j = 0; j < WORDS; j++) heap.i32[at + j] = this.#words[word + j]!;
        }
        return input;
    }
}

function hasPose({ flags, pose: { position, rotation } }: Device): boolean {
    const sum = position.x + position.y + position.z + rotation.x + rotation.y + rotation.z + rotation.w;
    return (flags & DeviceFlag.lost) !== DeviceFlag.lost && Number.isFinite(sum);
}

function doubled(words: Int32Array): Int32Array<ArrayBuffer> {
    const larger = new Int32Array(2 * words.length);
    larger.set(words);
    return larger;
}
