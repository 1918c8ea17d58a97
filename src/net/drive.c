// From a moment to a body. Its joints go in as devices, through a binding that is made to suit them.
#include "net/inside.h"
#include "net/timeline.h"

#define YAW_HALF_LIFE 0.1f
#define YAW_SLACK (4 * DEGREES) // More than the wire's rounding.
#define FAR_AWAY 100.0f         // Eye heights.

// An input, with all that it points at.
typedef struct stand_in {
    limber_input input;
    limber_device devices[STRAND_ROLES_END];
    limber_ground ground[SIDE_COUNT];
    limber_play_space space;
    limber_desktop desktop;
    hand hands[SIDE_COUNT];
} stand_in;

// Each tracker is at the head, and its mount reaches to the joint. At the joint itself, one on an avatar of odd
// proportions would be out of any user's reach, and so be taken for lost.
static tracking_fit bind(limber_body *body, const setup *setup, const moment *moment) {
    binding *binding = &body->binding;
    binding->calibrated = true;
    binding->eye_height = setup->eye_height;
    binding->arm_span = setup->arm_span;
    for (limber_role role = LIMBER_ROLE_HIPS; role < STRAND_ROLES_END; role++) {
        mount *mount = &binding->mount[role];
        mount->bound = true;
        mount->runtime_role = role;
        mount->name[0] = '\0';
        mount->bone = lb_role_bone(role);
        if (role >= LIMBER_ROLE_LEFT_FOOT && (setup->worn_above & role_bit(role)))
            mount->bone = limber_bone_parent(mount->bone);
        const strand *joint = &moment->strand[role];
        vec3 from_head =
            vec3_scale(vec3_sub(joint->place, moment->strand[LIMBER_ROLE_HEAD].place), body->rest->eye_height);
        mount->joint = (transform){quat_unrotate(joint->rotation, from_head), QUAT_IDENTITY};
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        body->wrist_on_device[side] = TRANSFORM_IDENTITY;
        body->controls.owns_hand[side] = setup->owned_hands >> side & 1U;
    }
    body->is_remote = true;
    body->controls.locomotion = moment->locomotion;
    body->state.observe.fitting.heel_allowance = 0; // The places that come have the sender's in them already.
    body->prefs.hand_pose = HAND_POSE_WRIST;        // So that a change of the receiver's preference starts no blend.
    // The sender may have sat down before this body was watching.
    body->prefs.posture = moment->posture + 1;
    if (moment->strand[STRAND_CROUCH].present)
        return (tracking_fit){1, 0};
    return lb_tracking_fit(setup->eye_height, setup->arm_span, body->rest, &body->prefs);
}

// In steady space, at the user's scale.
static transform user_pose(const limber_body *body, tracking_fit fit, const strand *joint) {
    vec3 place = vec3_add_scaled((vec3){0, -fit.lift, 0}, joint->place, body->rest->eye_height);
    return (transform){vec3_scale(place, 1 / fit.scale), joint->rotation};
}

// The sender's ground is where its own feet are, which may be out of step with these. Each takes the nearer.
static limber_ground ground_near(const moment *moment, vec3 place, limber_side side) {
    const footstep *own = &moment->step[side], *other = &moment->step[other_side(side)];
    bool swaps =
        own->present && other->present && vec3_distance(other->place, place) < vec3_distance(own->place, place);
    return moment->ground[swaps ? other_side(side) : side];
}

static space add_space(stand_in *made, const limber_body *body, const moment *moment, tracking_fit fit) {
    const strand *given = &moment->strand[STRAND_SPACE];
    float to_user = body->rest->eye_height / fit.scale;
    made->space =
        (limber_play_space){{given->place, given->rotation}, clamp(space_scale(given) / to_user, 1e-4f, 1e4f)};
    made->input.play_space = &made->space;
    made->input.travel =
        quat_rotate(given->rotation, vec3_scale(moment->strand[STRAND_TRAVEL].place, to_user * made->space.scale));
    space space = space_of(&made->input);

    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 foothold = body->state.observe.user.foothold[side];
        limber_ground ground = ground_near(moment, vec3_scale(vec3_flat(foothold), 1 / to_user), side);
        ground.height *= to_user;
        made->ground[side] = ground_in_world(&space, ground, foothold);
    }
    made->input.ground = moment->has_ground ? made->ground : NULL;
    return space;
}

static void add_devices(stand_in *made, const limber_body *body, const setup *setup, const moment *moment,
                        tracking_fit fit) {
    space space = add_space(made, body, moment, fit);
    for (limber_role role = LIMBER_ROLE_HEAD; role < STRAND_ROLES_END; role++) {
        const strand *joint = &moment->strand[role];
        if (!joint->present && role >= LIMBER_ROLE_HIPS && !(setup->worn & role_bit(role)))
            continue;
        limber_device device = {.size = sizeof device, .role = role, .flags = joint->present ? 0 : LIMBER_DEVICE_LOST};
        transform pose = user_pose(body, fit, role < LIMBER_ROLE_HIPS ? joint : &moment->strand[LIMBER_ROLE_HEAD]);
        pose.rotation = joint->rotation;
        if (role == LIMBER_ROLE_HIPS && moment->hips_only_turn)
            device.flags |= LIMBER_DEVICE_POSITION_LOST;
        // Put out of reach, it has flown off here too, and is likewise taken back to where it was before.
        if (moment->flown & role_bit(role)) {
            device.flags = 0;
            pose.position.y += FAR_AWAY * body->rest->eye_height / fit.scale;
        }
        device.pose = pose_to_world(&space, pose);
        made->devices[made->input.device_count++] = device;
    }
    made->input.devices = made->devices;
}

static void add_desktop(stand_in *made, const strand *crouch) {
    transform soles = made->devices[0].pose;
    vec3 right = quat_right(soles.rotation);
    made->desktop = (limber_desktop){.size = sizeof made->desktop,
                                     .position = soles.position,
                                     .yaw = arc_tangent(-right.z, right.x),
                                     .pitch = arc_tangent(-quat_back(soles.rotation).y, quat_up(soles.rotation).y),
                                     .crouch = crouch->value[0]};
    made->input.desktop = &made->desktop;
    made->devices[0].flags = LIMBER_DEVICE_LOST;
}

// The sender has judged its devices already, and a curve across lost frames can look like a flight or a leap.
static void update_without_doubts(limber_body *body, const limber_input *input) {
    user_memory *user = &body->state.observe.user;
    user->flight = (flight_watch){0};
    user->followers = (followers){.hand_pose = body->prefs.hand_pose};
    limber_body_update(body, input, NULL);
}

// A lone head leaves the yaw to history, which a receiver has not wholly seen.
static void lead_yaw(limber_body *body, const moment *moment, float seconds) {
    float *yaw = &body->state.estimate.plain.yaw.yaw;
    float error = wrap_angle(yaw_of(moment->strand[STRAND_HEADING].rotation) - *yaw);
    float excess = error - clamp(error, -YAW_SLACK, YAW_SLACK);
    *yaw = wrap_angle(*yaw + excess * (1 - decay(YAW_HALF_LIFE, seconds)));
}

void lb_drive(limber_body *body, const setup *setup, const moment *moment, const strand *was, double time) {
    tracking_fit fit = bind(body, setup, moment);
    stand_in made = {.input = {.size = sizeof made.input, .time = time}};
    add_devices(&made, body, setup, moment, fit);
    if (moment->strand[STRAND_CROUCH].present)
        add_desktop(&made, &moment->strand[STRAND_CROUCH]);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        made.input.fingers[side] = lb_fingers_from_strands(&moment->strand[first_finger(side)], &made.hands[side]);

    user_memory *user = &body->state.observe.user;
    float seconds = user->has_started ? clamp((float)(time - user->time), 0, 1) : LONG_AGO;
    if (user->has_started && !made.input.desktop) // A change of scale must not seem to move the head.
        user->headset = user_pose(body, fit, was);
    update_without_doubts(body, &made.input);
    lead_yaw(body, moment, seconds);
}
