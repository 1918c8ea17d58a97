// Leaves out of the wearer's own view what would block it. Mirrors, other cameras and shadows get the whole model,
// since each mesh's index is swapped only for the moment in which an eye draws it.
import { BufferAttribute, type Camera, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import type { Model } from '../three.js';
import type { VrmModel } from '../vrm.js';

const HEAD_WEIGHT = 0.5; // A vertex that follows the head this much is part of it.
const PROP_REACH = 0.3; // In eye heights from the wrist. A hand reaches 0.12, and a cartoon's glove twice that.

const NOTHING = new BufferAttribute(new Uint16Array(0), 1);

const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
const isSkinned = (mesh: Mesh): mesh is SkinnedMesh => 'isSkinnedMesh' in mesh;

function isWithin(object: Object3D | null, ancestor: Object3D | undefined): boolean {
    return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

// A rigid mesh in a hand that is too large to be the hand itself, such as a shield.
function isProp(mesh: Mesh, model: Model): boolean {
    const hand = [model.bone('leftHand'), model.bone('rightHand')].find((each) => isWithin(mesh, each));
    const places = mesh.geometry.attributes.position;
    if (!hand || !places) return false;
    const toMetres = new Matrix4().copy(model.root.parent!.matrixWorld).invert();
    const wrist = new Vector3().setFromMatrixPosition(hand.matrixWorld).applyMatrix4(toMetres);
    const { eyeHeight, metresPerUnit } = model.rig.info;
    const place = new Vector3();
    toMetres.multiply(mesh.matrixWorld);
    for (let i = 0; i < places.count; i++) {
        const reach = metresPerUnit * place.fromBufferAttribute(places, i).applyMatrix4(toMetres).distanceTo(wrist);
        if (reach > PROP_REACH * eyeHeight) return true;
    }
    return false;
}

// The head's triangles are collapsed rather than removed, so the ranges of a mesh's materials still hold.
function indexWithoutHead({ geometry, skeleton }: SkinnedMesh, head: Object3D | undefined) {
    const { skinIndex, skinWeight } = geometry.attributes;
    const isOfHead = skeleton.bones.map((bone) => isWithin(bone, head));
    if (!skinIndex || !skinWeight) return undefined;
    const followsHead = (vertex: number) => {
        let weight = 0;
        for (let slot = 0; slot < 4; slot++)
            if (isOfHead[skinIndex.getComponent(vertex, slot)]) weight += skinWeight.getComponent(vertex, slot);
        return weight >= HEAD_WEIGHT;
    };
    const corners = Uint32Array.from({ length: (geometry.index ?? skinIndex).count }, (_, i) =>
        geometry.index ? geometry.index.getX(i) : i,
    );
    let hidden = 0;
    for (let first = 0; first < corners.length; first += 3) {
        if (!followsHead(corners[first]!) && !followsHead(corners[first + 1]!) && !followsHead(corners[first + 2]!))
            continue;
        corners.fill(corners[first]!, first, first + 3);
        hidden += 3;
    }
    return hidden === 0 ? undefined : hidden === corners.length ? NOTHING : new BufferAttribute(corners, 1);
}

/** The index that the wearer sees a mesh with, or undefined if they see it whole. */
function findIndex(mesh: Mesh, model: Model, showsProps: boolean): BufferAttribute | undefined {
    const annotations = (model as Partial<VrmModel>).vrm?.firstPerson?.meshAnnotations;
    if (annotations?.some(({ type, meshes }) => type === 'thirdPersonOnly' && meshes.includes(mesh))) return NOTHING;
    if (isSkinned(mesh)) return indexWithoutHead(mesh, model.bone('head'));
    return isWithin(mesh, model.bone('head')) || (!showsProps && isProp(mesh, model)) ? NOTHING : undefined;
}

function swapIndex(mesh: Mesh, index: BufferAttribute, isEye: (camera: Camera) => boolean): () => void {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- They are called on the mesh, and put back on it.
    const { onBeforeRender, onAfterRender } = mesh;
    let whole = mesh.geometry.index;
    mesh.onBeforeRender = (renderer, scene, camera, geometry, material, group) => {
        whole = geometry.index;
        if (isEye(camera)) geometry.index = index;
        onBeforeRender.call(mesh, renderer, scene, camera, geometry, material, group);
    };
    mesh.onAfterRender = (renderer, scene, camera, geometry, material, group) => {
        onAfterRender.call(mesh, renderer, scene, camera, geometry, material, group);
        geometry.index = whole;
    };
    return () => Object.assign(mesh, { onBeforeRender, onAfterRender });
}

/** Covers the meshes that the model has now. Returns the function that undoes it. */
export function hideFromWearer(model: Model, isEye: (camera: Camera) => boolean, showsProps: boolean): () => void {
    const undo: (() => void)[] = [];
    model.scene.updateWorldMatrix(true, true);
    model.root.traverse((object) => {
        if (!isMesh(object)) return;
        const index = findIndex(object, model, showsProps);
        if (index) undo.push(swapIndex(object, index, isEye));
    });
    return () => {
        for (const each of undo) each();
    };
}
