// Generates src/generated from the public headers, and has CMake build dist/limber.wasm.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { writeCallbacks, writeExports, writeGlue } from './calls.js';
import { writeEnums } from './enums.js';
import { readHeaders } from './headers.js';
import { writeStructs } from './structs.js';

const here = fileURLToPath(new URL('..', import.meta.url));
const root = join(here, '../..');
const folder = join(here, 'build/cmake');
const { WASM_CC: clang = 'clang', WASI_SYSROOT: sysroot, JSMN_H: jsmn, JOBS: jobs = cpus().length || 1 } = process.env;

// A file that has not changed keeps its time, so that nothing is compiled again.
function save(path, lines) {
    const text = ['// Generated from include/limber. Do not edit.', ...lines, ''].join('\n');
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

function generate() {
    const headers = readdirSync(join(root, 'include/limber')).map((name) => `#include "limber/${name}"`);
    const flags = ['--target=wasm32-wasi', `--sysroot=${sysroot ?? '/usr'}`, '-std=c11', `-I${root}/include`];
    const api = readHeaders(clang, flags, headers.join('\n'));
    const writers = { enums: writeEnums, structs: writeStructs, exports: writeExports, callbacks: writeCallbacks };
    for (const [name, writer] of Object.entries(writers)) save(join(here, `src/generated/${name}.ts`), writer(api));
    save(join(folder, 'glue.c'), [...headers, ...writeGlue(api)]);
}

function compile() {
    const cmake = (...words) => execFileSync('cmake', words, { stdio: ['ignore', 'ignore', 'inherit'] });
    const options = ['-DCMAKE_BUILD_TYPE=Release', `-DCMAKE_C_COMPILER=${clang}`];
    if (sysroot) options.push(`-DCMAKE_SYSROOT=${sysroot}`);
    if (jsmn) options.push(`-DLIMBER_JSMN_FOLDER=${dirname(jsmn)}`);
    cmake('-S', here, '-B', folder, '--toolchain', join(root, 'cmake/toolchains/wasm.cmake'), ...options);
    cmake('--build', folder, '--parallel', `${jobs}`);
}

try {
    generate();
    compile();
} catch (error) {
    console.error(error.stderr?.toString() || error.message);
    console.error('On Debian, `make js` in the source folder installs the tools that this build needs.');
    process.exit(1);
}
const bytes = readFileSync(join(here, 'dist/limber.wasm'));
const packed = gzipSync(bytes, { level: 9 });
writeFileSync(join(here, 'dist/limber.wasm.gz'), packed);
copyFileSync(join(root, 'LICENSE'), join(here, 'dist/LICENSE'));
console.log(`limber.wasm: ${bytes.length} bytes, ${packed.length} gzipped`);
