import {
    ColliderDesc,
    type JointAxesMask,
    JointAxis,
    JointData,
    type RigidBody,
    RigidBodyDesc,
} from '@dimforge/rapier3d-compat';
import type { Bone } from '../generated/enums.js';
import type { RagdollJoint, RagdollPart } from '../generated/structs.js';
import type { Solid } from '../physics.js';
import { parentOf } from '../pose.js';
import type { RagdollPhysics } from '../ragdoll.js';
import type { Transform } from '../runtime/geometry.js';
import type { Plain } from '../runtime/struct.js';
import type { RapierPhysics } from './physics.js';
import { STILL as ORIGIN, UPRIGHT } from './vectors.js';

const X = { x: 1, y: 0, z: 0 };
const EXTRA_ITERATIONS = 8; // With only Rapier's usual 4, a landing pulls the joints apart.
const vector = { x: 0, y: 0, z: 0 };
const rotation = { x: 0, y: 0, z: 0, w: 1 };

/** Builds one ragdoll's parts as Rapier's bodies and joints. */
export class RapierRagdoll implements RagdollPhysics {
    readonly #physics: RapierPhysics;
    readonly #ignored: Solid;
    #bodies: RigidBody[] = [];
    #bones: (Bone | null)[] = [];

    /** The parts pass through `ignored`, such as the character's own capsule. */
    constructor(physics: RapierPhysics, ignored: Solid = 0) {
        this.#physics = physics;
        this.#ignored = ignored;
    }

    /** The body that carries a bone while the ragdoll is limp, to give an impulse to. */
    bodyOf(bone: Bone): RigidBody | undefined {
        let carried: Bone | null = bone;
        while (carried && !this.#bones.includes(carried)) carried = parentOf(carried);
        return this.#bodies[this.#bones.indexOf(carried)];
    }

    build(parts: Plain<RagdollPart>[]): void {
        const ignored = this.#physics.bodyOf(this.#ignored);
        this.#bones = parts.map((part) => part.bone);
        for (const part of parts) {
            const body = this.#addBody(part);
            this.#bodies.forEach((earlier, i) => {
                if (i === part.parent) this.#join(earlier, body, part.joint);
                else if (((part.collides >>> i) & 1) === 0) this.#keepFromColliding(earlier, body);
            });
            if (ignored) this.#keepFromColliding(ignored, body);
            this.#bodies.push(body);
        }
    }

    locate(part: number, place: Transform): void {
        const body = this.#bodies[part]!;
        if (!body.isValid()) {
            place.position.x = NaN; // The host has removed it, and the ragdoll recovers.
            return;
        }
        place.position.copy(body.translation(vector));
        place.rotation.copy(body.rotation(rotation));
    }

    remove(): void {
        for (const body of this.#bodies) if (body.isValid()) this.#physics.world.removeRigidBody(body);
        this.#bodies = [];
        this.#bones = [];
    }

    #addBody({ place, velocity, damping, cylinder, radius, mass, inertia, friction }: Plain<RagdollPart>): RigidBody {
        const { world } = this.#physics;
        const body = world.createRigidBody(
            RigidBodyDesc.dynamic()
                .setTranslation(place.position.x, place.position.y, place.position.z)
                .setRotation(place.rotation)
                .setLinvel(velocity.x, velocity.y, velocity.z)
                .setAngularDamping(damping)
                .setAdditionalSolverIterations(EXTRA_ITERATIONS)
                .setSoftCcdPrediction(0.5),
        );
        const capsule = ColliderDesc.capsule(cylinder / 2, radius).setFriction(friction);
        world.createCollider(capsule.setMassProperties(mass, ORIGIN, inertia, UPRIGHT), body);
        body.recomputeMassPropertiesFromColliders();
        return body;
    }

    // Rapier's JavaScript has no cone, so each swing is limited by itself.
    #join(
        parent: RigidBody,
        child: RigidBody,
        { inParent, inChild, twist, swingY, swingZ }: Plain<RagdollJoint>,
    ): void {
        const { world } = this.#physics;
        const isHinge = swingY === 0 && swingZ === 0;
        const kind = isHinge ? JointData.revolute(ORIGIN, ORIGIN, X) : JointData.spherical(ORIGIN, ORIGIN);
        const joint = world.createImpulseJoint(kind, parent, child, true);
        joint.setLocalFrame1(inParent.position, inParent.rotation);
        joint.setLocalFrame2(inChild.position, inChild.rotation);
        joint.setContactsEnabled(false);
        const limit = (axis: number, angle: number) => {
            // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- The raw twin is not exported.
            world.impulseJoints.raw.jointSetLimits(joint.handle, axis, -angle, angle);
        };
        limit(JointAxis.AngX, twist);
        if (isHinge) return;
        limit(JointAxis.AngY, swingY);
        limit(JointAxis.AngZ, swingZ);
    }

    // A joint that locks nothing does this for one pair, and leaves the collision groups and hooks to the host.
    #keepFromColliding(a: RigidBody, b: RigidBody): void {
        // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- The mask has no name for none.
        const free = JointData.generic(ORIGIN, ORIGIN, X, 0 as JointAxesMask);
        this.#physics.world.createImpulseJoint(free, a, b, true).setContactsEnabled(false);
    }
}
