// Reads what a rig needs from three.js's skinned meshes, for a model that Limber has not loaded itself.
import { type Object3D, type SkinnedMesh, Vector3 } from 'three';
import type { RigVertex } from './rig.js';

const MOST_SAMPLES = 262144; // Of one mesh. Below it, the girth does not depend on the order of the vertices.

const skinsAmong = (objects: Object3D[]) =>
    objects.filter((object): object is SkinnedMesh => 'isSkinnedMesh' in object);

/** Each vertex in the space of the bone that moves it most. Nodes are indices into `objects`. */
export function sampleSkins(objects: Object3D[]): RigVertex[] {
    return skinsAmong(objects).flatMap(({ geometry, skeleton, bindMatrix }) => {
        const { position: places, skinIndex, skinWeight } = geometry.attributes;
        const vertices: RigVertex[] = [];
        if (!places || !skinIndex || !skinWeight) return vertices;
        const nodes = skeleton.bones.map((bone) => objects.indexOf(bone));
        for (let i = 0; i < places.count; i += Math.ceil(places.count / MOST_SAMPLES)) {
            const weights = [0, 1, 2, 3].map((slot) => skinWeight.getComponent(i, slot));
            const joint = skinIndex.getComponent(i, weights.indexOf(Math.max(...weights)));
            const [node = -1, inverseBind] = [nodes[joint], skeleton.boneInverses[joint]];
            if (node < 0 || !inverseBind) continue;
            const bound = new Vector3().fromBufferAttribute(places, i).applyMatrix4(bindMatrix);
            vertices.push({ node, position: bound.applyMatrix4(inverseBind) });
        }
        return vertices;
    });
}

/** The highest bone above the hips that any vertex is weighted to. */
export function findSkinnedRoot(objects: Object3D[], hips: Object3D): Object3D | undefined {
    const weighted = new Set<Object3D | undefined>();
    for (const { geometry, skeleton } of skinsAmong(objects)) {
        const { skinIndex, skinWeight } = geometry.attributes;
        for (let i = 0; skinIndex && skinWeight && i < skinWeight.count; i++)
            for (let slot = 0; slot < 4; slot++)
                if (skinWeight.getComponent(i, slot) > 0) weighted.add(skeleton.bones[skinIndex.getComponent(i, slot)]);
    }
    let found: Object3D | undefined;
    hips.traverseAncestors((above) => (found = weighted.has(above) ? above : found));
    return found;
}
