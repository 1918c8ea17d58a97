// Vectors, rotations and transforms in the library's memory. three.js, Rapier and WebXR all share their shapes.
import { heap } from './memory.js';
import { type Fields, Struct } from './struct.js';

export interface Vec3Like {
    readonly x: number;
    readonly y: number;
    readonly z: number;
}

export interface QuatLike extends Vec3Like {
    readonly w: number;
}

export interface TransformLike {
    readonly position: Vec3Like;
    readonly rotation: QuatLike;
}

/** Where a vector can be written, such as a three.js Vector3. */
export interface Vec3Target {
    set(x: number, y: number, z: number): unknown;
}

export interface QuatTarget {
    set(x: number, y: number, z: number, w: number): unknown;
}

export class Vec3 extends Struct {
    static readonly byteSize = 12;

    get x(): number {
        return heap.f32[this.word]!;
    }
    set x(value: number) {
        heap.f32[this.word] = value;
    }
    get y(): number {
        return heap.f32[this.word + 1]!;
    }
    set y(value: number) {
        heap.f32[this.word + 1] = value;
    }
    get z(): number {
        return heap.f32[this.word + 2]!;
    }
    set z(value: number) {
        heap.f32[this.word + 2] = value;
    }

    set(x: number, y: number, z: number): this {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    copy(from: Vec3Like): this {
        if (from instanceof Struct) copyFloats(this, from, 3);
        else copyVec3(this.word, from);
        return this;
    }

    copyTo<To extends Vec3Target>(to: To): To {
        to.set(this.x, this.y, this.z);
        return to;
    }

    override assign(values: Fields<this>): this {
        return this.copy(values as Vec3Like);
    }
}

export class Quat extends Struct {
    static readonly byteSize = 16;

    get x(): number {
        return heap.f32[this.word]!;
    }
    set x(value: number) {
        heap.f32[this.word] = value;
    }
    get y(): number {
        return heap.f32[this.word + 1]!;
    }
    set y(value: number) {
        heap.f32[this.word + 1] = value;
    }
    get z(): number {
        return heap.f32[this.word + 2]!;
    }
    set z(value: number) {
        heap.f32[this.word + 2] = value;
    }
    get w(): number {
        return heap.f32[this.word + 3]!;
    }
    set w(value: number) {
        heap.f32[this.word + 3] = value;
    }

    set(x: number, y: number, z: number, w: number): this {
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
        return this;
    }

    /** A turn about the vertical, in radians to the left. */
    setYaw(yaw: number): this {
        this.y = yaw;
        return this.#yawToRotation(); // Split, so that V8 inlines this much and does not box the angle.
    }

    #yawToRotation(): this {
        return this.set(0, Math.sin(this.y / 2), 0, Math.cos(this.y / 2));
    }

    copy(from: QuatLike): this {
        if (from instanceof Struct) copyFloats(this, from, 4);
        else copyQuat(this.word, from);
        return this;
    }

    copyTo<To extends QuatTarget>(to: To): To {
        to.set(this.x, this.y, this.z, this.w);
        return to;
    }

    override assign(values: Fields<this>): this {
        return this.copy(values as QuatLike);
    }
}

export class Transform extends Struct {
    static readonly byteSize = 28;
    readonly position = this.nest(new Vec3(), 0);
    readonly rotation = this.nest(new Quat(), Vec3.byteSize);

    static initialise(address: number): void {
        heap.f32[(address >>> 2) + 6] = 1;
    }

    copy(from: TransformLike): this {
        this.position.copy(from.position);
        this.rotation.copy(from.rotation);
        return this;
    }
}

// Each kind of source has a function of its own, since an engine boxes the numbers of a load that sees many kinds.

function copyFloats(to: Struct, from: Struct, count: number): void {
    for (let i = 0; i < count; i++) heap.f32[(to.address >>> 2) + i] = heap.f32[(from.address >>> 2) + i]!;
}

function copyVec3(at: number, from: Vec3Like): void {
    heap.f32[at] = from.x;
    heap.f32[at + 1] = from.y;
    heap.f32[at + 2] = from.z;
}

function copyQuat(at: number, from: QuatLike): void {
    heap.f32[at] = from.x;
    heap.f32[at + 1] = from.y;
    heap.f32[at + 2] = from.z;
    heap.f32[at + 3] = from.w;
}
