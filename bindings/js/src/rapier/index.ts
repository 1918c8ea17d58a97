// Adapts Rapier to the character, the cameras and the ragdoll.
export { RapierPhysics } from './physics.js';
export { RapierRagdoll } from './ragdoll.js';
