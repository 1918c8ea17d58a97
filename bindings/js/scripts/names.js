// How C's names are spelled in TypeScript.
export const camel = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const pascal = (name) => camel(name.replace(/^limber/i, ''));
export const short = (name) => camel(name.replace(/^limber_/i, ''));
export const doc = (comment) => (comment ? `/** ${comment.replaceAll('*/', '* /')} */\n` : '');
