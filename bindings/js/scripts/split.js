// Moves what only some exports need into a module of its own, which fills their places in the table when it loads.
import { run, write } from './toolchain.js';

const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

function reachable(roots, calls, barred = []) {
    const found = new Set(roots);
    for (const name of found)
        for (const callee of calls.get(name) ?? []) if (!barred.includes(callee)) found.add(callee);
    return found;
}

function functionsOf(text, { names, isCalledByCore }) {
    const [preamble, ...bodies] = text.split(/^ \(func \$/m);
    const calls = new Map(bodies.map((body) => [/\S+/.exec(body)[0], namesIn(body, /\(call \$([^\s)]+)/g)]));
    const exports = [...preamble.matchAll(/\(export "(.*)" \(func \$([^\s)]+)/g)];
    const rootsWhere = (wanted) => exports.filter(([, name]) => names.test(name) === wanted).map(([, , id]) => id);
    const byPointer = namesIn(preamble, /^ \(elem (.*)/gm).flatMap((line) => namesIn(line, /\$([^\s)]+)/g));
    const own = [...rootsWhere(true), ...byPointer.filter((name) => names.test(name))];
    const shared = byPointer.filter((name) => !names.test(name));
    const core = reachable([...rootsWhere(false), ...shared], calls, isCalledByCore ? own : []);
    return [...reachable(own, calls)].filter((name) => calls.has(name) && !core.has(name));
}

/** Leaves the rest in `core`, which must have its names. Gives false if nothing belongs to the part. */
export async function split(core, part, contents, output) {
    const functions = functionsOf(await run('wasm-dis', core), contents);
    if (!functions.length) return false;
    write(`${output}.functions`, functions.join('\n'));
    const names = ['--import-namespace=core', `--placeholder-namespace=${part}`, `--export-prefix=${part[0]}`];
    await run('wasm-split', core, '-g', ...names, `--split-funcs=@${output}.functions`, '-o1', core, '-o2', output);
    return true;
}
