// The torso's shape, from how far the head has dropped and which way it tilts.
#include "body/body.h"

#define NECK_TILT_SHARE 0.6f // Of the head's tilt, when the head's height does not say.
#define NECK_TWIST_SHARE 0.5f
#define CHEST_TWIST_SHARE 0.12f // Small, so that looking round does not wring the torso.
#define HUNCH 0.25f             // The chest tilts this much more than the trunk as a whole, and the hips less.

#define SQUAT_HINGE 3.2f // Radians of hinge at the hips for a drop of the whole height, at first.
#define MOST_SQUAT_HINGE 0.85f
#define MOST_ARCH 0.3f // Backward, while on the feet.

// The pelvis's height above the floor in each posture, in an adult's metres.
#define LYING_PELVIS 0.1f
#define HEEL_SEAT_PELVIS 0.27f

// The turn that tilts a trunk's top toward `lean`, which is flat.
static vec3 tilt_toward(vec3 lean) {
    return vec3_cross(VEC3_UP, lean);
}

// A head that tilts with no drop has turned on top of the neck. One that drops as well has taken the neck with it.
// Returns the neck's share of the tilt, and leaves in `drop` what that does not explain.
static float neck_share(const figure *figure, vec3 tilt, float *drop) {
    vec3 neck = vec3_scale(figure->spine.offset[LIMBER_BONE_HEAD], figure->spine.has_neck);
    float whole = greater(neck.y - quat_rotate(quat_from_turn(tilt), neck).y, 0);
    float seen = clamp(*drop / (whole + 0.002f * figure->size), 0, 1);
    float share = 2.5f * seen / (1 + 1.5f * seen); // Like the square root, without its infinite slope.
    share *= lerp(1, NECK_TILT_SHARE, ease(*drop - whole, 0, 0.08f * figure->size));
    *drop = greater(*drop - whole * square(share), 0);
    return share;
}

// On the feet. A head that stays level as it drops is squatting; one that tilts is bowing or leaning, as far as the
// drop has room for.
static vec3 standing_lean(const figure *figure, const frame *frame, vec3 head_tilt, float drop) {
    vec3 bow = vec3_limit(vec3_scale(vec3_cross(head_tilt, VEC3_UP), 0.9f), frame->lean_room);
    float squat = soft_limit(SQUAT_HINGE * drop / figure->head.y, MOST_SQUAT_HINGE);
    float arch = soft_limit(greater(bow.z, 0), MOST_ARCH) * ramp(squat, 0.5f, 0);
    float forward =
        root(square(greater(-bow.z, 0)) + square(squat) * (1 - ease(vec3_length(bow), 0, 2 * squat + TINY)));
    return (vec3){0.8f * bow.x, 0, arch - forward};
}

// Off the feet, the trunk tilts just enough to put the pelvis at this height.
static float tilt_to_reach(const figure *figure, const frame *frame, float pelvis_height) {
    float length = figure->head.y - figure->pelvis.y;
    float upright = clamp(
        (frame->head.position.y - frame->floor - pelvis_height) / greater(length, figure->trunk_length), -0.5f, 1);
    float fall = 1 - upright;
    return fall * sqrtf(2 / (fall + 0.03f)) * (1 + 0.19f * fall); // The turn whose cosine is `upright`, eased at 1.
}

static vec3 low_lean(const figure *figure, const frame *frame, vec3 standing) {
    const stance *stance = &frame->stance;
    // As a kneeling head comes down toward all fours, the hips rise off the heels.
    float thigh = figure->side[LIMBER_LEFT].leg.upper + 0.05f * figure->stride;
    float height = 1 - frame->drop / figure->head.y;
    float kneeling_pelvis = lerp(HEEL_SEAT_PELVIS * figure->stride, 0.95f * thigh, ease(height, 0.56f, 0.44f));
    float kneeling = tilt_to_reach(figure, frame, kneeling_pelvis);
    float lying = tilt_to_reach(figure, frame, LYING_PELVIS * figure->size);

    float tilt = stance->kneel * kneeling + (stance->sit + stance->lie) * lying;
    // A seated or kneeling body still follows a head that leans out.
    float follows = stance->upright + 0.4f * (stance->sit + stance->kneel) * ramp(tilt, 0.4f, 0);
    return vec3_add_scaled(vec3_scale(standing, follows), stance->recline, -tilt);
}

static torso_turns plain_turns(const figure *figure, frame *frame) {
    vec3 head = quat_to_turn(frame->head.rotation);
    vec3 head_tilt = vec3_flat(head);
    float drop = frame->drop;
    float share = neck_share(figure, head_tilt, &drop);
    float fall = drop / figure->trunk_length;
    frame->lean_room = fall * sqrtf(2 / (fall + 0.015f)) * (1 + 0.15f * lesser(fall, 2));

    vec3 lean = standing_lean(figure, frame, head_tilt, drop);
    if (frame->stance.upright < 1)
        lean = low_lean(figure, frame, lean);
    vec3 tilt = tilt_toward(lean);
    vec3 hunch = vec3_scale(vec3_limit(tilt, 0.9f), HUNCH * frame->stance.upright);

    torso_turns turns = {.hips = vec3_sub(tilt, hunch), .chest = vec3_add(tilt, hunch)};
    turns.neck = vec3_lerp(turns.chest, head_tilt, share);
    turns.chest.y = CHEST_TWIST_SHARE * head.y;
    turns.neck.y = NECK_TWIST_SHARE * head.y;
    return turns;
}

static quat smooth_turn(smoothed state[3], vec3 turn, const frame *frame) {
    smoothing by = frame->first ? (smoothing){0, 0} : frame->pace[PACE_QUICK];
    return quat_from_turn(
        (vec3){smooth(&state[0], turn.x, by), smooth(&state[1], turn.y, by), smooth(&state[2], turn.z, by)});
}

void lb_torso_hang(const figure *figure, frame *frame) {
    lb_spine_solve(&figure->spine, frame->head, &frame->torso, &frame->spine);
    frame->pelvis = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis);
}

void lb_torso_shape(limber_body *body, frame *frame) {
    torso_turns turns = plain_turns(&body->figure, frame);
    frame->plain = turns;
    vec3 hips = vec3_add(turns.hips, frame->hints.hips);
    // A hint may turn the hips toward the head, but not back beyond the yaw rule's threshold.
    float threshold = body->prefs.yaw_threshold;
    hips.y = clamp(hips.y, lesser(frame->head_yaw - threshold, 0), greater(frame->head_yaw + threshold, 0));

    torso_state *state = &body->state.torso;
    frame->torso = (spine_goal){
        .hips = smooth_turn(state->turn[0], hips, frame),
        .chest = smooth_turn(state->turn[1], vec3_add(turns.chest, frame->hints.chest), frame),
        .neck = smooth_turn(state->turn[2], vec3_add(turns.neck, frame->hints.neck), frame),
    };
    lb_torso_hang(&body->figure, frame);
}
