#include "body/forager.h"

#include "base/sized.h"
#include "body/body.h"

#define MOST_LOCALS 24U // The body's bones mostly come first among the nodes.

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

// What a plain body begins its update with.
static const void **add_beginning(const void **line, const limber_body_job *job) {
    const limber_body *body = job->body;
    ADD(tuning, figure.spine);
    ADD(state, state.followers.of[LIMBER_ROLE_HIPS - LIMBER_ROLE_HEAD]);
    ADD(state.leaps, state.tracker);
    ADD(state.earlier_for, state.motion);
    ADD(state.gait, state.gait.centre);
    *line++ = &body->frame;
    ADD(frame.space, frame.devices.pose[LIMBER_ROLE_HIPS]);
    ADD(frame.fit, frame.room[LIMBER_ROLE_HIPS]);
    ADD(view, binding.mount);
    *line++ = &body->rest->eye_height;
    return job->input->device_count >= 3 ? add(line, job->input->devices, 3 * sizeof(limber_device)) : line;
}

// What else its lane reads and writes.
static const void **add_steps(const void **line, const limber_body *body) {
    ADD(figure.spine, state);
    ADD(state.motion, state.gait);
    ADD(state.gait.centre, state.inertia.hips);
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

void lb_forager_start(forager *forager, const limber_body_job *jobs, size_t count) {
    forager->errands = (errands){forager->line, forager->line};
    forager->jobs = jobs;
    forager->count = count;
    forager->listed = 0;
}

void lb_forager_list(forager *forager, const limber_body_job *const *group, uint32_t count) {
    if (forager->count == 0)
        return;
    while (forager->errands.next < forager->errands.end)
        run_few_errands(&forager->errands);
    const void **line = forager->line;
    for (uint32_t i = 0; i < count; i++)
        line = add_writing(line, group[i]);
    size_t first = forager->listed;
    forager->listed = first + count < forager->count ? first + count : forager->count;
    for (size_t i = first; i < forager->listed; i++)
        line = add_beginning(line, sized_element(forager->jobs, i));
    for (size_t i = first; i < forager->listed; i++)
        line = add_steps(line, ((const limber_body_job *)sized_element(forager->jobs, i))->body);
    forager->errands = (errands){forager->line, line};
    for (int i = 0; i < MOST_ERRANDS_TAKEN; i++)
        line[i] = forager;
}
