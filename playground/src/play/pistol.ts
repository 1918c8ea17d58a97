// The first-person shot. It goes where the eye looks, and its tracer goes there from the muzzle.
import { Ray } from '@dimforge/rapier3d-compat';
import { aimRod, type CameraView, type Solid } from 'limber';
import type { RapierPhysics } from 'limber/rapier';
import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, Quaternion, SphereGeometry, Vector3 } from 'three';
import { createPistol, MUZZLE } from './props.js';

const RANGE = 60;
const TRACER_SECONDS = 0.16;
const ALONG = new Vector3(0, 1, 0);

export class Pistol extends Group {
    readonly muzzle = new Vector3();
    readonly direction = new Vector3();
    readonly #model = createPistol();
    readonly #glow = new MeshBasicMaterial({ color: 0xff7a1a, transparent: true, fog: false });
    readonly #tracer = new Mesh(new CylinderGeometry(0.025, 0.005, 1, 8), this.#glow);
    readonly #spark = new Mesh(new SphereGeometry(0.08, 10, 8), this.#glow);
    #age = Infinity;

    constructor(readonly physics: RapierPhysics) {
        super();
        this.#model.scale.setScalar(0.75);
        this.add(this.#model, this.#tracer, this.#spark);
    }

    /** The tracer's ends as it is drawn, if it is. */
    get tracer(): { from: Vector3; to: Vector3 } | undefined {
        const end = (y: number) => this.#tracer.localToWorld(new Vector3(0, y, 0));
        return this.#tracer.visible ? { from: end(-0.5), to: end(0.5) } : undefined;
    }

    /** Returns what was hit. */
    fire({ pose }: CameraView, shooter: Solid): Solid | undefined {
        const { physics, direction } = this;
        const eye = pose.position.copyTo(new Vector3());
        direction.set(0, 0, -1).applyQuaternion(pose.rotation.copyTo(new Quaternion()));
        const hit = physics.world.castRay(
            new Ray(eye, direction),
            RANGE,
            true,
            undefined,
            undefined,
            undefined,
            physics.bodyOf(shooter),
        );
        this.#spark.position.copy(eye).addScaledVector(direction, hit?.timeOfImpact ?? RANGE);
        this.#age = 0;
        return hit ? physics.solidOf(hit.collider) : undefined;
    }

    update(seconds: number, { anchor }: CameraView): void {
        const left = Math.max(1 - this.#age / TRACER_SECONDS, 0);
        this.#age += seconds;
        anchor.position.copyTo(this.#model.position);
        anchor.rotation.copyTo(this.#model.quaternion);
        this.#model.localToWorld(this.muzzle.copy(MUZZLE));
        this.#tracer.visible = this.#spark.visible = left > 0;
        this.#glow.opacity = Math.sqrt(left);
        if (left > 0) this.#tracer.scale.y = aimRod(this.#tracer, this.muzzle, this.#spark.position, ALONG);
    }
}
