// Bundles the page into build/web at the top of the repository. bindings/js must be built first.
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = fileURLToPath(new URL('..', import.meta.url));
const site = join(here, '../build/web');
const binding = join(here, '../bindings/js');
const DECODERS = [
    'draco/gltf/draco_wasm_wrapper.js',
    'draco/gltf/draco_decoder.wasm',
    'basis/basis_transcoder.js',
    'basis/basis_transcoder.wasm',
];
const PEERS = ['three', '@pixiv/three-vrm', '@dimforge/rapier3d-compat'];

if (!existsSync(join(binding, 'dist/index.js'))) {
    console.error('bindings/js is not built. Run `make web`, or `npm ci && npm run build` in that folder.');
    process.exit(1);
}

rmSync(site, { recursive: true, force: true });
await build({
    absWorkingDir: here,
    entryPoints: ['src/main.ts', 'src/style.css'],
    outdir: site,
    bundle: true,
    splitting: true, // Rapier is fetched only by the modes that use it.
    format: 'esm',
    target: 'es2022',
    minify: true,
    legalComments: 'linked',
    alias: Object.fromEntries(PEERS.map((name) => [name, name])), // The linked package would bring its own copies.
    logLevel: 'warning',
});
for (const name of ['index.html', 'icon.svg', 'static/ktx2-worker.js'])
    copyFileSync(join(here, name), join(site, basename(name)));
mkdirSync(join(site, 'decoders'));
for (const name of DECODERS)
    copyFileSync(join(here, 'node_modules/three/examples/jsm/libs', name), join(site, 'decoders', basename(name)));
const { writeOpening } = await import('./opening.js'); // It needs the package, which is now known to be built.
writeFileSync(join(site, 'opening.vrma'), await writeOpening());
for (const name of ['limber.wasm', 'limber.wasm.gz']) copyFileSync(join(binding, 'dist', name), join(site, name));
console.log(`The playground is in ${site}`);
