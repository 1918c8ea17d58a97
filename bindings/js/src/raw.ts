// The C interface as it is. Only the functions that the classes call are in limber.wasm.
export * as structs from './generated/structs.js';
export { check, error } from './runtime/errors.js';
export { heap, readText, wasm } from './runtime/memory.js';
