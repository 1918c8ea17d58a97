// Shows an owned hand's wrist offset on a three.js skeleton.
import { type Object3D, Quaternion, Vector3 } from 'three';
import type { Vec3 } from './runtime/geometry.js';

const [shift, back] = [new Vector3(), new Quaternion()];

/** Moves a hand off the end of its forearm, and can put it back. `units` is its ancestor in the rig's units. */
export class Wrist {
    readonly #before = new Vector3();
    readonly #after = new Vector3(NaN);

    constructor(
        readonly hand: Object3D,
        readonly units: Object3D,
        readonly metresPerUnit: number,
    ) {}

    /** `offset` is in the pose's space. */
    move(offset: Vec3): void {
        shift.x = offset.x / this.metresPerUnit;
        shift.y = offset.y / this.metresPerUnit;
        shift.z = offset.z / this.metresPerUnit;
        this.#before.copy(this.hand.position);
        this.#after.copy(this.hand.position.add(this.#shiftIn(this.hand.parent)));
    }

    /** Unless an animation has placed the hand since. */
    putBack(): void {
        if (this.hand.position.equals(this.#after)) this.hand.position.copy(this.#before);
    }

    #shiftIn(node: Object3D | null): Vector3 {
        if (!node || node === this.units) return shift;
        return this.#shiftIn(node.parent).applyQuaternion(back.copy(node.quaternion).conjugate()).divide(node.scale);
    }
}
