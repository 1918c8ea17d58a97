// Sorts C's types into the kinds that C# treats differently.
//
// plain    A struct with no pointers. One C# struct is both what a host sees and what C is given.
// mirror   A struct with pointers or defaults. A host sees a managed type, which is packed into a raw one for each call.
// bridge   A struct of callbacks. It has only a raw form, which src/Interop fills.
// handle   An opaque object.
import { ARRAYS, FLAGS, SWITCH, keyOf, typeName } from './names.mjs';

const SCALARS = {
    char: 'byte',
    double: 'double',
    float: 'float',
    int32_t: 'int',
    int64_t: 'long',
    size_t: 'UIntPtr',
    uint8_t: 'byte',
    uint32_t: 'uint',
    uint64_t: 'ulong',
    void: 'void',
};

export const isNumerics = (name) => name === 'limber_vec3' || name === 'limber_quat';
export const isSized = (struct) => struct.fields[0].name === 'size';
export const isConst = (type) => type.text.startsWith('const ');
export const isText = (type) => type.base === 'char' && type.depth === 1 && isConst(type);
export const isHandle = (type) => !type.struct && type.scalar.startsWith('limber_');

export class Model {
    arrays = new Map(); // The inline arrays that have been asked for.

    constructor(api) {
        this.api = api;
        this.structs = [...api.structs.values()].filter(({ name }) => !isNumerics(name));
    }

    hasDefaults(struct) {
        return this.api.functions.some(({ name }) => name === `${struct.name}_init`);
    }

    // What a host keeps and fills again is a class, so that `new` gives its defaults.
    isClass(struct) {
        return this.hasDefaults(struct) || struct.name.endsWith('_input');
    }

    kindOf(struct) {
        const hasCallbacks = struct.fields.some((field) => field.callback);
        if (struct.name === 'limber_error' || (hasCallbacks && !this.isClass(struct))) return 'bridge';
        return this.isClass(struct) || struct.fields.some(({ type }) => type.depth) ? 'mirror' : 'plain';
    }

    // The type without its stars, as C lays it out.
    rawBase(type) {
        if (type.struct) return (this.kindOf(type.struct) === 'plain' ? '' : 'Raw') + typeName(type.base);
        if (this.api.enums.some((list) => list.type === type.base)) return typeName(type.base);
        if (!SCALARS[type.scalar]) throw new Error(`${type.text} has no type in C#`);
        return SCALARS[type.scalar];
    }

    raw(type) {
        return isHandle(type) ? 'IntPtr' + '*'.repeat(type.depth - 1) : this.rawBase(type) + '*'.repeat(type.depth);
    }

    // As a parameter or a result. Runtimes may pass System.Numerics' own types in vector registers.
    rawPassed(type) {
        return (isNumerics(type.base) && !type.depth ? 'Raw' : '') + this.raw(type);
    }

    inlineArray(element, length) {
        const pair = [`${element[0].toUpperCase()}${element.slice(1)}Pair`, 'Left', 'Right'];
        const [name, ...names] = length === 2 ? pair : (ARRAYS[length] ?? [`${element}Times${length}`]);
        if ((this.arrays.get(name)?.element ?? element) !== element) throw new Error(`two arrays are named ${name}`);
        this.arrays.set(name, { name, element, length, names });
        return name;
    }

    fieldType(struct, field) {
        const { type } = field;
        const flags = Object.values(FLAGS).find((row) => row.includes(keyOf(struct, field)));
        const isSwitch = type.base === 'uint32_t' && SWITCH.test(field.name);
        const isAddress = field.callback || (type.depth && type.length);
        const element = isAddress ? 'IntPtr' : isSwitch ? 'Bool32' : (flags?.[0] ?? this.raw(type));
        return type.length && type.base !== 'char' ? this.inlineArray(element, type.length) : element;
    }
}
