#include "track/calibration/soft_tissue.h"

// Tolerances for rotation. An arm's are wider because its skin follows only part of the bone's twist.
#define MOST_TURN (20 * DEGREES)
#define MOST_ARM_SWING (30 * DEGREES)
#define MOST_ARM_TURN (36 * DEGREES)

// How far a foot can turn from its calibration pose by posture alone.
#define MOST_POINTING (130 * DEGREES)
#define MOST_TURNOUT (65 * DEGREES)
#define MOST_ROLL (25 * DEGREES)
#define MOST_LIFT 0.15f // Metres by which its tracker then seems to move.

// Tolerances for position: metres by which the joint may seem to move, horizontally and vertically.
#define MOST_SHIFT 0.07f
#define MOST_RISE 0.05f

// In tolerances. A change in position is ignored below the first, and applied in full from the second. A change in
// rotation fades in from half of the first to the first.
#define IGNORED_CHANGE 0.7f
#define FULL_CHANGE 1.1f

// Where the bone would seem to be if the mount were taken to be `from` when it is really `to`.
static transform displaced(transform bone, transform from, transform to) {
    return transform_mul(transform_mul(from, transform_inverse(to)), bone);
}

static float shift_of(transform bone, transform moved) {
    vec3 shift = vec3_sub(moved.position, bone.position);
    return vec3_length((vec3){shift.x / MOST_SHIFT, shift.y / MOST_RISE, shift.z / MOST_SHIFT});
}

static float turn_of(transform bone, transform moved, const recorded_tracker *tracker) {
    float turn = quat_angle_between(moved.rotation, bone.rotation);
    if (!is_on_arm(tracker->role))
        return turn / MOST_TURN;
    float swing = vec3_angle(quat_right(moved.rotation), quat_right(bone.rotation));
    bool rolls = is_on_forearm(tracker); // A forearm rolls with its hand, so only its swing counts.
    return maxf(swing / MOST_ARM_SWING, rolls ? 0 : turn / MOST_ARM_TURN);
}

float lb_mount_change(transform bone, const recorded_tracker *tracker, transform from, transform to) {
    transform moved = displaced(bone, from, to);
    return maxf(shift_of(bone, moved), turn_of(bone, moved, tracker));
}

bool lb_mount_change_may_be_posture(const recorded_tracker *tracker, transform from, transform to) {
    vec3 turn = turn_between(from.rotation, to.rotation);
    return left_role(tracker->role) == LIMBER_ROLE_LEFT_FOOT && turn.x > -MOST_POINTING && turn.x < MOST_TURN &&
           fabsf(turn.y) < MOST_TURNOUT && fabsf(turn.z) < MOST_ROLL &&
           vec3_distance(from.position, to.position) < MOST_LIFT;
}

transform lb_mount_correct(transform bone, const recorded_tracker *tracker, transform from, transform to) {
    transform moved = displaced(bone, from, to);
    transform applied = {
        vec3_lerp(bone.position, moved.position, smoothstep(shift_of(bone, moved), IGNORED_CHANGE, FULL_CHANGE)),
        quat_blend(bone.rotation, moved.rotation,
                   smoothstep(turn_of(bone, moved, tracker), IGNORED_CHANGE / 2, IGNORED_CHANGE)),
    };
    transform corrected = transform_mul(transform_mul(bone, transform_inverse(applied)), from);
    return (transform){corrected.position, quat_normalize(corrected.rotation)};
}
