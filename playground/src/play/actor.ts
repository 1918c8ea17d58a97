// Anyone on the course: a character moves, an animator follows it, and a ragdoll may take over.
import {
    Animator,
    attachToBone,
    type Bank,
    Character,
    type Hit,
    LimberError,
    type Query,
    Ragdoll,
    type Solid,
} from 'limber';
import { type RapierPhysics, RapierRagdoll } from 'limber/rapier';
import type { Model } from 'limber/three';
import { Group, Quaternion, Vector3, type Vector3Like } from 'three';
import { showPose, teleport } from '../figure.js';
import { ATTACK } from '../motion/clips.js';
import type { Values } from '../settings.js';
import { createSword } from './props.js';

const HEIGHT = 1.72; // Of every avatar, so that one course suits them all.
const LIMP_SECONDS = 3;
const IN_FIST = { position: new Vector3(), rotation: new Quaternion() };

export interface Part {
    readonly model: Model;
    readonly bank: Bank;
    /** The model's own, in metres. */
    readonly height: number;
    readonly home: Vector3Like;
    readonly yaw: number;
}

export class Actor extends Group {
    readonly character: Character;
    readonly animator: Animator;
    readonly ragdoll: Ragdoll;
    readonly solid: Solid;
    readonly model: Model;
    readonly sword = createSword();
    /** In the world: the middle of the capsule, or the ragdoll's hips. */
    readonly centre = new Vector3();
    /** The world's metres for each of the avatar's. */
    readonly size: number;
    /** Whether the sword's blow fell in the last update. */
    isStriking = false;
    wounds = 0;
    readonly #limbs: RapierRagdoll;
    readonly #point = new Vector3();
    #sinceAttack = Infinity;

    constructor(
        readonly physics: RapierPhysics,
        readonly part: Part,
    ) {
        super();
        const { model, bank, height, home, yaw } = part;
        this.model = model;
        this.size = HEIGHT / height;
        this.scale.setScalar(this.size);
        this.sword.scale.setScalar(1 / this.size);
        this.add(model.scene, this.sword);

        const extent = { x: 0.64, y: 1.6, z: 0.64 };
        this.solid = physics.add({
            type: 'capsule',
            kind: 'kinematic',
            position: { x: home.x, y: home.y + 1, z: home.z },
            extent,
        });
        this.character = new Character(physics, { solid: this.solid, position: home, yaw });
        this.animator = new Animator(bank);
        this.animator.ground = { castRay: this.#probe.bind(this) };
        this.#limbs = new RapierRagdoll(physics, this.solid);
        this.ragdoll = new Ragdoll(model.rig, this.#limbs);
        this.ragdoll.input.scale = this.size;
        this.centre.copy(this.character.report.centre);
    }

    get isLimp(): boolean {
        return this.ragdoll.report.state === 'limp';
    }

    /** Whether its hands are free for a weapon. */
    get isArmed(): boolean {
        return !this.isLimp && !['climb', 'swim'].includes(this.character.report.movement);
    }

    setPrefs(prefs: Readonly<Values>): void {
        for (const each of [this.character, this.animator, this.ragdoll]) each.setPrefs(prefs);
    }

    place(position: Vector3Like, yaw = 0): void {
        this.ragdoll.reset();
        this.#setStanding(true);
        this.character.place(position, yaw);
        this.animator.reset();
        teleport(this.model);
    }

    /** Goes next to another actor. Returns false, and stays, if there is no room. */
    placeBeside(other: Actor): boolean {
        try {
            this.character.placeBeside(other.character);
        } catch (thrown) {
            if (thrown instanceof LimberError) return false;
            throw thrown;
        }
        const { position, yaw } = this.character.report;
        this.place(position.copyTo(new Vector3()), yaw);
        return true;
    }

    attack(): void {
        if (!this.isArmed || this.#sinceAttack < 0.75 * ATTACK.seconds) return;
        this.animator.play('upper', ATTACK.name, { fade: 0.1 });
        this.#sinceAttack = 0;
    }

    /** The first blow staggers, and the second fells. */
    hurt(direction: Vector3): void {
        if (this.isLimp) return;
        if (++this.wounds < 2) this.character.hit(direction, 0.6);
        else this.fall(direction.clone().setY(0).setLength(2));
    }

    /** Goes limp, with its own velocity and `shove`. The chest takes more, so that it topples. */
    fall(shove: Vector3): void {
        if (this.isLimp) return;
        this.ragdoll.input.velocity.copy(this.#point.copy(this.character.report.velocity).add(shove));
        this.ragdoll.start(this.ragdoll.pose);
        this.#limbs.bodyOf('chest')?.applyImpulse(shove.clone().multiplyScalar(20), true);
        this.#setStanding(false);
    }

    /** After the physics' step. */
    update(seconds: number): void {
        const { character, animator, ragdoll, model, size } = this;
        if (this.isLimp && ragdoll.report.age > LIMP_SECONDS) this.#getUp();
        if (this.centre.y < -12) this.place(this.part.home, this.part.yaw);
        const report = character.update(seconds);
        const { placement, velocity } = animator.follow(report).input;
        animator.input.waterline /= size;
        for (const vector of [placement.position, velocity]) vector.copy(this.#point.copy(vector).divideScalar(size));
        const pose = ragdoll.update(seconds, animator.update(seconds));
        showPose(model, pose, seconds);

        IN_FIST.position.set(0.085, -0.025, 0).divideScalar(size);
        attachToBone(this.sword, model.rig, pose, 'rightHand', IN_FIST);
        this.sword.visible = this.isArmed || this.isLimp;
        if (!this.isArmed && this.#sinceAttack < ATTACK.seconds) {
            animator.stop('upper');
            this.#sinceAttack = Infinity;
        }
        this.isStriking = this.#sinceAttack < ATTACK.strikesAt && this.#sinceAttack + seconds >= ATTACK.strikesAt;
        this.#sinceAttack += seconds;
        this.centre.copy(this.isLimp ? ragdoll.report.hips : report.centre);
    }

    /** Leaves the model to its owner. */
    dismiss(): void {
        for (const each of [this.ragdoll, this.animator, this.character]) each.dispose();
        this.physics.remove(this.solid);
        this.remove(this.model.scene).removeFromParent();
    }

    #getUp(): void {
        const { feet, yaw } = this.ragdoll.report;
        this.character.place(feet, yaw);
        this.ragdoll.recover();
        this.#setStanding(true);
    }

    #setStanding(isStanding: boolean): void {
        this.physics.bodyOf(this.solid)?.setEnabled(isStanding);
        this.character.setEnabled(isStanding);
        this.wounds = 0;
    }

    // The animator works at the avatar's scale.
    #probe(query: Query, hit: Hit): boolean {
        query.from.copy(this.#point.copy(query.from).multiplyScalar(this.size));
        query.distance *= this.size;
        const isFound = this.physics.castRay(query, hit);
        hit.point.y /= this.size;
        return isFound;
    }
}
