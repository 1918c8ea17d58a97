#include "body/forager.h"

#include "base/sized.h"
#include "body/body.h"

#define WRITING_HEAD ((size_t)5 * CACHE_LINE) // Of a rig's plan. The processor sees the rest coming.
#define LOCALS_HEAD ((size_t)2 * ERRAND_SIZE) // The body's bones mostly come first among the nodes.
#define DUE_AHEAD 4                           // Jobs. The errands of one so near are hurried.

// A prefetch from a page whose place the processor has forgotten holds it up until that is found. Those that come
// together are found together, so each page is first asked for in a bunch of this many jobs.
#define BUNCH ((size_t)8)

#define FIRST_USED state.followers.FOLLOWER_OF(LIMBER_ROLE_RIGHT_HAND) // By a plain body.

enum { MOST_ERRANDS_OF_JOB = offsetof(limber_body, base) / ERRAND_SIZE + 8 }; // With its locals and devices.
_Static_assert(!HAS_PREFETCH || (FORAGER_LEAD + 1) * MOST_ERRANDS_OF_JOB <= MOST_ERRANDS, "the errands fit their ring");

void lb_forager_start(forager *forager, const limber_body_job *jobs, size_t count, uint32_t lanes) {
    bool is_large = count >= (lanes > 8 ? FEWEST_WORTH_ERRANDS_WIDE : FEWEST_WORTH_ERRANDS);
    forager->jobs = jobs;
    forager->count = count;
    forager->errands = HAS_PREFETCH && is_large ? &forager->queue : NULL;
    forager->queue.done = forager->queue.added = forager->queue.due = 0;
    memset(forager->added_through, 0, sizeof forager->added_through);
}

static const limber_body_job *job_at(const forager *forager, size_t index) {
    return sized_element(forager->jobs, index);
}

// Nothing about these jobs is known to be right yet.
void lb_forager_pass_check(const forager *forager, size_t job) {
    if (!HAS_PREFETCH || !forager->errands || job % BUNCH != 0 || job + 3 * BUNCH > forager->count)
        return;
    for (size_t i = job + BUNCH; i < job + 2 * BUNCH; i++) {
        const limber_body_job *later = job_at(forager, i + BUNCH);
        const limber_input *sooner = job_at(forager, i)->input;
        if (later->body)
            prefetch(&later->body->node_count);
        if (later->input) {
            prefetch(later->input);
            prefetch(&later->input->travel);
        }
        if (sooner && sooner->size >= offsetof(limber_input, time))
            prefetch(sooner->devices);
    }
}

// The pages of the jobs that will next have their errands added, and of the rigs of those that will next begin.
static void fetch_pages(const forager *forager, size_t job) {
    for (size_t i = job + FORAGER_LEAD + 1; i <= job + FORAGER_LEAD + BUNCH && i < forager->count; i++) {
        const limber_body_job *later = job_at(forager, i);
        prefetch(&later->body->FIRST_USED);
        prefetch(&later->body->was_alone);
        prefetch(&later->body->pose.rotation[BODY_BONE_COUNT - 1]);
        prefetch(later->locals);
        prefetch(later->input);
    }
    for (size_t i = job + 2; i < job + 2 + BUNCH; i++) {
        const limber_body *body = job_at(forager, i)->body;
        prefetch(&body->rest->eye_height);
        prefetch(body->writing.start);
    }
}

// A body begins at a line, so which lines some of its members have is known here.
static inline void add_members(errands *errands, const limber_body *body, size_t first, size_t end) {
    first -= first % CACHE_LINE;
    add_errands(errands, (const char *)body + first, end - first);
}

#define ADD_MEMBERS(first, end) \
    add_members(errands, job->body, offsetof(limber_body, first), offsetof(limber_body, end))

// What a job will use, but for its rig, if its body goes on as it was.
static void add_job(errands *errands, const limber_body_job *job) {
    if (job->body->was_alone) {
        ADD_MEMBERS(state.tracker, pose.rotation[BODY_BONE_COUNT]);
        if (job->body->binding.has_trackers)
            ADD_MEMBERS(mounts[LIMBER_ROLE_HIPS], base);
    } else {
        ADD_MEMBERS(FIRST_USED, frame.room[LIMBER_ROLE_HIPS]);
        ADD_MEMBERS(frame.facing, frame.devices.pose[LIMBER_ROLE_HIPS]);
        ADD_MEMBERS(pose, pose.rotation[BODY_BONE_COUNT]);
    }
    if (job->locals)
        add_errands(errands, job->locals, LOCALS_HEAD);
    size_t device_count = job->input->device_count < LIMBER_ROLE_COUNT ? job->input->device_count : LIMBER_ROLE_COUNT;
    add_errands(errands, job->input->devices, device_count * sizeof(limber_device));
}

static void plan_errands(forager *forager, size_t job) {
    errands *errands = forager->errands;
    size_t *added_through = forager->added_through;
    if (errands->done < added_through[job % FORAGER_LEAD]) // It is too late for these.
        errands->done = added_through[job % FORAGER_LEAD];
    errands->due = added_through[(job + DUE_AHEAD) % FORAGER_LEAD];
    if (job + FORAGER_LEAD >= forager->count)
        return;
    if (job % BUNCH == 0)
        fetch_pages(forager, job);
    add_job(errands, job_at(forager, job + FORAGER_LEAD));
    added_through[job % FORAGER_LEAD] = errands->added;
}

// The few lines that a job and the next would otherwise wait on one by one.
static void fetch_near(const forager *forager, size_t job) {
    const limber_body_job *own = job_at(forager, job), *next = job_at(forager, job + 1);
    const limber_body_job *later = job_at(forager, job + 2);
    const limber_body *body = next->body;
    prefetch(&body->rest->eye_height);
    prefetch(&body->FIRST_USED);
    prefetch(&body->state.started);
    prefetch(&body->state.flight);
    prefetch(&body->state.user);
    prefetch(&body->state.ground);
    prefetch(&body->state.gait.step[LIMBER_LEFT]);
    prefetch(&body->state.gait.step[LIMBER_RIGHT]);
    prefetch(&body->view);
    prefetch(&body->tuning);
    prefetch(&body->frame);
    prefetch(&later->body->rest);
    prefetch(later->input);
    prefetch(&later->input->travel);
    if (next->input->device_count >= 3)
        prefetch_span(next->input->devices, 3 * sizeof(limber_device) + CACHE_LINE);
    if (own->locals) {
        prefetch_span(own->body->writing.start, WRITING_HEAD);
        prefetch(own->locals);
    }
}

void lb_forager_pass(forager *forager, size_t job) {
    if (HAS_PREFETCH && forager->errands)
        plan_errands(forager, job);
    if (HAS_PREFETCH && job + 2 < forager->count)
        fetch_near(forager, job);
}
