// Each function again with managed types: it holds its handles, packs its structs and text, and throws on a failure.
import { isConst, isHandle, isSized, isText } from './model.mjs';
import { OPTIONAL, READ_AND_WRITTEN, block, camel, keyOf, pascal, short, spaced, typeName } from './names.mjs';

const isLength = (parameter) => parameter?.type.text === 'size_t';

// A pointer, with the count that follows it.
function arrayOf(model, type, name) {
    if (type.base === 'void' || type.base === 'char')
        return {
            declare: `ArraySegment<byte> ${name}`,
            pin: `fixed (byte* ${name}Start = ${name}.Array)`,
            pass: `${name}Start + ${name}.Offset, (UIntPtr)${name}.Count`,
        };
    const check = `Require.Some(${name}, "${name}");`;
    if (type.struct && (model.kindOf(type.struct) === 'mirror' || isSized(type.struct))) {
        const pass = `Packing.SendAll(call, ${name}), (UIntPtr)${name}.Count`;
        return { declare: `IList<${typeName(type.base)}> ${name}`, before: check, pass };
    }
    return {
        declare: `${model.rawBase(type)}[] ${name}`,
        before: check,
        pin: `fixed (${model.raw(type)} ${name}Start = ${name})`,
        pass: `${name}Start, (UIntPtr)${name}.Length`,
    };
}

// A pointer to one value that the function writes.
function outputOf(model, type, name, isRead) {
    const [raw, local] = [model.rawBase(type), `${name}Raw`];
    const managed = type.struct ? typeName(type.base) : raw.replace('UIntPtr', 'int');
    if (type.struct && model.isClass(type.struct)) {
        const [check, declare, pass] = [`Require.Some(${name}, "${name}")`, `${managed} ${name}`, `&${local}`];
        if (type.depth === 1)
            return {
                declare,
                pass,
                before: `var ${local} = Packing.Pack(call, ${check});`,
                after: `Packing.Fill(${name}, ${local});`,
            };
        const after = `if (result == Status.Ok) Packing.Fill(${name}, *${local});`;
        return { declare, pass, before: [`${check};`, `${raw}* ${local} = null;`], after };
    }
    const size = type.struct && isSized(type.struct) ? ` { Size = (uint)sizeof(${raw}) }` : '()';
    const value = managed === raw ? local : type.struct ? `Packing.Read(&${local}, 0)` : `(int)${local}`;
    return {
        declare: `${isRead ? 'ref' : 'out'} ${managed} ${name}`,
        before: `var ${local} = ${isRead ? name : `new ${raw}${size}`};`,
        pass: `&${local}`,
        after: `${name} = ${value};`,
        gives: isRead ? undefined : { managed, value },
    };
}

function parameterOf(model, declared, parameter, next) {
    const { type } = parameter;
    const [name, key] = [camel(parameter.name), keyOf(declared, parameter)];
    const isOptional = OPTIONAL.includes(parameter.name) || OPTIONAL.includes(key);
    const checked = isOptional ? name : `Require.Some(${name}, "${name}")`;
    const plain = (managed, pass = name) => ({ declare: `${managed} ${name}`, pass });
    if (type.base === 'limber_error') return { pass: 'call.Error' };
    if (type.base === 'limber_allocator') return plain('Allocator', `Allocator.Send(call, ${name})`);
    if (!type.depth) return isLength(parameter) ? {} : plain(model.raw(type));
    if (isText(type)) return plain('string', `call.Text(${checked})`);
    if (isLength(next)) return arrayOf(model, type, name);
    if (isHandle(type) && type.depth === 1)
        return plain(typeName(type.base), `call.${isConst(type) ? 'Hold' : 'HoldToChange'}(${checked})`);
    if (isHandle(type))
        return {
            before: 'var made = IntPtr.Zero;',
            pass: '&made',
            undo: `if (call.HasFault) Imports.${type.base}_destroy(made);`,
            gives: { managed: 'IntPtr', value: 'made' },
        };
    if (type.base === 'void' || (type.struct && model.kindOf(type.struct) === 'bridge')) return plain(model.raw(type));
    if (!isConst(type) || type.depth > 1) return outputOf(model, type, name, READ_AND_WRITTEN.includes(key));
    if (model.isClass(type.struct)) return plain(typeName(type.base), `Packing.Send(call, ${checked})`);
    return plain(typeName(type.base) + (isOptional ? '?' : ''), `Packing.Send(call, ${name})`);
}

function resultOf(model, type) {
    if (type.text === 'void') return undefined;
    if (isText(type)) return { managed: 'string', value: 'Utf8.Read(result)' };
    return type.text === 'size_t'
        ? { managed: 'int', value: '(int)result' }
        : { managed: model.raw(type), value: 'result' };
}

function writeCall(model, declared) {
    const parts = declared.parameters.map((one, index, all) => parameterOf(model, declared, one, all[index + 1]));
    const each = (key) => parts.flatMap((part) => part[key] ?? []);
    const own = resultOf(model, declared.result);

    // A new object is returned, and so is the only output of a function that returns nothing.
    const outputs = parts.filter((part) => part.gives);
    const returned = outputs.find((part) => part.undo) ?? (!own && outputs.length === 1 ? outputs[0] : undefined);
    const result = returned?.gives ?? own;
    if (returned) returned.declare = returned.after = undefined;

    const body = [
        `${own ? 'var result = ' : ''}Imports.${declared.name}(${each('pass').join(', ')});`,
        each('undo'),
        declared.result.text === 'limber_status' ? `call.Check(result, "${declared.name}");` : [],
        each('after'),
        result ? `return ${result.value};` : [],
    ];
    const pinned = each('pin').reduceRight((lines, pin) => block(pin, lines), body);
    const head = `public static ${result?.managed ?? 'void'} ${pascal(short(declared.name))}(${each('declare').join(', ')})`;
    return block(head, block('using (var call = Call.Begin())', each('before'), pinned));
}

export function writeCalls(model) {
    const wrapped = model.api.functions.filter(({ name }) => !/_(init|destroy)$/.test(name));
    return block('internal static unsafe class Calls', spaced(wrapped.map((declared) => writeCall(model, declared))));
}

export function writeHandles(model) {
    const destroyers = model.api.functions.filter(({ name }) => name.endsWith('_destroy'));
    const writeHandle = ({ name, parameters: [{ type }] }) =>
        block(
            `public sealed partial class ${typeName(type.base)} : NativeObject`,
            `internal ${typeName(type.base)}(IntPtr address) : base(address) { }`,
            `internal override void Destroy() => Imports.${name}(handle);`,
        );
    return spaced(destroyers.map(writeHandle));
}
