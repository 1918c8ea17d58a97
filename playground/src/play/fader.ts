// Makes the blocks that hide a player see-through.
import type { Solid } from 'limber';
import type { BoxGeometry, Material, Mesh } from 'three';

const FADED_OPACITY = 0.18;
const FADE_SECONDS = 0.15;

type Block = Mesh<BoxGeometry, Material>;

export class Fader {
    // Blocks share their materials, so each gets a copy of its own while it is faded.
    readonly #originals = new Map<Block, Material>();

    constructor(readonly blocks: ReadonlyMap<Solid, Block>) {}

    /** The middle of each block that is at all faded. */
    get faded() {
        return [...this.#originals.keys()].map(({ position }) => position.clone());
    }

    update(seconds: number, occluders: ReadonlySet<Solid>): void {
        for (const [solid, block] of this.blocks) {
            const hides = occluders.has(solid);
            if (hides && !this.#originals.has(block)) {
                this.#originals.set(block, block.material);
                block.material = Object.assign(block.material.clone(), { transparent: true, depthWrite: false });
            }
            const original = this.#originals.get(block);
            if (!original) continue;
            const { material } = block;
            material.opacity = Math.max(material.opacity + (hides ? -seconds : seconds) / FADE_SECONDS, FADED_OPACITY);
            if (hides || material.opacity < original.opacity) continue;
            material.dispose();
            block.material = original;
            this.#originals.delete(block);
        }
    }
}
