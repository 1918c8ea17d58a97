// A room with a mirror, a low stage to step on to, and a board that speaks to someone in a headset.
import type { RapierPhysics } from 'limber/rapier';
import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { block, Blocks, finish, FONT } from '../blocks.js';
import { COLOURS } from '../stage.js';

const HALF = 5;
const WALL = -1.5;
const MIRROR = { width: 2.8, height: 2.3, pixels: 1024 };
const BOARD = { width: 640, height: 512, margin: 40 };

export const VR_CONTROLS = [
    ['Left stick', 'Walk'],
    ['Right stick', 'Snap turn'],
    ['A', 'Jump'],
    ['B or Y', 'Calibrate again'],
] as const;

export class Room extends Blocks {
    readonly mirror = new Reflector(new PlaneGeometry(MIRROR.width, MIRROR.height), {
        color: 0xb4b8ba,
        textureWidth: MIRROR.pixels,
        textureHeight: MIRROR.pixels,
    });
    readonly #board = new CanvasTexture(Object.assign(document.createElement('canvas'), BOARD));
    #status = '';

    constructor(physics: RapierPhysics) {
        super(physics);
        const [plaster, wood] = [finish(0xb4e6ee), finish(0xe6bd8c)];
        physics.add({ type: 'box', position: { x: 0, y: -0.5, z: 0 }, extent: { x: 4 * HALF, y: 1, z: 4 * HALF } });
        this.build(block([-HALF, HALF], [0, 3], [WALL - 0.2, WALL], plaster));
        this.build(block([-HALF, HALF], [0, 1.4], [HALF, HALF + 0.2], plaster));
        for (const x of [-HALF - 0.2, HALF])
            this.build(block([x, x + 0.2], [0, 1.4], [WALL - 0.2, HALF + 0.2], plaster));
        for (let step = 0; step < 3; step++)
            this.build(block([-HALF, -2.4 - 0.4 * step], [0.16 * step, 0.16 * (step + 1)], [0.5, 3.5], wood));

        const edge = MIRROR.width / 2 + 0.05;
        this.add(block([-edge, edge], [0, MIRROR.height + 0.1], [WALL, WALL + 0.03], finish(COLOURS.ink)));
        this.mirror.position.set(0, MIRROR.height / 2 + 0.05, WALL + 0.04);

        this.#board.colorSpace = SRGBColorSpace;
        const board = new Mesh(
            new PlaneGeometry(1.1, 0.88),
            new MeshBasicMaterial({ map: this.#board, toneMapped: false }),
        );
        board.position.set(-edge - 0.75, 1.5, WALL + 0.02);
        this.add(this.mirror, board);
        for (const part of this.children) if (part.position.z < WALL + 0.1) part.castShadow = false;
    }

    announce(status: string): void {
        if (status === this.#status) return;
        this.#status = status;
        const pen = this.#board.image.getContext('2d')!;
        const { width, height, margin } = BOARD;
        pen.fillStyle = '#17282e';
        pen.fillRect(0, 0, width, height);
        Object.assign(pen, { font: `600 34px ${FONT}`, fillStyle: '#fff' });
        const lines = [''];
        for (const word of status.split(' ')) {
            if (pen.measureText(lines.at(-1)! + word).width > width - 2 * margin) lines.push('');
            lines.push(`${lines.pop()!}${word} `);
        }
        lines.forEach((line, i) => {
            pen.fillText(line, margin, 76 + 46 * i);
        });
        pen.font = `30px ${FONT}`;
        VR_CONTROLS.forEach(([control, action], i) => {
            Object.assign(pen, { fillStyle: '#8fd3dc' }).fillText(control, margin, 320 + 48 * i);
            Object.assign(pen, { fillStyle: '#fff' }).fillText(action, 270, 320 + 48 * i);
        });
        this.#board.needsUpdate = true;
    }
}
