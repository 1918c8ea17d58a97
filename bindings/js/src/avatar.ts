import { Clip } from './clip.js';
import { linkResolver } from './generated/callbacks.js';
import { Format } from './generated/enums.js';
import { Resolver, WriterOptions as RawWriterOptions } from './generated/structs.js';
import type { Pose } from './pose.js';
import { Rig, type RigOptions, rigOptionsPointer } from './rig.js';
import { check, error } from './runtime/errors.js';
import { type Bytes, heap, readText, readTexts, toBytes, wasm } from './runtime/memory.js';
import { type Arena, briefly, type Origin, Resource, Shareable } from './runtime/resource.js';
import { Sink } from './runtime/streams.js';

export interface AvatarOptions extends RigOptions {
    /** Gives a file that a .gltf refers to, by its relative path. */
    resolve?: (path: string) => Bytes | undefined;
}

function resolverPointer(find: AvatarOptions['resolve'], arena: Arena): number {
    if (!find) return 0;
    const resolve = (path: number, bytes: number, count: number) => {
        const found = find(readText(path));
        if (found === undefined) return -1;
        const copy = arena.copy(found);
        heap.u32[bytes >>> 2] = copy;
        heap.u32[count >>> 2] = toBytes(found).length;
        return 0;
    };
    return arena.callbacks(Resolver, linkResolver, { resolve }).address;
}

/** A VRM, VRMA, GLB, glTF or BVH file, and its rig. */
export class Avatar extends Shareable {
    /** Its node numbers are the file's. */
    readonly rig: Rig;
    readonly clipCount: number;
    /** Of the file's animations. No two are alike in any letter case. */
    readonly clipNames: readonly string[];
    /** Sentences for the user about the file, such as that a texture is missing. */
    readonly notes: readonly string[];

    /** The kind of file is told from its content. */
    static load(file: Bytes, { resolve, ...options }: AvatarOptions = {}): Avatar {
        const bytes = toBytes(file);
        return new Avatar((result, failure, arena) => {
            const [resolver, rigOptions] = [resolverPointer(resolve, arena), rigOptionsPointer(options, arena)];
            return wasm.limber_avatar_load(arena.copy(bytes), bytes.length, resolver, rigOptions, result, failure);
        });
    }

    /** Limber's own mannequin, with a skinned mesh. */
    static mannequin(): Avatar {
        return new Avatar((result, failure) => wasm.limber_avatar_create_mannequin(0, result, failure));
    }

    constructor(origin: Origin) {
        super(origin, wasm.limber_avatar_destroy);
        this.rig = new Rig({ address: wasm.limber_avatar_get_rig(this.address), owner: this });
        this.clipCount = wasm.limber_avatar_get_clip_count(this.address);
        this.clipNames = readTexts((index) => wasm.limber_avatar_get_clip_name(this.address, index));
        this.notes = readTexts((index) => wasm.limber_avatar_get_note(this.address, index));
    }

    /** One of the file's animations, as canonical poses for this avatar's rig. */
    readClip(index = 0): Clip {
        return new Clip((result, failure) => wasm.limber_avatar_read_clip(this.address, index, result, failure));
    }

    /** The avatar as one GLB, with the animations that it has. A BVH gives its skeleton alone. */
    toGlb(): Uint8Array<ArrayBuffer> {
        return briefly((arena) => {
            const sink = new Sink(arena);
            check(wasm.limber_avatar_write_glb(this.address, sink.address, error.address));
            return sink.bytes;
        });
    }
}

export interface WriterOptions {
    /** Resamples to this many frames a second, with planted feet kept still. */
    frameRate?: number;
    /** Metres. Drops keys, such that no joint moves farther. Not for BVH. */
    tolerance?: number;
    /** The part to keep, in seconds from the first frame. */
    from?: number;
    to?: number;
}

/** Writes one avatar's motion as a BVH, VRMA or GLB file. */
export class Writer extends Resource {
    readonly #sink = new Sink(this.arena);

    constructor(avatar: Avatar, format: Format, options: WriterOptions = {}) {
        super();
        this.create((result, failure) => {
            this.hold(avatar);
            return wasm.limber_writer_create(avatar.address, Format.code(format), this.#sink.address, result, failure);
        }, wasm.limber_writer_destroy);
        try {
            const raw = this.arena.struct(RawWriterOptions).assign({ ...options, hasEnd: options.to !== undefined });
            check(wasm.limber_writer_set_options(this.address, raw.address, error.address));
        } catch (cause) {
            this.dispose();
            throw cause;
        }
    }

    /** Times must rise. The file's clock starts at the first that is kept. */
    add(time: number, pose: Pose): this {
        check(wasm.limber_writer_add(this.address, time, pose.address, error.address));
        return this;
    }

    /** Gives the whole file. */
    finish(): Uint8Array<ArrayBuffer> {
        check(wasm.limber_writer_finish(this.address, error.address));
        return this.#sink.bytes;
    }
}
