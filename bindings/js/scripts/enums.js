// Writes the enums: a union of names for a choice, and an object of bits for flags.
import { camel, doc, pascal, short } from './names.js';

const entries = (members, prefix) =>
    members.map((member) => `${doc(member.comment)}'${camel(member.name.slice(prefix.length))}': ${member.value},`);

export const isChoice = (api, type) => api.enums.some((each) => each.type === type.base && !each.isFlags);

function writeEnum({ type, isFlags, prefix, members }) {
    if (isFlags) {
        const name = type ? pascal(type) : `${pascal(prefix.slice(0, -1))}Flag`;
        return [`export const ${name} = {`, ...entries(members, prefix), '} as const;'];
    }
    if (!type) return members.map(({ name, value }) => `export const ${name.slice('LIMBER_'.length)} = ${value};`);
    const choices = members.filter((member) => !member.name.endsWith('_COUNT'));
    return [
        `export const ${pascal(type)} = new Choice('${short(type)}', {`,
        ...entries(choices, prefix),
        '});',
        `export type ${pascal(type)} = (typeof ${pascal(type)}.names)[number];`,
    ];
}

export const writeEnums = (api) => ["import { Choice } from '../runtime/choice.js';", ...api.enums.flatMap(writeEnum)];
