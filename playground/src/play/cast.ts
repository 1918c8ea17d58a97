// The players and their enemies: tinted copies of one avatar, on one bank of clips.
import { type Collider, QueryFilterFlags, Ray, ShapeType } from '@dimforge/rapier3d-compat';
import { Bank, type Candidate, headingTo, LookFlag } from 'limber';
import type { RapierPhysics } from 'limber/rapier';
import type { Model } from 'limber/three';
import { Group, MathUtils, Vector3 } from 'three';
import { discard, type Figure, TINTS } from '../figure.js';
import { ATTACK, type Repertoire } from '../motion/clips.js';
import type { Motion } from '../assets.js';
import { Actor } from './actor.js';
import { STATIONS } from './course.js';

const ENEMIES = [
    { home: new Vector3(0, 0, 6), tint: TINTS[1] },
    { home: new Vector3(-3.5, 0, 5.5), tint: TINTS[5] },
    { home: new Vector3(4, 0, 5), tint: TINTS[3] },
];
const SWORD = { reach: 1.9, leastCosine: 0.3 };
const WATCH = { range: 16, turnsPast: 0.9, turnRate: 2.5 }; // Metres, radians, and radians a second.

// The visitor's clips come first, for whichever states their names suit.
function fillBank(bank: Bank, motions: Motion[], { states, attack }: Repertoire): Bank {
    for (const motion of motions)
        if ('clip' in motion && !bank.clip(motion.name) && !motion.name.startsWith('Playground '))
            bank.add(motion.name, motion.clip);
    bank.suggestMap();
    for (const { movement, name, clip } of states) {
        if (bank.mappedName(movement)) continue;
        bank.add(name, clip, { plantsFeet: !['airborne', 'swim', 'climb'].includes(movement) });
        bank.map(movement, name, movement === 'climb' ? 1.5 : movement === 'dash' ? 0 : -1);
    }
    return bank.add(ATTACK.name, attack);
}

export class Cast extends Group {
    readonly players: Actor[] = [];
    readonly enemies: Actor[];
    readonly bank: Bank;
    readonly #candidates = new Map<Actor, Candidate>();
    readonly #toward = new Vector3();

    constructor(
        readonly physics: RapierPhysics,
        readonly figure: Figure,
        motions: Motion[],
        repertoire: Repertoire,
    ) {
        super();
        this.bank = fillBank(new Bank(figure.model.rig), motions, repertoire);
        this.players.push(this.#hire(figure.lend(this), STATIONS.Start, 0));
        this.enemies = ENEMIES.map(({ home, tint }) => this.#hire(figure.copy(tint), home, Math.PI));
        this.enemies.forEach((enemy, i) =>
            this.#candidates.set(enemy, { id: i + 1, position: enemy.centre, solid: enemy.solid }),
        );
    }

    get all(): Actor[] {
        return [...this.players, ...this.enemies];
    }

    setSecondPlayer(isPlaying: boolean): void {
        const [first, second] = this.players as [Actor, Actor?];
        if (isPlaying && !second) {
            const joiner = this.#hire(this.figure.copy(TINTS[2]), STATIONS.Start.clone().setX(1.2), 0);
            joiner.placeBeside(first); // With no room there, it waits at the start.
            this.players.push(joiner);
        }
        if (!isPlaying && second) this.#dismiss(this.players.pop()!);
    }

    update(seconds: number): void {
        const standing = this.enemies.filter(({ isLimp }) => !isLimp).map((enemy) => this.#candidates.get(enemy)!);
        for (const player of this.players) {
            player.character.candidates = standing;
            player.update(seconds);
            if (player.isStriking) this.#strike(player);
        }
        for (const enemy of this.enemies) {
            this.#watch(enemy, seconds);
            enemy.update(seconds);
        }
    }

    dismiss(): void {
        for (const actor of this.all) this.#dismiss(actor);
        this.bank.dispose();
        this.removeFromParent();
    }

    #hire(model: Model, home: Vector3, yaw: number): Actor {
        const actor = new Actor(this.physics, { model, bank: this.bank, height: this.figure.height, home, yaw });
        this.add(actor);
        return actor;
    }

    #dismiss(actor: Actor): void {
        actor.dismiss();
        if (actor.model !== this.figure.model) discard(actor.model);
    }

    #strike(player: Actor): void {
        const { yaw } = player.character.report;
        const ahead = new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw));
        for (const other of this.all) {
            const toward = this.#toward.subVectors(other.centre, player.centre);
            const range = toward.length();
            const isInArc =
                other !== player && range < SWORD.reach && toward.normalize().dot(ahead) > SWORD.leastCosine;
            if (isInArc && !this.#isWallOn(new Ray(player.centre, toward), range)) other.hurt(toward);
        }
    }

    // Actors and ragdolls are capsules, and the course is boxes.
    #isWallOn(ray: Ray, range: number): boolean {
        const isWall = (collider: Collider) => collider.shapeType() !== ShapeType.Capsule;
        return (
            this.physics.world.castRay(
                ray,
                range,
                true,
                QueryFilterFlags.EXCLUDE_SENSORS,
                undefined,
                undefined,
                undefined,
                isWall,
            ) !== null
        );
    }

    // The head and eyes follow the nearest player, and the feet come round only when those cannot.
    #watch({ animator, character, centre, size, isLimp }: Actor, seconds: number): void {
        const distanceOf = (player: Actor) => player.centre.distanceTo(centre);
        const watched = this.players.reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a));
        const isWatching = !isLimp && distanceOf(watched) < WATCH.range;
        animator.input.lookParts = isWatching ? LookFlag.head | LookFlag.eyes : 0;
        if (!isWatching) return;
        animator.input.lookTarget.copy(
            this.#toward
                .copy(watched.centre)
                .setY(watched.centre.y + 0.7)
                .divideScalar(size),
        );
        const { yaw } = character.report;
        const aside =
            MathUtils.euclideanModulo(headingTo(centre, watched.centre, yaw) - yaw + Math.PI, 2 * Math.PI) - Math.PI;
        const excess = Math.max(Math.abs(aside) - WATCH.turnsPast, 0);
        if (excess > 0) character.setYaw(yaw + Math.sign(aside) * Math.min(excess, WATCH.turnRate * seconds));
    }
}
