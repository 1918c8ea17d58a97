// Drives three-vrm's avatars, with their materials, spring bones, constraints and expressions.
import { type VRM, VRMLoaderPlugin } from '@pixiv/three-vrm';
import type { Object3D } from 'three';
import type { GLTF, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { Avatar } from './avatar.js';
import type { Pose } from './pose.js';
import type { Bytes } from './runtime/memory.js';
import { createLoader, loadBoth, Model, type ModelOptions } from './three.js';

const vrmPlugin = (parser: GLTFParser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false });

/** A model that is also a three-vrm avatar. Never call `rotateVRM0` on it: Limber turns every version to face -Z. */
export class VrmModel extends Model {
    /** Undefined if the file was a plain GLB. */
    readonly vrm: VRM | undefined;

    /** Loads a VRM 0.x or 1.0, or anything else that `Model.load` does. */
    static override load(file: Bytes, { loader = createLoader(), ...options }: ModelOptions = {}): Promise<VrmModel> {
        return loadBoth(file, { ...options, loader: loader.register(vrmPlugin) }, (...read) => new VrmModel(...read));
    }

    private constructor(avatar: Avatar, gltf: GLTF, nodes: Object3D[], notes: string[]) {
        super(avatar.rig, gltf.scene, nodes);
        this.own(avatar, gltf, notes);
        this.vrm = (gltf.userData.vrm as VRM | null | undefined) ?? undefined;
        this.scene.updateMatrixWorld(true);
        this.vrm?.springBoneManager?.reset();
    }

    /** Poses the skeleton, and then runs three-vrm's own update for `seconds`. */
    update(pose: Pose, seconds: number): void {
        this.apply(pose);
        this.vrm?.update(seconds);
    }
}
