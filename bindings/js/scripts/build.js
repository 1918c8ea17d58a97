// Generates src/generated from the public headers, and compiles the library into dist/limber.wasm.
// Usage: node scripts/build.js [SITE OUTPUT.wasm], where a bundled site gets only the functions that it calls.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { writeCallbacks, writeExports, writeGlue } from './calls.js';
import { writeEnums } from './enums.js';
import { readHeaders } from './headers.js';
import { writeStructs } from './structs.js';

const here = fileURLToPath(new URL('..', import.meta.url));
const root = join(here, '../..');
const work = join(here, 'build/wasm');
const { WASM_CC: clang = 'clang', WASI_SYSROOT: sysroot = '/usr', JSMN_H: jsmn = '/usr/include/jsmn.h' } = process.env;
const [bundle, output = join(here, 'dist/limber.wasm')] = process.argv.slice(2).map((path) => resolve(path));
const launcher = process.env.CMAKE_C_COMPILER_LAUNCHER;

const TARGET = ['--target=wasm32-wasi', `--sysroot=${sysroot}`];
const LANGUAGE = [...TARGET, '-std=c11', `-I${root}/include`];
const EXACT = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno'];
const FEATURES = ['-msimd128', '-mbulk-memory', '-msign-ext', '-mnontrapping-fptoint', '-ftls-model=local-exec'];
const HOT = /^src\/(body|solve|lanes|rig\/(locals|twist|pose)\.c|track\/\w+\.c)/; // All else is built for size.

function write(path, text) {
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

const filesIn = (folder, ending) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesIn(path, ending) : path.endsWith(ending) ? [path] : [];
    });

async function run(...command) {
    const { stderr } = await promisify(execFile)(command[0], command.slice(1), { cwd: root });
    process.stderr.write(stderr);
}

function isFresh(object, command) {
    if (![object, `${object}.d`, `${object}.command`].every(existsSync)) return false;
    const inputs = readFileSync(`${object}.d`, 'utf8').replaceAll('\\\n', ' ').trim().split(/\s+/).slice(1);
    const built = statSync(object).mtimeMs;
    const isOlder = (input) => statSync(input, { throwIfNoEntry: false })?.mtimeMs <= built;
    return readFileSync(`${object}.command`, 'utf8') === command && inputs.every(isOlder);
}

async function compile(source) {
    const name = relative(root, source);
    const object = join(work, `${name.replaceAll('/', '-')}.o`);
    const flags = [...LANGUAGE, ...EXACT, ...FEATURES, HOT.test(name) ? '-O2' : '-Oz', `-I${root}/src`, `-I${work}`];
    if (!isFresh(object, flags.join(' '))) {
        await run(
            ...(launcher ? [launcher] : []),
            clang,
            ...flags,
            '-MMD',
            '-MF',
            `${object}.d`,
            '-c',
            source,
            '-o',
            object,
        );
        write(`${object}.command`, flags.join(' '));
    }
    return object;
}

async function compileAll(sources) {
    const objects = [];
    const queue = sources.entries();
    const worker = async () => {
        for (const [index, source] of queue) objects[index] = await compile(source);
    };
    await Promise.all(Array.from({ length: Number(process.env.JOBS) || cpus().length || 1 }, worker));
    return objects;
}

// Only what the package calls is exported, and the linker drops the rest, such as all that opens files.
function usedFunctions(api) {
    const files = bundle ? filesIn(bundle, '.js') : filesIn(join(here, 'src'), '.ts');
    const code = files.map((path) => readFileSync(path, 'utf8'));
    const names = new Set(code.join().match(/(?<=\.)limber_\w+/g));
    return api.functions.filter(({ name }) => names.has(name));
}

async function build() {
    if (!existsSync(jsmn)) throw new Error(`${jsmn} is missing`);
    const headers = readdirSync(join(root, 'include/limber')).map((name) => `#include "limber/${name}"`);
    const api = readHeaders(clang, LANGUAGE, headers.join('\n'));
    const generate = (path, lines) =>
        write(path, ['// Generated from include/limber. Do not edit.', ...lines, ''].join('\n'));
    const writers = { enums: writeEnums, structs: writeStructs, exports: writeExports, callbacks: writeCallbacks };
    for (const [name, writer] of Object.entries(writers)) generate(join(here, `src/generated/${name}.ts`), writer(api));
    const used = usedFunctions(api);
    generate(join(work, 'glue.c'), [...headers, ...writeGlue(api)]);
    write(join(work, 'jsmn.h'), readFileSync(jsmn, 'utf8')); // A copy, since the host's other headers are beside it.
    write(join(here, 'dist/LICENSE'), readFileSync(join(root, 'LICENSE'), 'utf8'));

    const objects = await compileAll([...filesIn(join(root, 'src'), '.c').sort(), join(work, 'glue.c')]);
    const names = ['malloc', 'free', ...used.map(({ name }) => name)];
    const options = [
        '--strip-debug',
        '--compress-relocations',
        '--stack-first',
        '-z,stack-size=1048576',
        '--wrap=sbrk',
        '--max-memory=2147483648',
    ];
    const linker = [...options, ...names.map((name) => `--export=${name}`)];
    const linked = join(work, 'linked.wasm');
    await run(clang, ...TARGET, '-mexec-model=reactor', `-Wl,${linker.join(',')}`, ...objects, '-o', linked);
    await run(
        'wasm-opt',
        '-Os',
        '--low-memory-unused',
        '--zero-filled-memory',
        '--strip-producers',
        linked,
        '-o',
        output,
    );
    const packed = gzipSync(readFileSync(output), { level: 9 });
    writeFileSync(`${output}.gz`, packed);
    console.log(`limber.wasm: ${statSync(output).size} bytes, ${packed.length} gzipped`);
}

try {
    await build();
} catch (error) {
    console.error(error.stderr?.toString() || error);
    console.error(
        'The build needs these on Debian: clang lld wasi-libc libclang-rt-14-dev-wasm32 binaryen libjsmn-dev',
    );
    process.exitCode = 1;
}
