// Updates many bodies. Each begins alone; the plain ones then wait until there are enough of them to fill the lanes.
#include "limber/batch.h"

#include "base/error.h"
#include "base/sized.h"
#include "body/feet.h"
#include "body/forager.h"
#include "body/lanes/lanes.h"

#define FEWEST_WORTH_LANES 3

// Lanes all do whatever any of them needs, so bodies that need alike are kept together. Low ones need the most.
enum { QUEUE_PLANTED, QUEUE_STEPPING, QUEUE_LOW, QUEUE_DISTANT, QUEUE_COUNT };

typedef struct queue {
    const limber_body_job *job[MOST_LANES];
    uint32_t count;
} queue;

uint32_t limber_batch_get_lanes(void) {
#if HAS_EIGHT_LANES
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return 16;
    if (__builtin_cpu_supports("avx2"))
        return 8;
#endif
    return HAS_FOUR_LANES ? 4 : 1;
}

static limber_status check_job(const limber_body_job *job, limber_error *error) {
    if (!job->body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no body");
    if (job->locals && job->local_count != job->body->node_count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rig has %u nodes, not %u", job->body->node_count,
                    job->local_count);
    return lb_input_check(job->input, error);
}

static int queue_of(const limber_body *body) {
    if (body->state.inertia.weight > 0)
        return QUEUE_LOW;
    if (!is_detailed(body))
        return QUEUE_DISTANT;
    const step_state *step = body->state.gait.step;
    return is_swinging(&step[LIMBER_LEFT]) || is_swinging(&step[LIMBER_RIGHT]) ? QUEUE_STEPPING : QUEUE_PLANTED;
}

static void finish(const limber_body_job *job, errands *errands) {
    limber_input spare;
    const limber_input *input = whole_input(job->input, &spare);
    limber_body *body = job->body;
    bool is_kept = job->has_kept_locals && !body->has_details;
    lb_body_end(body, input);
    notify_observer(body, BODY_UPDATE, input);
    run_errands(errands, 2);
    if (job->locals)
        (is_kept ? lb_rig_write_moving : lb_rig_write_locals)(body->rig, &body->pose, body->has_details, job->locals);
}

static void run_in_lanes(const queue *queue, errands *errands) {
    static const run runs[] = {BODY_RUNS(RUN_OF)};
    lane_group group = {.runs = runs,
                        .tuning = queue->job[0]->body->tuning,
                        .predictor = queue->job[0]->body->predictor,
                        .errands = errands};
    for (uint32_t i = 0; i < MOST_LANES; i++)
        group.body[i] = (char *)queue->job[i < queue->count ? i : 0]->body;
#if HAS_EIGHT_LANES
    if (queue->count > 8) {
        lb_lanes_run_16(&group);
        return;
    }
    if (queue->count > 4) {
        lb_lanes_run_8(&group);
        return;
    }
#endif
#if HAS_FOUR_LANES
    lb_lanes_run_4(&group);
#else
    (void)group;
#endif
}

static void flush(queue *queue, errands *errands) {
    bool in_lanes = queue->count >= FEWEST_WORTH_LANES;
    if (in_lanes)
        run_in_lanes(queue, errands);
    for (uint32_t i = 0; i < queue->count; i++) {
        limber_body *body = queue->job[i]->body;
        if (!in_lanes)
            lb_body_pose_alone(body, true);
        for (limber_side side = 0; in_lanes && side < SIDE_COUNT; side++)
            lb_foot_report_planned(body, &body->frame, side);
        body->is_queued = false;
        finish(queue->job[i], errands);
    }
    queue->count = 0;
}

// What is left in the queues goes together, since a mixed group costs less than two.
static void flush_all(queue queues[QUEUE_COUNT], uint32_t lanes, errands *errands) {
    queue *last = &queues[0];
    for (queue *other = last + 1; other < queues + QUEUE_COUNT; other++) {
        while (other->count > 0) {
            last->job[last->count++] = other->job[--other->count];
            if (last->count == lanes)
                flush(last, errands);
        }
    }
    flush(last, errands);
}

static void start(const limber_body_job *job, queue queues[QUEUE_COUNT], uint32_t lanes, errands *errands) {
    limber_body *body = job->body;
    if (body->is_queued) // It has two jobs.
        flush_all(queues, lanes, errands);
    limber_input spare;
    run_errands(errands, 2);
    lb_body_begin(body, whole_input(job->input, &spare));
    run_errands(errands, 2);
    body->was_alone = lanes == 1 || !lb_is_plain(body);
    if (body->was_alone) {
        body->errands = errands;
        lb_body_pose_alone(body, false);
        body->errands = NULL;
        finish(job, errands);
        return;
    }
    queue *queue = &queues[queue_of(body)];
    queue->job[queue->count] = job;
    body->is_queued = true;
    if (++queue->count == lanes)
        flush(queue, errands);
}

limber_status limber_batch_update(const limber_body_job *jobs, size_t count, uint32_t most_lanes, limber_error *error) {
    if (count > 0 && (!jobs || jobs->size < SIZE_THROUGH(limber_body_job, has_kept_locals)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first job's size must be sizeof(limber_body_job)");
    uint32_t lanes = limber_batch_get_lanes();
    while (lanes > 1 && lanes > most_lanes)
        lanes = lanes > 4 ? lanes / 2 : 1;
    forager forager;
    lb_forager_start(&forager, jobs, count, lanes);
    for (size_t i = 0; i < count; i++) {
        lb_forager_pass_check(&forager, i);
        if (check_job(sized_element(jobs, i), error) != LIMBER_OK) {
            lb_error_prefix(error, "job %zu: ", i);
            return LIMBER_ERROR_ARGUMENT;
        }
    }
    queue queues[QUEUE_COUNT];
    for (int i = 0; i < QUEUE_COUNT; i++)
        queues[i].count = 0;
    for (size_t i = 0; i < count; i++) {
        lb_forager_pass(&forager, i);
        start(sized_element(jobs, i), queues, lanes, forager.errands);
    }
    flush_all(queues, lanes, forager.errands);
    return LIMBER_OK;
}
