// Says what is wrong with a damaged glTF, where three.js would fail obscurely or draw nothing.
import { type Mesh, type Object3D, type SkinnedMesh, Texture, Triangle } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { LimberError } from './runtime/errors.js';

const MOST_TRIANGLES = 256; // Sampled from one mesh.
const LEAST_DRAWN = 0.1; // The share of a sound model's triangles that have an area. Some hide parts by collapsing them.

const damaged = (reason: string) => new LimberError('errorFormat', `the file is damaged: ${reason}`);

interface Item {
    name?: string;
    uri?: string;
    mesh?: number;
    primitives?: { attributes?: Record<string, number> }[];
}
type Lists = Record<string, Item[] | undefined>;

const lacks = (list: string, index: number) => damaged(`it refers to ${list}[${index}], which it does not have`);

/** Checks the references that three.js follows without `getDependency`, or without handling a failure. */
export function checkReferences(parser: GLTFParser): void {
    const { nodes = [], meshes = [], accessors = [], scenes = [] } = parser.json as Lists;
    const { scene = 0 } = parser.json as { scene?: number };
    if (!scenes[scene]) throw new LimberError('errorFormat', 'the file has no scene to show');
    for (const { mesh } of nodes) if (mesh !== undefined && !meshes[mesh]) throw lacks('meshes', mesh);
    for (const { attributes = {} } of meshes.flatMap(({ primitives = [] }) => primitives))
        for (const index of Object.values(attributes)) if (!accessors[index]) throw lacks('accessors', index);
}

/** For what no check has explained: a TypeError in three.js means that the file's structure is not glTF's. */
export function blameFile(thrown: unknown): never {
    throw thrown instanceof TypeError ? damaged(`a part of it is missing or malformed (${thrown.message})`) : thrown;
}

/** Makes a failure name the item of the file that caused it. */
export function nameFaultyItems(parser: GLTFParser): void {
    const getDependency = parser.getDependency.bind(parser);
    parser.getDependency = async (type, index) => {
        const list = type === 'mesh' ? 'meshes' : `${type}s`;
        const items = (parser.json as Lists)[list];
        const isCoreType = /^(scene|node|mesh|accessor|bufferView|buffer|material|texture|skin|camera)$/.test(type);
        if (isCoreType && !items?.[index]) throw lacks(list, index);
        try {
            return (await getDependency(type, index)) as unknown;
        } catch (thrown) {
            if (thrown instanceof TypeError)
                throw damaged(`${list}[${index}] lacks a field, or has one of the wrong kind`);
            if (thrown instanceof RangeError) throw damaged(`${list}[${index}] reaches past the end of its data`);
            throw thrown instanceof Error ? thrown : damaged(`${list}[${index}] cannot be decompressed`);
        }
    };
}

/** Adds a note for each image that cannot be decoded. Unless it `fetches`, one that is not in the file is left out. */
export function noteFaultyImages(parser: GLTFParser, notes: string[], fetches: boolean): void {
    const loadImageSource = parser.loadImageSource.bind(parser);
    parser.loadImageSource = async (index, loader) => {
        const { name, uri = 'data:' } = (parser.json as Lists).images?.[index] ?? {};
        if (!fetches && !uri.startsWith('data:')) throw new Error('the avatar has a note on this image');
        // Node cannot decode pictures, and a server has no use for them.
        if (typeof createImageBitmap === 'undefined') return new Texture();
        try {
            return await loadImageSource(index, loader);
        } catch (thrown) {
            const note = `A texture is missing: images[${index}]${name ? `, "${name}",` : ''} cannot be decoded.`;
            if (!notes.includes(note)) notes.push(note);
            throw thrown;
        }
    };
}

function checkNumbers(mesh: Mesh): void {
    const { index, attributes } = mesh.geometry;
    const { position, skinIndex, skinWeight } = attributes;
    const fault = (what: string) => damaged(`the mesh "${mesh.name}" ${what}`);
    if (!position) throw fault('has no vertices');
    if (index?.array.some((vertex) => vertex >= position.count))
        throw fault('has triangles whose vertices are missing');
    const joints = (mesh as Partial<SkinnedMesh>).skeleton?.bones.length;
    if (joints !== undefined && !(skinIndex && skinWeight)) throw fault('has a skin, but no joints or weights');
    for (let i = 0; i < position.count; i++) {
        if (!Number.isFinite(position.getX(i) + position.getY(i) + position.getZ(i)))
            throw fault('has vertices that are not finite');
        for (let slot = 0; joints !== undefined && slot < 4; slot++)
            if (skinWeight!.getComponent(i, slot) !== 0 && !(skinIndex!.getComponent(i, slot) < joints))
                throw fault('is weighted to joints that its skin does not have');
    }
}

/** Throws if the meshes under `root`, where there are any, have bad numbers or would draw next to nothing. */
export function checkMeshes(root: Object3D): void {
    const triangle = new Triangle();
    let [sampled, drawn] = [0, 0];
    root.updateMatrixWorld(true);
    root.traverse((object) => {
        if (!('isMesh' in object)) return;
        const mesh = object as Mesh;
        checkNumbers(mesh);
        const { index, attributes } = mesh.geometry;
        const count = Math.floor((index ?? attributes.position!).count / 3);
        for (let i = 0; i < count; i += Math.ceil(count / MOST_TRIANGLES), sampled++) {
            for (const [corner, point] of [triangle.a, triangle.b, triangle.c].entries())
                mesh.getVertexPosition(index ? index.getX(3 * i + corner) : 3 * i + corner, point);
            if (triangle.getArea() > 0) drawn++;
        }
    });
    if (drawn < LEAST_DRAWN * sampled)
        throw damaged('its triangles have no area, so its vertices, indices or bind matrices are blank');
}
