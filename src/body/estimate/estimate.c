// Decides how far the prior is to be trusted, and blends its targets with the plain rules'.
#include "body/estimate/estimate.h"

#define TRUST_SECONDS 0.4f       // For a whole change of estimator,
#define OPPOSED_SECONDS 2.0f     // for one between hips that face opposite ways,
#define STEPPER_SECONDS 0.05f    // for the legs to pass to the stepper,
#define STEPPER_END_SECONDS 1.2f // and to come back once it has finished its last step.

#define BLEND_TURN_RATE 2.5f // Radians a second.
#define CAUGHT_UP 0.9999f    // The cosine of half of 1.6 degrees.
#define POSTURE_SHARE 0.85f  // That an estimator must have before its posture is the one reported.

// An adult's metres a second.
#define SLOWEST_STICK 0.1f // The user's head knows nothing of the steps that faster travel causes.
#define FULL_STICK 0.3f
#define SLOWEST_WALK 0.3f
#define FULL_WALK 0.7f

// Legs that are this long for their height cannot keep time with the user's walk, and those that are this long can.
#define TOO_SHORT_LEGS 0.65f
#define HUMAN_LEGS 0.85f

// How far a body may be from a rest pose and still be one: wholly at the first value, and not at all at the second.
typedef struct tolerance {
    float wholly, none;
} tolerance;
static const tolerance rest_speed = {0.01f, 0.08f}; // Of the base of the neck, in an adult's metres a second.
static const tolerance rest_drop = {0.003f, 0.01f}; // Of the same, in metres.
static const tolerance rest_reach = {0.95f, 0.88f}; // Of each hand from its shoulder, in arm lengths,
static const tolerance rest_ahead = {0.35f, 0.6f};  // its part ahead or behind,
static const tolerance rest_unlike = {0.04f, 0.2f}; // and its difference from the other's.

static float excess(float value, tolerance allowed) {
    return ramp(value, allowed.wholly, allowed.none);
}

// 1 for a trunk that is still and at its full height, with straight arms held alike. No network is exact, and the
// plain rules are: an avatar that is given its own rest pose must not move.
static float restfulness(const plain_frame *plain) {
    const observation *seen = plain->seen;
    const figure *figure = plain->figure;
    float unrest = excess(plain->trunk_speed / figure->size, rest_speed) +
                   excess(fabsf(plain->trunk_drop) / figure->size, rest_drop);
    if (unrest >= 1)
        return 0;
    vec3 reach[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const figure_side *own = &figure->side[side];
        const observed_joint *hand = &seen->joint[LIMBER_ROLE_LEFT_HAND + side];
        vec3 on_chest = transform_point(transform_inverse(plain->chest), hand->pose.position);
        reach[side] = vec3_scale(vec3_sub(on_chest, shoulder_on_chest(own)), own->arm.per_length);
        reach[side].x *= side_sign(side);
        unrest += excess(vec3_length(reach[side]), rest_reach) + excess(fabsf(reach[side].z), rest_ahead);
        unrest += 1 - hand->weight;
    }
    return smoothstep(unrest + excess(vec3_distance(reach[LIMBER_LEFT], reach[LIMBER_RIGHT]), rest_unlike), 1, 0);
}

// A body that cannot be at rest, by these loose bounds, need not be posed by the plain rules to find out.
static bool may_be_restful(const plain_frame *plain, vec3 velocity) {
    const float most_drop = 0.12f, most_speed = 0.5f, most_unlike = 0.2f; // An adult's metres.
    const observed_joint *hand = &plain->seen->joint[LIMBER_ROLE_LEFT_HAND];
    float size = plain->figure->size;
    return fabsf(plain->drop) < most_drop * size && vec3_length(velocity) < most_speed * size &&
           fabsf(hand[LIMBER_LEFT].pose.position.y - hand[LIMBER_RIGHT].pose.position.y) < most_unlike * size;
}

// A lone head is left to the preferences for yaw, and a desktop player's moves as no person's does.
static bool wants_prior(const observation *seen, const preferences *prefs) {
    bool has_more = false;
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++)
        has_more = has_more || seen->joint[role].weight > 0;
    return has_more && !seen->is_desktop && prefs->hints && prefs->detail == DETAIL_FULL && prefs->yaw_follows;
}

static float leg_trust(const observation *seen, const figure *figure, const targets *prior) {
    float by_stick = smoothstep(vec3_length(seen->travel) / figure->size, SLOWEST_STICK, FULL_STICK);
    float walking = smoothstep(vec3_length(prior->velocity) / figure->size, SLOWEST_WALK, FULL_WALK);
    float too_short = smoothstep(figure->leg_scale / figure->size, HUMAN_LEGS, TOO_SHORT_LEGS);
    return 1 - prior->on_feet * maxf(by_stick, walking * too_short);
}

static void blend_arm(arm_target *arm, const arm_target *to, float share) {
    arm->collar = vec3_lerp(arm->collar, to->collar, share);
    arm->elbow = vec3_lerp(arm->elbow, to->elbow, share);
    arm->wrist = vec3_lerp(arm->wrist, to->wrist, share);
}

// A blend of hips that pass through being opposite would jump to the other way round, so it turns there instead.
static quat blend_hips(quat from, quat to, float share, float seconds, blend_memory *last) {
    quat wanted = quat_blend(QUAT_IDENTITY, quat_relative(from, to), share);
    last->turn = last->is_blending && share < 1 ? quat_toward(last->turn, wanted, BLEND_TURN_RATE * seconds) : wanted;
    last->is_blending = true;
    last->is_behind = fabsf(quat_dot(last->turn, wanted)) < CAUGHT_UP;
    return quat_mul(from, last->turn);
}

static void blend_leg(leg_target *leg, const leg_target *to, float share) {
    leg->place = vec3_lerp(leg->place, to->place, share);
    leg->rotation = quat_blend(leg->rotation, to->rotation, share);
    leg->clearance = lerp(leg->clearance, to->clearance, share);
    leg->contact = lerp(leg->contact, to->contact, share);
    leg->landing = vec3_lerp(leg->landing, to->landing, share);
    leg->knee_hinge = vec3_lerp(leg->knee_hinge, to->knee_hinge, share);
    leg->doubt = lerp(leg->doubt, to->doubt, share);
    leg->least_bend = lerp(leg->least_bend, to->least_bend, share);
}

static void blend(targets *made, const targets *to, float share, float leg_share, float seconds, blend_memory *last) {
    spine_goal *torso = &made->torso;
    quat chest =
        quat_blend(quat_relative(torso->hips, torso->chest), quat_relative(to->torso.hips, to->torso.chest), share);
    quat neck =
        quat_blend(quat_relative(torso->chest, torso->neck), quat_relative(to->torso.chest, to->torso.neck), share);
    torso->hips = blend_hips(torso->hips, to->torso.hips, share, seconds, last);
    torso->chest = quat_mul(torso->hips, chest);
    torso->neck = quat_mul(torso->chest, neck);
    torso->bulge = vec3_lerp(torso->bulge, to->torso.bulge, share);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        blend_arm(&made->arm[side], &to->arm[side], share);
        blend_leg(&made->leg[side], &to->leg[side], share * leg_share);
    }
    last->has_posture = share > (last->has_posture ? 1 - POSTURE_SHARE : POSTURE_SHARE);
    made->posture = last->has_posture ? to->posture : made->posture;
    made->doubt = lerp(made->doubt, to->doubt, share);
    made->on_feet = lerp(made->on_feet, to->on_feet, share);
}

static void forget_if_new(const observation *seen, estimate_memory *memory) {
    if (seen->is_new)
        memset(memory, 0, sizeof *memory);
}

static void blend_with_prior(plain_frame *plain, const preferences *prefs, bool is_wanted, estimate_memory *memory,
                             targets *targets) {
    const observation *seen = plain->seen;
    struct targets prior = {.yaw = targets->yaw, .velocity = targets->velocity};
    float sureness = lb_prior_estimate(seen, plain->figure, &memory->prior, &prior);
    float wanted = is_wanted ? sureness * (1 - seen->pinned) : 0; // Pinned hips say nothing of the user.
    float for_legs = leg_trust(seen, plain->figure, &prior);
    float seconds = for_legs < memory->leg_trust ? STEPPER_SECONDS : STEPPER_END_SECONDS;
    memory->leg_trust = move_toward(memory->leg_trust, for_legs, seen->seconds / seconds);
    if (minf(minf(memory->trust, wanted), memory->leg_trust) >= 1 && !may_be_restful(plain, targets->velocity)) {
        *targets = prior;
        memory->blend = (blend_memory){.has_posture = true};
        return;
    }
    lb_plain_pose(plain, prefs, &memory->plain, targets);
    wanted *= 1 - restfulness(plain);
    float apart = 1 - square(quat_dot(targets->torso.hips, prior.torso.hips));
    bool is_told = seen->is_new && prefs->yaw_start == YAW_FROM_INITIAL; // A body that is told where to face starts so.
    float most = memory->blend.is_behind ? 0 : seen->seconds / lerp(TRUST_SECONDS, OPPOSED_SECONDS, apart);
    memory->trust = is_told ? 0 : move_toward(memory->trust, wanted, most);
    if (memory->trust <= 0)
        memory->blend = (blend_memory){0};
    else
        blend(targets, &prior, smoothstep(memory->trust, 0, 1), smoothstep(memory->leg_trust, 0, 1), seen->seconds,
              &memory->blend);
}

void lb_estimate(const observation *seen, const figure *figure, const preferences *prefs, estimate_memory *memory,
                 targets *targets) {
    forget_if_new(seen, memory);
    plain_frame plain;
    lb_plain_begin(seen, figure, prefs, &memory->plain, &plain, targets);
    bool is_wanted = wants_prior(seen, prefs);
    if (is_wanted || (memory->trust > 0 && !seen->is_first)) {
        blend_with_prior(&plain, prefs, is_wanted, memory, targets);
    } else {
        memory->prior.is_running = false;
        memory->trust = 0;
        lb_plain_pose(&plain, prefs, &memory->plain, targets);
    }
    if (seen->forced_posture != LIMBER_NONE)
        targets->posture = seen->forced_posture;
}

float lb_estimate_yaw(const observation *seen, const figure *figure, const preferences *prefs,
                      estimate_memory *memory) {
    forget_if_new(seen, memory);
    memory->prior.is_running = false;
    return lb_plain_yaw(seen, figure, prefs, &memory->plain.yaw);
}
