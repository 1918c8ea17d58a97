import { imports as callbacks } from './generated/callbacks.js';
import { type Instance, readText, renewHeap, start, toBytes, wasm } from './runtime/memory.js';

/** limber.wasm or limber.wasm.gz, or where to fetch it. */
export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

const GZIP = 0x1f; // Its first byte.

async function read(source: URL | string | Response): Promise<BufferSource> {
    if (source instanceof URL && source.protocol === 'file:') {
        const files = 'node:fs/promises'; // In a variable, so that a browser's bundler leaves it alone.
        const { readFile } = (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)) as {
            readFile: (url: URL) => Promise<BufferSource>;
        };
        return readFile(source);
    }
    const response = source instanceof Response ? source : await fetch(source);
    if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP ${response.status}`);
    return response.arrayBuffer();
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) return source;
    const isPlace = typeof source === 'string' || source instanceof URL || source instanceof Response;
    const bytes = isPlace ? await read(source) : source;
    if (toBytes(bytes)[0] !== GZIP) return WebAssembly.compile(bytes);
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
    return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

// There are no files here, so each call that the C library makes on one fails with WASI's "bad descriptor".
const BAD_DESCRIPTOR = 8;
const system = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

async function load(source: WasmSource): Promise<void> {
    const imports = { callbacks, heap: { grown: renewHeap }, wasi_snapshot_preview1: system };
    const { exports } = await WebAssembly.instantiate(await compile(source), imports);
    start({ ...exports } as unknown as Instance);
}

let loading: Promise<void> | undefined;

/** Loads the library, once. By default it is the limber.wasm beside this script. */
export function init(source: WasmSource = new URL('./limber.wasm', import.meta.url)): Promise<void> {
    return (loading ??= load(source).catch((thrown: unknown) => {
        loading = undefined;
        throw thrown;
    }));
}

export type Part = 'files' | 'game' | 'lanes';

/** Does nothing, since `init` loads the whole library. */
export const loadPart: (part: Part, source?: WasmSource) => Promise<void> = () => Promise.resolve();

export const version = (): string => readText(wasm.limber_version());
