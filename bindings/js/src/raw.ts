// The C interface as it is.
export * as structs from './generated/structs.js';
export { check, error } from './runtime/errors.js';
export { heap, readText, wasm } from './runtime/memory.js';
