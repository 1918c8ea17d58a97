// Two rewrites of LLVM's text, for size. In WebAssembly's C ABI each call copies each struct that it passes by value,
// which is some 30 bytes for a vector and 50 for a transform. Neither rewrite touches any arithmetic.

const BY_VALUE = /ptr noundef byval\(([^)]+)\) align (\d+) (%[\w.]+)/g;
const MATHS_TYPE = /^%struct\.limber_(vec3|quat|transform)\b/;
const MATHS_FUNCTION = /@(vec3|quat|transform)_/;
const CURVE = /@(sine|cosine|wrap_angle|decay|ease)\(/;
const SHARED_SIZES = [12, 28, 48]; // A vector, a transform and an affine matrix.

const copy = (to, from, size) => `  call void @llvm.memcpy.p0.p0.i32(ptr ${to}, ptr ${from}, i32 ${size}, i1 false)\n`;
const sizeOf = (type) => `ptrtoint (ptr getelementptr (${type}, ptr null, i32 1) to i32)`;

function copyOnEntry(heading) {
    const parameters = [...heading.matchAll(BY_VALUE)];
    const others = heading.replace(BY_VALUE, '').replace(/ptr [^,]*sret/, '');
    // With no other pointer, nothing can change an argument during the call, so LLVM may drop even this copy.
    const isPure = !/\bptr\b/.test(others) && parameters.every(([, type]) => MATHS_TYPE.test(type));
    let text = heading.replace(BY_VALUE, `ptr ${isPure ? 'noalias ' : ''}nocapture readonly align $2 $3.given`);
    if (text.includes('byval(')) throw new Error(`cannot rewrite: ${heading}`);
    if ((parameters.length && MATHS_FUNCTION.test(text)) || CURVE.test(text))
        text = text.replace(/ #\d+ \{$/, ' noinline$&');
    const copies = parameters.map(
        ([, type, align, name]) =>
            `  ${name} = alloca ${type}, align ${align}\n` +
            copy(`align ${align} ${name}`, `align ${align} ${name}.given`, sizeOf(type)),
    );
    return `${text}\nentry:\n${copies.join('')}`;
}

/** Before optimising: a function copies its own arguments, and the small maths stays out of line. */
export const copyInCallees = (module) =>
    module.replace(/^(define .*)\nentry:\n/gm, (_, heading) => copyOnEntry(heading)).replace(/byval\([^)]+\) /g, '');

/** After optimising: the copies that are left call one function for each size. */
export function shareCopies(module) {
    const attributes = `minsize nounwind optsize ${/"target-features"="[^"]*"/.exec(module)[0]}`;
    const copies = new RegExp(
        `@llvm\\.memcpy\\.p0\\.p0\\.i32\\((.*), i32 (${SHARED_SIZES.join('|')}), i1 false\\).*`,
        'g',
    );
    const define = (size) =>
        `define internal void @copy.${size}(ptr %to, ptr %from) ${attributes} {\n` +
        `${copy('align 4 %to', 'align 4 %from', size)}  ret void\n}\n`;
    return module.replace(copies, '@copy.$2($1)') + SHARED_SIZES.map(define).join('');
}
