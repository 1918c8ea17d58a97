import type { Body } from './body.js';
import { BodyJob } from './generated/structs.js';
import { Receiver } from './net.js';
import type { Locals } from './rig.js';
import { check, error } from './runtime/errors.js';
import { wasm } from './runtime/memory.js';
import { stage } from './runtime/state.js';

const job = new BodyJob();

/** How many bodies `updateBodies` takes through each step together. */
export const batchLanes = (): number => wasm.limber_batch_get_lanes();

/**
 * Gives bit for bit what `body.update()` gives for each body in turn, but in one call. Where there are `locals`
 * at a body's index, they are written from its pose. If a job is wrong, the error gives its index and no body advances.
 * A remote player is given as their receiver, after its `read`.
 */
export function updateBodies(bodies: readonly (Body | Receiver)[], locals?: readonly (Locals | undefined)[]): void {
    for (let i = 0; i < bodies.length; i++) {
        const each = bodies[i]!;
        if (!(each instanceof Receiver)) each.prepare(each.input);
        else if (each.inputAddress) each.body.commitControls();
        else throw new Error(`Call read(time) on receiver ${i} before updateBodies.`);
    }
    const jobs = stage(bodies.length * BodyJob.byteSize);
    for (let i = 0; i < bodies.length; i++) {
        const target = locals?.[i];
        BodyJob.initialise(job.moveTo(jobs + i * BodyJob.byteSize).address);
        const each = bodies[i]!;
        job.bodyPointer = each instanceof Receiver ? each.body.address : each.address;
        job.inputPointer = each instanceof Receiver ? each.inputAddress : each.input.address;
        job.localsPointer = target ? target.address : 0;
        job.localCount = target ? target.all.length : 0;
    }
    check(wasm.limber_batch_update(jobs, bodies.length, batchLanes(), error.address));
}
