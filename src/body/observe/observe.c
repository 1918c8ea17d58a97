// Brings a frame's devices into room space, at the avatar's scale.
#include "body/heading.h"
#include "body/observe/steps.h"

// Seconds.
#define LONGEST_FRAME 1.0f // By then everything has settled, and a longer stall changes nothing.
#define LATEST_UPDATE 0.1f // After the last. A late update carries devices on for no longer.

// An adult's metres. The head has been moved, and not walked, if it goes farther in a frame than a leap and a sprint.
#define LONGEST_LEAP 0.5f
#define LONGEST_DESKTOP_LEAP 0.1f
#define LOWEST_HEAD 0.04f // Of its joint.

#define FASTEST_LOST_TURN 15.0f // Radians a second, of a headset that has only its rotation left.

static float seconds_since(double then, double now, float most) {
    double elapsed = isfinite(now) ? now - then : 0;
    return elapsed > 0 ? (float)fmin(elapsed, most) : 0;
}

// A lost headset stays where it was. One that has lost only its position still turns the head.
static transform follow_headset(const devices *devices, float seconds, user_memory *memory) {
    transform device = devices->pose[LIMBER_ROLE_HEAD];
    dropout *dropout = &memory->headset_dropout;
    float weight = advance_dropout(dropout, is_tracked(devices, LIMBER_ROLE_HEAD), seconds);
    if (is_tracked(devices, LIMBER_ROLE_HEAD))
        return weight < 1 ? transform_blend(dropout->held, device, weight) : device;
    dropout->held = memory->headset;
    if (has_rotation(devices, LIMBER_ROLE_HEAD))
        dropout->held.rotation = quat_toward(memory->headset.rotation, device.rotation, FASTEST_LOST_TURN * seconds);
    return dropout->held;
}

// Puts room space's origin under the head joint, and finds how far that has moved since the headset `was` elsewhere.
static void place_head(const figure *figure, transform headset, transform was, tracking *tracking, observation *seen) {
    float scale = tracking->fit.scale;
    vec3 to_eyes = quat_rotate(headset.rotation, figure->eye);
    vec3 head = vec3_sub(fitted_place(tracking->fit, headset.position), to_eyes);
    tracking->origin = vec3_flat(head);
    tracking->joint[LIMBER_ROLE_HEAD] = (transform){{0, head.y, 0}, headset.rotation};

    // Measured at this frame's scale, so that a change of scale is not taken for a step.
    vec3 moved = vec3_flat(vec3_scale(vec3_sub(headset.position, was.position), scale));
    float farthest = (seen->is_desktop ? LONGEST_DESKTOP_LEAP : LONGEST_LEAP) + FASTEST_SPRINT * seen->seconds;
    vec3 nod = vec3_flat(vec3_sub(to_eyes, quat_rotate(was.rotation, figure->eye)));
    seen->shift = vec3_length(moved) > farthest * figure->size ? VEC3_ZERO : vec3_sub(moved, nod);
}

// How much higher the avatar's joint is than the user's, when both stand straight. Knees and elbows only give a
// direction.
static float rise_to_avatar(const observe_setup *setup, const tracking *tracking, limber_role role) {
    const joint_heights *user = &tracking->devices.joint_heights;
    const rest_body *rest = setup->rest;
    if (role == LIMBER_ROLE_LEFT_FOOT || role == LIMBER_ROLE_RIGHT_FOOT) {
        float height = user->ankle_height.metres * tracking->fit.scale + tracking->fit.lift;
        return user->ankle_height.certainty * (rest->foot[role - LIMBER_ROLE_LEFT_FOOT].ankle.y - height);
    }
    if (role != LIMBER_ROLE_HIPS && role != LIMBER_ROLE_CHEST && role < LIMBER_ROLE_LEFT_SHOULDER)
        return 0;
    learned_length drop = role == LIMBER_ROLE_HIPS ? user->hips_drop : user->chest_drop;
    limber_bone bone = role == LIMBER_ROLE_HIPS ? LIMBER_BONE_HIPS : LIMBER_BONE_UPPER_CHEST;
    float own_drop = rest->eye.y;
    for (limber_bone above = LIMBER_BONE_HEAD; above != bone; above = limber_bone_parent(above))
        own_drop += rest->offset[above].y;
    return drop.certainty * (drop.metres * tracking->fit.scale - own_drop);
}

static transform joint_on_device(const observe_setup *setup, const tracking *tracking, limber_role role) {
    if (is_joint(tracking, role))
        return (transform){{0, rise_to_avatar(setup, tracking, role), 0}, QUAT_IDENTITY};
    if (role >= LIMBER_ROLE_HIPS)
        return setup->binding->mount[role].joint;
    transform wrist = setup->wrist_on_device[role - LIMBER_ROLE_LEFT_HAND];
    return (transform){vec3_scale(wrist.position, tracking->fit.scale), wrist.rotation};
}

// Each device is measured from the headset, so that a far-off origin costs no more digits than it must.
static void place_joints(const observe_setup *setup, transform headset, tracking *tracking) {
    vec3 eyes = transform_point(tracking->joint[LIMBER_ROLE_HEAD], setup->figure->eye);
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++) {
        if (!has_rotation(&tracking->devices, role))
            continue;
        transform device = tracking->devices.pose[role];
        device.position = vec3_add_scaled(eyes, vec3_sub(device.position, headset.position), tracking->fit.scale);
        tracking->joint[role] = transform_mul(device, joint_on_device(setup, tracking, role));
    }
}

static observed_joint head_above_floor(const figure *figure, transform head, float floor) {
    head.position.y = maxf(head.position.y, floor + LOWEST_HEAD * figure->size);
    return (observed_joint){head, 1, true};
}

static void place_ground(const limber_input *input, const user_memory *memory, const tracking *tracking,
                         const last_frame *last, observation *seen) {
    seen->has_ground = input->ground != NULL;
    seen->floor = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_ground ground = {memory->ground[side].height * tracking->fit.scale, memory->ground[side].normal};
        seen->ground[side] = ground;
        seen->floor += (seen->is_first ? ground.height : last->foot[side].ground) / SIDE_COUNT;
    }
}

// With no scaling, the host has said that the avatar is the user's size, unless it asks for their reach to be mapped.
static float user_arm_length(const observe_setup *setup, const tracking *tracking) {
    const float arm_per_span = 0.385f;
    const figure_side *side = setup->figure->side;
    float own = (side[LIMBER_LEFT].arm.length + side[LIMBER_RIGHT].arm.length) / 2;
    return setup->prefs->scale_mode == SCALE_NONE && setup->prefs->reach <= 0
               ? own
               : arm_per_span * tracking->arm_span * tracking->fit.scale;
}

// Before there is a last frame, an upright body under the head stands in for it.
static last_frame upright_frame(const figure *figure, quat facing) {
    vec3 head = vec3_add(figure->spine.offset[LIMBER_BONE_NECK], figure->spine.offset[LIMBER_BONE_HEAD]);
    return (last_frame){.facing = facing, .chest = {quat_rotate(facing, vec3_scale(head, -1)), facing}};
}

// Returns the headset as it is to be shown.
static transform read_devices(const observe_setup *setup, const limber_input *input, const last_frame *last,
                              bool is_new, float seconds, observe_memory *memory, tracking *tracking) {
    user_memory *user = &memory->user;
    devices *devices = &tracking->devices;
    lb_read_input(setup, input, seconds, is_new, user, tracking);
    if (input->desktop) {
        devices->before[LIMBER_ROLE_HEAD] = user->headset;
        devices->pose[LIMBER_ROLE_HEAD] =
            lb_desktop_headset(setup->figure, &user->given.desktop, &tracking->space, last, seconds, &memory->fitting);
        devices->loss[LIMBER_ROLE_HEAD] = LIMBER_LOSS_NONE;
    }
    float floor = floor_under_user(input, user->ground[LIMBER_LEFT].height, user->ground[LIMBER_RIGHT].height);
    if (is_new)
        lb_user_start(setup, floor, user, tracking);
    lb_user_fit(setup, memory, tracking);

    // Unscaled, a short user may still wear a tall avatar's trackers.
    float tallest = maxf(tracking->eye_height, setup->prefs->scale_mode == SCALE_NONE ? setup->rest->eye_height : 0);
    if (!setup->remote)
        lb_flyaway_detect(&user->flyaway, devices, owned_roles(setup->controls), tallest, seconds);
    if (!is_new) // What is learned counts from the next frame.
        lb_user_learn(setup, tracking, last, floor, seconds, memory);
    return follow_headset(devices, seconds, user);
}

void lb_observe(const observe_setup *setup, const limber_input *input, const last_frame *last, observe_memory *memory,
                tracking *tracking, observation *seen) {
    user_memory *user = &memory->user;
    seen->is_new = !user->has_started;
    seen->is_first = seen->is_new || !memory->fitting.is_settled;
    seen->is_desktop = input->desktop != NULL;
    if (seen->is_new)
        memset(user, 0, sizeof *user);
    if (seen->is_first)
        memset(&memory->fitting, 0, sizeof memory->fitting);

    float seconds = seen->is_new ? LONG_AGO : seconds_since(user->time, input->time, LONGEST_FRAME);
    user->time = isfinite(input->time) ? input->time : user->time;
    seen->seconds = seen->is_first ? LONG_AGO : seconds;
    transform headset = read_devices(setup, input, last, seen->is_new, seconds, memory, tracking);
    place_head(setup->figure, headset, user->headset, tracking, seen);
    place_joints(setup, headset, tracking);
    user->headset = headset;

    last_frame upright;
    if (seen->is_first) {
        upright = upright_frame(setup->figure, seen->is_new ? quat_from_yaw(yaw_of(headset.rotation)) : last->facing);
        last = &upright;
    }
    place_ground(input, user, tracking, last, seen);
    lb_observe_stick(setup->figure, input, tracking, &memory->fitting.stick, seen);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        seen->last_foot[side] = vec3_sub(last->foot[side].ankle, ground_motion_of(seen, 1));
    seen->joint[LIMBER_ROLE_HEAD] = head_above_floor(setup->figure, tracking->joint[LIMBER_ROLE_HEAD], seen->floor);
    seen->user_arm_length = user_arm_length(setup, tracking);
    lb_weigh_joints(setup, tracking, last, &memory->fitting, seen);
    lb_impose_controls(setup, tracking, last, memory, seen);
    memory->fitting.is_settled = true;
}

void lb_observe_late(const observe_setup *setup, const limber_input *input, const observe_memory *memory,
                     tracking *tracking, observation *seen) {
    followers followers = memory->user.followers;
    teleports teleports = memory->user.teleports;
    float seconds = seconds_since(memory->user.time, input->time, LATEST_UPDATE);
    follow_setup how = {setup->binding, setup->prefs, seconds, owned_roles(setup->controls)};
    devices fresh;
    lb_follow_devices(&followers, &teleports, input, &how, &fresh, &tracking->space);

    // A device that is lost or on its way back is left as it was.
    if (!seen->is_desktop && memory->user.headset_dropout.returned >= 1 && is_tracked(&fresh, LIMBER_ROLE_HEAD)) {
        transform *head = &tracking->joint[LIMBER_ROLE_HEAD];
        *head = room_from_steady(tracking, fresh.pose[LIMBER_ROLE_HEAD]);
        head->position = transform_point(*head, vec3_scale(setup->figure->eye, -1));
        seen->joint[LIMBER_ROLE_HEAD] = head_above_floor(setup->figure, *head, seen->floor);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_role role = hand_role(side);
        if (memory->fitting.joint[role].dropout.returned < 1 || !is_tracked(&fresh, role))
            continue;
        transform *wrist = &seen->joint[role].pose;
        tracking->joint[role] =
            transform_mul(room_from_steady(tracking, fresh.pose[role]), joint_on_device(setup, tracking, role));
        wrist->position = tracking->joint[role].position;
        if (setup->prefs->hand_smoothing <= 0 || seen->owns_hand[side])
            wrist->rotation = tracking->joint[role].rotation;
    }
}
