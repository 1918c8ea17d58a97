// Generates src/generated from the public headers, and compiles the library into dist/limber.wasm.
// Given SITE OUTPUT.wasm, it links only what a bundled site calls. site.js makes that smaller still, and slower.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { writeCallbacks, writeExports, writeGlue } from './calls.js';
import { writeEnums } from './enums.js';
import { readHeaders } from './headers.js';
import { writeStructs } from './structs.js';
import * as tools from './toolchain.js';

const { here, root, generated, write } = tools;
const { WASM_CC: clang = 'clang', JSMN_H: jsmn = '/usr/include/jsmn.h' } = process.env;

const [site, output = join(here, 'dist/limber.wasm')] = process.argv.slice(2).map((path) => resolve(path));

const HOT = /^src\/(body|solve|rig\/(locals|twist|pose)\.c|track\/\w+\.c)/; // All else is built for size.

function generate() {
    const headers = readdirSync(join(root, 'include/limber')).map((name) => `#include "limber/${name}"`);
    const api = readHeaders(clang, tools.LANGUAGE, headers.join('\n'));
    const save = (path, lines) =>
        write(path, ['// Generated from include/limber. Do not edit.', ...lines, ''].join('\n'));
    const writers = { enums: writeEnums, structs: writeStructs, exports: writeExports, callbacks: writeCallbacks };
    for (const [name, writer] of Object.entries(writers)) save(join(here, `src/generated/${name}.ts`), writer(api));
    save(join(generated, 'glue.c'), [...headers, ...writeGlue(api)]);
    write(join(generated, 'jsmn.h'), readFileSync(jsmn, 'utf8')); // A copy, since the host's other headers are beside it.
    write(join(here, 'dist/LICENSE'), readFileSync(join(root, 'LICENSE'), 'utf8'));
}

async function build() {
    generate();
    const objects = await tools.inParallel(tools.sources(), (source) =>
        tools.compile(clang, source, [HOT.test(relative(root, source)) ? '-O2' : '-Oz'], generated),
    );
    const linked = join(generated, 'linked.wasm');
    const scripts = site ? tools.filesIn(site, '.js') : tools.filesIn(join(here, 'src'), '.ts');
    await tools.link(clang, objects, tools.calledIn(scripts), linked);
    await tools.optimise(linked, output, '-Os');
    tools.publish(output);
}

await tools.main(build, 'clang lld wasi-libc libclang-rt-14-dev-wasm32 binaryen libjsmn-dev');
