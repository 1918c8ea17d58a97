// From a body to a moment.
#include "net/inside.h"

#include "net/settings.h"

// A desktop's head follows from its stride, so what goes is what the player did.
static transform observe_head(const limber_body *body, moment *moment) {
    const tracking *tracking = &body->frame.tracking;
    if (!body->frame.seen.is_desktop)
        return shown_eyes(body, tracking->fit);
    const limber_desktop *desktop = &body->state.observe.user.given.desktop;
    moment->strand[STRAND_CROUCH].present = true;
    moment->strand[STRAND_CROUCH].value[0] = desktop->crouch;
    quat gaze =
        quat_mul(quat_about(VEC3_UP, desktop->yaw), quat_about(VEC3_RIGHT, clamp(desktop->pitch, -PI / 2, PI / 2)));
    return pose_from_world(&tracking->space, (transform){desktop->position, gaze});
}

static void observe_joints(const limber_body *body, moment *moment) {
    const tracking *tracking = &body->frame.tracking;
    transform head = observe_head(body, moment);
    for (limber_role role = LIMBER_ROLE_HEAD; role < STRAND_ROLES_END; role++) {
        limber_loss loss = tracking->devices.loss[role];
        bool only_turns = role == LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_ROTATION_ONLY;
        moment->hips_only_turn = moment->hips_only_turn || only_turns;
        moment->flown |= role >= LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_FLEW_OFF ? role_bit(role) : 0;
        if (role != LIMBER_ROLE_HEAD && loss != LIMBER_LOSS_NONE && !only_turns)
            continue;
        transform joint = head;
        if (role != LIMBER_ROLE_HEAD)
            joint = (transform){only_turns ? head.position : vec3_add(tracking->origin, tracking->joint[role].position),
                                tracking->joint[role].rotation};
        moment->strand[role] = (strand){.rotation = joint.rotation,
                                        .place = vec3_scale(joint.position, 1 / body->rest->eye_height),
                                        .present = true};
    }
}

static void observe_foot(const limber_body *body, limber_side side, moment *moment) {
    const body_frame *frame = &body->frame;
    float per_unit = 1 / body->rest->eye_height;
    vec3 foothold = vec3_flat(vec3_add(frame->tracking.origin, frame->solved.foot[side].foothold));
    moment->step[side] = (footstep){.present = moment->has_ground && body->state.was_solved,
                                    .place = vec3_scale(foothold, per_unit),
                                    .yaw = frame->targets.yaw,
                                    .phase = 1,
                                    .down_for = LONGEST_DOWN};
    moment->ground[side] = (limber_ground){frame->seen.ground[side].height * per_unit, frame->seen.ground[side].normal};
}

static void observe_space(const limber_body *body, moment *moment) {
    const tracking *tracking = &body->frame.tracking;
    strand *space = &moment->strand[STRAND_SPACE];
    *space =
        (strand){.rotation = tracking->space.pose.rotation, .place = tracking->space.pose.position, .present = true};
    space->value[SPACE_SCALE] = tracking->space.scale * body->rest->eye_height / tracking->fit.scale;
    moment->strand[STRAND_TRAVEL].place = vec3_scale(body->frame.seen.travel, 1 / body->rest->eye_height);
}

void lb_observe_moment(const limber_body *body, const limber_input *input, moment *moment) {
    *moment = empty_moment();
    observe_joints(body, moment);
    observe_space(body, moment);
    moment->strand[STRAND_HEADING].rotation = quat_from_yaw(body->frame.targets.yaw);
    moment->posture = body->frame.targets.posture;
    moment->locomotion = body->controls.locomotion != 0;
    moment->has_ground = body->state.observe.user.given.has_ground;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        observe_foot(body, side, moment);
        lb_fingers_to_strands(input->fingers[side], &moment->strand[first_finger(side)]);
    }
}

void lb_observe_setup(const limber_body *body, setup *setup) {
    *setup = (struct setup){
        .eye_height = body->frame.tracking.eye_height,
        .arm_span = body->frame.tracking.arm_span,
        .owned_hands = owned_roles(&body->controls) >> LIMBER_ROLE_LEFT_HAND,
    };
    for (limber_role role = LIMBER_ROLE_HIPS; role < STRAND_ROLES_END; role++) {
        const mount *mount = &body->binding.mount[role];
        setup->worn |= mount->bound ? role_bit(role) : 0;
        setup->worn_above |= mount->bound && mount->bone != lb_role_bone(role) ? role_bit(role) : 0;
    }
    preferences prefs = body->prefs;
    if (prefs.fingers == FINGERS_AUTO && !holds_controllers(&prefs)) // A receiver takes it that there are controllers.
        prefs.fingers = FINGERS_RELAXED;
    lb_settings_list(&prefs, setup);
}
