import { Bone, type Facing, type Twist } from './generated/enums.js';
import { BoneOverride, type Girth, Node, RigInfo, RigOptions as RawRigOptions, Vertex } from './generated/structs.js';
import { Pose } from './pose.js';
import { check, error, LimberError } from './runtime/errors.js';
import { Transform, type TransformLike, type Vec3Like } from './runtime/geometry.js';
import { heap, readTexts, wasm } from './runtime/memory.js';
import { type Arena, briefly, type Origin, Resource, Shareable } from './runtime/resource.js';
import type { Plain } from './runtime/struct.js';

/** How to read a skeleton. Whatever is left out is detected. */
export interface RigOptions {
    facing?: Facing;
    metresPerUnit?: number;
    /** Settles which node a bone is, by name. Null leaves an optional bone unmapped. */
    bones?: Partial<Record<Bone, string | null>>;
    /** The name of the node that the view is from. */
    cameraNode?: string;
    /** The name of a node above the hips that the skin is weighted to. By default a file's or a model's weights tell. */
    rootNode?: string;
    /** From the head joint to the eye point, in metres, with -Z ahead. */
    eyeOffset?: Vec3Like;
    /** Puts the floor this far below the eye point. */
    eyeHeight?: number;
    freesNeck?: boolean;
    twist?: Twist;
    /** A few thousand points of the mesh, to measure the girth from. A file's own mesh is used otherwise. */
    vertices?: readonly RigVertex[];
    /** How thick the body is, whatever the mesh says. */
    girth?: Plain<Girth>;
}

/** A point of a mesh, in the space of the node that moves it most. */
export interface RigVertex {
    readonly node: number;
    readonly position: Vec3Like;
}

/** One node of a skeleton, at rest relative to its parent. */
export interface RigNode {
    readonly name: string;
    /** An index, or -1. */
    readonly parent: number;
    readonly rest: TransformLike;
    readonly scale: Vec3Like;
}

export function rigOptionsPointer(given: RigOptions, arena: Arena): number {
    const { bones = {}, cameraNode, rootNode, vertices = [], ...rest } = given;
    const options = arena.struct(RawRigOptions).assign(rest);
    const settled = Object.entries(bones) as [Bone, string | null][];
    const overrides = arena.array(BoneOverride, settled.length);
    settled.forEach(([bone, node], i) => Object.assign(overrides.items[i]!, { bone, nodePointer: arena.copy(node) }));
    options.overridesPointer = overrides.address;
    options.overrideCount = settled.length;
    const mesh = arena.array(Vertex, vertices.length);
    vertices.forEach((vertex, i) => mesh.items[i]!.assign(vertex));
    options.verticesPointer = mesh.address;
    options.vertexCount = vertices.length;
    options.hasGirth = rest.girth !== undefined;
    options.cameraNodePointer = arena.copy(cameraNode);
    options.rootNodePointer = arena.copy(rootNode);
    options.units = rest.metresPerUnit === undefined ? 'detect' : 'given';
    options.hasEyeOffset = rest.eyeOffset !== undefined;
    options.hasEyeHeight = rest.eyeHeight !== undefined;
    return options.address;
}

/** An immutable humanoid, which any number of bodies may share. */
export class Rig extends Shareable {
    /** Measurements of the standing body, in metres. */
    readonly info: Readonly<Plain<RigInfo>>;
    /** Sentences on what was guessed or is doubtful. */
    readonly notes: readonly string[];
    #nodes: RigNode[] | undefined;

    /** From a host's own skeleton. For a file, see `Avatar.load`. */
    static fromNodes(nodes: readonly RigNode[], options: RigOptions = {}): Rig {
        return new Rig((result, failure, arena) => {
            const { items, address } = arena.array(Node, nodes.length);
            nodes.forEach(({ name, parent, rest, scale }, i) => {
                const node = Object.assign(items[i]!, { parent, namePointer: arena.copy(name) });
                node.rest.copy(rest);
                node.scale.copy(scale);
            });
            return wasm.limber_rig_create(address, nodes.length, rigOptionsPointer(options, arena), result, failure);
        });
    }

    static mannequin(): Rig {
        return new Rig((result, failure) => wasm.limber_rig_create_mannequin(0, result, failure));
    }

    constructor(origin: Origin) {
        super(origin, wasm.limber_rig_destroy);
        this.info = briefly((arena) => {
            const info = arena.struct(RigInfo);
            wasm.limber_rig_get_info(this.address, info.address);
            return info.toJSON();
        });
        this.notes = readTexts((index) => wasm.limber_rig_get_note(this.address, index));
    }

    get nodes(): readonly RigNode[] {
        return (this.#nodes ??= briefly((arena) => {
            const [node, nodes] = [arena.struct(Node), [] as RigNode[]];
            while (check(wasm.limber_rig_get_node(this.address, nodes.length, node.address))) nodes.push(node.toJSON());
            return nodes;
        }));
    }

    /** The index of the node that a bone is mapped to, or -1. */
    nodeOf(bone: Bone): number {
        return wasm.limber_rig_get_bone_node(this.address, Bone.code(bone));
    }

    /** The index of a node, by its name loosely or by its bone's. A name that fits none, or two, is refused. */
    findNode(name: string): number {
        return briefly((arena) => {
            const node = arena.bytes(4);
            check(wasm.limber_rig_find_node(this.address, arena.copy(name), node, error.address));
            return heap.i32[node >>> 2]!;
        });
    }

    /** To the crown when standing, in metres, as estimated from the eyes. */
    get height(): number {
        return wasm.limber_rig_get_height(this.address);
    }

    /** The skeleton at rest: standing at the origin, facing -Z. */
    restPose(to = new Pose()): Pose {
        wasm.limber_rig_get_rest_pose(this.address, to.address);
        return to;
    }
}

/** Where every bone of a pose is, with its canonical rotation. An unmapped bone sits on its parent. */
export class Joints extends Resource {
    /** In the order of `Bone.names`. */
    readonly all: readonly Transform[];

    constructor() {
        super();
        const { items, address } = this.arena.array(Transform, Bone.names.length);
        this.all = items;
        this.adopt(address);
    }

    locate(rig: Rig, pose: Pose): this {
        wasm.limber_rig_locate_bones(rig.address, pose.address, this.address, this.all.length);
        return this;
    }

    get(bone: Bone): Transform {
        return this.all[Bone.code(bone)]!;
    }
}

/** The local transform of each of a rig's nodes: the way between a pose and any engine's skeleton. */
export class Locals extends Resource {
    /** By node. */
    readonly all: readonly Transform[];
    readonly #rig: number;

    constructor(rig: Rig) {
        super();
        this.#rig = rig.address;
        this.hold(rig);
        const { items, address } = this.arena.array(Transform, rig.info.nodeCount);
        this.all = items;
        this.adopt(address);
    }

    /** Sets them all from a pose. */
    write(pose: Pose): this {
        return this.#check(wasm.limber_rig_write_locals(this.#rig, pose.address, this.address, this.all.length));
    }

    /** The same, but a root that the skin is weighted to stays at rest. */
    writeFixedRoot(pose: Pose): this {
        return this.#check(
            wasm.limber_rig_write_locals_fixed_root(this.#rig, pose.address, this.address, this.all.length),
        );
    }

    /** Sets a pose from them. */
    read(pose: Pose): this {
        return this.#check(wasm.limber_rig_read_locals(this.#rig, this.address, this.all.length, pose.address));
    }

    /** As `write`, over the host's own animation: what has not changed since `read` keeps the host's values. */
    apply(pose: Pose): this {
        return this.#check(wasm.limber_rig_apply_locals(this.#rig, pose.address, this.address, this.all.length));
    }

    #check(status: number): this {
        if (status !== 0) throw new LimberError('errorArgument', 'these locals do not fit the rig');
        return this;
    }
}
