// A frame of the body: a whole one, a late one, or one that goes only as far as a game's own solver needs.
#include "body/body.h"

#include "base/error.h"
#include "body/heading.h"

// An adult's metres. The heights at which a foot of the host's animation comes down, and goes up.
#define BASE_FOOT_DOWN 0.015f
#define BASE_FOOT_UP 0.03f

static observe_setup setup_of(const limber_body *body) {
    return (observe_setup){
        body->rest,      &body->figure,  &body->prefs,          &body->controls,
        &body->base,     &body->binding, body->wrist_on_device, body->is_remote ? &body->remote_state : NULL,
        body->remote_fit};
}

static solve_input solve_input_of(const limber_body *body) {
    return (solve_input){&body->frame.seen, &body->frame.targets, &body->figure, &body->prefs};
}

static void observe(limber_body *body, const limber_input *input) {
    observe_setup setup = setup_of(body);
    lb_observe(&setup, input, &body->state.last, &body->state.observe, &body->frame.tracking, &body->frame.seen);
}

// A leg that is mostly the base pose's has that pose's footsteps.
static bool is_base_foot_down(const limber_body *body, limber_side side, bool was_down) {
    observe_setup setup = setup_of(body);
    transform ankle = lb_base_foot(&setup, &body->frame.tracking, side, 1).ankle;
    limber_ground ground = body->frame.seen.ground[side];
    float depth = lb_foot_depth(&body->figure.side[side].foot, quat_unrotate(ankle.rotation, ground.normal));
    return ankle.position.y - ground.height - depth <
           (was_down ? BASE_FOOT_UP : BASE_FOOT_DOWN) * body->figure.leg_scale;
}

// Keeps what the next frame starts from, and notes the footsteps since the last.
static void remember(limber_body *body) {
    body_frame *frame = &body->frame;
    last_frame *last = &body->state.last;
    last->facing = frame->targets.facing;
    last->posture = frame->targets.posture;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        bool was_down = last->foot[side].is_planted;
        solved_foot *foot = &last->foot[side];
        *foot = frame->solved.foot[side];
        if (body->controls.leg_weight[side] < 0.5f)
            foot->is_planted = is_base_foot_down(body, side, was_down);
        uint32_t change = foot->is_planted ? LIMBER_FOOT_CAME_DOWN : LIMBER_FOOT_WENT_UP;
        bool has_changed = foot->is_planted != was_down && !frame->seen.is_first;
        frame->foot_flags[side] = (foot->is_planted ? LIMBER_FOOT_PLANTED : 0U) | (has_changed ? change : 0U);
        body->state.observe.user.foothold[side] = ground_to_steady(&frame->tracking, foot->foothold);
    }
}

static void begin(const body_update *update) {
    limber_body *body = update->body;
    if (!body->state.was_solved)
        body->state.observe.fitting.is_settled = false;
    observe(body, update->input);
    body->frame.solve_before = body->state.solve;
}

static void estimate(const body_update *updates, size_t count) {
    estimate_job jobs[MOST_LANES];
    for (size_t i = 0; i < count; i++) {
        limber_body *body = updates[i].body;
        jobs[i].seen = &body->frame.seen;
        jobs[i].figure = &body->figure;
        jobs[i].prefs = &body->prefs;
        jobs[i].memory = &body->state.estimate;
        jobs[i].targets = &body->frame.targets;
    }
    lb_estimate(jobs, count);
}

static void prepare_solve(limber_body *body, solve_memory *memory, solve_job *job) {
    job->input = solve_input_of(body);
    job->memory = memory;
    job->solved = &body->frame.solved;
}

static void solve(const body_update *updates, size_t count) {
    solve_job jobs[MOST_LANES];
    for (size_t i = 0; i < count; i++)
        prepare_solve(updates[i].body, &updates[i].body->state.solve, &jobs[i]);
    lb_solve(jobs, count);
}

static void finish(const body_update *update) {
    limber_body *body = update->body;
    body_state *state = &body->state;
    body_frame *frame = &body->frame;
    remember(body);
    state->last.chest = frame->solved.spine.bone[LIMBER_BONE_UPPER_CHEST];
    state->last.chest.position =
        vec3_sub(state->last.chest.position, frame->seen.joint[LIMBER_ROLE_HEAD].pose.position);
    state->was_solved = frame->is_whole = true;
    lb_pose_write(body);
    lb_hands_write(body, update->input);
}

void lb_bodies_run(const body_update *updates, size_t count) {
    FOR_ALL(begin, updates, count);
    estimate(updates, count);
    solve(updates, count);
    FOR_ALL(finish, updates, count);
}

limber_status limber_body_update(limber_body *body, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    lb_body_run(body, input);
    notify_observer(body, BODY_UPDATE, input);
    return LIMBER_OK;
}

limber_status limber_body_update_late(limber_body *body, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    body_frame *frame = &body->frame;
    if (has_started(body) && frame->is_whole && !body->is_remote) {
        observe_setup setup = setup_of(body);
        lb_observe_late(&setup, input, &body->state.observe, &frame->tracking, &frame->seen);
        solve_memory forgotten = frame->solve_before;
        solve_job job;
        prepare_solve(body, &forgotten, &job);
        lb_solve(&job, 1);
        lb_pose_write(body);
    }
    notify_observer(body, BODY_UPDATE_LATE, input);
    return LIMBER_OK;
}

limber_status limber_body_update_targets(limber_body *body, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    body_state *state = &body->state;
    body_frame *frame = &body->frame;
    observe(body, input);
    float yaw = lb_estimate_yaw(&frame->seen, &body->figure, &body->prefs, &state->estimate);
    frame->targets =
        (targets){.yaw = yaw, .facing = quat_from_yaw(yaw), .on_feet = 1, .posture = frame->targets.posture};
    solve_input problem = solve_input_of(body);
    lb_solve_tracked_feet(&problem, &state->solve, &frame->solved);
    remember(body);
    state->was_solved = frame->is_whole = false;
    notify_observer(body, BODY_UPDATE_TARGETS, input);
    return LIMBER_OK;
}
