// Updates many bodies. Each begins alone; the plain ones then wait until there are enough of them to fill the lanes.
#include "limber/batch.h"

#include "base/error.h"
#include "base/prefetch.h"
#include "base/sized.h"
#include "body/feet.h"
#include "body/lanes/lanes.h"

#define FEWEST_WORTH_LANES 3
#define FEWEST_WORTH_PREFETCH 512 // Fewer bodies stay in the cache, and asking for them only costs time.

// Lanes all do whatever any of them needs, so low bodies, which need much more, are kept together.
enum { QUEUE_UPRIGHT, QUEUE_LOW, QUEUE_DISTANT, QUEUE_COUNT };

typedef struct queue {
    const limber_body_job *job[MOST_LANES];
    uint32_t count;
} queue;

uint32_t limber_batch_get_lanes(void) {
#if HAS_EIGHT_LANES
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
    return is_detailed(body) ? QUEUE_UPRIGHT : QUEUE_DISTANT;
}

#define PREFETCH(body, first, end) prefetch(&(body)->first, offsetof(limber_body, end) - offsetof(limber_body, first))

// What a plain body begins its update with.
static void prefetch_beginning(const limber_body *body) {
    PREFETCH(body, controls, state.followers.of[LIMBER_ROLE_HIPS - LIMBER_ROLE_HEAD]);
    PREFETCH(body, state.leaps, state.tracker);
    PREFETCH(body, state.earlier_for, state.motion);
    PREFETCH(body, state.gait, state.leg);
    PREFETCH(body, frame.born, frame.tracker);
    PREFETCH(body, frame.space, frame.devices.pose[LIMBER_ROLE_HIPS]);
    PREFETCH(body, frame.fit, frame.room[LIMBER_ROLE_HIPS]);
    PREFETCH(body, view, binding.mount);
}

// What else its lane reads and writes.
static void prefetch_steps(const limber_body *body) {
    PREFETCH(body, state.motion, state.gait);
    PREFETCH(body, state.leg, state.inertia.hips);
    PREFETCH(body, frame.facing, frame.pace);
    PREFETCH(body, pose, pose.rotation[BODY_BONE_COUNT]);
}

static void finish(const limber_body_job *job) {
    limber_input spare;
    const limber_input *input = whole_input(job->input, &spare);
    lb_body_end(job->body, input);
    notify_observer(job->body, BODY_UPDATE, input);
    if (job->locals)
        lb_rig_write_locals(job->body->rig, &job->body->pose, job->body->has_details, job->locals);
}

static void run_in_lanes(const queue *queue) {
    static const run runs[] = {BODY_RUNS(RUN_OF)};
    lane_group group = {
        .runs = runs, .tuning = queue->job[0]->body->tuning, .predictor = queue->job[0]->body->predictor};
    for (uint32_t i = 0; i < MOST_LANES; i++)
        group.body[i] = (char *)queue->job[i < queue->count ? i : 0]->body;
#if HAS_EIGHT_LANES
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

static void flush(queue *queue) {
    bool in_lanes = queue->count >= FEWEST_WORTH_LANES;
    if (in_lanes)
        run_in_lanes(queue);
    for (uint32_t i = 0; i < queue->count; i++) {
        limber_body *body = queue->job[i]->body;
        if (i + 1 < queue->count)
            lb_rig_prefetch(queue->job[i + 1]->body->rig);
        if (!in_lanes)
            lb_body_pose_alone(body, true);
        for (limber_side side = 0; in_lanes && side < SIDE_COUNT; side++)
            lb_foot_report_planned(body, &body->frame, side);
        body->is_queued = false;
        finish(queue->job[i]);
    }
    queue->count = 0;
}

static void flush_all(queue queues[QUEUE_COUNT]) {
    for (int i = 0; i < QUEUE_COUNT; i++)
        flush(&queues[i]);
}

static void start(const limber_body_job *job, queue queues[QUEUE_COUNT], uint32_t lanes) {
    limber_body *body = job->body;
    if (body->is_queued) // It has two jobs.
        flush_all(queues);
    limber_input spare;
    lb_body_begin(body, whole_input(job->input, &spare));
    if (lanes == 1 || !lb_is_plain(body)) {
        lb_body_pose_alone(body, false);
        finish(job);
        return;
    }
    queue *queue = &queues[queue_of(body)];
    queue->job[queue->count] = job;
    body->is_queued = true;
    if (++queue->count == lanes)
        flush(queue);
}

limber_status limber_batch_update(const limber_body_job *jobs, size_t count, uint32_t most_lanes, limber_error *error) {
    if (count > 0 && (!jobs || jobs->size < SIZE_THROUGH(limber_body_job, locals)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first job's size must be sizeof(limber_body_job)");
    for (size_t i = 0; i < count; i++) {
        if (check_job(sized_element(jobs, i), error) != LIMBER_OK) {
            lb_error_prefix(error, "job %zu: ", i);
            return LIMBER_ERROR_ARGUMENT;
        }
    }
    uint32_t lanes = limber_batch_get_lanes();
    while (lanes > 1 && lanes > most_lanes)
        lanes = lanes == 8 ? 4 : 1;
    queue queues[QUEUE_COUNT];
    for (int i = 0; i < QUEUE_COUNT; i++)
        queues[i].count = 0;
    for (size_t i = 0; i < count; i++) {
        const limber_body_job *job = sized_element(jobs, i);
        bool prefetches = count >= FEWEST_WORTH_PREFETCH && i + 1 < count;
        if (prefetches)
            prefetch_beginning(((const limber_body_job *)sized_element(jobs, i + 1))->body);
        start(job, queues, lanes);
        if (prefetches)
            prefetch_steps(job->body);
    }
    flush_all(queues);
    return LIMBER_OK;
}
