// The managed forms of structs that hold pointers, and the code that packs every struct for C and reads it back.
import { isConst, isHandle, isSized, isText } from './model.mjs';
import { COUNTED_BY, FIXED_LENGTHS, LEFT_OUT, block, keyOf, pascal, spaced, summary, typeName } from './names.mjs';

const countOf = (struct, field) => {
    const [name, each = 1] = COUNTED_BY[keyOf(struct, field)] ?? [field.name.replace(/s$/, '_count')];
    const count = name !== field.name && struct.fields.find((other) => other.name === name);
    return field.type.depth && count ? { field: count, each } : undefined;
};

function listMember(model, struct, field, count) {
    const [name, element, rawCount] = [
        pascal(field.name),
        typeName(field.type.base),
        `raw.${pascal(count.field.name)}`,
    ];
    const [times, share] = count.each > 1 ? [`${count.each} * `, ` / ${count.each}`] : ['', ''];
    const list = `List<${element}>`;
    return {
        declare: model.isClass(struct) ? `readonly ${list} ${name} = new ${list}()` : `${list} ${name}`,
        pack: [
            `raw.${name} = SendAll(call, value.${name});`,
            `${rawCount} = (${model.raw(count.field.type)})(value.${name}?.Count${share} ?? 0);`,
        ],
        read: [
            model.isClass(struct) ? `value.${name}.Clear();` : `value.${name} = new ${list}();`,
            `for (int i = 0; i < ${times}(int)${rawCount}; i++) value.${name}.Add(Read(raw.${name}, i));`,
        ],
    };
}

// An array for C to write into.
function outputMember(model, field, count) {
    const [name, element] = [pascal(field.name), model.rawBase(field.type)];
    return {
        declare: `${element}[] ${name}`,
        pack: [
            `raw.${name} = (${element}*)call.Pin(value.${name});`,
            `raw.${pascal(count.field.name)} = (${model.raw(count.field.type)})(value.${name}?.Length ?? 0);`,
        ],
        read: [],
    };
}

// One pointer to a struct, which may be null.
function optionalMember(model, type, name, raw) {
    return {
        declare: `${typeName(type.base)}? ${name}`,
        pack: `raw.${raw} = ${type.length ? '(IntPtr)' : ''}Send(call, value.${name});`,
        read: `value.${name} = Find((${model.rawBase(type)}*)raw.${raw});`,
    };
}

// How a field appears in its mirror: as any number of members.
function membersOf(model, struct, field) {
    const { type } = field;
    const [name, key, count] = [pascal(field.name), keyOf(struct, field), countOf(struct, field)];
    const simple = (managed, packed, read) => [
        {
            declare: `${managed} ${name}`,
            pack: `raw.${name} = ${packed};`,
            read: read ? `value.${name} = ${read};` : [],
        },
    ];
    const isCount = struct.fields.some((other) => countOf(struct, other)?.field === field);
    const isHidden = ['size', 'reserved'].includes(field.name) || LEFT_OUT.includes(key);
    if (isHidden || isCount || type.base === 'void') return [];
    if (!type.depth)
        return simple(model.fieldType(struct, field).replace(/^Bool32$/, 'bool'), `value.${name}`, `raw.${name}`);
    if (isText(type)) return simple('string', `call.Text(value.${name})`, `Utf8.Read(raw.${name})`);
    if (isHandle(type))
        return simple(typeName(type.base), `call.Hold${isConst(type) ? '' : 'ToChange'}(value.${name})`);
    if (type.base === 'limber_allocator') return simple('Allocator', `Allocator.Send(call, value.${name})`);
    if (count) return [isConst(type) ? listMember(model, struct, field, count) : outputMember(model, field, count)];
    if (FIXED_LENGTHS[key]) {
        const array = model.inlineArray(typeName(type.base), FIXED_LENGTHS[key]);
        const sent = `value.${name}.HasValue ? (${model.raw(type)})call.Take(sizeof(${array})) : null`;
        const [member] = simple(`${array}?`, sent, `raw.${name} == null ? (${array}?)null : *(${array}*)raw.${name}`);
        const stamps = isSized(type.struct) && FIXED_LENGTHS[key];
        const lines = [`*(${array}*)raw.${name} = value.${name}.Value;`];
        if (stamps) lines.push(`for (int i = 0; i < ${stamps}; i++) raw.${name}[i] = Pack(call, raw.${name}[i]);`);
        return [{ ...member, pack: [member.pack, block(`if (raw.${name} != null)`, lines)] }];
    }
    if (!type.struct || !isConst(type))
        throw new Error(`${struct.name}.${field.name} needs a rule in generator/mirrors.mjs`);
    if (model.isClass(type.struct)) return simple(typeName(type.base), `Send(call, value.${name})`);
    if (!type.length) return [optionalMember(model, type, name, name)];
    return ['Left', 'Right'].map((side) => optionalMember(model, type, side + name, `${name}.${side}`));
}

const allMembers = (model, struct) =>
    struct.fields.flatMap((field) => membersOf(model, struct, field).map((member) => ({ ...member, field })));

function writeMirror(model, struct) {
    const name = typeName(struct.name);
    const defaults = block(
        `public unsafe ${name}()`,
        `Raw${name} raw;`,
        `Imports.${struct.name}_init(&raw, (UIntPtr)sizeof(Raw${name}));`,
        'Packing.Fill(this, raw);',
    );
    return [
        summary(struct.comment),
        block(
            `public ${model.isClass(struct) ? 'sealed partial class' : 'partial struct'} ${name}`,
            allMembers(model, struct).map(({ declare, field }) => [summary(field.comment), `public ${declare};`]),
            model.hasDefaults(struct) ? ['', summary("Starts with the library's defaults."), defaults] : [],
        ),
    ];
}

export function writeMirrors(model) {
    const mirrors = model.structs.filter((struct) => model.kindOf(struct) === 'mirror');
    return spaced(mirrors.map((struct) => writeMirror(model, struct)));
}

function packingOf(model, struct) {
    const [name, raw] = [typeName(struct.name), model.rawBase({ base: struct.name, struct })];
    const [isPlain, isClass] = [name === raw, model.isClass(struct)];
    const members = isPlain ? [] : allMembers(model, struct);
    const [packs, reads] = [members.map(({ pack }) => pack), members.map(({ read }) => read)];
    const element = isSized(struct) ? `*(${raw}*)((byte*)first + index * first->Size)` : 'first[index]';
    const shared = [
        block(
            `public static ${raw} Pack(Call call, ${name} value)`,
            `var raw = ${isPlain ? 'value' : `new ${raw}()`};`,
            isSized(struct) ? `raw.Size = (uint)sizeof(${raw});` : [],
            packs,
            'return raw;',
        ),
        block(
            `public static ${raw}* Send(Call call, ${name}${isClass ? '' : '?'} value)`,
            'if (value == null) return null;',
            `var raw = (${raw}*)call.Take(sizeof(${raw}));`,
            `*raw = Pack(call, value${isClass ? '' : '.Value'});`,
            'return raw;',
        ),
    ];
    if (isClass) return [...shared, block(`public static void Fill(${name} value, ${raw} raw)`, reads)];
    const head = `public static ${name} Read(${raw}* first, int index)`;
    const readers = [
        isPlain
            ? `${head} => ${element};`
            : block(head, `var raw = ${element};`, `var value = new ${name}();`, reads, 'return value;'),
        `public static ${name}? Find(${raw}* raw) => raw == null ? (${name}?)null : Read(raw, 0);`,
    ];
    return [
        ...shared,
        block(
            `public static ${raw}* SendAll(Call call, IList<${name}> values)`,
            'if (values == null) return null;',
            `var raw = (${raw}*)call.Take(checked(values.Count * sizeof(${raw})));`,
            'for (int i = 0; i < values.Count; i++) raw[i] = Pack(call, values[i]);',
            'return raw;',
        ),
        ...(isPlain || reads.flat().length ? readers : []),
    ];
}

// Only for the structs that something points at.
export function writePacking(model) {
    const callbacks = model.structs.flatMap(({ fields }) => fields.flatMap((field) => field.callback ?? []));
    const uses = [
        ...[...model.api.functions, ...callbacks].flatMap(({ parameters }) => parameters),
        ...model.structs.flatMap(({ fields }) => fields),
    ];
    const wanted = [...model.api.structs.values()].filter(
        (struct) => model.kindOf(struct) !== 'bridge' && uses.some(({ type }) => type.depth && type.struct === struct),
    );
    return block('internal static unsafe class Packing', spaced(wanted.flatMap((struct) => packingOf(model, struct))));
}
