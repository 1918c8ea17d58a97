// Structs, callbacks and functions, as C lays them out and calls them.
import { isSized } from './model.mjs';
import { block, camel, pascal, spaced, summary, typeName } from './names.mjs';

const SEQUENTIAL = '[StructLayout(LayoutKind.Sequential)]';

function signature(model, name, { result, parameters }) {
    const list = parameters.map((parameter) => `${model.rawPassed(parameter.type)} ${camel(parameter.name)}`);
    return `${model.rawPassed(result)} ${name}(${list.join(', ')});`;
}

function writePlain(model, struct) {
    const fields = struct.fields.map((field, index) => {
        const isHidden = (index === 0 && isSized(struct)) || field.name === 'reserved';
        const declaration = `${model.fieldType(struct, field)} ${pascal(field.name)};`;
        return isHidden ? `internal ${declaration}` : [summary(field.comment), `public ${declaration}`];
    });
    return [summary(struct.comment), SEQUENTIAL, block(`public partial struct ${typeName(struct.name)}`, fields)];
}

function writeRaw(model, struct) {
    const fields = struct.fields.map((field) => {
        const declaration = `${model.fieldType(struct, field)} ${pascal(field.name)}`;
        const isBuffer = field.type.base === 'char' && field.type.length;
        return isBuffer ? `public fixed ${declaration}[${field.type.length}];` : `public ${declaration};`;
    });
    const callbacks = struct.fields
        .filter((field) => field.callback)
        .map(({ name, callback }) => [
            '',
            '[UnmanagedFunctionPointer(CallingConvention.Cdecl)]',
            `public delegate ${signature(model, `${pascal(name)}Callback`, callback)}`,
        ]);
    return [SEQUENTIAL, block(`internal unsafe struct Raw${typeName(struct.name)}`, fields, callbacks)];
}

function writeArray({ name, element, length, names }) {
    const fields = Array.from({ length }, (_, index) => names[index] ?? `item${index}`);
    const index = length === 2 ? 'Side' : 'int';
    const at = (statement) => `{ fixed (${element}* first = &${fields[0]}) ${statement}; }`;
    const item = `first[Require.Index((int)index, ${length})]`;
    const parameters = names.map((field) => `${element} ${camel(field)}`).join(', ');
    const assignments = names.map((field) => `${field} = ${camel(field)};`);
    return [
        SEQUENTIAL,
        block(
            `${element === 'IntPtr' ? 'internal' : 'public'} unsafe struct ${name}`,
            fields.map((field) => `${names.length ? 'public' : 'private'} ${element} ${field};`),
            names.length ? ['', block(`public ${name}(${parameters})`, assignments)] : [],
            '',
            block(
                `public ${element} this[${index} index]`,
                `get ${at(`return ${item}`)}`,
                `set ${at(`${item} = value`)}`,
            ),
        ),
    ];
}

export function writeStructs(model) {
    const isPlain = (struct) => model.kindOf(struct) === 'plain';
    return spaced(model.structs.map((struct) => (isPlain(struct) ? writePlain : writeRaw)(model, struct)));
}

// Last, since the other writers ask for them.
export const writeArrays = (model) => spaced([...model.arrays.values()].map(writeArray));

export function writeImports(model) {
    const imports = model.api.functions.map((declared) => [
        '[DllImport(Library.FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]',
        `public static extern ${signature(model, declared.name, declared)}`,
    ]);
    return block('internal static unsafe class Imports', imports);
}
