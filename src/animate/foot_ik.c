// A clip was made for a flat floor at the placement's height. Each foot keeps its height above that floor, but over
// the ground that is really under it. Slopes and lifts are followed at once, and only a stair's edge takes time.
#include "animate/foot_ik.h"

#include "base/smooth.h"

// Seconds.
#define ENGAGE_TIME 0.15f
#define NORMAL_HALF_LIFE 0.03f
#define HIPS_HALF_LIFE 0.08f
#define PELVIS_DROP_HALF_LIFE 0.05f

#define STEEPEST_COSINE 0.5f // Steeper ground than 60 degrees is a wall.
#define LOOK_AHEAD 0.1f      // Seconds. A moving foot rises for a step before it is there.

// In leg lengths, and leg lengths a second.
#define FARTHEST_AHEAD 0.35f
#define RISING_SPEED 2.5f
#define SINKING_SPEED 2.0f

typedef struct ground {
    float height; // Under the ankle, had the surface gone on that far.
    vec3 normal;
    float drop; // To the ground ahead.
} ground;

// How much a surface rises along a level line.
static float rise_along(vec3 normal, vec3 line) {
    return -(normal.x * line.x + normal.z * line.z) / normal.y;
}

// A ledge, a wall or a bad answer gives a height of minus infinity.
static ground probe(const limber_animator_input *input, vec3 at, vec3 ankle, float reach) {
    vec3 from = {at.x, input->placement.position.y + reach, at.z};
    ground found = {.normal = VEC3_UP};
    bool is_hit = input->probe_ground(input->probe_context, &from, 2 * reach, &found.height, &found.normal);
    found.normal = vec3_normalize(found.normal);
    if (!is_hit || !(fabsf(found.height - input->placement.position.y) <= reach) || !(found.normal.y > STEEPEST_COSINE))
        return (ground){-INFINITY, VEC3_UP, 0};
    found.height += rise_along(found.normal, vec3_sub(ankle, at));
    return found;
}

static ground higher(ground a, ground b) {
    return b.height > a.height ? b : a;
}

static ground find_ground(const limber_animator_input *input, sole foot, vec3 ankle, vec3 ahead, float reach) {
    ground found = higher(probe(input, foot.heel, ankle, reach), probe(input, foot.front, ankle, reach));
    if (vec3_length(ahead) > 0.04f * reach) {
        // A foot must rise before its leading end meets a step, and cannot sink until its other end has left one.
        bool is_forward = vec3_dot(vec3_sub(foot.front, foot.heel), ahead) > 0;
        ground next = probe(input, vec3_add(is_forward ? foot.front : foot.heel, ahead), ankle, reach);
        if (next.height < found.height - 0.01f * reach)
            next = higher(next, probe(input, vec3_add(is_forward ? foot.heel : foot.front, ahead), ankle, reach));
        found.height = next.normal.y >= found.normal.y ? maxf(found.height, next.height) : found.height;
        found.drop = isfinite(next.height) ? maxf(found.height - next.height, 0) : 0;
    }
    return isfinite(found.height) ? found : (ground){input->placement.position.y, VEC3_UP, 0};
}

// A foot that has just left the ground is still slow, but will go where the body is going.
static vec3 predict_travel(const limber_animator_input *input, sole foot, vec3 moved, float leg) {
    float lifted = ramp(sole_height(foot) - input->placement.position.y, 0.005f * leg, 0.02f * leg);
    vec3 own = vec3_scale(moved, LOOK_AHEAD / (input->seconds + 1e-6f));
    vec3 with_body = vec3_scale(vec3_flat(input->velocity), 1.5f * LOOK_AHEAD * lifted);
    return vec3_limit(vec3_length(own) > vec3_length(with_body) ? own : with_body, FARTHEST_AHEAD * leg);
}

// The minmod of three changes in height: the one nearest to 0 if all have the same sign, and otherwise 0. It is the
// part that a lift explains, since a lift moves both feet's ground and the placement alike.
static float common_change(float a, float b, float c) {
    return maxf(minf(a, minf(b, c)), 0) + minf(maxf(a, maxf(b, c)), 0);
}

static void follow_ground(foot_ik *foot_ik, const rest_body *body, float reach, const limber_animator_input *input,
                          const limber_pose *pose) {
    float leg = leg_length(body);
    float seconds = input->seconds;
    bool is_new = foot_ik->engagement == 0;
    float changes[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        foot_ground *own = &foot_ik->feet[side];
        vec3 ankle = lb_legs_locate_ankle(body, pose, side).position;
        vec3 moved = vec3_flat(vec3_sub(ankle, own->ankle));
        bool resets = is_new || vec3_length(moved) > leg; // As after a teleport.
        sole foot = lb_legs_locate_sole(body, pose, side);
        ground found =
            find_ground(input, foot, ankle, resets ? VEC3_ZERO : predict_travel(input, foot, moved, leg), reach);
        if (resets)
            *own = (foot_ground){ankle, found.height, found.height, 0, found.normal};
        float slope = resets ? 0 : rise_along(found.normal, moved);
        changes[side] = found.height - own->found - slope;
        vec3 normal = vec3_normalize(vec3_lerp(found.normal, own->normal, decay(NORMAL_HALF_LIFE, seconds)));
        *own = (foot_ground){ankle, found.height, own->height + slope, found.drop, normal};
    }

    float carried = common_change(changes[0], changes[1], input->placement.position.y - foot_ik->level);
    float stepped = 0;
    for (foot_ground *own = foot_ik->feet; own < foot_ik->feet + SIDE_COUNT; own++) {
        float gap = own->found - (own->height + carried);
        float step = clamp(gap, -SINKING_SPEED * leg * seconds, RISING_SPEED * leg * seconds);
        own->height += carried + step;
        stepped += step / SIDE_COUNT;
    }
    foot_ik->lead = is_new ? 0 : next_lead(foot_ik->lead, stepped, smoothing_over(HIPS_HALF_LIFE, seconds));
}

// While foot placement fades out in the air, the ground rises with the body, so an early landing finds it in place.
static void leave_ground(foot_ik *foot_ik, const rest_body *body, float rise, const limber_pose *pose) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        foot_ground *own = &foot_ik->feet[side];
        own->ankle = lb_legs_locate_ankle(body, pose, side).position;
        own->found += rise;
        own->height += rise;
    }
}

static foot_move move_to(const foot_ground *ground, vec3 ankle, float level, float reach, float share) {
    // The foot and its height above the floor tip together, about the point of the ground under the ankle.
    quat tilt = quat_blend(QUAT_IDENTITY, quat_between(VEC3_UP, ground->normal), share);
    float clearance = ankle.y - level;
    float rise = clamp(ground->height - level, -2 * reach, 2 * reach) * share + clearance * (1 / quat_up(tilt).y - 1);
    return (foot_move){{0, rise, 0}, tilt, 1};
}

// The hips keep to the feet's mean height, less a drop. That is on a critically damped spring, toward what the lower
// foot will need at the ground it is going to, and is never less than it needs now.
static float lift_hips(foot_ik *foot_ik, const rest_body *body, const limber_pose *pose,
                       const foot_move moves[SIDE_COUNT], float share, float seconds) {
    float lift = (moves[0].shift.y + moves[1].shift.y) / 2 - foot_ik->lead * share;
    foot_move coming[SIDE_COUNT] = {moves[0], moves[1]};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const foot_ground *own = &foot_ik->feet[side];
        coming[side].shift.y += minf(own->found - own->drop - own->height, 0) * share;
    }
    float wanted = lift - lb_legs_limit_lift(body, pose, coming, lift);
    float needed = lift - lb_legs_limit_lift(body, pose, moves, lift);
    float pull =
        (foot_ik->pelvis_drop_speed + (foot_ik->pelvis_drop - wanted) * (LN_2 / PELVIS_DROP_HALF_LIFE)) * seconds;
    float kept = decay(PELVIS_DROP_HALF_LIFE, seconds);
    foot_ik->pelvis_drop = maxf(wanted + (foot_ik->pelvis_drop - wanted + pull) * kept, needed);
    foot_ik->pelvis_drop_speed = (foot_ik->pelvis_drop_speed - pull * (LN_2 / PELVIS_DROP_HALF_LIFE)) * kept;
    return lift - maxf(foot_ik->pelvis_drop * share, needed);
}

static bool is_on_ground(limber_movement movement) {
    return movement != LIMBER_MOVEMENT_AIRBORNE && movement != LIMBER_MOVEMENT_SWIM &&
           movement != LIMBER_MOVEMENT_CLIMB;
}

void lb_foot_ik_update(foot_ik *foot_ik, const rest_body *body, const animate_prefs *prefs,
                       const limber_animator_input *input, float share, limber_pose *pose) {
    float reach = prefs->foot_reach * leg_length(body);
    float level = input->placement.position.y;
    bool is_wanted = input->probe_ground && is_on_ground(input->movement) && share > 0;
    if (is_wanted)
        follow_ground(foot_ik, body, reach, input, pose);
    else if (foot_ik->engagement > 0)
        leave_ground(foot_ik, body, level - foot_ik->level, pose);
    foot_ik->level = level;
    foot_ik->engagement = move_toward(foot_ik->engagement, is_wanted ? 1.0f : 0.0f, input->seconds / ENGAGE_TIME);
    share *= smoothstep(foot_ik->engagement, 0, 1);
    if (share == 0) {
        foot_ik->pelvis_drop = foot_ik->pelvis_drop_speed = 0;
        return;
    }

    foot_move moves[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 ankle = lb_legs_locate_ankle(body, pose, side).position;
        moves[side] = move_to(&foot_ik->feet[side], ankle, level, reach, share);
    }
    lb_legs_move_feet(body, pose, moves, lift_hips(foot_ik, body, pose, moves, share, input->seconds));
}
