// Asks clang what the public headers declare, and lays their structs out as wasm32 does.
import { execFileSync } from 'node:child_process';

const SCALAR_SIZES = { float: 4, double: 8, char: 1, size_t: 4 };
for (const bits of [8, 16, 32, 64]) SCALAR_SIZES[`int${bits}_t`] = SCALAR_SIZES[`uint${bits}_t`] = bits / 8;

const alignUp = (offset, alignment) => Math.ceil(offset / alignment) * alignment;
const descendants = (node) => [node, ...(node.inner ?? []).flatMap(descendants)];
const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

function commentOf(node) {
    const parts = childrenOf(node, 'FullComment').flatMap(descendants);
    return parts.flatMap((part) => part.text?.trim() || []).join(' ');
}

function sharedPrefix(names) {
    const words = names.map((name) => name.split('_').slice(0, -1));
    const length = words[0].findIndex((word, index) => words.some((other) => other[index] !== word));
    return `${words[0].slice(0, length < 0 ? undefined : length).join('_')}_`;
}

class Declarations {
    aliases = new Map(); // Such as limber_role, to int32_t.
    callbacks = new Map(); // Typedefs of function pointers.
    enums = [];
    structs = new Map();
    functions = [];

    constructor(source) {
        this.source = source;
    }

    // `base` is the type without its const, stars or brackets.
    parseType(text) {
        const base = text.replace(/\b(const|struct)\b|\*|\[.*/g, '').trim();
        const scalar = this.aliases.get(base) ?? base;
        const [depth, length] = [text.split('*').length - 1, Number(/\[(\d+)]/.exec(text)?.[1] ?? 0)];
        return { text, base, scalar, depth, length, struct: this.structs.get(base) };
    }

    // The syntax tree has no names for a callback's parameters, so they come from its text.
    parseCallback({ range, type }) {
        if (!type.qualType.includes('(')) return this.callbacks.get(type.qualType);
        const text = this.source.toString('utf8', range.begin.offset, range.end.offset).replace(/^typedef/, '');
        const [, result, list] = /^(.*?)\(\*\w+\)\((.*)$/s.exec(text);
        const parameters = list.split(',').map((parameter) => {
            const [, spelling, name] = /^(.*?)(\w+)$/s.exec(parameter.trim());
            return { name, type: this.parseType(spelling.trim()) };
        });
        return { result: this.parseType(result.trim()), parameters };
    }

    addStruct(node) {
        const struct = { name: node.name, comment: commentOf(node), fields: [], size: 0, alignment: 1 };
        for (const member of childrenOf(node, 'FieldDecl')) {
            const callback = this.parseCallback(member);
            const type = this.parseType(callback ? 'void *' : member.type.qualType);
            const size = type.depth ? 4 : (type.struct?.size ?? SCALAR_SIZES[type.scalar]);
            if (!size) throw new Error(`${node.name}.${member.name}: cannot lay out ${type.text}`);
            const alignment = type.struct && !type.depth ? type.struct.alignment : size;
            const offset = alignUp(struct.size, alignment);
            struct.fields.push({ name: member.name, comment: commentOf(member), type, callback, offset, size });
            struct.size = offset + size * (type.length || 1);
            struct.alignment = Math.max(struct.alignment, alignment);
        }
        struct.size = alignUp(struct.size, struct.alignment);
        this.structs.set(struct.name, struct);
    }

    // An enum's type is the typedef on the line before it, if there is one.
    addEnum(node, previous) {
        let value = -1;
        const members = childrenOf(node, 'EnumConstantDecl').map((member) => {
            value = Number(descendants(member).find((part) => part.kind === 'ConstantExpr')?.value ?? value + 1);
            return { name: member.name, value, comment: commentOf(member) };
        });
        const isTyped = this.aliases.has(previous.name) && node.loc.offset - previous.range.end.offset < 160;
        const gap = isTyped ? this.source.toString('utf8', previous.range.end.offset, node.loc.offset) : '\n\n';
        this.enums.push({
            type: gap.includes('\n\n') ? undefined : previous.name,
            isFlags: descendants(node).some((part) => part.opcode === '<<'),
            prefix: sharedPrefix(members.map((member) => member.name)),
            members,
        });
    }

    addFunction(node) {
        this.functions.push({
            name: node.name,
            comment: commentOf(node),
            result: this.parseType(node.type.qualType.replace(/\(.*/, '').trim()),
            parameters: childrenOf(node, 'ParmVarDecl').map(({ name, type }) => ({
                name,
                type: this.parseType(type.qualType),
            })),
        });
    }
}

export function readHeaders(clang, flags, includes) {
    const run = (options, input) =>
        execFileSync(clang, [...flags, ...options, '-x', 'c', '-'], { input, maxBuffer: 1 << 28 });
    const source = run(['-E', '-C'], includes);
    const tree = JSON.parse(run(['-w', '-fsyntax-only', '-fparse-all-comments', '-Xclang', '-ast-dump=json'], source));
    const found = new Declarations(source);
    tree.inner.forEach((node, index) => {
        const isOurs = /^limber_/i.test(node.name ?? childrenOf(node, 'EnumConstantDecl')[0]?.name ?? '');
        if (!isOurs) return;
        if (node.kind === 'TypedefDecl' && node.type.qualType in SCALAR_SIZES)
            found.aliases.set(node.name, node.type.qualType);
        if (node.kind === 'TypedefDecl') found.callbacks.set(node.name, found.parseCallback(node));
        if (node.kind === 'RecordDecl' && node.completeDefinition) found.addStruct(node);
        if (node.kind === 'EnumDecl') found.addEnum(node, tree.inner[index - 1]);
        if (node.kind === 'FunctionDecl' && !node.inline) found.addFunction(node);
    });
    return found;
}
