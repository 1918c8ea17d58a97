// Builds the library for one bundled site, as small as it goes: only what the site calls, and in parts.
// Usage, after `npm run build`: node scripts/site.js SITE [--output FOLDER]
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { copyInCallees, shareCopies } from './copies.js';
import { split } from './split.js';
import * as tools from './toolchain.js';

const { run } = tools;
const work = join(tools.here, 'build/site');
const llvm = (tool) => `${tool}-19`; // copies.js reads this version's text.

// Compiled by themselves and for speed, since -Oz would not vectorise them.
const NETWORK_SOURCES = ['network.c', 'multiply.c'].map((name) => join(tools.root, 'src/body/estimate', name));
// Formats that the core reads or writes only when it is asked to. Exporting them keeps them whole, to be moved out.
const FORMAT_ENTRIES = ['lb_bvh_open', 'lb_bvh_read_skeleton', 'lb_write_bvh', 'lb_write_vrma'];
const FILE_CALLS = 'limber_(avatar_read_clip|(calibration|prefs)_(load|save)|recording_\\w+)';
// Those reach these by pointer, which the splitter cannot follow.
const FILE_HELPERS = 'add_(tracker|trim|log_row|own_row)|find_(log|own)_columns|read_narrow';
const PARTS = {
    game: { names: /^limber_(animator|bank|camera|character|conformance|ragdoll|receiver|sender)_/ },
    files: {
        names: new RegExp(`^(${[FILE_CALLS, FILE_HELPERS, ...FORMAT_ENTRIES].join('|')})$`),
        isCalledByCore: true,
    },
};
const UNOPTIMISED = ['-Oz', '-emit-llvm', '-fno-discard-value-names', '-Xclang', '-disable-llvm-passes'];
// Each file has its own copy of the inline functions, which are merged before they can come to differ.
const PASSES = 'internalize,globaldce,function(sroa,early-cse,simplifycfg),mergefunc,default<Oz>,mergefunc';
// Merging ignores these, so a function could be left with another's claims about what may alias.
const TYPE_TAGS = /, !tbaa(\.struct)? !\d+/g;

const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

async function compileAsOne(sources, exports, stage) {
    const [text, object] = [join(stage, 'whole.ll'), join(stage, 'whole.o')];
    const modules = await tools.inParallel(sources, (source) =>
        tools.compile(llvm('clang'), source, UNOPTIMISED, work),
    );
    const inputs = [...modules, join(tools.here, 'scripts/copies.js')];
    const stamp = [PASSES, ...exports, ...inputs.map((path) => statSync(path).mtimeMs)].join();
    if (existsSync(`${object}.stamp`) && readFileSync(`${object}.stamp`, 'utf8') === stamp) return object;
    rmSync(`${object}.stamp`, { force: true });

    await run(llvm('llvm-link'), ...modules, '-S', '-o', text);
    rewrite(text, (module) => copyInCallees(module).replace(TYPE_TAGS, ''));
    const kept = `-internalize-public-api-list=${[...exports, '__wrap_sbrk', 'address_of_*']}`;
    await run(llvm('opt'), `-passes=${PASSES}`, kept, text, '-S', '-o', text);
    rewrite(text, shareCopies);
    await run(llvm('llc'), '-filetype=obj', text, '-o', object);
    writeFileSync(`${object}.stamp`, stamp);
    return object;
}

async function buildCore(site, stage) {
    const exports = tools.calledIn(tools.filesIn(site, '.js'));
    if (exports.includes('limber_writer_finish')) exports.push(...FORMAT_ENTRIES);
    const sources = tools.sources().filter((source) => !NETWORK_SOURCES.includes(source));
    const network = await tools.inParallel(NETWORK_SOURCES, (source) =>
        tools.compile(llvm('clang'), source, ['-O2'], work),
    );
    const libc = await tools.inParallel(tools.filesIn(join(tools.here, 'libc'), '.c'), (source) =>
        tools.compile(
            llvm('clang'),
            source,
            ['-Oz', '-fno-builtin-malloc', '-fno-builtin-realloc', '-fno-builtin-free'],
            work,
        ),
    );
    const objects = [await compileAsOne(sources, exports, stage), ...network, ...libc];
    const core = join(stage, 'limber.wasm');
    const kept = '--keep-section=name,--keep-section=target_features';
    await tools.link(llvm('clang'), objects, exports, core, '--growable-table', kept);
    await tools.optimise(core, core, '-Oz', '--merge-similar-functions', '-Oz', '-g');
    return core;
}

async function build() {
    const options = { output: { type: 'string' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (positionals.length !== 1) throw new Error("give the folder of the site's scripts");
    const folder = resolve(values.output ?? positionals[0]);
    const stage = join(work, basename(folder));
    for (const each of [stage, folder]) mkdirSync(each, { recursive: true });

    const files = [await buildCore(positionals[0], stage)];
    for (const [part, contents] of Object.entries(PARTS)) {
        const file = join(stage, `limber-${part}.wasm`);
        if (await split(files[0], part, contents, file)) files.push(file);
    }
    let total = 0;
    for (const file of files) {
        const output = join(folder, basename(file));
        const passes = ['--const-hoisting', '--reorder-locals', '--reorder-functions', '--strip-target-features'];
        await tools.optimise(file, output, '--all-features', ...passes);
        total += tools.publish(output);
    }
    console.log(`In all: ${total} bytes`);
}

await tools.main(build, 'clang-19 lld-19 llvm-19 libclang-rt-19-dev-wasm32 wasi-libc binaryen');
