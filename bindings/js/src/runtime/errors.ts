import { Status } from '../generated/enums.js';
import { Error as ErrorStruct } from '../generated/structs.js';
import { rethrow } from './hosts.js';
import { scratch } from './struct.js';

/** A failure in the library. The message names the bone, line or field at fault. */
export class LimberError extends Error {
    override readonly name = 'LimberError';

    constructor(
        readonly status: Status,
        message: string,
    ) {
        super(message);
    }
}

/** What every call is given for its `error`. */
export const error = scratch(ErrorStruct);

const OK = Status.code('ok');
const END = Status.code('end');

/** Throws a call's failure. Returns false at the end of a stream or list. */
export function check(status: number): boolean {
    rethrow();
    if (status === OK || status === END) return status === OK;
    throw new LimberError(Status.name(status), error.message);
}
