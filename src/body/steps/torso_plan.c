// The plain rules for the torso's shape, from how far the head has dropped, moved and tilted.
#include "body/steps.h"

#define NECK_TILT_SHARE 0.6f // Of the head's tilt, when the head's height does not say.
#define MOST_NECK_TILT 1.3f  // As a turn.
#define NECK_TWIST_SHARE 0.5f
#define CHEST_TWIST_SHARE 0.12f // Small, so that looking round does not wring the torso.
#define HUNCH 0.25f             // The chest tilts this much more than the trunk as a whole, and the hips less.

#define SQUAT_HINGE 3.2f // Radians of hinge at the hips for a drop of the whole height, at first.
#define MOST_SQUAT_HINGE 0.85f
#define MOST_ARCH 0.3f // Backward, while on the feet.

#define MOST_LEAN 0.9f // As a turn.
#define MOST_BACKWARD_LEAN 0.2f
#define LEAN_SHARE 0.7f      // Of a drift that could be a lean. The rest is a shift of the hips.
#define LEAN_HALF_LIFE 3.0f  // How soon a held lean is taken to have become a new stance.
#define STEP_HALF_LIFE 0.15f // How soon the feet are taken to have followed a drift that no lean explains.

// The pelvis's height above the floor in each posture, in an adult's metres.
#define LYING_PELVIS 0.1f
#define HEEL_SEAT_PELVIS 0.27f

// The turn that tilts a trunk's top toward `lean`, which is flat.
static vec3 tilt_toward(vec3 lean) {
    return vec3_cross(VEC3_UP, lean);
}

// The turn by which a rod tilts when its top falls by this share of its length.
static real tilt_for_fall(real fall) {
    return soft_root(2 * fall, 0.04f) * (1 + 0.18f * lesser(fall, 2));
}

// A head that tilts with no drop has turned on top of the neck. One that drops as well has taken the neck with it.
// Returns the neck's share of the tilt, and leaves in `drop` what that does not explain.
static real neck_share(const figure *figure, vec3 tilt, real *drop) {
    vec3 neck = vec3_scale(figure->spine.offset[LIMBER_BONE_HEAD], figure->spine.has_neck);
    real falls = neck.y - quat_rotate(quat_from_turn(tilt), neck).y;
    real whole = greater(falls, 0);
    // A slight tilt drops the head too little to tell either way.
    real doubt = 0.002f * figure->size;
    real seen = clamp((*drop - lesser(falls, 0) + 0.3f * doubt) / (whole + doubt), 0, 1);
    real share = 2.5f * seen / (1 + 1.5f * seen); // Like the square root, without its infinite slope.
    share *= lerp(1, NECK_TILT_SHARE, ease(*drop - whole, 0, 0.08f * figure->size));
    *drop = greater(*drop - whole * square(share), 0);
    return share;
}

// On the feet. A head that stays level as it drops is squatting; one that tilts is bowing or leaning, as far as the
// drop has room for.
static vec3 standing_lean(const figure *figure, vec3 head_tilt, real drop, real room) {
    vec3 bow = vec3_limit(vec3_scale(vec3_cross(head_tilt, VEC3_UP), 0.9f), room);
    real squat = soft_limit(SQUAT_HINGE * drop / figure->head.y, MOST_SQUAT_HINGE);
    real arch = soft_limit(greater(bow.z, 0), MOST_ARCH) * ramp(squat, 0.5f, 0);
    real forward = root(square(greater(-bow.z, 0)) + square(squat) * (1 - ease(vec3_length(bow), 0, 2 * squat + TINY)));
    return VEC3(0.8f * bow.x, 0, arch - forward);
}

// Off the feet, the trunk tilts just enough to put the pelvis at this height.
static real tilt_to_reach(const figure *figure, const frame *frame, real pelvis_height) {
    real length = figure->head.y - figure->pelvis.y;
    real above = frame->head.position.y - frame->floor - pelvis_height;
    return tilt_for_fall(lesser(1 - above / greater(length, figure->trunk_length), 1.5f));
}

static vec3 low_lean(const figure *figure, const frame *frame, vec3 standing) {
    const stance *stance = &frame->stance;
    // As a kneeling head comes down toward all fours, the hips rise off the heels.
    real thigh = figure->side[LIMBER_LEFT].leg.upper + 0.05f * figure->stride;
    real kneeling_pelvis = lerp(HEEL_SEAT_PELVIS * figure->stride, 0.95f * thigh, ease(frame->height, 0.56f, 0.44f));
    real kneeling = tilt_to_reach(figure, frame, kneeling_pelvis);
    real lying = tilt_to_reach(figure, frame, LYING_PELVIS * figure->size);

    real tilt = stance->kneel * kneeling + (stance->sit + stance->lie) * lying;
    // A seated or kneeling body still follows a head that leans out.
    real follows = stance->upright + 0.4f * (stance->sit + stance->kneel) * ramp(tilt, 0.4f, 0);
    return vec3_add_scaled(vec3_scale(standing, follows), stance->recline, -tilt);
}

// A head that moves away from the feet is leaning, as far as its drop has room for. Beyond that it is stepping.
// Returns `lean` with that added.
static vec3 lean_from_drift(limber_body *body, frame *frame, vec3 lean, real room) {
    torso_state *state = &body->state.torso;
    real length = body->figure.trunk_length;
    vec3 balance = to_room(frame, vec3_scale(lean, -(1 - HEAD_WEIGHT) * length));
    vec3 step = frame->first ? VEC3_ZERO : vec3_add(frame->shift, vec3_sub(balance, state->balance));
    state->balance = balance;

    real speed = vec3_length(vec3_flat(frame->motion.head[PACE_SLOW])) / body->figure.size;
    real standing = ease(speed, 0.9f, 0.5f) * ease(room, 0, 0.15f) * (frame->stance.upright + frame->stance.sit);
    vec3 drift = to_body(frame, vec3_add(state->drift, step));
    vec3 total = vec3_add_scaled(lean, drift, 1 / length);
    total.z = lesser(total.z, greater(lean.z, MOST_BACKWARD_LEAN));
    total = vec3_limit(total, greater(vec3_length(lean), lesser(room, MOST_LEAN)));
    frame->drift = vec3_scale(vec3_sub(total, lean), standing * length);

    vec3 unexplained = vec3_sub(drift, frame->drift);
    drift = vec3_add_scaled(frame->drift, unexplained, decay(STEP_HALF_LIFE, frame->seconds));
    state->drift = to_room(frame, vec3_scale(drift, decay(LEAN_HALF_LIFE, frame->seconds)));
    // A squat keeps most of its hinge even under a head that came straight down.
    vec3 leaning = vec3_add_scaled(lean, frame->drift, LEAN_SHARE / length);
    leaning.z = lesser(leaning.z, lerp(MOST_ARCH, 0.75f * lean.z, ease(-lean.z, 0, 0.3f)));
    return leaning;
}

void lb_torso_plan(limber_body *body, frame *frame) {
    stop_for_errands(body, 3);
    const figure *figure = &body->figure;
    vec3 head = quat_to_turn(frame->head.rotation);
    vec3 head_tilt = vec3_flat(head);
    real drop = frame->drop;
    // An upturned head has no one way of tilting, and no neck could follow it.
    real followed = ease(vec3_length(head_tilt), 3.9f, 2.6f);
    real share = neck_share(figure, vec3_limit(head_tilt, MOST_NECK_TILT), &drop) * followed;
    frame->trunk_drop = pick(frame->drop < 0, frame->drop, drop);
    // The most that the trunk could be tilted with the hips no higher than standing.
    real room = tilt_for_fall(drop / figure->trunk_length);

    vec3 lean = lean_from_drift(body, frame, standing_lean(figure, head_tilt, drop, room), room);
    if (any_lane(frame->stance.upright < 1))
        set_where(frame->stance.upright < 1, lean, low_lean(figure, frame, lean));
    vec3 tilt = tilt_toward(lean);
    vec3 hunch = vec3_scale(vec3_limit(tilt, 0.9f), HUNCH * frame->stance.upright);

    torso_turns *turns = &frame->plain;
    turns->hips = vec3_sub(tilt, hunch);
    turns->chest = vec3_add(tilt, hunch);
    turns->neck = vec3_add_scaled(turns->chest, vec3_limit(vec3_sub(head_tilt, turns->chest), MOST_NECK_TILT), share);
    turns->chest.y = pick(body->prefs.yaw_follows != 0, CHEST_TWIST_SHARE * head.y, 0);
    turns->neck.y = NECK_TWIST_SHARE * head.y;
}
