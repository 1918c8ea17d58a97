// The eyes, jaw and fingers. Fingers are the input's, else those that the base pose animates, else an idle hand's.
#include "body/body.h"

#include "solve/fingers.h"

#define UNANIMATED_FINGER 0.9999f // The cosine of half of 1.6 degrees from rest.

static float grip_of(const limber_body *body, limber_side side) {
    const preferences *prefs = &body->prefs;
    bool grips = prefs->fingers == FINGERS_AUTO ? holds_controllers(prefs) : prefs->fingers == FINGERS_GRIP;
    return grips ? body->frame.seen.joint[LIMBER_ROLE_LEFT_HAND + side].weight : 0;
}

// Returns whether they have changed.
static bool pose_idle_fingers(limber_body *body, limber_side side) {
    float grip = grip_of(body, side);
    if (grip == body->idle_grip[side])
        return false;
    body->idle_grip[side] = grip;
    if (body->prefs.fingers != FINGERS_MODELLED) {
        limber_fingers idle = lb_fingers_idle(grip);
        lb_fingers_pose(body->rest, &idle, side, &body->idle);
    }
    return true;
}

// A clip with no finger tracks leaves them at rest. One that has any may pass through rest, so it is remembered.
static bool animates_fingers(limber_body *body, limber_side side) {
    bool *has_moved = &body->state.base_moves_fingers[side];
    const limber_pose *rest = lb_rig_rest_pose(body->rig);
    limber_bone first = finger_bone(side, 0, 0);
    for (limber_bone bone = first; !*has_moved && bone < first + FINGER_BONE_COUNT; bone++)
        *has_moved = body->rest->has[bone] &&
                     fabsf(quat_dot(body->base.rotation[bone], rest->rotation[bone])) < UNANIMATED_FINGER;
    return *has_moved;
}

static void copy_bones(limber_pose *to, const limber_pose *from, limber_bone first, int count) {
    memcpy(&to->rotation[first], &from->rotation[first], (size_t)count * sizeof(quat));
}

void lb_hands_forget(limber_body *body) {
    body->idle = *lb_rig_rest_pose(body->rig);
    body->idle_grip[LIMBER_LEFT] = body->idle_grip[LIMBER_RIGHT] = LIMBER_NONE;
}

// Tracked joints and the base pose's fingers are exact. Curls give way to the floor.
static void pose_fingers(limber_body *body, const limber_fingers *given, limber_side side) {
    const limber_pose *base = body->controls.base;
    bool is_idle = body->prefs.fingers != FINGERS_MODELLED && !(base && animates_fingers(body, side));
    floor_touch touch = body->frame.solved.touch[side];
    if (is_idle && touch.is_near)
        lb_palm_pose_fingers(body->rest, lb_fingers_idle(body->idle_grip[side]), touch, side, &body->pose);
    else if (is_idle && base)
        copy_bones(&body->pose, &body->idle, finger_bone(side, 0, 0), FINGER_BONE_COUNT);
    if (given && !given->joints && touch.is_near)
        lb_palm_pose_fingers(body->rest, *given, touch, side, &body->pose);
    else
        lb_fingers_pose(body->rest, given, side, &body->pose);
}

void lb_hands_write(limber_body *body, const limber_input *input) {
    const limber_pose *base = body->controls.base;
    bool is_given = base;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_given = is_given || input->fingers[side] || body->frame.solved.touch[side].is_near;
    bool has_changed = is_given || body->has_given_details;
    body->has_given_details = is_given;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        has_changed |= pose_idle_fingers(body, side);
    body->has_new_details = has_changed;
    if (!has_changed)
        return;
    body->has_details = is_given || body->prefs.fingers != FINGERS_MODELLED;
    copy_bones(&body->pose, base ? base : &body->idle, BODY_BONE_COUNT, LIMBER_BONE_COUNT - BODY_BONE_COUNT);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        pose_fingers(body, input->fingers[side], side);
        lb_pose_blend_base(body, finger_bone(side, 0, 0), FINGER_BONE_COUNT, body->controls.arm_weight[side]);
    }
}
