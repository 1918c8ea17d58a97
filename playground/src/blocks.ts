// Boxes that are both seen and solid, and signs.
import type { Piece, Solid } from 'limber';
import type { RapierPhysics } from 'limber/rapier';
import { BoxGeometry, Group, type Material, Mesh, MeshLambertMaterial, Sprite, SpriteMaterial } from 'three';
import { gridTexture, paint } from './stage.js';

/** From the least to the most along one axis, in metres. */
export type Span = readonly [number, number];

const GRID = gridTexture();

export const FONT = 'Inter, system-ui, sans-serif';
export const finish = (color: number) => new MeshLambertMaterial({ color, map: GRID });

/** A box whose texture repeats with each metre of the world. */
export function block(x: Span, y: Span, z: Span, material: Material): Mesh<BoxGeometry, Material> {
    const mesh = new Mesh(new BoxGeometry(x[1] - x[0], y[1] - y[0], z[1] - z[0]), material);
    mesh.position.set(x[0] + x[1], y[0] + y[1], z[0] + z[1]).multiplyScalar(0.5);
    const [position, normal, uv] = [
        mesh.geometry.getAttribute('position'),
        mesh.geometry.getAttribute('normal'),
        mesh.geometry.getAttribute('uv'),
    ];
    for (let i = 0; i < uv.count; i++) {
        const at = mesh.position.clone().fromBufferAttribute(position, i).add(mesh.position);
        uv.setXY(i, normal.getX(i) ? at.z : at.x, normal.getY(i) ? at.z : at.y);
    }
    mesh.castShadow = mesh.receiveShadow = !material.transparent;
    return mesh;
}

export function sign(text: string): Sprite {
    const map = paint(512, 96, (pen) => {
        Object.assign(pen, { font: `600 48px ${FONT}`, textAlign: 'center', textBaseline: 'middle' });
        const width = pen.measureText(text).width + 72;
        pen.fillStyle = '#17282e';
        pen.roundRect(256 - width / 2, 4, width, 88, 44);
        pen.fill();
        pen.fillStyle = '#fff';
        pen.fillText(text, 256, 50);
    });
    const sprite = new Sprite(new SpriteMaterial({ map, opacity: 0.85, depthWrite: false, toneMapped: false }));
    sprite.scale.set(3.52, 0.66, 1);
    return sprite;
}

export class Blocks extends Group {
    /** Each block that is solid. */
    readonly solids = new Map<Solid, Mesh<BoxGeometry, Material>>();

    constructor(readonly physics: RapierPhysics) {
        super();
    }

    /** Shows a block, and gives the physics its piece. */
    build(mesh: Mesh<BoxGeometry, Material>, piece: Partial<Piece> = {}): Solid {
        const { width, height, depth } = mesh.geometry.parameters;
        const extent = { x: width, y: height, z: depth };
        this.add(mesh);
        const solid = this.physics.add({
            type: 'box',
            position: mesh.position,
            rotation: mesh.quaternion,
            extent,
            ...piece,
        });
        if (piece.type !== 'water') this.solids.set(solid, mesh);
        return solid;
    }
}
