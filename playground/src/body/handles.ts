// The devices as things in the scene. They follow a source, or are moved by hand and give the input themselves.
import { type Device, DeviceFlag, type Input, type Role } from 'limber';
import {
    type BufferGeometry,
    CylinderGeometry,
    Group,
    Mesh,
    MeshStandardMaterial,
    Quaternion,
    Sprite,
    SpriteMaterial,
    TorusGeometry,
    Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { COLOURS, paint } from '../stage.js';

const EASE = 25; // A second. A device that leapt after the pointer would be taken for one that has flown off.
const FASTEST = 5; // Metres a second.

const SHAPES = {
    head: new RoundedBoxGeometry(0.16, 0.07, 0.07, 3, 0.025).translate(0, 0, -0.015),
    hand: new TorusGeometry(0.045, 0.009, 10, 28).scale(1.1, 0.85, 1.6),
    tracker: new CylinderGeometry(0.026, 0.034, 0.024, 20).rotateX(-Math.PI / 2),
};
const PLASTIC = new MeshStandardMaterial({ color: COLOURS.warm, roughness: 0.45 });
const RING = paint(64, 64, (pen) => {
    pen.arc(32, 32, 27, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: '#fff', lineWidth: 4 }).stroke();
});

function shapeFor(role: Role): BufferGeometry {
    return role === 'head' ? SHAPES.head : role.endsWith('Hand') ? SHAPES.hand : SHAPES.tracker;
}

export class Handle extends Group {
    /** Where the pointer or the keys want it. */
    readonly goal = { position: new Vector3(), rotation: new Quaternion() };
    /** As the device gives it, and as the calibration knows it. */
    readonly given: Role;
    role: Role;
    flags = 0;
    readonly shape: Mesh;
    readonly ring = new Sprite(new SpriteMaterial({ map: RING, color: COLOURS.accent, depthTest: false }));

    constructor({ role, name }: Device) {
        super();
        this.name = name;
        this.given = this.role = role;
        this.shape = new Mesh(shapeFor(role), PLASTIC);
        this.ring.scale.setScalar(role === 'head' ? 0.28 : 0.17);
        this.add(this.shape, this.ring);
    }
}

export class Handles extends Group {
    readonly all = new Map<string, Handle>();
    selected: Handle | undefined;
    hovered: Handle | undefined;
    readonly #step = new Vector3();

    get shown(): Handle[] {
        return [...this.all.values()].filter(({ visible }) => visible);
    }

    forget(): void {
        for (const { ring } of this.all.values()) ring.material.dispose();
        this.clear();
        this.all.clear();
        this.selected = this.hovered = undefined;
    }

    follow(input: Input, roleOf: (device: Device) => Role): void {
        for (let i = 0; i < input.deviceCount; i++) {
            const device = input.deviceAt(i);
            const key = device.role === 'unknown' ? `serial ${device.name}` : device.role;
            let handle = this.all.get(key);
            if (!handle) {
                this.all.set(key, (handle = new Handle(device)));
                this.add(handle);
            }
            handle.role = roleOf(device);
            handle.flags = device.flags & DeviceFlag.lost;
            handle.goal.position.copy(device.pose.position.copyTo(handle.position));
            handle.goal.rotation.copy(device.pose.rotation.copyTo(handle.quaternion));
        }
    }

    /** Moves each toward its goal, and makes them the input's devices. */
    lead(input: Input, seconds: number): void {
        const share = 1 - Math.exp(-EASE * seconds);
        input.clear();
        for (const { position, quaternion, goal, given, name, flags } of this.all.values()) {
            position.add(
                this.#step
                    .subVectors(goal.position, position)
                    .multiplyScalar(share)
                    .clampLength(0, FASTEST * seconds),
            );
            quaternion.slerp(goal.rotation, share);
            const device = input.add(given, name);
            device.pose.position.copy(position);
            device.pose.rotation.copy(quaternion);
            device.flags = flags;
        }
    }

    /** Hides those that are off or lost, and rings those that can be taken hold of. */
    show(off: ReadonlySet<Role>, showsShapes: boolean, ringsAll: boolean): void {
        for (const handle of this.all.values()) {
            const isChosen = handle === this.selected || handle === this.hovered;
            handle.visible = !off.has(handle.role) && handle.flags === 0;
            handle.shape.visible = showsShapes;
            handle.ring.visible = isChosen || ringsAll;
            handle.ring.material.opacity = isChosen ? 1 : 0.35;
        }
    }
}
