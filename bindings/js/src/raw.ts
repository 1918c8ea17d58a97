// The C interface as it is, generated from its headers, for whatever the classes do not reach.
export * as callbacks from './generated/callbacks.js';
export * as structs from './generated/structs.js';
export { check, error } from './runtime/errors.js';
export { heap, readText, wasm } from './runtime/memory.js';
export { Arena, briefly } from './runtime/resource.js';
