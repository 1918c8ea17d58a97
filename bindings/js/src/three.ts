// Drives three.js skeletons.
import { Group, type Object3D, Quaternion } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { type GLTF, GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { clone as cloneSkinned } from 'three/addons/utils/SkeletonUtils.js';
import { Avatar, type AvatarOptions } from './avatar.js';
import type { Body } from './body.js';
import { blameFile, checkMeshes, checkReferences, nameFaultyItems, noteFaultyImages } from './damage.js';
import { Bone } from './generated/enums.js';
import type { Pose } from './pose.js';
import { Locals, Rig, type RigOptions } from './rig.js';
import { Transform } from './runtime/geometry.js';
import { type Bytes, heap, toBytes } from './runtime/memory.js';
import { Resource } from './runtime/resource.js';
import { findSkinnedRoot, sampleSkins } from './skins.js';
import { Wrist } from './wrist.js';

export interface ModelOptions extends AvatarOptions {
    /** One with your own plugins and decoders. */
    loader?: GLTFLoader;
}

const FLOATS = Transform.byteSize / 4;

function flatten(root: Object3D): Object3D[] {
    const objects: Object3D[] = [];
    root.traverse((object) => objects.push(object));
    return objects;
}

// The nodes that a pose can move. The others are left to spring bones, constraints and the host.
function findDriven(rig: Rig, locals: Locals): number[] {
    const pose = rig.restPose();
    const atRest = locals.write(pose).all.map((local) => JSON.stringify(local));
    const turn = new Quaternion(0.3, 0.2, 0.1, 1).normalize();
    for (const bone of Bone.names) pose.setRotation(bone, turn);
    const moved = locals.write(pose).all.flatMap((local, i) => (JSON.stringify(local) === atRest[i] ? [] : i));
    pose.dispose();
    return moved;
}

/** The loader that is used unless you give one. */
export const createLoader = (): GLTFLoader => new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);

/** Reads a file with both Limber and three.js, and gives what `build` makes of the two. */
export async function loadBoth<Result>(
    file: Bytes,
    { loader = createLoader(), ...options }: ModelOptions,
    build: (avatar: Avatar, gltf: GLTF, nodes: Object3D[], notes: string[]) => Result,
): Promise<Result> {
    const { resolve } = options;
    const asked: string[] = []; // The files that it refers to.
    let avatar = Avatar.load(file, { ...options, resolve: resolve && ((path) => (asked.push(path), resolve(path))) });
    const notes = [...avatar.notes];
    const explainFaults = (parser: GLTFParser) => {
        checkReferences(parser);
        nameFaultyItems(parser);
        noteFaultyImages(parser, notes, !resolve && typeof createImageBitmap !== 'undefined');
        return { name: 'limber_explain_faults' };
    };
    try {
        // Limber packs a .gltf and the files that it refers to, or a BVH's skeleton, into a GLB.
        let bytes = new Uint8Array(toBytes(file));
        if (String.fromCharCode(...bytes.subarray(0, 4)) !== 'glTF' || asked.length > 0) bytes = avatar.toGlb();
        const parsing = loader.register(explainFaults).parseAsync(bytes.buffer, '');
        loader.unregister(explainFaults); // Its plugins are made by now, and it may go on to load other files.
        const gltf = await parsing.catch(blameFile);
        checkMeshes(gltf.scene);
        const nodes = (await gltf.parser.getDependencies('node')) as Object3D[];
        if (nodes.length !== avatar.rig.info.nodeCount) {
            avatar.dispose();
            avatar = Avatar.load(bytes, { ...options, metresPerUnit: undefined }); // A BVH's gains a root in metres.
        }
        return build(avatar, gltf, nodes, notes);
    } catch (thrown) {
        avatar.dispose();
        throw thrown;
    }
}

/** A three.js skeleton that takes Limber's poses. */
export class Model extends Resource {
    /** Add it to your scene, and move, turn and scale it. It is the pose's space, or after `show` the devices'. */
    readonly scene = new Group();
    /** The file's, for its clips and for a `Writer`. Undefined for a model that came from an object. */
    avatar: Avatar | undefined;
    /** As three.js read it, likewise. */
    gltf: GLTF | undefined;
    /** Sentences for the user about the file, such as that a texture is missing or cannot be decoded. */
    notes: readonly string[] = [];
    readonly #locals: Locals;
    readonly #driven: readonly number[];
    readonly #units = new Group();
    readonly #leftWrist: Wrist | undefined;
    readonly #rightWrist: Wrist | undefined;

    /** Loads a GLB, a glTF, a BVH's skeleton, or a VRM without its spring bones and materials: see `limber/vrm`. */
    static load(file: Bytes, options: ModelOptions = {}): Promise<Model> {
        return loadBoth(file, options, (avatar, gltf, nodes, notes) =>
            new Model(avatar.rig, gltf.scene, nodes).own(avatar, gltf, notes),
        );
    }

    /** Limber's own mannequin. */
    static mannequin(options: ModelOptions = {}): Promise<Model> {
        const avatar = Avatar.mannequin();
        const file = avatar.toGlb();
        avatar.dispose();
        return Model.load(file, options);
    }

    /** Takes a skeleton from any other loader, at rest. `root` moves into the model's `scene`. */
    static fromObject(root: Object3D, options: RigOptions = {}): Model {
        const objects = flatten(root);
        const nodes = objects.map(({ name, parent, position, quaternion, scale }) => ({
            name,
            parent: parent ? objects.indexOf(parent) : -1,
            rest: { position, rotation: quaternion },
            scale,
        }));
        const found = { vertices: sampleSkins(objects), ...options };
        let rig = Rig.fromNodes(nodes, found);
        const rootNode = options.rootNode ?? findSkinnedRoot(objects, objects[rig.nodeOf('hips')]!)?.name;
        if (rootNode && !options.rootNode) {
            rig.dispose();
            rig = Rig.fromNodes(nodes, { ...found, rootNode });
        }
        const model = new Model(rig, root, objects);
        model.arena.onFree(() => {
            rig.dispose();
        });
        return model;
    }

    /** `nodes` are the objects under `root` that stand for the rig's, in its order. */
    constructor(
        readonly rig: Rig,
        readonly root: Object3D,
        readonly nodes: readonly Object3D[],
        driven?: readonly number[],
    ) {
        super();
        if (nodes.length !== rig.info.nodeCount)
            throw new RangeError(`the rig has ${rig.info.nodeCount} nodes, but ${nodes.length} were given`);
        this.#locals = new Locals(rig);
        this.arena.onFree(() => {
            this.#locals.dispose();
        });
        this.#driven = driven ?? findDriven(rig, this.#locals);

        this.scene.add(this.#units.add(root));
        this.#useOwnSize();
        [this.#leftWrist, this.#rightWrist] = [this.bone('leftHand'), this.bone('rightHand')].map(
            (hand) => hand && new Wrist(hand, this.#units, rig.info.metresPerUnit),
        );
        // three.js keeps the bounds of a skin's first pose, and would cull a body that has walked out of them.
        for (const object of flatten(root)) if ('isSkinnedMesh' in object) object.frustumCulled = false;
        this.#rest();
    }

    /** The object that a bone is mapped to, for hanging things on. */
    bone(bone: Bone): Object3D | undefined {
        return this.nodes[this.rig.nodeOf(bone)];
    }

    /**
     * Poses the skeleton as a body was last updated: at the user's size, so that the eyes and hands are on the devices,
     * with owned hands moved by their wrist offsets, and over the animation if the body has a `base`.
     */
    show(body: Body): void {
        if (body.base) this.applyOver(body.pose);
        else this.apply(body.pose);
        const { report } = body;
        const { scale, position } = this.#units;
        scale.x = scale.y = scale.z = this.rig.info.metresPerUnit / report.scale; // A call would box the fraction.
        position.y = -report.lift / report.scale;
        this.#leftWrist?.move(report.wristOffset.left);
        this.#rightWrist?.move(report.wristOffset.right);
    }

    /** Poses the skeleton, at its own size. */
    apply(pose: Pose): void {
        this.#locals.write(pose);
        this.#showDriven();
    }

    /** Reads the skeleton as an AnimationMixer has left it, for a body's `base`. */
    read(to: Pose): Pose {
        this.#leftWrist?.putBack();
        this.#rightWrist?.putBack();
        for (let i = 0; i < this.nodes.length; i++) {
            const at = (this.#locals.address >>> 2) + i * FLOATS;
            this.nodes[i]!.position.toArray(heap.f32, at);
            this.nodes[i]!.quaternion.toArray(heap.f32, at + 3);
        }
        this.#locals.read(to);
        return to;
    }

    /** As `apply`, after `read`: all that the pose has not changed stays as the animation had it. */
    applyOver(pose: Pose): void {
        this.#locals.apply(pose);
        this.#showDriven();
    }

    /** Another of the same, which shares the rig, geometry and materials. */
    clone(): Model {
        const root = cloneSkinned(this.root);
        const copies = flatten(root);
        const twins = new Map(flatten(this.root).map((object, i) => [object, copies[i]!]));
        const nodes = this.nodes.map((node) => twins.get(node) ?? node.clone(false));
        const copy = new Model(this.rig, root, nodes, this.#driven);
        copy.hold(this);
        copy.avatar = this.avatar;
        copy.gltf = this.gltf;
        copy.notes = this.notes;
        return copy;
    }

    /** Makes the file's avatar go when this model and its clones have gone. */
    protected own(avatar: Avatar, gltf: GLTF, notes: readonly string[]): this {
        this.arena.onFree(() => {
            avatar.dispose();
        });
        this.avatar = avatar;
        this.gltf = gltf;
        this.notes = notes;
        return this;
    }

    // A file's nodes may be saved in mid-motion, while the rig's rest is its bind pose.
    #rest(): void {
        const pose = this.rig.restPose();
        this.#locals.write(pose);
        pose.dispose();
        this.rig.nodes.forEach(({ scale }, i) => {
            this.nodes[i]!.scale.copy(scale);
            this.#showNode(i);
        });
    }

    #useOwnSize(): void {
        this.#units.scale.setScalar(this.rig.info.metresPerUnit);
        this.#units.position.y = 0;
    }

    #showDriven(): void {
        this.#useOwnSize();
        for (let i = 0; i < this.#driven.length; i++) this.#showNode(this.#driven[i]!);
    }

    #showNode(node: number): void {
        const at = (this.#locals.address >>> 2) + node * FLOATS;
        this.nodes[node]!.position.fromArray(heap.f32, at);
        this.nodes[node]!.quaternion.fromArray(heap.f32, at + 3);
    }
}
