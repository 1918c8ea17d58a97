// three.js's decoders for Draco meshes and KTX2 textures. Each is fetched when a file first needs it.
import { createLoader } from 'limber/three';
import type { WebGLRenderer } from 'three';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

// static/ktx2-worker.js says why the worker is started through it.
class PageKtx2Loader extends KTX2Loader {
    declare workerSourceURL: string;

    override async init(): Promise<void> {
        await super.init();
        if (this.workerSourceURL.startsWith('blob:')) this.workerSourceURL = `ktx2-worker.js#${this.workerSourceURL}`;
    }
}

export class Decoders {
    readonly #draco = new DRACOLoader().setDecoderPath('decoders/');
    readonly #ktx2 = new PageKtx2Loader().setTranscoderPath('decoders/');

    constructor(renderer: WebGLRenderer) {
        this.#ktx2.detectSupport(renderer);
    }

    createLoader(): GLTFLoader {
        return createLoader().setDRACOLoader(this.#draco).setKTX2Loader(this.#ktx2);
    }
}
