// Many bodies in one call.
#ifndef LIMBER_BATCH_H
#define LIMBER_BATCH_H

#include "limber/body.h"

// One body's part in a batch.
typedef struct limber_body_job {
    uint32_t size;
    uint32_t local_count; // The rig's node count, if there are `locals`.
    limber_body *body;
    const limber_input *input;
    limber_transform *locals; // NULL, or where to put what limber_rig_write_locals gives.

    // 1 if `locals` already hold that for the body's pose before this job, as when its last job wrote them. Only the
    // nodes that move are then written, which gives the same sooner.
    uint32_t has_kept_locals;
    uint32_t reserved; // 0.
} limber_body_job;

// How many bodies a batch takes through each step together. A batch is fastest in multiples of it.
LIMBER_API uint32_t limber_batch_get_lanes(void);

// Gives bit for bit what limber_body_update gives for each job in turn, on any rigs. It uses no more than `most_lanes`,
// which may be UINT32_MAX. Threads may run batches that share rigs and inputs, but not bodies. If any job is wrong, it
// names the job and changes nothing.
LIMBER_API limber_status limber_batch_update(const limber_body_job *jobs, size_t count, uint32_t most_lanes,
                                             limber_error *error);

#endif
