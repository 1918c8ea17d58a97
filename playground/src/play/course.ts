// The course: a row of obstacles across a yard, and a pool.
import type { RapierPhysics } from 'limber/rapier';
import { DoubleSide, MathUtils, MeshLambertMaterial, MeshStandardMaterial, Vector3, type Vector3Like } from 'three';
import { block, Blocks, finish, sign, type Span } from '../blocks.js';
import { COLOURS } from '../stage.js';

/** Where to stand, facing -Z, to try each part. */
export const STATIONS = {
    Start: new Vector3(0, 0, 13),
    Stairs: new Vector3(-6.5, 0, 2),
    Slopes: new Vector3(-9.5, 0, 3.5),
    Ledge: new Vector3(-2.5, 0, -0.5),
    Ladder: new Vector3(2, 0, -1),
    Lift: new Vector3(5.25, 0, -1.5),
    Shaft: new Vector3(9.6, 0, -1.5),
    Duct: new Vector3(14, 0, 0),
    Water: new Vector3(-10.5, 0, 15.5),
};

const YARD = { x: [-18, 18], z: [-12, 20] } as const;
const POOL = { x: [-14, -7], z: [7, 14], bottom: -2.4, surface: -0.2 } as const;
const ROW: Span = [-8, -3]; // The depth of the obstacles.
const TERRACE = 1.8;
const TOWER = 4.5;
const DUCT = 1.35;
const LIFT = { lowest: 0.1, seconds: 10 };

const STONE = finish(0xf4f2ec);
const TEAL = finish(0x62b3bd);
const AMBER = finish(0xf7b267);
const STEEL = new MeshLambertMaterial({ color: COLOURS.ink });
const GLASS = new MeshLambertMaterial({ color: 0x8fd0dc, transparent: true, opacity: 0.4, depthWrite: false });

export const isInPool = ({ x, y, z }: Vector3Like): boolean =>
    x > POOL.x[0] && x < POOL.x[1] && z > POOL.z[0] && z < POOL.z[1] && y < POOL.surface;

export class Course extends Blocks {
    readonly #lift = block([4.02, 6.5], [LIFT.lowest - TOWER - 0.5, LIFT.lowest], [-5.5, -3], AMBER);
    readonly #liftSolid: number;
    readonly #liftStart = this.#lift.position.y;
    #time = 0;

    constructor(physics: RapierPhysics) {
        super(physics);
        this.#buildYard();
        this.#buildTerrace();
        this.#buildTower();
        this.#liftSolid = this.build(this.#lift, { kind: 'kinematic' }); // A column, so that nobody is caught under it.
        this.#buildShaftAndDuct();
        const signs = [
            ['Stairs', -6.5, 3.6, -3],
            ['Slopes', -12, 3.6, -3],
            ['Ledge', -2.5, 3.6, -3],
            ['Ladder', 2, 6.6, -3],
            ['Lift', 5.25, 6.6, -3],
            ['Wall-jump shaft', 9.6, 6.6, -3],
            ['Duct', 14, 2.4, -3],
            ['Water', -10.5, 2.2, 7],
        ] as const;
        for (const [text, x, y, z] of signs) this.add(sign(text).translateX(x).translateY(y).translateZ(z));
    }

    /** Steps the physics. The lift rests at each end of its run. */
    step(seconds: number): void {
        const { physics } = this;
        const swing = -Math.cos((2 * Math.PI * (this.#time += seconds)) / LIFT.seconds);
        const wanted = this.#liftStart + (TOWER - LIFT.lowest) * MathUtils.smoothstep(swing, -0.85, 0.85);
        physics.setVelocity(this.#liftSolid, { x: 0, y: (wanted - this.#lift.position.y) / seconds, z: 0 });
        physics.step(seconds);
        this.#lift.position.copy(physics.bodyOf(this.#liftSolid)!.translation());
    }

    #buildYard(): void {
        const { x, z } = YARD;
        const ground = finish(COLOURS.floor);
        const pave = (across: Span, along: Span, top = 0) => {
            const slab = block(across, [POOL.bottom - 3, top], along, ground);
            slab.castShadow = false;
            this.build(slab);
        };
        pave([x[0], POOL.x[0]], z);
        pave([POOL.x[1], x[1]], z);
        pave(POOL.x, [z[0], POOL.z[0]]);
        pave(POOL.x, [POOL.z[1], z[1]]);
        pave(POOL.x, POOL.z, POOL.bottom);
        for (const at of [x[0] - 0.4, x[1]])
            this.build(block([at, at + 0.4], [-1, 0.8], [z[0] - 0.4, z[1] + 0.4], STONE));
        for (const at of [z[0] - 0.4, z[1]]) this.build(block(x, [-1, 0.8], [at, at + 0.4], STONE));

        const water = new MeshStandardMaterial({
            color: 0x1f9fc9,
            transparent: true,
            opacity: 0.6,
            roughness: 0.25,
            side: DoubleSide,
            depthWrite: false,
        });
        const inset = ([from, to]: Span): Span => [from - 0.01, to + 0.01];
        this.build(block(inset(POOL.x), [POOL.bottom - 0.01, POOL.surface], inset(POOL.z), water), { type: 'water' });
    }

    #buildTerrace(): void {
        this.build(block([-16, -4], [0, TERRACE], ROW, STONE));
        this.build(block([-4, -1], [0, TERRACE], ROW, AMBER));
        const [steps, tread] = [10, 0.32];
        for (let step = 1; step < steps; step++) {
            const back = ROW[1] + tread * (step - 1);
            this.build(block([-7.75, -5.25], [0, TERRACE * (1 - step / steps)], [back, back + tread], TEAL));
        }
        // The last is too steep for a footing.
        for (const [x, degrees] of [
            [-9.5, 20],
            [-12, 35],
            [-14.5, 62],
        ] as const) {
            const angle = MathUtils.degToRad(degrees);
            const length = TERRACE / Math.sin(angle) + 0.3;
            const depth = TERRACE * Math.cos(angle);
            const ramp = block([x - 1, x + 1], [-depth, 0], [0, length], degrees > 55 ? finish(0xe58470) : TEAL);
            ramp.position.set(x, TERRACE, ROW[1]);
            this.build(
                ramp
                    .rotateX(angle)
                    .translateY(-depth / 2)
                    .translateZ(length / 2),
            );
        }
    }

    #buildTower(): void {
        this.build(block([0, 4], [0, TOWER], ROW, STONE));
        const [x, z, half] = [2, ROW[1] + 0.05, 0.3];
        this.physics.add({ type: 'ladder', position: { x, y: TOWER / 2, z }, extent: { x: 2 * half, y: TOWER, z: 0 } });
        const depth: Span = [z, z + 0.05];
        for (const rail of [x - half - 0.05, x + half]) this.add(block([rail, rail + 0.05], [0, TOWER], depth, STEEL));
        for (let y = 0.3; y < TOWER; y += 0.3) this.add(block([x - half, x + half], [y - 0.04, y], depth, STEEL));
    }

    #buildShaftAndDuct(): void {
        for (const x of [7.5, 10.7]) this.build(block([x, x + 1], [0, 5.5], ROW, TEAL));
        this.build(block([8.5, 10.7], [0, 5.5], [ROW[0], ROW[0] + 1], STONE));
        for (const x of [12.9, 14.8]) this.build(block([x, x + 0.3], [0, DUCT], ROW, AMBER));
        this.build(block([12.9, 15.1], [DUCT, DUCT + 0.12], ROW, GLASS));
    }
}
