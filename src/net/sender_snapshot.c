#include "net/sender_snapshot.h"

#include "net/fingers.h"
#include "net/settings.h"

// A desktop's head follows from its stride, so what goes is what the player did.
static transform take_head(const limber_body *body, snapshot *snapshot) {
    const tracking *tracking = &body->frame.tracking;
    if (!body->frame.seen.is_desktop) { // As it was last shown, since the headset may be lost.
        transform eyes = body->state.observe.user.headset;
        eyes.position = fitted_place(tracking->fit, eyes.position);
        return eyes;
    }
    const limber_desktop *desktop = &body->state.observe.user.given.desktop;
    snapshot->channel[CHANNEL_CROUCH].present = true;
    snapshot->channel[CHANNEL_CROUCH].value[0] = desktop->crouch;
    quat gaze =
        quat_mul(quat_about(VEC3_UP, desktop->yaw), quat_about(VEC3_RIGHT, clamp(desktop->pitch, -PI / 2, PI / 2)));
    return pose_from_world(&tracking->space, (transform){desktop->position, gaze});
}

static void take_joints(const limber_body *body, snapshot *snapshot) {
    const tracking *tracking = &body->frame.tracking;
    transform head = take_head(body, snapshot);
    for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++) {
        limber_loss loss = tracking->devices.loss[role];
        bool only_turns = role == LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_ROTATION_ONLY;
        snapshot->hips_only_turn = snapshot->hips_only_turn || only_turns;
        snapshot->flown |= role >= LIMBER_ROLE_HIPS && loss == LIMBER_LOSS_FLEW_OFF ? role_bit(role) : 0;
        if (role != LIMBER_ROLE_HEAD && loss != LIMBER_LOSS_NONE && !only_turns)
            continue;
        transform joint = head;
        if (role != LIMBER_ROLE_HEAD)
            joint = (transform){only_turns ? head.position : vec3_add(tracking->origin, tracking->joint[role].position),
                                tracking->joint[role].rotation};
        snapshot->channel[role] = (channel){.rotation = joint.rotation,
                                            .place = vec3_scale(joint.position, 1 / body->rest->eye_height),
                                            .present = true};
        if (role >= LIMBER_ROLE_HIPS)
            snapshot->channel[role].value[JOINT_FADE] = 1 - tracking->devices.weight[role];
    }
}

static ground_sample take_ground(const limber_body *body, limber_side side) {
    const body_frame *frame = &body->frame;
    float per_unit = 1 / body->rest->eye_height;
    vec3 foothold = vec3_flat(vec3_add(frame->tracking.origin, frame->solved.foot[side].foothold));
    return (ground_sample){.ground = {frame->seen.ground[side].height * per_unit, frame->seen.ground[side].normal},
                           .place = vec3_scale(foothold, per_unit)};
}

static void take_space(const limber_body *body, const limber_input *input, snapshot *snapshot) {
    const tracking *tracking = &body->frame.tracking;
    channel *space = &snapshot->channel[CHANNEL_SPACE];
    *space =
        (channel){.rotation = tracking->space.pose.rotation, .place = tracking->space.pose.position, .present = true};
    space->value[SPACE_SCALE] = tracking->space.scale;
    vec3 travel = body->frame.seen.travel; // That is flat, and a jump shows only in the input's.
    travel.y = vector_from_world(&tracking->space, input->travel).y * tracking->fit.scale;
    snapshot->channel[CHANNEL_TRAVEL].place = vec3_scale(travel, 1 / body->rest->eye_height);
}

void lb_snapshot_take(const limber_body *body, const limber_input *input, snapshot *snapshot) {
    *snapshot = empty_snapshot();
    take_joints(body, snapshot);
    take_space(body, input, snapshot);
    snapshot->posture = body->frame.targets.posture;
    snapshot->locomotion = body->controls.locomotion != 0;
    snapshot->has_ground = body->state.observe.user.given.has_ground;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        snapshot->ground[side] = take_ground(body, side);
        lb_fingers_to_channels(input->fingers[side], &snapshot->channel[first_finger(side)]);
    }
}

void lb_setup_take(const limber_body *body, setup *setup) {
    *setup = (struct setup){
        .eye_height = body->frame.tracking.eye_height,
        .arm_span = body->frame.tracking.arm_span,
        .lift = body->frame.tracking.fit.lift / body->rest->eye_height,
        .owned_hands = owned_roles(&body->controls) >> LIMBER_ROLE_LEFT_HAND,
    };
    for (limber_role role = LIMBER_ROLE_HIPS; role < CHANNEL_ROLES_END; role++) {
        const mount *mount = &body->binding.mount[role];
        bool has_joint = is_joint(&body->frame.tracking, role);
        setup->worn |= mount->bound || has_joint ? role_bit(role) : 0;
        setup->worn_above |= mount->bound && !has_joint && mount->bone != lb_role_bone(role) ? role_bit(role) : 0;
    }
    preferences prefs = body->prefs;
    if (prefs.fingers == FINGERS_AUTO && !holds_controllers(&prefs)) // A receiver takes it that there are controllers.
        prefs.fingers = FINGERS_RELAXED;
    lb_settings_list(&prefs, setup);
}
