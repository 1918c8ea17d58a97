// An avatar as the page shows it, and tinted copies of it.
import { VRMUtils } from '@pixiv/three-vrm';
import type { BodyReport, Bytes, Pose } from 'limber';
import type { Model, ModelOptions } from 'limber/three';
import { VrmModel } from 'limber/vrm';
import {
    Box3,
    Color,
    type Material,
    Mesh,
    MeshStandardMaterial,
    type Object3D,
    type Skeleton,
    SkinnedMesh,
} from 'three';

const ADULT_EYES = 1.61;
const MOST_METAL = 0.3; // There is nothing here for metal to reflect, so more would be black.

export const TINTS = [0xffffff, 0xff9482, 0x86c5ff, 0xffdc7a, 0x93e6b8, 0xd3a8ff] as const;

export function meshesOf(root: Object3D): Mesh[] {
    const meshes: Mesh[] = [];
    root.traverse((object) => {
        if (object instanceof Mesh) meshes.push(object as Mesh);
    });
    return meshes;
}

/** Draws a body's pose at the user's size, where their devices are. */
export function keepUserSize(space: Object3D, { scale, lift }: BodyReport): void {
    space.scale.setScalar(1 / scale);
    space.position.set(0, -lift / scale, 0);
}

const moved = new WeakSet<Model>();

/** Says that a model is about to leap to another place or pose, which should not fling its hair. */
export const teleport = (model: Model): void => void moved.add(model);

/** Poses a model, and runs its spring bones if it has any. */
export function showPose(model: Model, pose: Pose, seconds: number): void {
    model.apply(pose);
    swingHair(model, seconds);
}

/** Runs a posed model's spring bones, if it has any. */
export function swingHair(model: Model, seconds: number): void {
    if (!(model instanceof VrmModel)) return;
    if (moved.delete(model)) {
        model.scene.updateWorldMatrix(true, true);
        model.vrm?.springBoneManager?.reset();
    }
    model.vrm?.update(seconds);
}

export class Figure {
    /** To the top of the mesh or the crown, in metres. */
    readonly height: number;
    readonly #tinted = new Map<string, Material>();

    static async load(name: string, file: Bytes, options?: ModelOptions): Promise<Figure> {
        return new Figure(name, await VrmModel.load(file, options));
    }

    /** `model` has the spring bones, and goes to whichever mode is showing. */
    private constructor(
        readonly name: string,
        readonly model: VrmModel,
    ) {
        for (const mesh of meshesOf(model.root)) {
            mesh.castShadow = mesh.receiveShadow = true;
            for (const material of [mesh.material].flat())
                if (material instanceof MeshStandardMaterial)
                    material.metalness = Math.min(material.metalness, MOST_METAL);
        }
        model.scene.updateMatrixWorld(true);
        const top = new Box3().setFromObject(model.scene, true).max.y;
        this.height = Math.min(Math.max(top, model.rig.height), 2 * model.rig.height);
    }

    /** As it is drawn for an adult. Their eyes are its eyes, so one with a large head stands much taller. */
    get drawnHeight(): number {
        return (this.height * ADULT_EYES) / this.model.rig.info.eyeHeight;
    }

    /** Takes the model from the mode that had it, and undoes that mode's placing. */
    lend(parent: Object3D): VrmModel {
        const { scene } = this.model;
        scene.position.setScalar(0);
        scene.scale.setScalar(1);
        scene.visible = true;
        parent.add(scene);
        teleport(this.model);
        return this.model;
    }

    /** It shares the geometry and textures. Give it to `discard` afterwards. */
    copy(tint?: number): Model {
        const copy = this.model.clone();
        const originals = meshesOf(this.model.root);
        const skeletons = new Map<Skeleton, Skeleton>();
        meshesOf(copy.root).forEach((mesh, i) => {
            const { material } = mesh;
            if (tint !== undefined)
                mesh.material = Array.isArray(material)
                    ? material.map((each) => this.#tint(each, tint))
                    : this.#tint(material, tint);
            // Cloning gives each mesh a skeleton of its own, and each is a texture to upload in every frame.
            const original = originals[i];
            if (!(mesh instanceof SkinnedMesh && original instanceof SkinnedMesh)) return;
            mesh.skeleton = skeletons.get(original.skeleton) ?? mesh.skeleton;
            skeletons.set(original.skeleton, mesh.skeleton);
        });
        return copy;
    }

    dispose(): void {
        for (const material of this.#tinted.values()) material.dispose();
        VRMUtils.deepDispose(this.model.scene);
        discard(this.model);
    }

    #tint(material: Material, tint: number): Material {
        const key = `${material.uuid} ${tint}`;
        let tinted = this.#tinted.get(key);
        if (!tinted) {
            this.#tinted.set(key, (tinted = material.clone()));
            const colours = tinted as { color?: Color; shadeColorFactor?: Color };
            for (const colour of [colours.color, colours.shadeColorFactor]) colour?.multiply(new Color(tint));
        }
        return tinted;
    }
}

export function discard(model: Model): void {
    for (const mesh of meshesOf(model.root)) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
    model.scene.removeFromParent();
    model.dispose();
}
