// Updates many bodies in one call.
#include "limber/batch.h"

#include "base/error.h"
#include "base/sized.h"
#include "body/body.h"

uint32_t limber_batch_get_lanes(void) {
    return 1;
}

static limber_status check_job(const limber_body_job *job, limber_error *error) {
    if (!job->body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no body");
    if (job->locals && job->local_count != job->body->node_count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rig has %u nodes, not %u", job->body->node_count,
                    job->local_count);
    return lb_input_check(job->input, error);
}

static void run_job(const limber_body_job *job) {
    limber_body *body = job->body;
    limber_body_update(body, job->input, NULL);
    if (job->locals && job->has_kept_locals)
        lb_rig_write_moving(body->rig, &body->pose, body->has_new_details, job->locals);
    else if (job->locals)
        lb_rig_write_locals(body->rig, &body->pose, body->has_details, job->locals);
}

limber_status limber_batch_update(const limber_body_job *jobs, size_t count, uint32_t most_lanes, limber_error *error) {
    (void)most_lanes;
    if (count > 0 && (!jobs || jobs->size < SIZE_THROUGH(limber_body_job, has_kept_locals)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first job's size must be sizeof(limber_body_job)");
    for (size_t i = 0; i < count; i++) {
        if (check_job(sized_element(jobs, i), error) != LIMBER_OK) {
            lb_error_prefix(error, "job %zu: ", i);
            return LIMBER_ERROR_ARGUMENT;
        }
    }
    for (size_t i = 0; i < count; i++)
        run_job(sized_element(jobs, i));
    return LIMBER_OK;
}
