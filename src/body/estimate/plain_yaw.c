// Which way the body faces. It follows the head past a threshold; the hands, feet and travel may turn it sooner.
// Room space.
#include "body/estimate/plain.h"

#include "body/heading.h"

#define NECK_LIMIT (80 * DEGREES)
#define FOLLOW_HALF_LIFE 0.12f // Seconds.
#define HEAD_HALF_LIFE 0.2f    // Over which its velocity is measured.

// Votes on the heading, beside the head's 1. Lengths are an adult's.
#define ACROSS_VOTES 8.0f  // For each metre between two hands that mirror each other.
#define AHEAD_VOTES 4.0f   // For each metre that they are ahead.
#define UNLIKE_HANDS 0.12f // Metres from mirroring each other at which their votes are halved.
#define FOOT_VOTES 1.0f
#define TRAVEL_VOTES 8.0f   // For each metre a second,
#define SLOWEST_TRAVEL 0.3f // between this speed, which has none,
#define FULL_TRAVEL 0.8f    // and this.

// The cosines, from the gaze, at which a direction begins to have a vote. Crossed arms, hands behind the back and
// walking backward point the wrong way.
#define ACROSS_AGREEMENT (-0.3f)
#define AHEAD_AGREEMENT (-0.1f)
#define TRAVEL_AGREEMENT 0.3f
#define AGREEMENT_RANGE 0.5f

// A desktop player whose course is this far from their gaze runs forward, and this far, backward.
#define FORWARD_COURSE (100 * DEGREES)
#define BACKWARD_COURSE (130 * DEGREES)

// Where the body should face, in radians from the head's heading, and how far that is heeded and known.
typedef struct suggestion {
    float angle, heeded, known;
} suggestion;

vec3 lb_head_velocity(const yaw_memory *memory, const figure *figure) {
    return vec3_scale(memory->head_lead, figure->size * LN_2 / HEAD_HALF_LIFE);
}

static vec3 vote(vec3 direction, vec3 gaze, float least_agreement) {
    float agreement = vec3_dot(vec3_normalize(direction), gaze);
    return vec3_scale(direction, smoothstep(agreement, least_agreement, least_agreement + AGREEMENT_RANGE));
}

static vec3 hands_vote(const observation *seen, const figure *figure, vec3 gaze) {
    vec3 left = vec3_scale(seen->joint[LIMBER_ROLE_LEFT_HAND].pose.position, 1 / figure->size);
    vec3 right = vec3_scale(seen->joint[LIMBER_ROLE_RIGHT_HAND].pose.position, 1 / figure->size);
    float unlike = square(left.y - right.y) + square(vec3_length(vec3_flat(left)) - vec3_length(vec3_flat(right)));
    float mirrored = 1 / (1 + unlike / square(UNLIKE_HANDS));
    vec3 across = vote(vec3_cross(VEC3_UP, vec3_sub(right, left)), gaze, ACROSS_AGREEMENT);
    vec3 ahead = vote(vec3_flat(vec3_middle(left, right)), gaze, AHEAD_AGREEMENT);
    return vec3_add_scaled(vec3_scale(across, ACROSS_VOTES * mirrored), ahead, AHEAD_VOTES * mirrored);
}

// `velocity` is an adult's.
static suggestion suggest(const observation *seen, const figure *figure, vec3 velocity, vec3 gaze) {
    const observed_joint *hand = &seen->joint[LIMBER_ROLE_LEFT_HAND], *foot = &seen->joint[LIMBER_ROLE_LEFT_FOOT];
    float travelling = smoothstep(vec3_length(velocity), SLOWEST_TRAVEL, FULL_TRAVEL);
    float hands = (float)(hand[LIMBER_LEFT].is_live + hand[LIMBER_RIGHT].is_live) / SIDE_COUNT;
    if (seen->is_desktop) { // A key strafes faster than anyone side-steps, so the body turns to run.
        float course = yaw_between(gaze, velocity);
        course -= copysignf(PI, course) * smoothstep(fabsf(course), FORWARD_COURSE, BACKWARD_COURSE);
        return (suggestion){travelling * course, maxf(hands, travelling), 0};
    }
    vec3 votes = gaze;
    if (travelling > 0)
        votes = vec3_add_scaled(votes, vote(velocity, gaze, TRAVEL_AGREEMENT), TRAVEL_VOTES * travelling);
    if (hands >= 1)
        votes = vec3_add(votes, hands_vote(seen, figure, gaze));
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (foot[side].is_live)
            votes =
                vec3_add_scaled(votes, vote(heading_of(foot[side].pose.rotation), gaze, ACROSS_AGREEMENT), FOOT_VOTES);
    return (suggestion){yaw_between(gaze, votes), hands, 0};
}

// The hips overrule all votes, and the chest does without them.
static void heed_torso(const observation *seen, vec3 gaze, suggestion *suggested) {
    const observed_joint *torso = seen->hips_turn.is_live ? &seen->hips_turn : &seen->joint[LIMBER_ROLE_CHEST];
    if (!torso->is_live)
        return;
    vec3 heading = heading_of(torso->pose.rotation);
    suggested->known = torso->weight * heading_weight(heading);
    suggested->angle += wrap_angle(yaw_between(gaze, heading) - suggested->angle) * suggested->known;
    suggested->heeded = maxf(suggested->heeded, suggested->known);
}

float lb_plain_yaw(const observation *seen, const figure *figure, const preferences *prefs, yaw_memory *memory) {
    float seconds = seen->is_first && !seen->is_new ? 0 : seen->seconds;
    memory->head_lead = vec3_next_lead(memory->head_lead, vec3_scale(seen->shift, 1 / figure->size),
                                       smoothing_over(HEAD_HALF_LIFE, seconds));
    vec3 heading = heading_of(seen->joint[LIMBER_ROLE_HEAD].pose.rotation), gaze = vec3_normalize(heading);
    float head_yaw = yaw_between(VEC3_FORWARD, heading), sureness = heading_weight(heading);
    suggestion suggested = suggest(seen, figure, vec3_scale(memory->head_lead, LN_2 / HEAD_HALF_LIFE), gaze);
    suggested.angle = clamp(suggested.angle, -prefs->yaw_threshold, prefs->yaw_threshold);
    heed_torso(seen, gaze, &suggested);

    float goal = head_yaw + suggested.angle;
    if (seen->is_new) {
        memory->goal = suggested.heeded > 0 ? goal : head_yaw;
        memory->yaw = prefs->yaw_start == YAW_FROM_INITIAL ? wrap_angle(prefs->yaw_initial) : memory->goal;
        seconds = 0;
    }
    // `behind` is how far the body has yet to turn to face as the head does.
    float was_behind = wrap_angle(head_yaw - memory->yaw), change = wrap_angle(goal - memory->goal);
    smoothing by = smoothing_over(FOLLOW_HALF_LIFE, seconds * suggested.heeded * sureness);
    float behind = next_lead(was_behind + suggested.angle - change, change, by) - suggested.angle;
    memory->goal = goal;

    // Past the threshold the rate alone governs, until the neck can turn no farther.
    float threshold = lerp(prefs->yaw_threshold, PI, suggested.known);
    float ruled =
        move_toward(was_behind, clamp(was_behind, -threshold, threshold), prefs->yaw_rate * seconds * sureness);
    behind = clamp(behind, minf(ruled, -threshold), maxf(ruled, threshold));
    float limit = lerp(PI, maxf(NECK_LIMIT, threshold), sureness);
    if (prefs->yaw_follows)
        memory->yaw = wrap_angle(head_yaw - clamp(behind, -limit, limit));
    return memory->yaw;
}
