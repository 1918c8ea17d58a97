// Enums and constants.
import { FLAGS, block, pascal, short, spaced, summary, typeName } from './names.mjs';

const nameOf = (list) => (list.type ? typeName(list.type) : list.isFlags ? FLAGS[list.prefix]?.[0] : undefined);
const isCount = (member) => member.name.endsWith('_COUNT');

// Each of C's constants, with the C# type that holds it and its name there.
export function constantsOf({ api }) {
    return api.enums.flatMap((list) =>
        list.members.map((member) => {
            const type = isCount(member) ? undefined : nameOf(list);
            const name = pascal(type ? member.name.slice(list.prefix.length) : short(member.name));
            return { member, list, type: type ?? 'Constants', name };
        }),
    );
}

function writeEnum(list, constants) {
    const extras = list.isFlags ? ['None = 0,'] : list.type === 'limber_bone' ? ['None = -1,'] : [];
    const members = constants.map(({ member, name }) => [
        summary(member.comment),
        `${name} = ${list.isFlags ? `0x${member.value.toString(16)}` : member.value},`,
    ]);
    return [list.isFlags ? '[Flags]' : [], block(`public enum ${nameOf(list)}`, extras, members)];
}

export function writeEnums(model) {
    const held = (type) => constantsOf(model).filter((constant) => constant.type === type);
    const loose = held('Constants').map(({ member, name }) => [
        summary(member.comment),
        `public const int ${name} = ${member.value};`,
    ]);
    return spaced([
        block('public static class Constants', summary('No node, clip or part.'), 'public const int None = -1;', loose),
        ...model.api.enums.filter(nameOf).map((list) => writeEnum(list, held(nameOf(list)))),
    ]);
}
