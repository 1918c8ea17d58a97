// From a body to a moment.
#include "net/inside.h"

#include "net/settings.h"

// A desktop's head follows from its stride, so what goes is what the player did.
static transform observe_head(const limber_body *body, moment *moment) {
    const frame *frame = &body->frame;
    if (!frame->is_desktop)
        return shown_eyes(body, frame->fit);
    const limber_desktop *desktop = &body->state.given.desktop;
    moment->strand[STRAND_CROUCH].present = true;
    moment->strand[STRAND_CROUCH].value[0] = desktop->crouch;
    quat gaze =
        quat_mul(quat_about(VEC3_UP, desktop->yaw), quat_about(VEC3_RIGHT, clamp(desktop->pitch, -PI / 2, PI / 2)));
    return pose_from_world(&frame->space, (transform){desktop->position, gaze});
}

static void observe_joints(const limber_body *body, moment *moment) {
    const frame *frame = &body->frame;
    transform head = observe_head(body, moment);
    for (limber_role role = LIMBER_ROLE_HEAD; role < STRAND_ROLES_END; role++) {
        limber_loss loss = frame->devices.loss[role];
        bool only_turns = role == LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_ROTATION_ONLY;
        moment->hips_only_turn = moment->hips_only_turn || only_turns;
        moment->flown |= role >= LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_FLEW_OFF ? role_bit(role) : 0;
        if (role != LIMBER_ROLE_HEAD && loss != LIMBER_LOSS_NONE && !only_turns)
            continue;
        transform joint = head;
        if (role != LIMBER_ROLE_HEAD)
            joint = (transform){only_turns ? head.position : vec3_add(frame->origin, frame->room[role].position),
                                frame->room[role].rotation};
        moment->strand[role] = (strand){.rotation = joint.rotation,
                                        .place = vec3_scale(joint.position, 1 / body->rest->eye_height),
                                        .present = true};
    }
}

static void observe_foot(const limber_body *body, limber_side side, moment *moment) {
    const step_state *step = &body->state.gait.step[side];
    float per_unit = 1 / body->rest->eye_height;
    moment->step[side] = (footstep){
        .present = body->state.solved,
        .running = 2 * step->height > (body->tuning->step_height + body->tuning->run_height) * body->figure.stride,
        .place = vec3_scale(vec3_flat(vec3_add(body->frame.origin, step->to.place)), per_unit),
        .yaw = wrap_angle(step->to.yaw),
        .phase = step->phase,
        .duration = step->duration,
        .down_for = step->down_for,
    };
    moment->ground[side] = (limber_ground){body->frame.ground[side].height, body->frame.ground[side].normal};
    moment->ground[side].height *= per_unit;
}

static void observe_space(const limber_body *body, moment *moment) {
    const frame *frame = &body->frame;
    strand *space = &moment->strand[STRAND_SPACE];
    *space = (strand){.rotation = frame->space.pose.rotation, .place = frame->space.pose.position, .present = true};
    space->value[SPACE_SCALE] = frame->space.scale * body->rest->eye_height / frame->fit.scale;
    moment->strand[STRAND_TRAVEL].place = vec3_scale(frame->travel, 1 / body->rest->eye_height);
}

void lb_observe_moment(const limber_body *body, const limber_input *input, moment *moment) {
    *moment = empty_moment();
    observe_joints(body, moment);
    observe_space(body, moment);
    moment->strand[STRAND_HEADING].rotation = quat_about(VEC3_UP, body->state.yaw);
    moment->posture = body->state.posture.current;
    moment->locomotion = body->controls.locomotion != 0;
    moment->has_ground = body->state.given.has_ground;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        observe_foot(body, side, moment);
        lb_fingers_to_strands(input->fingers[side], &moment->strand[first_finger(side)]);
    }
}

void lb_observe_setup(const limber_body *body, setup *setup) {
    const limber_body_report *report = &body->report;
    *setup = (struct setup){
        .eye_height = report->user_eye_height,
        .arm_span = report->user_arm_span,
        .owned_hands = owned_roles(body) >> LIMBER_ROLE_LEFT_HAND,
        .habit = {[HABIT_REACH] = body->state.allowance.arms, [HABIT_ROOTED] = body->state.motion.rooted},
    };
    for (limber_role role = LIMBER_ROLE_HIPS; role < STRAND_ROLES_END; role++) {
        const mount *mount = &body->binding.mount[role];
        setup->worn |= mount->bound ? role_bit(role) : 0;
        setup->worn_above |= mount->bound && mount->bone != lb_role_bone(role) ? role_bit(role) : 0;
    }
    lb_settings_list(&body->prefs, setup);
}
