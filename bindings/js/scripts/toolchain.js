// What the package's build and a site's have in common: the flags, and compiling only what has changed.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

export const here = fileURLToPath(new URL('..', import.meta.url));
export const root = join(here, '../..');
export const generated = join(here, 'build/wasm'); // Has glue.c and jsmn.h.
const { WASI_SYSROOT: sysroot = '/usr', CMAKE_C_COMPILER_LAUNCHER: launcher } = process.env;

export const TARGET = ['--target=wasm32-wasi', `--sysroot=${sysroot}`];
export const LANGUAGE = [...TARGET, '-std=c11', `-I${root}/include`];
const EXACT = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'];
const FEATURES = ['-msimd128', '-mbulk-memory', '-msign-ext', '-mnontrapping-fptoint', '-ftls-model=local-exec'];
const COMMON = [...LANGUAGE, ...EXACT, ...FEATURES, `-I${root}/src`, `-I${generated}`];
const STACK_BYTES = 768 << 10; // The data follows it, and an address below 1 MB is a byte shorter.

export function write(path, text) {
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

export const filesIn = (folder, ending) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesIn(path, ending) : path.endsWith(ending) ? [path] : [];
    });

export const sources = () => [...filesIn(join(root, 'src'), '.c').sort(), join(generated, 'glue.c')];

/** Gives what the command printed. */
export async function run(program, ...rest) {
    const { stdout, stderr } = await promisify(execFile)(program, rest, { cwd: root, maxBuffer: Infinity });
    process.stderr.write(stderr);
    return stdout;
}

function isFresh(object, command) {
    if (![object, `${object}.d`, `${object}.command`].every(existsSync)) return false;
    const inputs = readFileSync(`${object}.d`, 'utf8').replaceAll('\\\n', ' ').trim().split(/\s+/).slice(1);
    const built = statSync(object).mtimeMs;
    const isOlder = (input) => statSync(input, { throwIfNoEntry: false })?.mtimeMs <= built;
    return readFileSync(`${object}.command`, 'utf8') === command && inputs.every(isOlder);
}

export async function compile(clang, source, flags, folder) {
    const object = join(folder, `${relative(root, source).replaceAll('/', '-')}.o`);
    const command = [clang, ...COMMON, ...flags];
    if (!isFresh(object, command.join(' '))) {
        await run(
            ...(launcher ? [launcher] : []),
            ...command,
            '-MMD',
            '-MF',
            `${object}.d`,
            '-c',
            source,
            '-o',
            object,
        );
        write(`${object}.command`, command.join(' '));
    }
    return object;
}

export async function inParallel(items, job) {
    const results = [];
    const queue = items.entries();
    const worker = async () => {
        for (const [index, item] of queue) results[index] = await job(item);
    };
    await Promise.all(Array.from({ length: Number(process.env.JOBS) || cpus().length || 1 }, worker));
    return results;
}

/** Only what the scripts call is exported, and the linker drops the rest, such as all that opens files. */
export function calledIn(files) {
    const code = files.map((path) => readFileSync(path, 'utf8')).join();
    const declared = readFileSync(join(here, 'src/generated/exports.ts'), 'utf8');
    const names = [...new Set(code.match(/(?<=\.)limber_\w+/g))];
    return ['malloc', 'free', ...names.filter((name) => declared.includes(`${name}: (`))];
}

export async function link(clang, objects, exports, output, ...more) {
    const options = ['--strip-debug', '--compress-relocations', '--wrap=sbrk', ...more];
    const memory = ['--stack-first', `-z,stack-size=${STACK_BYTES}`, '--max-memory=2147483648'];
    const linker = [...options, ...memory, ...exports.map((name) => `--export=${name}`)];
    await run(clang, ...TARGET, '-mexec-model=reactor', `-Wl,${linker.join(',')}`, ...objects, '-o', output);
}

export const optimise = (input, output, ...passes) =>
    run('wasm-opt', '--low-memory-unused', '--zero-filled-memory', '--strip-producers', ...passes, input, '-o', output);

/** Writes a gzipped copy, prints both sizes, and gives the plain one. */
export function publish(path) {
    const bytes = readFileSync(path);
    const packed = gzipSync(bytes, { level: 9 });
    writeFileSync(`${path}.gz`, packed);
    console.log(`${basename(path)}: ${bytes.length} bytes, ${packed.length} gzipped`);
    return bytes.length;
}

export async function main(build, packages) {
    try {
        await build();
    } catch (error) {
        console.error(error.stderr?.toString() || error.message);
        if (error.code || error.status) console.error(`The build needs these on Debian: ${packages}`);
        process.exitCode = 1;
    }
}
