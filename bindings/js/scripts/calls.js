// Writes both directions of calling: the types of the exports, and the C and TypeScript that carry callbacks.
import { camel, doc, pascal } from './names.js';

const isWide = (type) => !type.depth && /int64_t/.test(type.scalar);
const isFloat = (type) => !type.depth && type.base === 'float';
const isVoid = (type) => type.text === 'void';

// A struct by value is passed by its address, and returned through a first parameter.
function signature({ name, comment, result, parameters }) {
    const typeOf = (type) => (isWide(type) ? 'bigint' : 'number');
    const list = parameters.map((parameter) => `${camel(parameter.name)}_: ${typeOf(parameter.type)}`);
    const returnsStruct = result.struct && !result.depth;
    if (returnsStruct) list.unshift('result: number');
    return `${doc(comment)}${name}: (${list.join(', ')}) => ${returnsStruct || isVoid(result) ? 'void' : typeOf(result)};`;
}

export const writeExports = (api) => ['export interface Exports {', ...api.functions.map(signature), '}'];

const callersOf = (api) =>
    [...api.structs.values()]
        .map((struct) => ({ ...struct, fields: struct.fields.filter((field) => field.callback) }))
        .filter((struct) => struct.fields.length);

// 64-bit integers cross as doubles and floats by address, since each BigInt or boxed fraction would be garbage.
function trampoline(struct, { name, callback: { result, parameters } }) {
    const symbol = `${struct.name}_${name}`;
    const narrow = (type) => (isWide(type) ? 'double' : isFloat(type) ? 'float *' : type.text);
    const names = parameters
        .map(({ name: each, type }) => `(${narrow(type)})${isFloat(type) ? '&' : ''}${each}`)
        .join(', ');
    return [
        `__attribute__((import_module("callbacks"), import_name("${symbol}")))`,
        `${narrow(result)} js_${symbol}(${parameters.map(({ type }) => narrow(type)).join(', ')});`,
        `static ${result.text} call_${symbol}(${parameters.map((each) => `${each.type.text} ${each.name}`).join(', ')})`,
        `{ ${isVoid(result) ? '' : `return (${result.text})`}js_${symbol}(${names}); }`,
        `__attribute__((export_name("address_of_${symbol}")))`,
        `void *address_of_${symbol}(void) { return (void *)call_${symbol}; }`,
    ];
}

// It also has the compiler check every size and offset that the TypeScript was given.
export const writeGlue = (api) => [
    ...[...api.structs.values()].flatMap(({ name, size, fields }) => [
        `_Static_assert(sizeof(${name}) == ${size}, "layout");`,
        ...fields.map((field) => `_Static_assert(offsetof(${name}, ${field.name}) == ${field.offset}, "layout");`),
    ]),
    ...callersOf(api).flatMap((struct) => struct.fields.flatMap((field) => trampoline(struct, field))),
    '__attribute__((import_module("heap"), import_name("grown"))) void js_grown(void);',
    'void *__real_sbrk(intptr_t bytes);',
    'void *__wrap_sbrk(intptr_t bytes) { void *start = __real_sbrk(bytes); js_grown(); return start; }',
];

function writeCaller(struct) {
    const type = `${pascal(struct.name)}Callbacks`;
    const [methods, views, imports, links] = [[], [], [], []];
    for (const { name, comment, offset, callback } of struct.fields) {
        const symbol = `${struct.name}_${name}`;
        const parameters = callback.parameters.slice(1).map(({ name: each, type: { struct: target, base, depth } }) => {
            const view = target && depth < 2 ? `structs.${pascal(target.name)}` : base === 'float' && 'Scalar';
            if (view) views.push(`const ${symbol}_${each} = new ${view}();`);
            return { name: each, type: view || 'number', value: view ? `${symbol}_${each}.moveTo(${each})` : each };
        });
        const list = (format) => parameters.map(format).join(', ');
        const returns = !isVoid(callback.result);
        const failure = callback.result.scalar.startsWith('int') ? -1 : 0;
        methods.push(
            `${doc(comment)}${camel(name)}?(${list((each) => `${each.name}: ${each.type}`)}): ${returns ? 'number' : 'void'};`,
        );
        imports.push(
            `imports.${symbol} = (context: number, ${list((each) => `${each.name}: number`)}) => {`,
            `try { ${returns ? 'return ' : ''}(hosts[context] as ${type}).${camel(name)}!(${list((each) => each.value)}); }`,
            `catch (thrown) { defer(thrown); ${returns ? `return ${failure};` : ''} } };`,
        );
        links.push(`if (host.${camel(name)}) link(to, ${offset}, '${symbol}');`);
    }
    return [
        `export interface ${type} {`,
        ...methods,
        '}',
        ...views,
        ...imports,
        `export function link${pascal(struct.name)}(to: structs.${pascal(struct.name)}, host: ${type}): void {`,
        ...links,
        '}',
    ];
}

export const writeCallbacks = (api) => [
    "import { defer, hosts, link } from '../runtime/hosts.js';",
    "import { Scalar } from '../runtime/struct.js';",
    "import * as structs from './structs.js';",
    'export const imports: WebAssembly.ModuleImports = {};',
    ...callersOf(api).flatMap(writeCaller),
];
