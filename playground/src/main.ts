import { init } from 'limber';
import { App } from './app.js';
import { Decoders } from './decoders.js';
import { Assets } from './assets.js';
import { Stage } from './stage.js';
import { byId } from './ui/dom.js';
import { reasonFor } from './ui/notices.js';

declare global {
    interface Window {
        playground?: App;
    }
}

try {
    await init(new URL('DecompressionStream' in window ? 'limber.wasm.gz' : 'limber.wasm', document.baseURI));
    const stage = new Stage(byId('canvas') as HTMLCanvasElement);
    const isManual = new URLSearchParams(location.search).get('clock') === 'manual';
    window.playground = new App(stage, await Assets.create(new Decoders(stage.renderer)), isManual);
} catch (thrown) {
    byId('veil').textContent =
        `The playground needs WebGL 2 and WebAssembly, and could not start: ${reasonFor(thrown)}`;
    throw thrown;
}
