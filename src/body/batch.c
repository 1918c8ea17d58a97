// Updates many bodies in one call.
#include "limber/batch.h"

#include "base/error.h"
#include "base/sized.h"
#include "body/body.h"

uint32_t limber_batch_get_lanes(void) {
    return MOST_LANES;
}

static limber_status check_job(const limber_body_job *job, limber_error *error) {
    if (!job->body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no body");
    if (job->locals && job->local_count != job->body->node_count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rig has %u nodes, not %u", job->body->node_count,
                    job->local_count);
    return lb_input_check(job->input, error);
}

static void write_locals(const limber_body_job *job) {
    const limber_body *body = job->body;
    if (job->locals && job->has_kept_locals)
        lb_rig_write_moving(body->rig, &body->pose, body->has_new_details, job->locals);
    else if (job->locals)
        lb_rig_write_locals(body->rig, &body->pose, body->has_details, job->locals);
}

static bool has_body(const body_update *updates, size_t count, const limber_body *body) {
    for (size_t i = 0; i < count; i++)
        if (updates[i].body == body)
            return true;
    return false;
}

// Runs up to `most` jobs from `first`, and returns how many. A body's second job waits for the next group.
static size_t run_group(const limber_body_job *jobs, size_t first, size_t most) {
    body_update updates[MOST_LANES];
    size_t count = 0;
    for (; count < most; count++) {
        const limber_body_job *job = sized_element(jobs, first + count);
        if (has_body(updates, count, job->body))
            break;
        updates[count] = (body_update){job->body, job->input};
    }
    lb_bodies_run(updates, count);
    for (size_t i = 0; i < count; i++) {
        notify_observer(updates[i].body, BODY_UPDATE, updates[i].input);
        write_locals(sized_element(jobs, first + i));
    }
    return count;
}

limber_status limber_batch_update(const limber_body_job *jobs, size_t count, uint32_t most_lanes, limber_error *error) {
    if (count > 0 && (!jobs || jobs->size < SIZE_THROUGH(limber_body_job, has_kept_locals)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first job's size must be sizeof(limber_body_job)");
    for (size_t i = 0; i < count; i++) {
        if (check_job(sized_element(jobs, i), error) != LIMBER_OK) {
            lb_error_prefix(error, "job %zu: ", i);
            return LIMBER_ERROR_ARGUMENT;
        }
    }
    size_t lanes = most_lanes < 1 ? 1 : (most_lanes < MOST_LANES ? most_lanes : MOST_LANES);
    for (size_t done = 0; done < count;)
        done += run_group(jobs, done, count - done < lanes ? count - done : lanes);
    return LIMBER_OK;
}
