#include "animate/gait_sync.h"

#include "animate/legs.h"

#define BACKWARD_FROM (110 * DEGREES)  // Travel this far from the clip's own direction plays it backward.
#define FORWARD_FROM (95 * DEGREES)    // It plays forward again below this, so that it cannot flicker.
#define STRAIGHT_ENOUGH (20 * DEGREES) // A clip that was measured this near to straight ahead was meant to be.
#define FIRST_PHASE 0.85f     // The feet then pass each other during the fade from standing, and slide the least.
#define STEER_HALF_LIFE 0.06f // Seconds.
#define FASTEST_STEER 10.0f   // Radians a second.
#define REVERSAL_TIME 0.15f   // Seconds.
#define SLOWEST_STEERED 0.05f // Leg lengths a second.
#define HIPS_SHARE 0.6f       // Of the turn. The thighs take the rest.

void lb_gait_sync_clear(gait_sync *gait_sync) {
    *gait_sync = (struct gait_sync){.phase = FIRST_PHASE};
}

double lb_gait_sync_period(const limber_clip *clip) {
    return clip_duration(clip) / (clip->strides.count > 0 ? clip->strides.count : 1);
}

double lb_gait_sync_find_time(const gait_sync *gait_sync, const limber_clip *clip) {
    float phase = gait_sync->phase - clip->strides.first_phase;
    return (phase < 0 ? phase + 1 : phase) * lb_gait_sync_period(clip);
}

static float heading_of(vec3 velocity) {
    return arc_tangent(-velocity.x, -velocity.z);
}

static void choose_direction(gait_sync *gait_sync, const limber_clip *clip, vec3 velocity) {
    if (vec3_length(vec3_flat(velocity)) < SLOWEST_STEERED * leg_length(&clip->body))
        return;
    float own = heading_of(clip->strides.velocity);
    float turn = wrap_angle(heading_of(velocity) - (fabsf(own) < STRAIGHT_ENOUGH ? 0 : own));
    gait_sync->is_backward = fabsf(turn) > (gait_sync->is_backward ? FORWARD_FROM : BACKWARD_FROM);
    gait_sync->wanted_turn = gait_sync->is_backward ? wrap_angle(turn + PI) : turn;
}

// `clip` is NULL for one that is not to be steered.
static void follow_direction(gait_sync *gait_sync, const limber_clip *clip, vec3 velocity, float seconds) {
    if (clip) {
        choose_direction(gait_sync, clip, velocity);
    } else {
        gait_sync->wanted_turn = 0;
        gait_sync->is_backward = false;
    }
    float reversal = gait_sync->is_backward ? 1.0f : 0.0f;
    float eased = lerp(gait_sync->wanted_turn, gait_sync->turn, decay(STEER_HALF_LIFE, seconds));
    bool is_starting = gait_sync->share == 0;
    gait_sync->turn =
        is_starting ? gait_sync->wanted_turn : move_toward(gait_sync->turn, eased, FASTEST_STEER * seconds);
    gait_sync->reversal = is_starting ? reversal : move_toward(gait_sync->reversal, reversal, seconds / REVERSAL_TIME);
}

float lb_gait_sync_update(gait_sync *gait_sync, const layer *layer, const float shares[MOST_TRACKS],
                          const limber_bank *bank, const animate_prefs *prefs, vec3 velocity, float seconds) {
    const limber_clip *newest = NULL;
    float share = 0;
    float length = 0; // Metres in one stride, times `share`.
    float period = 0; // Seconds in one stride, times `share`.
    for (int32_t i = 0; i < layer->count; i++) {
        const track *own = &layer->tracks[i];
        if (own->stride_speed <= 0)
            continue;
        newest = bank->entries[own->clip].clip;
        share += shares[i];
        period += shares[i] * (float)lb_gait_sync_period(newest);
        length += shares[i] * (float)lb_gait_sync_period(newest) * own->stride_speed;
    }
    float shown = lb_layer_stride_share(layer); // A stride that was frozen keeps its turn until it has faded.
    if (!newest && shown == 0)
        lb_gait_sync_clear(gait_sync);
    if (!newest || !(length > 0)) {
        gait_sync->share = shown;
        return 0;
    }

    bool is_steered = prefs->steers && prefs->matches_speed && newest->strides.count > 0;
    follow_direction(gait_sync, is_steered ? newest : NULL, velocity, seconds);
    gait_sync->share = shown;
    float pace = clamp(vec3_length(velocity) * period / length, prefs->slowest, prefs->fastest);
    float passed = (prefs->matches_speed ? pace : 1) * (1 - 2 * gait_sync->reversal) * seconds * share / period;
    gait_sync->phase += passed - floorf(gait_sync->phase + passed);
    gait_sync->phase = clamp(gait_sync->phase, 0, 1); // A long stall leaves few digits for the sum.
    return passed;
}

// Turns a bone about the vertical, given its parent's rotation.
static void turn_bone(quat *rotation, quat parent, float angle) {
    *rotation = quat_mul(quat_about(quat_unrotate(parent, VEC3_UP), angle), *rotation);
}

void lb_gait_sync_steer(const gait_sync *gait_sync, const rest_body *body, limber_pose *pose) {
    float turn = gait_sync->turn * gait_sync->share;
    if (fabsf(turn) < 1e-6f)
        return;
    quat *hips = &pose->rotation[LIMBER_BONE_HIPS];
    turn_bone(hips, QUAT_IDENTITY, HIPS_SHARE * turn);
    pose->hips = quat_rotate(quat_about(VEC3_UP, turn), pose->hips);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        turn_bone(&pose->rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)], *hips, (1 - HIPS_SHARE) * turn);

    float joints = body->has[LIMBER_BONE_CHEST] ? 2.0f : 1.0f;
    turn_bone(&pose->rotation[LIMBER_BONE_SPINE], *hips, -HIPS_SHARE * turn / joints);
    if (body->has[LIMBER_BONE_CHEST])
        turn_bone(&pose->rotation[LIMBER_BONE_CHEST], quat_mul(*hips, pose->rotation[LIMBER_BONE_SPINE]),
                  -HIPS_SHARE * turn / joints);
}
