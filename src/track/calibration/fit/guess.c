// Both networks know only the left side, and are shown the right in a mirror. tools/trackers/wearers.py makes the same
// inputs to fit them on. Lengths are in eye heights, and axes are those of the head's heading.
#include "track/calibration/fit/guess.h"

#include "track/calibration/fit/perceptron.h"

enum { ON_HIPS, ON_CHEST, ON_FOOT, ON_ANKLE, ON_SHIN, ON_THIGH, ON_FOREARM, ON_UPPER_ARM, ON_COLLAR, OFF_BODY };
enum { BONE_JOINT = 0, BONE_LONG_AXIS = 3, BONE_CROSS_AXIS = 6, BONE_SIGMAS = 9, BONE_OUTPUTS = 13 };

#define FASTEST 2.0f     // Eye heights a second. The cap on a velocity.
#define CREEPING 0.1f    // Eye heights a second. The speed that tells a planted foot from a moving one.
#define FARTHEST_INPUT 2 // The cap on a distance, which is beyond anything that is worn.
#define JOINT_UNIT 0.05f // The unit of the bone network's joint output.

// The bone network gives each sigma as one of these times (1 + output^2).
#define LEAST_JOINT_SIGMA 0.005f
#define LEAST_LONG_SIGMA 0.04f // Radians.
#define LEAST_CROSS_SIGMA 0.08f

static const int sites[LIMBER_ROLE_COUNT][2] = {
    [LIMBER_ROLE_UNKNOWN] = {OFF_BODY, OFF_BODY},         [LIMBER_ROLE_HIPS] = {ON_HIPS, ON_HIPS},
    [LIMBER_ROLE_CHEST] = {ON_CHEST, ON_CHEST},           [LIMBER_ROLE_LEFT_FOOT] = {ON_FOOT, ON_ANKLE},
    [LIMBER_ROLE_LEFT_KNEE] = {ON_SHIN, ON_THIGH},        [LIMBER_ROLE_LEFT_ELBOW] = {ON_FOREARM, ON_UPPER_ARM},
    [LIMBER_ROLE_LEFT_SHOULDER] = {ON_COLLAR, ON_COLLAR},
};

// A network's input vector while it is being filled.
typedef struct view {
    const device_sample *sample;
    float scale;
    quat heading;
    limber_side side;
    float input[WIDEST_LAYER];
    int count;
} view;

static vec3 mirrored(const view *view, vec3 v) {
    return (vec3){view->side == LIMBER_RIGHT ? -v.x : v.x, v.y, v.z};
}

static vec3 to_input_space(const view *view, vec3 v) {
    return vec3_limit(vec3_scale(quat_unrotate(view->heading, v), view->scale), FARTHEST_INPUT);
}

static vec3 velocity_of(const view *view, int device) {
    return vec3_limit(to_input_space(view, view->sample->velocity[device]), FASTEST);
}

static void put(view *view, float number) {
    view->input[view->count++] = number;
}

static void put_vector(view *view, vec3 v) {
    put(view, mirrored(view, v).x);
    put(view, v.y);
    put(view, v.z);
}

static void put_hand(view *view, vec3 tracker, int hand) {
    bool is_held = is_present(view->sample, hand);
    vec3 reach = is_held ? to_input_space(view, vec3_sub(view->sample->pose[hand].position, tracker)) : VEC3_ZERO;
    put(view, is_held);
    put(view, vec3_length(reach));
    put_vector(view, reach);
    put_vector(view, is_held ? velocity_of(view, hand) : VEC3_ZERO);
}

// A head's right axis stays level however far it looks up or down.
static quat heading_of(quat head) {
    vec3 right = quat_right(head);
    return quat_about(VEC3_UP, arc_tangent(-right.z, right.x));
}

static view look_at(const device_sample *sample, float eye_height, int device, limber_side side) {
    transform head = sample->pose[SLOT_HEAD];
    vec3 tracker = sample->pose[device].position;
    view made = {.sample = sample, .scale = 1 / eye_height, .heading = heading_of(head.rotation), .side = side};
    vec3 from_head = to_input_space(&made, vec3_sub(tracker, head.position)), velocity = velocity_of(&made, device);
    put_vector(&made, from_head);
    put_vector(&made, quat_unrotate(head.rotation, quat_rotate(made.heading, from_head)));
    put(&made, clamp(tracker.y * made.scale, -FARTHEST_INPUT, FARTHEST_INPUT));
    put(&made, clamp(head.position.y * made.scale, -FARTHEST_INPUT, FARTHEST_INPUT));
    put(&made, vec3_length(from_head));
    put_vector(&made, quat_unrotate(head.rotation, VEC3_UP));
    put_vector(&made, velocity);
    put_vector(&made, velocity_of(&made, SLOT_HEAD));
    put(&made, vec3_length(velocity) / (vec3_length(velocity) + CREEPING));
    put_hand(&made, tracker, SLOT_WRISTS + side);
    put_hand(&made, tracker, SLOT_WRISTS + 1 - side);
    return made;
}

site_costs lb_guess_site(const device_sample *sample, float eye_height, int device) {
    float score[SIDE_COUNT][OFF_BODY + 1];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        view view = look_at(sample, eye_height, device, side);
        lb_perceptron_run(&lb_site_network, view.input, score[side]);
    }
    site_costs costs;
    float least = INFINITY;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++) {
        for (int is_above = 0; is_above < 2; is_above++) {
            int site = is_tracker_role(role) ? sites[left_role(role)][is_above] : OFF_BODY;
            float *cost = &costs.of[role][is_above];
            *cost = role >= LIMBER_ROLE_LEFT_FOOT ? -score[role_side(role)][site]
                                                  : -(score[LIMBER_LEFT][site] + score[LIMBER_RIGHT][site]) / 2;
            least = minf(least, *cost);
        }
    }
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        for (int is_above = 0; is_above < 2; is_above++)
            costs.of[role][is_above] -= least;
    return costs;
}

static void put_neighbours(view *view, const int device[LIMBER_ROLE_COUNT], limber_role own) {
    const device_sample *sample = view->sample;
    for (limber_role shown = LIMBER_ROLE_HIPS; shown <= LIMBER_ROLE_RIGHT_ELBOW; shown++) {
        bool is_twin = view->side == LIMBER_RIGHT && shown >= LIMBER_ROLE_LEFT_FOOT;
        limber_role role = is_twin ? left_role(shown) + 1 - role_side(shown) : shown;
        bool is_worn = role != own && is_present(sample, device[role]);
        vec3 position = sample->pose[device[is_worn ? role : own]].position;
        put(view, is_worn);
        put_vector(view, to_input_space(view, vec3_sub(position, sample->pose[device[own]].position)));
    }
}

static vec3 output_vector(const view *view, const float *three) {
    return quat_rotate(view->heading, mirrored(view, (vec3){three[0], three[1], three[2]}));
}

static bone_guess guess_from(limber_side side, const device_sample *sample, float eye_height,
                             const int device[LIMBER_ROLE_COUNT], limber_role role, bool is_above) {
    view view = look_at(sample, eye_height, device[role], side);
    for (int site = 0; site < OFF_BODY; site++)
        put(&view, site == sites[left_role(role)][is_above] ? 1 : 0);
    put_neighbours(&view, device, role);
    float output[BONE_OUTPUTS];
    lb_perceptron_run(&lb_bone_network, view.input, output);

    const float *raw = &output[BONE_SIGMAS];
    float x_sign = -side_sign(side); // A bone's X is reversed in a mirror.
    vec3 long_axis = vec3_normalize(output_vector(&view, &output[BONE_LONG_AXIS]));
    vec3 cross_axis = vec3_normalize(output_vector(&view, &output[BONE_CROSS_AXIS]));
    return (bone_guess){
        vec3_add_scaled(sample->pose[device[role]].position, output_vector(&view, &output[BONE_JOINT]),
                        JOINT_UNIT * eye_height),
        vec3_scale(long_axis, is_on_arm(role) ? x_sign : 1),
        vec3_scale(cross_axis, is_on_arm(role) ? 1 : x_sign),
        LEAST_JOINT_SIGMA * eye_height * (1 + square(raw[0])),
        LEAST_JOINT_SIGMA * eye_height * (1 + square(raw[1])),
        LEAST_LONG_SIGMA * (1 + square(raw[2])),
        LEAST_CROSS_SIGMA * (1 + square(raw[3])),
    };
}

bone_guess lb_guess_bone(const device_sample *sample, float eye_height, const int device[LIMBER_ROLE_COUNT],
                         limber_role role, bool is_above) {
    bone_guess guess = guess_from(role_side(role), sample, eye_height, device, role, is_above);
    if (role >= LIMBER_ROLE_LEFT_FOOT)
        return guess;
    bone_guess twin = guess_from(LIMBER_RIGHT, sample, eye_height, device, role, is_above);
    return (bone_guess){
        vec3_middle(guess.joint, twin.joint),
        vec3_normalize(vec3_add(guess.long_axis, twin.long_axis)),
        vec3_normalize(vec3_add(guess.cross_axis, twin.cross_axis)),
        (guess.horizontal_sigma + twin.horizontal_sigma) / 2,
        (guess.vertical_sigma + twin.vertical_sigma) / 2,
        (guess.long_sigma + twin.long_sigma) / 2,
        (guess.cross_sigma + twin.cross_sigma) / 2,
    };
}
