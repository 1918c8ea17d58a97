// The library's debug lines, drawn through the avatar.
import { aimRod, type Body, type MarkKind } from 'limber';
import {
    Color,
    Group,
    InstancedMesh,
    CylinderGeometry,
    MeshBasicMaterial,
    Object3D,
    SphereGeometry,
    Vector3,
} from 'three';

const MOST = 128;
const ALONG = new Vector3(0, 1, 0);
const COLOURS: Record<MarkKind, Color> = {
    target: new Color(0xd8322c),
    pole: new Color(0x8a3fd1),
    bendPlane: new Color(0x1668d9),
    elbow: new Color(0x8a3fd1),
    step: new Color(0x168a45),
    tracker: new Color(0xd96a10),
};

export class Marks extends Group {
    readonly #ink = new MeshBasicMaterial({ depthTest: false, transparent: true, fog: false });
    readonly #lines = new InstancedMesh(new CylinderGeometry(0.003, 0.003, 1, 5), this.#ink, MOST);
    readonly #points = new InstancedMesh(new SphereGeometry(0.013, 10, 8), this.#ink, MOST);
    readonly #place = new Object3D();

    constructor() {
        super();
        for (const part of [this.#lines, this.#points]) {
            part.setColorAt(0, COLOURS.target);
            this.add(Object.assign(part, { frustumCulled: false, count: 0, renderOrder: 3 }));
        }
    }

    get drawn(): number {
        return this.visible ? this.#lines.count + this.#points.count : 0;
    }

    /** `thickness` undoes the scale at which the avatar is drawn. */
    show(body: Body, thickness: number): void {
        this.#lines.count = this.#points.count = 0;
        const place = this.#place;
        for (let i = 0, mark; i < MOST && (mark = body.mark(i)); i++) {
            const length = aimRod(place, mark.from, mark.to, ALONG);
            const part = length > 0 ? this.#lines : this.#points;
            place.scale.set(thickness, length || thickness, thickness);
            place.updateMatrix();
            part.setMatrixAt(part.count, place.matrix);
            part.setColorAt(part.count++, COLOURS[mark.kind]);
            part.instanceMatrix.needsUpdate = part.instanceColor!.needsUpdate = true;
        }
    }
}
