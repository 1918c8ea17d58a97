import { HAND_JOINT_COUNT, type Role, type Side } from './generated/enums.js';
import { Desktop, Device, Fingers, Ground, Input as RawInput, PlaySpace } from './generated/structs.js';
import { Transform, type Vec3 } from './runtime/geometry.js';
import { heap, intern, wasm } from './runtime/memory.js';
import { type Arena, Resource } from './runtime/resource.js';
import type { Floats, Structs } from './runtime/struct.js';

/** One hand's fingers, from the thumb to the little finger. */
export class Hand {
    /** 0 for straight to 1 for a fist. */
    readonly curl: Floats;
    /** -1 for together to 1 for spread. */
    readonly splay: Floats;
    readonly #raw: Fingers;
    readonly #arena: Arena;
    readonly #give: (address: number) => void;
    #joints: Structs<Transform> | undefined;
    #source: 'none' | 'curl' | 'joints' = 'none';

    constructor(arena: Arena, give: (address: number) => void) {
        this.#arena = arena;
        this.#give = give;
        this.#raw = arena.struct(Fingers);
        ({ curl: this.curl, splay: this.splay } = this.#raw);
    }

    /** OpenXR's 26 hand joints, in its order and all in any one space. */
    get joints(): readonly Transform[] {
        return this.#allJoints.items;
    }

    /** Curls the fingers round a controller whose trigger and grip button are each pulled by 0 to 1. */
    holdController(trigger: number, squeeze: number): void {
        wasm.limber_fingers_hold_controller(this.#raw.address, trigger, squeeze);
        this.source = 'curl';
    }

    /** What poses the fingers. With "none", the default, they are the base pose's or as "body.fingers" says. */
    get source(): 'none' | 'curl' | 'joints' {
        return this.#source;
    }
    set source(source: 'none' | 'curl' | 'joints') {
        this.#source = source;
        this.#raw.jointsPointer = source === 'joints' ? this.#allJoints.address : 0;
        this.#give(source === 'none' ? 0 : this.#raw.address);
    }

    get #allJoints(): Structs<Transform> {
        return (this.#joints ??= this.#arena.array(Transform, HAND_JOINT_COUNT));
    }
}

/** One frame of tracking. Keep it, and change it in place from frame to frame. */
export class Input extends Resource {
    readonly #raw = this.arena.struct(RawInput);
    readonly #ground = this.arena.array(Ground, 2);
    readonly #devices: Device[] = []; // In the order of their memory. Those past the count are spare.
    #capacity = 0;

    /** Metres a second at which the stick is carrying the play space over the ground. */
    readonly travel: Vec3 = this.#raw.travel;
    /** Where the play space is in the world. Heeded while `hasPlaySpace`. */
    readonly playSpace = this.arena.struct(PlaySpace);
    /** A player with no headset. Heeded while `hasDesktop`. */
    readonly desktop = this.arena.struct(Desktop);
    /** The ground at each foothold of the body's report. Heeded while `hasGround`. */
    readonly ground: Readonly<Record<Side, Ground>> = { left: this.#ground.items[0]!, right: this.#ground.items[1]! };
    readonly fingers: Readonly<Record<Side, Hand>> = {
        left: new Hand(this.arena, (address) => (this.#raw.fingers.leftPointer = address)),
        right: new Hand(this.arena, (address) => (this.#raw.fingers.rightPointer = address)),
    };

    constructor() {
        super();
        this.adopt(this.#raw.address);
        this.playSpace.pose.rotation.w = this.playSpace.scale = 1;
        this.ground.left.normal.y = this.ground.right.normal.y = 1;
    }

    /** Seconds on any steady clock. */
    get time(): number {
        return this.#raw.time;
    }
    set time(seconds: number) {
        this.#raw.time = seconds;
    }

    get hasPlaySpace(): boolean {
        return this.#raw.playSpacePointer !== 0;
    }
    set hasPlaySpace(has: boolean) {
        this.#raw.playSpacePointer = has ? this.playSpace.address : 0;
    }

    get hasDesktop(): boolean {
        return this.#raw.desktopPointer !== 0;
    }
    set hasDesktop(has: boolean) {
        this.#raw.desktopPointer = has ? this.desktop.address : 0;
    }

    get hasGround(): boolean {
        return this.#raw.groundPointer !== 0;
    }
    set hasGround(has: boolean) {
        this.#raw.groundPointer = has ? this.#ground.address : 0;
    }

    get deviceCount(): number {
        return this.#raw.deviceCount;
    }

    deviceAt(index: number): Device {
        const device = index < this.deviceCount ? this.#devices[index] : undefined;
        if (!device) throw new RangeError(`there is no device ${index} among ${this.deviceCount}`);
        return device;
    }

    find(role: Role): Device | undefined {
        for (let i = 0; i < this.deviceCount; i++) if (this.#devices[i]!.role === role) return this.#devices[i];
        return undefined;
    }

    /** The device with this role, which is added if there is none. */
    device(role: Role): Device {
        return this.find(role) ?? this.add(role);
    }

    /** Adds a device at the origin. A tracker whose role is "unknown" needs a lasting name, such as its serial. */
    add(role: Role, name = ''): Device {
        const count = this.deviceCount;
        if (count === this.#capacity) this.#grow();
        const device = (this.#devices[count] ??= this.arena.watch(new Device()).moveTo(this.#slot(count)));
        heap.u8.fill(0, device.address, device.address + Device.byteSize);
        Device.initialise(device.address);
        device.role = role;
        device.pose.rotation.w = 1;
        device.namePointer = intern(name);
        this.#raw.deviceCount++;
        return device;
    }

    /** Takes a device away, if it is there. The others stay the objects that they were. */
    remove(which: Role | Device): void {
        const device = typeof which === 'string' ? this.find(which) : which;
        const index = device ? this.#devices.indexOf(device) : -1;
        if (!device || index < 0 || index >= this.deviceCount) return;
        const last = --this.#raw.deviceCount;
        heap.u8.copyWithin(this.#slot(index), this.#slot(index + 1), this.#slot(last + 1));
        for (let i = index; i < last; i++) this.#devices[i] = this.#devices[i + 1]!.moveTo(this.#slot(i));
        this.#devices[last] = device.moveTo(this.#slot(last));
    }

    /** Takes all the devices away. */
    clear(): this {
        this.#raw.deviceCount = 0;
        return this;
    }

    #slot(index: number): number {
        return this.#raw.devicesPointer + index * Device.byteSize;
    }

    #grow(): void {
        const [start, end] = [this.#slot(0), this.#slot(this.#capacity)];
        const capacity = 2 * this.#capacity || 16;
        const larger = this.arena.bytes(capacity * Device.byteSize);
        heap.u8.copyWithin(larger, start, end);
        this.#raw.devicesPointer = larger;
        this.#capacity = capacity;
        for (let i = 0; i < this.#devices.length; i++) this.#devices[i]!.moveTo(this.#slot(i));
    }
}
