import type { Ladder } from './generated/structs.js';
import type { Water } from './physics.js';
import type { Vec3Like } from './runtime/geometry.js';
import type { Piece } from './scene.js';

// One shape for both kinds, with the extents halved.
class Zone {
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly halfWidth: number;
    readonly halfHeight: number;
    readonly halfDepth: number;
    readonly normalX: number;
    readonly normalZ: number;
    readonly wave: Piece['wave'];

    constructor({ position, rotation, extent, wave }: Piece) {
        [this.x, this.y, this.z] = position ? [position.x, position.y, position.z] : [0, 0, 0];
        [this.halfWidth, this.halfHeight, this.halfDepth] = extent
            ? [extent.x / 2, extent.y / 2, extent.z / 2]
            : [0, 0, 0];
        const yaw = rotation ? 2 * Math.atan2(rotation.y, rotation.w) : 0;
        [this.normalX, this.normalZ] = [Math.sin(yaw), Math.cos(yaw)];
        this.wave = wave && wave.length > 0 && wave.period > 0 ? { ...wave } : undefined;
    }
}

/** Water and ladders, which no engine has, for any adapter. */
export class Zones {
    /** Seconds, for the waves. */
    time = 0;
    readonly #waters: Zone[] = [];
    readonly #ladders: Zone[] = [];

    add(piece: Piece & { type: 'water' | 'ladder' }): void {
        (piece.type === 'water' ? this.#waters : this.#ladders).push(new Zone(piece));
    }

    clear(): void {
        this.time = this.#waters.length = this.#ladders.length = 0;
    }

    findWater(point: Vec3Like, water: Water): boolean {
        let highest = -Infinity;
        for (let i = 0; i < this.#waters.length; i++) {
            const { x, y, z, halfWidth, halfHeight, halfDepth, wave } = this.#waters[i]!;
            if (Math.abs(point.x - x) > halfWidth || Math.abs(point.z - z) > halfDepth || point.y < y - halfHeight)
                continue;
            const rise = wave
                ? wave.height * Math.sin(2 * Math.PI * (point.x / wave.length - this.time / wave.period))
                : 0;
            highest = Math.max(highest, y + halfHeight + rise);
        }
        if (highest > -Infinity) water.height = highest;
        return highest > -Infinity;
    }

    findLadder(point: Vec3Like, reach: number, ladder: Ladder): boolean {
        let nearest = reach * reach;
        let isFound = false;
        for (let i = 0; i < this.#ladders.length; i++) {
            const { x, y, z, halfWidth, halfHeight, normalX, normalZ } = this.#ladders[i]!;
            const aside = Math.max(Math.abs((point.x - x) * normalZ - (point.z - z) * normalX) - halfWidth, 0);
            const above = Math.max(Math.abs(point.y - y) - halfHeight, 0);
            const ahead = (point.x - x) * normalX + (point.z - z) * normalZ;
            const squared = aside * aside + above * above + ahead * ahead;
            if (squared > nearest) continue;
            ladder.foot.set(x, y - halfHeight, z);
            ladder.normal.set(normalX, 0, normalZ);
            ladder.height = 2 * halfHeight;
            ladder.width = 2 * halfWidth;
            nearest = squared;
            isFound = true;
        }
        return isFound;
    }
}
