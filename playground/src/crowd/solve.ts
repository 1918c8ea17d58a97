import { type Body, updateBodies } from 'limber';

/** Advances every body to its input. This alone is what the Crowd mode times. */
export function solveAll(bodies: readonly Body[]): void {
    updateBodies(bodies);
}
