// The torso's shape, from how far the head has dropped and tilted. A lean is a flat vector toward which the trunk's top
// tilts, as long as the tilt's turn.
#include "body/estimate/plain.h"

#define TORSO_HALF_LIFE 0.035f // Seconds.

#define NECK_TILT_SHARE 0.6f // Of the head's tilt, once the trunk has dropped too.
#define MOST_NECK_TILT 1.3f  // As a turn.
#define NECK_TWIST_SHARE 0.5f
#define CHEST_TWIST_SHARE 0.12f // Small, so that looking round does not wring the torso.
#define FOLLOWED_TILT 2.6f      // As turns. An upturned head has no one way of tilting, and no neck could follow it.
#define UPTURNED_TILT 3.9f

#define BOW_SHARE 0.9f   // Of the head's tilt.
#define SIDE_SHARE 0.8f  // Of that, for a lean to the side.
#define MOST_ARCH 0.3f   // Backward, as a turn.
#define SQUAT_HINGE 3.2f // Radians at the hips for a drop of the whole height, at first.
#define MOST_SQUAT_HINGE 0.85f
#define HUNCH 0.25f // The chest tilts this much more than the trunk as a whole, and the hips less.
#define MOST_HUNCHED_TILT 0.9f

// An adult's metres.
#define HEIGHT_DOUBT 0.002f // A slight tilt drops the head too little to tell what bent.
#define TRUNK_DROP 0.08f    // Beyond the neck's, at which the head's height says nothing more of the neck.
#define LYING_PELVIS 0.1f   // Its height in each posture.
#define SQUAT_PELVIS 0.27f
#define HEEL_SEAT_PELVIS 0.27f

// Heights of a kneeling head, as shares of standing, between which the hips rise off the heels to all fours.
#define HEEL_SEAT_HEAD 0.56f
#define ALL_FOURS_HEAD 0.44f

// The turn by which a rod tilts when its top falls by this share of its length.
static float tilt_for_fall(float fall) {
    const float linear_below = 0.04f, series = 0.18f;
    return soft_root(2 * fall, linear_below) * (1 + series * minf(fall, 2));
}

// A head that tilts with no drop has turned on top of the neck. One that drops as well has taken the neck with it.
// Returns the neck's share of the tilt, and leaves in `drop` what that does not explain.
static float neck_share(const figure *figure, vec3 tilt, float *drop) {
    vec3 neck = neck_of(figure);
    float falls = neck.y - quat_rotate(quat_from_turn(tilt), neck).y, whole = maxf(falls, 0);
    float noisiness = HEIGHT_DOUBT * figure->size;
    float shown = clamp((*drop - minf(falls, 0) + noisiness / 3) / (whole + noisiness), 0, 1);
    float share = 5 * shown / (2 + 3 * shown); // Like the square root, without its infinite slope.
    share *= lerp(1, NECK_TILT_SHARE, smoothstep(*drop - whole, 0, TRUNK_DROP * figure->size));
    *drop = maxf(*drop - whole * square(share), 0);
    return share;
}

// A head that stays level as it drops is squatting. One that tilts is bowing, as far as the drop has room for.
static vec3 standing_lean(const figure *figure, vec3 head_tilt, float drop) {
    vec3 bow = vec3_scale(vec3_cross(head_tilt, VEC3_UP), BOW_SHARE);
    bow = vec3_limit(bow, tilt_for_fall(drop / figure->trunk_length));
    float squat = soft_limit(SQUAT_HINGE * drop / figure->head.y, MOST_SQUAT_HINGE);
    float arch = soft_limit(maxf(bow.z, 0), MOST_ARCH) * ramp(squat, MOST_SQUAT_HINGE / 2, 0);
    float unexplained = smoothstep(vec3_length(bow), 2 * squat + TINY, 0);
    return (vec3){SIDE_SHARE * bow.x, 0, arch - root(square(maxf(-bow.z, 0)) + square(squat) * unexplained)};
}

// The least tilt that keeps the pelvis at this height.
static float tilt_to_clear(const plain_frame *frame, float pelvis_height) {
    const float upside_down = 1.5f; // As a fall.
    const figure *figure = frame->figure;
    float above = frame->head.position.y - frame->seen->floor - pelvis_height;
    return tilt_for_fall(minf(1 - above / maxf(figure->head.y - figure->pelvis.y, figure->trunk_length), upside_down));
}

// The lean in whatever mix of postures the body has, given the one that it would have on its feet.
static vec3 postured_lean(const plain_frame *frame, vec3 standing) {
    const figure *figure = frame->figure;
    const posture_weights *weights = &frame->weights;
    float thigh = figure->side[LIMBER_LEFT].leg.upper;
    float kneeling =
        lerp(HEEL_SEAT_PELVIS * figure->leg_scale, thigh, smoothstep(frame->height, HEEL_SEAT_HEAD, ALL_FOURS_HEAD));
    float squatting = maxf(tilt_to_clear(frame, SQUAT_PELVIS * figure->leg_scale) - vec3_length(standing), 0);
    float tilt = weights->upright * squatting + weights->kneel * tilt_to_clear(frame, kneeling) +
                 (weights->sit + weights->lie) * tilt_to_clear(frame, LYING_PELVIS * figure->size);
    return vec3_add_scaled(vec3_scale(standing, weights->upright), frame->recline, -tilt);
}

spine_goal lb_plain_torso(const plain_frame *frame, const preferences *prefs, plain_memory *memory, float *trunk_drop) {
    vec3 head = quat_to_turn(frame->head.rotation), head_tilt = vec3_flat(head);
    float drop = frame->drop;
    float share = neck_share(frame->figure, vec3_limit(head_tilt, MOST_NECK_TILT), &drop) *
                  smoothstep(vec3_length(head_tilt), UPTURNED_TILT, FOLLOWED_TILT);
    *trunk_drop = frame->drop < 0 ? frame->drop : drop;

    vec3 tilt = vec3_cross(VEC3_UP, postured_lean(frame, standing_lean(frame->figure, head_tilt, drop)));
    vec3 hunch = vec3_scale(vec3_limit(tilt, MOST_HUNCHED_TILT), HUNCH * frame->weights.upright);
    vec3 hips = vec3_sub(tilt, hunch), chest = vec3_add(tilt, hunch);
    vec3 neck = vec3_add_scaled(chest, vec3_limit(vec3_sub(head_tilt, chest), MOST_NECK_TILT), share);
    chest.y = prefs->yaw_follows ? CHEST_TWIST_SHARE * head.y : 0;
    neck.y = NECK_TWIST_SHARE * head.y;

    smoothing by = smoothing_over(TORSO_HALF_LIFE, frame->seconds);
    return (spine_goal){.hips = quat_from_turn(smooth_vec3(&memory->hips, hips, by)),
                        .chest = quat_from_turn(smooth_vec3(&memory->chest, chest, by)),
                        .neck = quat_from_turn(smooth_vec3(&memory->neck, neck, by))};
}
