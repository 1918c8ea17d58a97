// The avatar as its wearer sees it: without its head, but whole in the mirror and in its shadow.
import type { Pose } from 'limber';
import type { Model } from 'limber/three';
import type { VrmModel } from 'limber/vrm';
import { Group, type Material, type Mesh } from 'three';
import { discard, type Figure, meshesOf, showPose } from '../figure.js';

const SHRUNK = 1e-4; // Not 0, which would leave normals undefined.

export class Embodiment extends Group {
    isFirstPerson = false;
    /** How many times a mesh of each model has been drawn visibly, outside the mirror and in it. */
    readonly draws = { direct: { whole: 0, headless: 0 }, mirror: { whole: 0, headless: 0 } };
    whole: VrmModel | undefined;
    headless: Model | undefined;
    #view: 'direct' | 'mirror' = 'direct';
    #undo: (() => void)[] = [];

    constructor(mirror: Mesh) {
        super();
        const reflect = mirror.onBeforeRender.bind(mirror);
        mirror.onBeforeRender = (...parameters) => {
            this.#lookIn('mirror');
            reflect(...parameters);
            this.#lookIn('direct');
        };
    }

    wear(figure: Figure): void {
        const headless = (this.headless = figure.copy());
        this.whole = figure.lend(this);
        this.add(headless.scene);
        headless.scene.position.setScalar(0);
        headless.bone('head')!.scale.multiplyScalar(SHRUNK);
        for (const mesh of meshesOf(headless.root)) {
            mesh.castShadow = false;
            mesh.onAfterRender = () => this.draws[this.#view].headless++;
        }
        this.#undo = meshesOf(this.whole.root).map((mesh) => this.#hideFromWearer(mesh));
    }

    takeOff(): void {
        for (const undo of this.#undo.splice(0)) undo();
        if (this.headless) discard(this.headless);
        this.whole = this.headless = undefined;
    }

    show(pose: Pose, seconds: number): void {
        if (this.whole) showPose(this.whole, pose, seconds);
        this.headless?.apply(pose);
        this.#lookIn('direct');
    }

    #lookIn(view: 'direct' | 'mirror'): void {
        this.#view = view;
        if (this.headless) this.headless.scene.visible = this.isFirstPerson && view === 'direct';
    }

    // An invisible mesh would cast no shadow, so it is drawn with no ink.
    #hideFromWearer(mesh: Mesh): () => void {
        const isHidden = () => this.isFirstPerson && this.#view === 'direct';
        let saved = { colorWrite: true, depthWrite: true };
        mesh.onBeforeRender = (_renderer, _scene, _camera, _geometry, material: Material) => {
            saved = { colorWrite: material.colorWrite, depthWrite: material.depthWrite };
            if (isHidden()) material.colorWrite = material.depthWrite = false;
        };
        mesh.onAfterRender = (_renderer, _scene, _camera, _geometry, material: Material) => {
            if (material.colorWrite) this.draws[this.#view].whole++;
            Object.assign(material, saved);
        };
        return () => {
            mesh.onBeforeRender = mesh.onAfterRender = () => undefined;
        };
    }
}
