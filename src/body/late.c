// The late update: the last frame's body, moved to fresher devices. It works on copies, so nothing is remembered.
#include "body/body.h"

#include "base/error.h"
#include "body/spaces.h"

#define LATEST 0.1 // Seconds after the last update. Devices are not carried on for longer.

static bool is_fresh(const limber_body *body, const frame *late, limber_role role, const presence *presence) {
    return is_tracked(&body->frame.devices, role) && is_tracked(&late->devices, role) && presence->returned >= 1;
}

static void read_devices(const limber_body *body, const limber_input *input, frame *late) {
    followers followers = body->state.followers;
    leaps leaps = body->state.leaps;
    double elapsed = input->time - body->state.time;
    following how = {&body->binding, &body->prefs, elapsed > 0 ? (float)fmin(elapsed, LATEST) : 0, owned_roles(body)};
    lb_follow_devices(&followers, &leaps, input, &how, &late->devices, &late->space);
    late->first = false;
    late->seconds = 0;
    for (int pace = 0; pace < PACE_COUNT; pace++)
        late->pace[pace] = (smoothing){1, 1};
}

// Notes a target for the reports, and returns it in body space.
static transform freshen(limber_body *body, const frame *late, limber_role role, transform room) {
    body->view.freshened |= role_bit(role);
    body->late_target[role] = room;
    return transform_to_body(late, room);
}

// Returns how far the torso, which hangs from the head, has moved with it.
static vec3 move_head(limber_body *body, frame *late) {
    if (late->is_desktop || !is_fresh(body, late, LIMBER_ROLE_HEAD, &body->state.headset))
        return VEC3_ZERO;
    transform eyes =
        freshen(body, late, LIMBER_ROLE_HEAD, room_from_steady(late, late->devices.pose[LIMBER_ROLE_HEAD]));
    transform was = {{0, late->headset_height, 0}, late->head.rotation};
    vec3 moved = vec3_sub(transform_point(eyes, vec3_scale(body->figure.eye, -1)), was.position);

    const limber_controls *controls = &body->controls;
    quat *head = &late->spine.bone[LIMBER_BONE_HEAD].rotation;
    quat turn = quat_blend(QUAT_IDENTITY, quat_mul(eyes.rotation, quat_inverse(was.rotation)), controls->head_weight);
    *head = quat_mul(turn, *head);
    bool hips_locked = body->prefs.lock == LOCK_HIPS && late->tracker[LIMBER_ROLE_HIPS].weight > 0;
    float hangs = hips_locked ? 0 : (1 - late->pin.share) * greater(controls->head_weight, controls->spine_weight);
    moved = vec3_scale(moved, hangs);
    lb_torso_shift(late, moved);
    return moved;
}

static bool is_same_space(const space *a, const space *b) {
    return vec3_distance(a->pose.position, b->pose.position) == 0 && a->scale == b->scale &&
           vec3_length(turn_between(a->pose.rotation, b->pose.rotation)) == 0;
}

// What is wholly the host's is left as it is, unless the play space has carried it off.
static void write_torso(limber_body *body, const frame *late) {
    const transform *bone = late->spine.bone;
    if (body->controls.hips_weight > 0 || !is_same_space(&late->space, &body->view.space)) {
        transform hips = body_to_pose(late, bone[LIMBER_BONE_HIPS]);
        body->pose.hips = hips.position;
        body->pose.rotation[LIMBER_BONE_HIPS] = hips.rotation;
    }
    if (body->controls.head_weight > 0)
        body->pose.rotation[LIMBER_BONE_HEAD] =
            quat_relative(bone[LIMBER_BONE_NECK].rotation, bone[LIMBER_BONE_HEAD].rotation);
    body->view.head = bone[LIMBER_BONE_HEAD];
    body->view.space = late->space;
}

static void move_hand(limber_body *body, frame *late, limber_side side) {
    limber_role role = hand_role(side);
    arm_state kept = body->state.arm[side];
    if (is_fresh(body, late, role, &body->state.hand[side].presence)) {
        transform wrist = body->wrist_on_device[side];
        wrist.position = vec3_scale(wrist.position, late->fit.scale);
        wrist = freshen(body, late, role, transform_mul(room_from_steady(late, late->devices.pose[role]), wrist));
        bool smoothed = body->prefs.hand_smoothing > 0 && !body->controls.owns_hand[side];
        late->wrist[side] = (transform){wrist.position, smoothed ? late->wrist[side].rotation : wrist.rotation};
    }
    late->hints.swivel[side] = kept.swivel.input;
    lb_arm_pose(body, late, side);
    lb_arm_blend(body, side);
    body->state.arm[side] = kept;
}

static limb_pose reach(const limb *leg, vec3 end, vec3 pole) {
    vec3 direction = vec3_normalize(end);
    return lb_limb_solve(leg, direction, vec3_length(end), vec3_normalize(vec3_reject(pole, direction)));
}

// Only the change is solved for, since the leg may have been kept off the floor since it was first solved.
static void keep_foot(limber_body *body, const frame *late, vec3 moved, limber_side side) {
    const limb *limb = &body->figure.side[side].leg;
    posed_leg leg = late->leg[side];
    limb_pose before = reach(limb, leg.limb.end, body->state.leg[side].pole);
    limb_pose after = reach(limb, vec3_sub(leg.limb.end, moved), body->state.leg[side].pole);
    leg.limb.upper = quat_mul(after.upper, quat_relative(before.upper, leg.limb.upper));
    leg.limb.lower = quat_mul(after.lower, quat_relative(before.lower, leg.limb.lower));
    lb_leg_write(body, late, &leg, side);
    lb_leg_blend(body, side);
}

limber_status limber_body_update_late(limber_body *body, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    if (body->state.started && body->view.is_current) {
        frame late = body->frame;
        read_devices(body, &whole, &late);
        body->view.freshened = 0;
        vec3 moved = move_head(body, &late);
        write_torso(body, &late);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            move_hand(body, &late, side);
            keep_foot(body, &late, moved, side);
        }
    }
    notify_observer(body, BODY_UPDATE_LATE, &whole);
    return LIMBER_OK;
}
