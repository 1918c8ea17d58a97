#include "net/receiver_input.h"

#include "track/space.h"

#define SAME_FOOTHOLD 0.006f // Eye heights: a little more than the wire's rounding.

// The sender has probed the ground only under its own feet, which take other steps. So each of these feet has the
// plane of the nearest sample, and keeps that while the sender's feet move on.
static limber_ground ground_at(const snapshot *snapshot, vec3 foothold, limber_side side, ground_sample *nearest) {
    const ground_sample *own = &snapshot->ground[side], *other = &snapshot->ground[other_side(side)];
    if (!own->has_place || !other->has_place) {
        *nearest = (ground_sample){.ground = own->ground};
        return own->ground;
    }
    if (vec3_distance(other->place, foothold) < vec3_distance(own->place, foothold))
        own = other;
    if (!nearest->has_place ||
        vec3_distance(own->place, foothold) < vec3_distance(nearest->place, foothold) + SAME_FOOTHOLD)
        *nearest = *own;
    limber_ground ground = nearest->ground;
    ground.height -= vec3_dot(ground.normal, vec3_sub(foothold, nearest->place)) / maxf(ground.normal.y, 0.5f);
    return ground;
}

// `to_user` is the player's metres in a unit.
static void fill_ground(receiver_input *made, const snapshot *snapshot, const remote_view *view, const space *space,
                        float to_user) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        made->nearest[side].has_place &= snapshot->has_ground;
        if (!snapshot->has_ground)
            continue;
        vec3 foothold = view->foothold[side];
        limber_ground ground =
            ground_at(snapshot, vec3_scale(vec3_flat(foothold), 1 / to_user), side, &made->nearest[side]);
        ground.height *= to_user;
        made->ground[side] = ground_in_world(space, ground, foothold);
        made->input.ground = made->ground;
    }
}

static void fill_devices(receiver_input *made, const snapshot *snapshot, uint32_t worn, const remote_view *view,
                         const space *space) {
    for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++) {
        const channel *joint = &snapshot->channel[role];
        if (!joint->present && role >= LIMBER_ROLE_HIPS && !(worn & role_bit(role)))
            continue;
        vec3 place = vec3_add_scaled((vec3){0, -view->fit.lift, 0}, joint->place, view->eye_height);
        bool only_turns = role == LIMBER_ROLE_HIPS && snapshot->hips_only_turn;
        uint32_t loss = joint->present ? (only_turns ? LIMBER_DEVICE_POSITION_LOST : 0) : LIMBER_DEVICE_LOST;
        made->devices[made->input.device_count++] = (limber_device){
            .size = sizeof(limber_device),
            .role = role,
            .pose = pose_to_world(space, (transform){vec3_scale(place, 1 / view->fit.scale), joint->rotation}),
            .flags = LIMBER_DEVICE_JOINT | loss,
            .weight = 1 - joint->value[JOINT_FADE]};
    }
    made->input.devices = made->devices;
}

// The head's channel has the soles and the gaze.
static void fill_desktop(receiver_input *made, float crouch) {
    transform soles = made->devices[0].pose;
    vec3 right = quat_right(soles.rotation);
    made->desktop = (limber_desktop){.size = sizeof made->desktop,
                                     .position = soles.position,
                                     .yaw = arc_tangent(-right.z, right.x),
                                     .pitch = arc_tangent(-quat_back(soles.rotation).y, quat_up(soles.rotation).y),
                                     .crouch = crouch};
    made->input.desktop = &made->desktop;
    made->devices[0].flags |= LIMBER_DEVICE_LOST;
}

void lb_receiver_input_fill(receiver_input *made, const snapshot *snapshot, double time, uint32_t worn,
                            const remote_view *view) {
    const channel *given = &snapshot->channel[CHANNEL_SPACE], *crouch = &snapshot->channel[CHANNEL_CROUCH];
    remote_view fitted = *view;
    if (crouch->present) // A desktop player is the avatar's own size.
        fitted.fit = (tracking_fit){1, 0};
    float to_user = fitted.eye_height / fitted.fit.scale;
    made->space =
        (limber_play_space){{given->place, given->rotation}, clamp(space_scale(given) / to_user, 1e-4f, 1e4f)};
    vec3 travel = vec3_scale(snapshot->channel[CHANNEL_TRAVEL].place, to_user * made->space.scale);
    made->input = (limber_input){.size = sizeof made->input,
                                 .time = time,
                                 .play_space = &made->space,
                                 .travel = quat_rotate(given->rotation, travel)};
    space space = space_from(&made->space);
    fill_ground(made, snapshot, &fitted, &space, to_user);
    fill_devices(made, snapshot, worn, &fitted, &space);
    if (crouch->present)
        fill_desktop(made, crouch->value[0]);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        made->input.fingers[side] =
            lb_fingers_from_channels(&snapshot->channel[first_finger(side)], &made->hands[side]);
}
