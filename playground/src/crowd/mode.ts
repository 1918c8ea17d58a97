// Crowd: hundreds of bodies, each solved from its own head and hands in every frame.
import { Body } from 'limber';
import type { Model } from 'limber/three';
import { Group, Vector3 } from 'three';
import { discard, keepUserSize, TINTS } from '../figure.js';
import type { Mode } from '../mode.js';
import { performRoutine, ROUTINE_SECONDS, WRIST_POSES } from '../motion/routine.js';
import { Orbit, ORBIT_HINT } from '../orbit.js';
import type { Change, Assets } from '../assets.js';
import type { Stage } from '../stage.js';
import { box, hint, section, segments, toggle } from '../ui/dom.js';
import { preferences } from '../ui/preferences.js';
import { Meter } from './meter.js';
import { solveAll } from './solve.js';

const SIZES = { 50: '50', 100: '100', 200: '200', 400: '400', 800: '800' };
const FIRST_SIZE = '200';
const TALLEST = 1.9;
const SPACING = 1.25;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5)); // Sets them out as a sunflower does its seeds.
const CENTRE = new Vector3(0, 0.6, 0);

interface Member {
    readonly model: Model;
    readonly spot: Group;
    /** Seconds into the routine, and how fast it goes through it. */
    readonly start: number;
    readonly pace: number;
}

export class CrowdMode implements Mode {
    readonly root = new Group();
    readonly camera;
    readonly panel;
    readonly overlay;

    readonly #orbit: Orbit;
    readonly #meter = new Meter();
    readonly #members: Member[] = [];
    readonly #bodies: Body[] = [];
    #size = Number(FIRST_SIZE);
    #time = 0;
    #listening = new AbortController();

    constructor(
        readonly stage: Stage,
        readonly assets: Assets,
    ) {
        this.#orbit = new Orbit(stage.canvas, { x: 0, y: 7, z: 25 }, CENTRE, 90);
        this.camera = this.#orbit.camera;
        this.camera.near = 0.3;
        const sizes = segments<string>('Number of bodies', SIZES, (size) => {
            this.#resize((this.#size = Number(size)));
        });
        sizes.show(FIRST_SIZE);
        const draws = toggle('Draw the avatars', true, (isOn) => (this.root.visible = isOn));
        this.panel = box(
            '',
            section(
                'Bodies',
                sizes.element,
                draws.element,
                hint(
                    'Each is a whole body, solved from its own head and hands on one thread. The time shown is the solver’s alone: posing and drawing the meshes cost more.',
                ),
                hint(ORBIT_HINT),
            ),
            preferences(assets.settings, ['body']),
        );
        this.overlay = box('', this.#meter.element);
        assets.settings.onChange(() => {
            for (const body of this.#bodies) body.setPrefs(this.#prefs);
        });
    }

    enter(): void {
        this.#resize(this.#size);
        this.#listening = new AbortController();
        this.#orbit.listen(this.#listening.signal);
    }

    leave(): void {
        this.#listening.abort();
    }

    notice(change: Change): void {
        if (change === 'figure') this.#resize(0);
    }

    update(seconds: number): void {
        const bodies = this.#bodies;
        this.#time += seconds;
        this.#members.forEach(({ start, pace }, i) => {
            bodies[i]!.input.time = this.#time;
            performRoutine(bodies[i]!.input, start + pace * this.#time);
        });

        const began = performance.now();
        solveAll(bodies);
        this.#meter.add(performance.now() - began, bodies.length);

        if (this.root.visible)
            this.#members.forEach(({ model }, i) => {
                keepUserSize(model.scene, bodies[i]!.report);
                model.apply(bodies[i]!.pose);
            });
        this.#orbit.update();
        const radius = SPACING * Math.sqrt(bodies.length) + 2;
        this.stage.light(CENTRE, radius, this.#orbit.controls.getDistance() + radius / 2);
    }

    inspect() {
        return {
            avatar: this.assets.figure.name,
            milliseconds: this.#meter.milliseconds,
            heads: this.#members.map(({ model }) => model.bone('head')!.getWorldPosition(new Vector3())),
            worstMiss: Math.max(...this.#bodies.map((body) => body.roleReport('head').miss)),
        };
    }

    get #prefs() {
        return { ...this.assets.settings.values, ...WRIST_POSES };
    }

    #resize(size: number): void {
        for (const body of this.#bodies.splice(size)) body.dispose();
        for (const { model, spot } of this.#members.splice(size)) {
            discard(model);
            spot.removeFromParent();
        }
        for (let i = this.#members.length; i < size; i++) {
            const model = this.assets.figure.copy(TINTS[i % TINTS.length]);
            const spot = new Group().add(model.scene);
            spot.position.setFromCylindricalCoords(SPACING * Math.sqrt(i + 0.5), i * GOLDEN_ANGLE, 0);
            spot.rotation.y = 0.7 * Math.sin(7 * i);
            spot.scale.setScalar(Math.min(TALLEST / this.assets.figure.drawnHeight, 1));
            this.root.add(spot);
            this.#members.push({
                model,
                spot,
                start: ROUTINE_SECONDS * ((i * Math.SQRT2) % 1),
                pace: 1 + 0.1 * Math.sin(i),
            });
            this.#bodies.push(new Body(model.rig, { prefs: this.#prefs }));
        }
        this.#meter.reset();
    }
}
