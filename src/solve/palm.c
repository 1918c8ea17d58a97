#include "solve/palm.h"

#include "solve/limb.h"

#define HALF_WIDTH 0.33f // Of the palm's length.

// As a palm turns to face the floor, its fingers change from closing to opening. That begins when the cosine of its
// tilt is this share of the sine of their dip, and takes this much more of the cosine.
#define FACING_PER_DIP 0.26f
#define FACING_RANGE 0.16f

// In finger lengths.
#define DROP_PER_CURL 2.7f // Of the tip, for a slight curl.
#define DEEPEST_CURL 0.7f  // No curl takes any part of a finger much lower than this.
#define SLIGHT_DEPTH 0.05f // Up to which a finger closes in proportion.
#define CLEAR_ROOM 1.0f    // With this much, any curl is allowed.

#define CURL_PER_DEPTH 0.9f // That shortens a finger which points into the floor, for each length that it is under.
#define MOST_EXTENSION (70 * DEGREES) // Of the knuckles, backward.

static vec3 along_fingers(const palm *palm, quat hand) {
    return vec3_scale(quat_right(hand), palm->sideways);
}

static float arc_sine(float x) {
    return arc_tangent(x, root(1 - square(x)));
}

// A hand that has rolled meets the floor with its edge.
static float edge_height(const palm *palm, quat hand, vec3 up, float height) {
    return height - HALF_WIDTH * palm->length * fabsf(vec3_dot(quat_back(hand), up));
}

quat lb_palm_rest(const palm *palm, quat hand, vec3 up, float height, float limp) {
    vec3 along = along_fingers(palm, hand);
    float lowest = -maxf(edge_height(palm, hand, up, height), 0) / (palm->length + limp * palm->finger_length);
    float depth = lowest - vec3_dot(along, up);
    if (depth <= 0)
        return hand;
    // One that hangs straight down goes the way of its back, which leaves the palm on the floor.
    vec3 way = vec3_normalize(vec3_reject(vec3_add_scaled(along, quat_up(hand), depth), up));
    return bone_aim(hand, along, vec3_add_scaled(vec3_scale(up, lowest), way, root(1 - square(lowest))));
}

floor_touch lb_palm_touch(const palm *palm, quat hand, vec3 up, float height) {
    float dip = -vec3_dot(along_fingers(palm, hand), up);
    float knuckle = (edge_height(palm, hand, up, height) - palm->length * dip) / palm->finger_length,
          room = knuckle - dip;
    if (room >= CLEAR_ROOM)
        return (floor_touch){0};
    float extension = clamp(arc_sine(dip) - arc_sine(knuckle), 0, MOST_EXTENSION);
    float facing = smoothstep(vec3_dot(quat_up(hand), up) - FACING_PER_DIP * dip, 0, FACING_RANGE);
    return (floor_touch){true, room, extension, facing};
}

void lb_palm_pose_fingers(const rest_body *rest, limber_fingers fingers, floor_touch touch, limber_side side,
                          limber_pose *pose) {
    float most = lerp(maxf(touch.room, 0) / DROP_PER_CURL, 1, ramp(touch.room, DEEPEST_CURL, CLEAR_ROOM));
    float least = CURL_PER_DEPTH * soft_root(-touch.room, SLIGHT_DEPTH);
    for (float *curl = fingers.curl; curl < fingers.curl + LIMBER_FINGER_COUNT; curl++)
        *curl = lerp(maxf(least, *curl), minf(most, *curl), touch.facing);
    lb_fingers_pose(rest, &fingers, side, pose);

    quat back = quat_about(VEC3_BACK, side_sign(side) * touch.facing * touch.extension);
    for (int32_t finger = 0; finger < LIMBER_FINGER_COUNT; finger++) {
        limber_bone knuckle = finger_bone(side, finger, 0);
        if (rest->has[knuckle] && isfinite(fingers.curl[finger]))
            pose->rotation[knuckle] = quat_mul(back, pose->rotation[knuckle]);
    }
}
