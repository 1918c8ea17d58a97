#include "body/heading.h"
#include "body/solve/torso.h"

// How far the estimate may be from a chair that stands. Lengths are an adult's metres.
#define CHAIR_TOLERANCE 0.15f
#define CHAIR_TWIST (20 * DEGREES)
#define TRACKED_TOLERANCE 0.25f // As a share of those, for tracked hips.

// A chair whose pelvis has been slower than this for long enough has stopped.
#define STILL_SPEED 0.06f
#define STILL_TURN_RATE 0.12f // Radians a second.

// A pelvis that is this far above or below its seat is leaving it.
#define ON_SEAT 0.07f
#define OFF_SEAT 0.11f

// Below the pelvis's standing height. Any lower, the user is on the floor. Short legs come down as far as the user's.
#define DEEPEST_CHAIR 0.63f

// Seconds.
#define SIT_SECONDS 0.3f
#define STILL_SECONDS 0.25f
#define RELEASE_SECONDS 0.2f
#define FOLLOW_HALF_LIFE 0.05f

// `stray` is from the chair to the estimate, as a share of the tolerance.
static void follow(const solve_input *input, chair_pose estimate, float stray, chair_memory *chair) {
    float seconds = input->seen->seconds, size = input->figure->size;
    bool is_moving = stray > 1 || chair->still_for < STILL_SECONDS;
    chair->release = move_toward(chair->release, is_moving ? 1 : 0, seconds / RELEASE_SECONDS);
    float share = 1 - decay(FOLLOW_HALF_LIFE, seconds * chair->release);
    vec3 step = vec3_scale(vec3_sub(estimate.pelvis, chair->pose.pelvis), chair->release > 0 ? share : 0);
    float turn = wrap_angle(estimate.yaw - chair->pose.yaw) * (chair->release > 0 ? share : 0);
    bool is_still =
        stray <= 1 && vec3_length(step) <= STILL_SPEED * size * seconds && fabsf(turn) <= STILL_TURN_RATE * seconds;
    chair->still_for = is_still ? minf(chair->still_for + seconds, STILL_SECONDS) : 0;
    if (chair->release <= 0) {
        chair->height = chair->pose.pelvis.y;
        chair->feet_share = 1;
    }
    chair->feet_share =
        minf(chair->feet_share, ramp(fabsf(estimate.pelvis.y - chair->height) / size, OFF_SEAT, ON_SEAT));

    float carried = chair->feet_share * chair->share;
    vec3 was = vec3_flat(vec3_add(chair->pose.pelvis, input->seen->shift));
    chair->turn = carried * turn;
    chair->ground_motion =
        vec3_add_scaled(vec3_sub(was, quat_rotate(quat_from_yaw(chair->turn), was)), vec3_flat(step), carried);
    chair->pose = (chair_pose){vec3_add(chair->pose.pelvis, step), wrap_angle(chair->pose.yaw + turn)};
}

// Turns the hips to face as the chair does, and swings the trunk about the neck to point at it.
static void sit_on(const solve_input *input, chair_pose chair, float yaw, float share, torso *torso) {
    torso->goal.hips = quat_mul(quat_from_yaw(share * wrap_angle(chair.yaw - yaw)), torso->goal.hips);
    hang(input, torso);
    vec3 neck = torso->pose.bone[LIMBER_BONE_NECK].position, pelvis = pelvis_of(input->figure, torso);
    quat swing = quat_between(vec3_normalize(vec3_sub(pelvis, neck)),
                              vec3_normalize(vec3_sub(vec3_lerp(pelvis, chair.pelvis, share), neck)));
    swing_trunk(input, swing, torso);
}

void lb_torso_keep_to_chair(const solve_input *input, chair_memory *chair, torso *torso) {
    const observation *seen = input->seen;
    const figure *figure = input->figure;
    bool sits = input->targets->posture == LIMBER_POSTURE_SITTING && seen->pinned <= 0;
    if (!sits && chair->share <= 0) {
        *chair = (chair_memory){0};
        return;
    }
    const observed_joint *tracker = &seen->joint[LIMBER_ROLE_HIPS];
    chair_pose estimate = {pelvis_of(figure, torso), yaw_of(torso->goal.hips)};
    if (tracker->weight > 0)
        estimate.pelvis =
            vec3_lerp(estimate.pelvis, transform_point(tracker->pose, figure->hips_to_pelvis), tracker->weight);
    sits = sits && seen->floor + figure->pelvis.y - estimate.pelvis.y < DEEPEST_CHAIR * figure->size;
    chair->pose.pelvis = vec3_sub(chair->pose.pelvis, seen->shift);
    if (chair->share <= 0)
        *chair = (chair_memory){.pose = estimate, .release = 1};
    chair->share = move_toward(chair->share, sits ? 1 : 0, seen->seconds / SIT_SECONDS);

    float stray = maxf(vec3_distance(estimate.pelvis, chair->pose.pelvis) / (CHAIR_TOLERANCE * figure->size),
                       fabsf(wrap_angle(estimate.yaw - chair->pose.yaw)) / CHAIR_TWIST);
    follow(input, estimate, stray / lerp(1, TRACKED_TOLERANCE, tracker->weight), chair);
    float share =
        smoothstep(chair->share, 0, 1) * (1 - seen->hips_turn.weight) * (1 - seen->joint[LIMBER_ROLE_CHEST].weight);
    if (share > 0)
        sit_on(input, chair->pose, estimate.yaw, share, torso);
}
