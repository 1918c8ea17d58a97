import { imports as callbacks } from './generated/callbacks.js';
import { type Instance, readText, renewHeap, start, toBytes, wasm } from './runtime/memory.js';
import { missingParts, type Part, PARTS } from './runtime/parts.js';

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

// The C library's snprintf links in calls on files, which are never made.
const NO_SUCH_CALL = 52;
const system = new Proxy({}, { get: () => () => NO_SUCH_CALL });

// A part's functions fail like this until it is loaded, and takes their places.
function standIn(part: Part): WebAssembly.ModuleImports {
    const fail = () => {
        throw new Error(`Limber's ${part} part is not loaded: await loadPart('${part}') first`);
    };
    return new Proxy({}, { get: () => fail });
}

let origin: WasmSource | undefined;

async function load(source: WasmSource): Promise<void> {
    const module = await compile(source);
    const standIns = Object.fromEntries(PARTS.map((part) => [part, standIn(part)]));
    const imports = { callbacks, heap: { grown: renewHeap }, wasi_snapshot_preview1: system, ...standIns };
    const { exports } = await WebAssembly.instantiate(module, imports);
    const wanted = WebAssembly.Module.imports(module).map((each) => each.module);
    for (const part of PARTS) if (wanted.includes(part)) missingParts.add(part);
    origin = source;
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

function placeOf(part: Part): URL | string {
    const place = origin instanceof Response ? origin.url : origin instanceof URL ? origin.href : origin;
    const beside = typeof place === 'string' && place.replace(/\.wasm(?=(\.gz)?([?#]|$))/, `-${part}.wasm`);
    if (!beside || beside === place) throw new Error(`give loadPart the source of limber-${part}.wasm`);
    return origin instanceof URL ? new URL(beside) : beside;
}

/**
 * Loads a part of a site's build, by default from beside what `init` loaded. It does nothing if the part is there
 * already, as they all are in the package's own limber.wasm.
 */
export async function loadPart(part: Part, source?: WasmSource): Promise<void> {
    if (!PARTS.includes(part)) throw new TypeError(`no part is "${part}": use ${PARTS.join(', ')}`);
    if (!loading) throw new Error('Limber is not loaded: await init() first');
    await loading;
    if (!missingParts.has(part)) return;
    const core = wasm as unknown as WebAssembly.ModuleImports;
    await WebAssembly.instantiate(await compile(source ?? placeOf(part)), { core });
    missingParts.delete(part);
}

export const version = (): string => readText(wasm.limber_version());
