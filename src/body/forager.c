#include "body/forager.h"

#include "base/sized.h"
#include "body/body.h"

#define MOST_LOCALS 22U                       // The body's bones mostly come first among the nodes.
#define WRITING_HEAD ((size_t)4 * CACHE_LINE) // Of a rig's plan. The processor sees the rest coming.
#define CHECKS_AHEAD ((size_t)4)

_Static_assert(offsetof(limber_body, binding.mount) / CACHE_LINE + 32 < LIST_SLACK,
               "all that is listed of a body fits");

static inline const void **add(const void **line, const void *start, size_t size) {
    size_t count = (size + CACHE_LINE - 1) / CACHE_LINE;
    for (size_t i = 0; i < count; i++)
        line[i] = (const char *)start + i * CACHE_LINE;
    line[count] = (const char *)start + size - 1;
    return line + count + 1;
}

// A body begins at a line, so which lines a run of its members has is known here.
static inline const void **add_members(const void **line, const limber_body *body, size_t first, size_t end) {
    for (size_t at = first / CACHE_LINE * CACHE_LINE; at < end; at += CACHE_LINE)
        *line++ = (const char *)body + at;
    return line;
}

#define ADD(first, end) (line = add_members(line, body, offsetof(limber_body, first), offsetof(limber_body, end)))

// What will be read to list the rest.
static const void **add_pointers(const void **line, const limber_body_job *job) {
    *line++ = job->input;
    *line++ = &job->body->rest;
    return line;
}

// What a plain body begins its update with.
static const void **add_beginning(const void **line, const limber_body_job *job) {
    const limber_body *body = job->body;
    ADD(tuning, figure.spine);
    ADD(state, state.followers.of[LIMBER_ROLE_HIPS - LIMBER_ROLE_HEAD]);
    ADD(state.leaps, state.flight.glide);
    ADD(state.user, state.tracker);
    ADD(state.earlier_for, state.motion);
    ADD(state.gait, state.gait.centre);
    *line++ = &body->state.inertia;
    *line++ = &body->frame;
    ADD(frame.space, frame.devices.pose[LIMBER_ROLE_HIPS]);
    ADD(frame.fit, frame.room[LIMBER_ROLE_HIPS]);
    ADD(view, binding.mount);
    *line++ = &body->rest->eye_height;
    return job->input->device_count >= 3 ? add(line, job->input->devices, 3 * sizeof(limber_device)) : line;
}

// What else its lane reads and writes, less the lines at each end that are listed already.
#define ADD_INNER(first, end)                                                      \
    (line = add_members(line, body, offsetof(limber_body, first) + CACHE_LINE - 1, \
                        offsetof(limber_body, end) / CACHE_LINE * CACHE_LINE))

static const void **add_steps(const void **line, const limber_body *body) {
    ADD_INNER(figure.spine, state);
    ADD_INNER(state.motion, state.gait);
    ADD_INNER(state.gait.centre, state.inertia);
    ADD(frame.facing, frame.pace);
    ADD(pose, pose.rotation[BODY_BONE_COUNT]);
    return line;
}

static const void **add_writing(const void **line, const limber_body_job *job) {
    if (!job->locals)
        return line;
    line = add(line, job->body->writing.start, job->body->writing.size);
    return add(line, job->locals,
               (job->local_count < MOST_LOCALS ? job->local_count : MOST_LOCALS) * sizeof(transform));
}

static const limber_body_job *job_at(const forager *forager, size_t index) {
    return sized_element(forager->jobs, index);
}

// Nothing about these jobs is known to be right yet.
void lb_forager_fetch_checks(const forager *forager, size_t job) {
    if (job + 2 * CHECKS_AHEAD >= forager->count)
        return;
    const limber_body_job *later = job_at(forager, job + 2 * CHECKS_AHEAD);
    const limber_input *sooner = job_at(forager, job + CHECKS_AHEAD)->input;
    if (later->body)
        prefetch(&later->body->node_count);
    if (later->input) {
        prefetch(later->input);
        prefetch(&later->input->travel);
    }
    if (sooner && sooner->size >= offsetof(limber_input, time))
        prefetch(sooner->devices);
}

static inline void fetch(const void *start, size_t size) {
    for (size_t at = 0; at <= size; at += CACHE_LINE)
        prefetch((const char *)start + at);
}

void lb_forager_fetch_near(const forager *forager, size_t job) {
    if (job + 2 >= forager->count)
        return;
    const limber_body_job *own = job_at(forager, job), *next = job_at(forager, job + 1);
    const limber_body_job *later = job_at(forager, job + 2);
    const limber_body *body = next->body;
    const void *const lines[] = {
        &body->rest->eye_height,   &body->tuning, &body->state, &body->state.user,    &body->state.gait.step[0],
        &body->state.gait.step[1], &body->frame,  &body->view,  &body->state.settled, later->input,
        &later->body->rest};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        prefetch(lines[i]);
    if (next->input->device_count >= 3)
        fetch(next->input->devices, 3 * sizeof(limber_device));
    if (own->locals) {
        fetch(own->body->writing.start, WRITING_HEAD);
        fetch(own->locals, CACHE_LINE);
    }
}

void lb_forager_list(forager *forager, const limber_body_job *const *group, uint32_t count) {
    while (HAS_PREFETCH && forager->errands.next < forager->errands.end)
        run_few_errands(&forager->errands);
    size_t first = forager->listed;
    size_t end = forager->listed = first + count < forager->count ? first + count : forager->count;

    const void **line = forager->line, **full = forager->line + LIST_LENGTH;
    for (uint32_t i = 0; i < count && line < full; i++)
        line = add_writing(line, group[i]);
    for (size_t i = first; i < end && line < full; i++)
        line = add_beginning(line, job_at(forager, i));
    for (size_t i = end; i < end + count && i < forager->count && line < full; i++)
        line = add_pointers(line, job_at(forager, i));
    for (size_t i = first; i < end && line < full; i++)
        line = add_steps(line, job_at(forager, i)->body);
    forager->errands = (errands){forager->line, line};
    for (int i = 0; i < MOST_ERRANDS_TAKEN; i++)
        line[i] = forager;
}
