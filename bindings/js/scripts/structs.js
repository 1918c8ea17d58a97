// Writes a class for each struct, whose properties read and write the library's memory.
import { isChoice } from './enums.js';
import { camel, doc, pascal } from './names.js';

const HAND_WRITTEN = ['limber_vec3', 'limber_quat', 'limber_transform'];
const BOOLEAN = /^(is|has|owns|frees|keeps|plants)_|^locomotion$/;
const ARRAYS = {
    float: ['f32', 2],
    double: ['f64', 3],
    int32_t: ['i32', 2],
    uint32_t: ['u32', 2],
    size_t: ['u32', 2],
    int16_t: ['i16', 1],
    uint16_t: ['u16', 1],
    uint8_t: ['u8', 0],
};

function accessors(name, type, read, write, comment) {
    return [
        `${doc(comment)}get ${name}(): ${type} { return ${read}; }`,
        ...(write ? [`set ${name}(value: ${type}) { ${write}; }`] : []),
    ];
}

function scalar(api, field, name, offset) {
    const { type, comment } = field;
    const at = `this.address + ${offset}`;
    if (/int64_t/.test(type.scalar) && !type.depth)
        return accessors(name, 'number', `readWide(${at})`, `writeWide(${at}, value)`, comment);
    const [array, shift] = ARRAYS[type.depth ? 'uint32_t' : type.scalar];
    const index = shift < 2 ? `(${at}) >>> ${shift}` : `this.${shift === 2 ? 'word' : 'pair'} + ${offset >> shift}`;
    const slot = `heap.${array}[${index}]`;
    if (type.depth) return accessors(`${name}Pointer`, 'number', `${slot}!`, `${slot} = value`, comment);
    if (type.base === 'uint32_t' && BOOLEAN.test(field.name))
        return accessors(name, 'boolean', `${slot} !== 0`, `${slot} = value ? 1 : 0`, comment);
    if (!isChoice(api, type)) return accessors(name, 'number', `${slot}!`, `${slot} = value`, comment);
    const choice = `enums.${pascal(type.base)}`;
    if (type.base === 'limber_bone')
        return accessors(
            name,
            `${choice} | null`,
            `${choice}.find(${slot}!)`,
            `${slot} = value === null ? -1 : ${choice}.code(value)`,
            comment,
        );
    return accessors(name, choice, `${choice}.name(${slot}!)`, `${slot} = ${choice}.code(value)`, comment);
}

function text(name, at, comment) {
    const read = `(this.#${name} = readText(${at}, this.#${name}))`;
    return [`#${name} = '';`, ...accessors(name, 'string', read, undefined, comment)];
}

// An array of two is by side, and becomes `left` and `right`.
function sides(api, field, className) {
    const members = ['left', 'right'].flatMap((side, index) =>
        field.type.struct && !field.type.depth
            ? [`readonly ${side} = this.nest(new ${pascal(field.type.base)}(), ${index * field.size});`]
            : scalar(api, { ...field, comment: '' }, side, index * field.size),
    );
    return [`export class ${className} extends Struct {`, ...members, '}'];
}

function member(api, struct, field, before) {
    const { type, offset, comment } = field;
    const name = camel(field.name);
    const nest = (view) => [`${doc(comment)}readonly ${name} = this.nest(${view}, ${offset});`];
    if (type.base === 'char' && type.length) return text(name, `this.address + ${offset}`, comment);
    if (type.base === 'char')
        return [...text(name, `this.${name}Pointer`, comment), ...scalar(api, field, name, offset)];
    if (type.length === 2) {
        const className = pascal(`${struct.name}_${field.name}`);
        before.push(...sides(api, field, className));
        return nest(`new ${className}()`);
    }
    if (type.length && type.base === 'float') return nest(`new Floats(${type.length})`);
    if (type.length && type.struct) return nest(`new Structs(${pascal(type.base)}, ${type.length})`);
    if (type.length) throw new Error(`${struct.name}.${field.name}: cannot bind ${type.text}`);
    return type.struct && !type.depth ? nest(`new ${pascal(type.base)}()`) : scalar(api, field, name, offset);
}

function writeStruct(api, struct) {
    const before = [];
    const isSized = struct.fields[0].name === 'size';
    const init = api.functions.find(
        ({ name, parameters }) => name === `${struct.name}_init` && parameters.length === 2,
    );
    const fields = struct.fields.filter(({ name }) => name !== 'size' && name !== 'reserved');
    const members = fields.flatMap((field) => member(api, struct, field, before));
    const start = init ? `wasm.${init.name}(address, ${struct.size});` : `heap.u32[address >>> 2] = ${struct.size};`;
    return [
        ...before,
        `${doc(struct.comment)}export class ${pascal(struct.name)} extends Struct {`,
        `static readonly byteSize = ${struct.size};`,
        ...(isSized ? [`static initialise(address: number): void { ${start} }`] : []),
        ...members,
        '}',
    ];
}

export const writeStructs = (api) => [
    "import { Quat, Transform, Vec3 } from '../runtime/geometry.js';",
    "import { heap, readText, readWide, wasm, writeWide } from '../runtime/memory.js';",
    "import { Floats, Struct, Structs } from '../runtime/struct.js';",
    "import * as enums from './enums.js';",
    'export { Quat, Transform, Vec3 };',
    ...[...api.structs.values()]
        .filter((struct) => !HAND_WRITTEN.includes(struct.name))
        .flatMap((struct) => writeStruct(api, struct)),
];
