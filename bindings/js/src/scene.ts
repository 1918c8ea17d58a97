// Worlds of simple pieces in any engine, and the conformance suite that runs on them.
import { linkScene, type SceneCallbacks } from './generated/callbacks.js';
import { type PieceType, SolidKind } from './generated/enums.js';
import { type Piece as RawPiece, Scene as RawScene } from './generated/structs.js';
import { type Physics, physicsPointer, type Solid } from './physics.js';
import { check, error } from './runtime/errors.js';
import type { QuatLike, Vec3Like } from './runtime/geometry.js';
import { heap, readTexts, wasm } from './runtime/memory.js';
import { briefly } from './runtime/resource.js';

export interface Piece {
    /** A capsule is a character's body. Water is a box that is not turned. A ladder is climbed from its own +Z. */
    type: PieceType;
    /** Default: "static". */
    kind?: 'static' | 'kinematic' | 'dynamic';
    /** Of its centre. */
    position?: Vec3Like;
    rotation?: QuatLike;
    /** Its whole width, height and depth. */
    extent?: Vec3Like;
    /** Kilograms, if it is dynamic. */
    mass?: number;
    /** Water's surface rises by height * sin(2 pi (x / length - time / period)). */
    wave?: { height: number; length: number; period: number };
    /** A mesh's: nine numbers for each triangle, anticlockwise from outside. */
    vertices?: Float32Array;
}

/** Builds and runs a world, for tests, tools and small games. */
export interface Scene extends Physics {
    /** Returns the new solid, or 0 for a piece that cannot be made. */
    add(piece: Piece): Solid;
    /** For a kinematic or dynamic solid. A kinematic one keeps them. */
    setVelocity(solid: Solid, velocity: Vec3Like, spin: Vec3Like): void;
    /** Advances by exactly this long, under a gravity of 9.81. */
    step(seconds: number): void;
    /** Removes every piece, and sets the time to 0. */
    clear(): void;
}

function readPiece(raw: RawPiece): Piece {
    const { type, pose, extent, mass, waveHeight, waveLength, wavePeriod } = raw.toJSON();
    const kind = (['static', 'kinematic', 'dynamic'] as const).find((name) => SolidKind[name] === raw.kind);
    const first = raw.verticesPointer >>> 2;
    const vertices = heap.f32.slice(first, first && first + 9 * raw.triangleCount);
    const wave = { height: waveHeight, length: waveLength, period: wavePeriod };
    return { type, kind, ...pose, extent, mass, wave, vertices };
}

/** The names of the conformance suite's checks. */
export const conformanceChecks = (): string[] => readTexts(wasm.limber_conformance_name);

/** Runs one check on an adapter, and throws what was expected and what came. It clears the scene before and after. */
export function checkScene(scene: Scene, name: string): void {
    const index = conformanceChecks().indexOf(name);
    if (index < 0) throw new RangeError(`no check is "${name}"`);
    const host: SceneCallbacks = {
        add: (piece) => scene.add(readPiece(piece)),
        setVelocity: scene.setVelocity.bind(scene),
        step: (seconds) => {
            scene.step(seconds.value);
        },
        clear: scene.clear.bind(scene),
    };
    briefly((arena) => {
        const raw = arena.callbacks(RawScene, linkScene, host);
        raw.physicsPointer = physicsPointer(scene, arena);
        check(wasm.limber_conformance_run(raw.address, index, 0, error.address));
    });
}
