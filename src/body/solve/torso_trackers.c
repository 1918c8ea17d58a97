// Brings the estimated torso to whichever of the hips, chest and feet are tracked.
#include "body/solve/torso.h"

// How far each end of the spine goes with the other, when only that is tracked and it is not where it was estimated.
#define CHEST_FOLLOWS_HIPS 0.35f
#define HIPS_FOLLOW_CHEST 0.6f

// Cosines of half of that error. From the first to the second, the estimate comes to be worth nothing.
#define NEAR_ESTIMATE 0.96f
#define FAR_FROM_ESTIMATE 0.85f

// The chest's and the neck's share of the way from the hips to the head, with no estimate.
#define CHEST_SHARE 0.35f
#define NECK_SHARE 0.7f

#define SHORTEST_NECK 0.8f  // Of its length. A chest tracker that is nearer to the head would fold it, so says less.
#define NECK_STIFFNESS 4.0f // How strongly such a neck is kept straight, for each length that it is too short.

// How readily each part bends to join tracked hips to the head. The chest's weight is 1.
#define NECK_GIVE 1.0f
#define TRACKED_CHEST_NECK_GIVE 0.05f
#define BULGE_GIVE 0.87f
#define SPINE_STIFFNESS 0.03f // An adult's metres.
#define LOCKED_STIFFNESS 0.018f
enum { PULL_STEPS = 4, TRACKED_CHEST_PULL_STEPS = 2, LOCKED_PULL_STEPS = 10 };

// A straight spine has no leverage along itself, so one that must shorten is first given a slouch, as a turn.
#define MOST_SLOUCH 0.3f
#define MOST_LOCKED_SLOUCH 1.2f
#define SLOUCH_KNEE 0.1f // Twice the shortening below which the slouch grows in proportion.
#define SLOUCH_HALF_LIFE 0.035f

// Seconds. The head's lead over itself, smoothed by this, covers how far behind a tracker that is 0.1 s late is.
#define LATENESS_HALF_LIFE 0.12f
#define SURE_LENGTH 0.98f    // Of the estimated spine. The estimate may be out by the rest.
#define MOST_NECK_PULL 0.15f // Radians from the estimate. More would fold the neck into the chest.

// Shares of a leg's length.
#define FOOT_REACH_SOFTNESS 0.02f
#define MOST_GUESSED_PULL 0.045f // Of a foot that has no tracker.
#define LEAST_FOOT_LEVER 0.2f    // A foot that is straight below gains nothing from a lean.
#define MOST_LEAN_TO_FEET 0.7f   // As a turn.

static quat part_of(quat rotation, float share) {
    return quat_blend(QUAT_IDENTITY, rotation, share);
}

static void turn_to_hips(const observation *seen, spine_goal *goal) {
    quat hips = quat_blend(goal->hips, seen->hips_turn.pose.rotation, seen->hips_turn.weight);
    quat error = quat_mul(hips, quat_inverse(goal->hips));
    goal->hips = hips;
    goal->chest = quat_mul(part_of(error, CHEST_FOLLOWS_HIPS), goal->chest);
    float far_off = maxf(smoothstep(fabsf(error.w), NEAR_ESTIMATE, FAR_FROM_ESTIMATE), seen->pinned);
    if (far_off <= 0)
        return;
    // The estimated chest still says which way round the spine goes.
    quat head =
        quat_align(seen->joint[LIMBER_ROLE_HEAD].pose.rotation, quat_blend(hips, goal->chest, (1 - seen->pinned) / 2));
    goal->chest = quat_blend(goal->chest, quat_mix(hips, head, CHEST_SHARE), far_off);
    goal->neck = quat_blend(goal->neck, quat_mix(hips, head, NECK_SHARE), far_off);
}

static void turn_to_chest(const observation *seen, const spine *spine, spine_goal *goal) {
    const observed_joint *tracked = &seen->joint[LIMBER_ROLE_CHEST];
    quat chest = quat_blend(goal->chest, tracked->pose.rotation, tracked->weight);
    quat error = quat_mul(chest, quat_inverse(goal->chest));
    float follows = lerp(HIPS_FOLLOW_CHEST, 1, smoothstep(fabsf(error.w), NEAR_ESTIMATE, FAR_FROM_ESTIMATE));
    if (seen->hips_turn.weight < 1)
        goal->hips = quat_mul(part_of(error, follows * (1 - seen->hips_turn.weight)), goal->hips);
    goal->chest = chest;

    // The neck joins the tracked chest to the head, and takes half of the twist between them.
    transform head = seen->joint[LIMBER_ROLE_HEAD].pose;
    quat neck = quat_blend(chest, head.rotation, 0.5f);
    vec3 bone = quat_rotate(neck, spine->offset[LIMBER_BONE_HEAD]);
    vec3 line = vec3_sub(head.position, transform_point(tracked->pose, spine->offset[LIMBER_BONE_NECK]));
    float length = vec3_dot(line, bone) / (vec3_dot(bone, bone) + TINY);
    line = vec3_add_scaled(line, bone, NECK_STIFFNESS * maxf(SHORTEST_NECK - length, 0));
    neck = quat_mul(quat_between(vec3_normalize(bone), vec3_normalize(line)), neck);
    goal->neck = quat_blend(goal->neck, neck, tracked->weight);
}

void lb_torso_turn_to_trackers(const solve_input *input, spine_goal *goal) {
    if (input->seen->hips_turn.weight > 0)
        turn_to_hips(input->seen, goal);
    if (input->seen->joint[LIMBER_ROLE_CHEST].weight > 0)
        turn_to_chest(input->seen, &input->figure->spine, goal);
}

static void slouch(const solve_input *input, vec3 place, float chest_give, smoothed *memory, torso *torso) {
    vec3 head = torso->pose.bone[LIMBER_BONE_HEAD].position;
    float length = vec3_distance(head, torso->pose.bone[LIMBER_BONE_HIPS].position);
    float excess = 1 - vec3_distance(head, place) / (length + TINY);
    float most = input->prefs->lock == LOCK_BOTH ? MOST_LOCKED_SLOUCH : MOST_SLOUCH;
    float amount = smooth(memory, soft_limit(soft_root(2 * excess, SLOUCH_KNEE), most),
                          smoothing_over(SLOUCH_HALF_LIFE, input->seen->seconds));
    vec3 turn = vec3_scale(quat_right(torso->goal.hips), amount);
    torso->goal.bulge = vec3_add_scaled(torso->goal.bulge, turn, 1 + chest_give / 2);
    torso->goal.chest = quat_mul(quat_from_turn(vec3_scale(turn, -chest_give)), torso->goal.chest);
    hang(input, torso);
}

// While the head comes down, a late tracker is still above the hips. The spine does not shorten for as much as that
// could explain.
static vec3 allow_for_lateness(const torso *torso, vec3 place, vec3 head_lead) {
    vec3 head = torso->pose.bone[LIMBER_BONE_HEAD].position, line = vec3_sub(place, head), down = vec3_normalize(line);
    float shortening =
        SURE_LENGTH * vec3_distance(head, torso->pose.bone[LIMBER_BONE_HIPS].position) - vec3_length(line);
    return vec3_add_scaled(place, down, maxf(minf(shortening, vec3_dot(head_lead, down)), 0));
}

static void follow_head(const observation *seen, torso_memory *memory) {
    vec3 head = seen->joint[LIMBER_ROLE_HEAD].pose.position;
    vec3 moved = seen->is_first ? VEC3_ZERO : vec3_add(vec3_sub(head, memory->head), seen->shift);
    memory->head = head;
    memory->head_lead = vec3_next_lead(memory->head_lead, moved, smoothing_over(LATENESS_HALF_LIFE, seen->seconds));
}

static void reach_hips(const solve_input *input, vec3 place, torso_memory *memory, torso *torso) {
    bool is_locked = input->prefs->lock == LOCK_BOTH;
    float chest_give = 1 - input->seen->joint[LIMBER_ROLE_CHEST].weight;
    spine_give give = {chest_give, lerp(TRACKED_CHEST_NECK_GIVE, NECK_GIVE, chest_give), BULGE_GIVE,
                       square((is_locked ? LOCKED_STIFFNESS : SPINE_STIFFNESS) * input->figure->size)};
    int steps = is_locked ? LOCKED_PULL_STEPS : (chest_give > 0 ? PULL_STEPS : TRACKED_CHEST_PULL_STEPS);
    float insists = is_locked ? 1 : input->seen->pinned; // The host wants the hips there, however the spine must bend.
    vec3 aim = allow_for_lateness(torso, place, vec3_scale(memory->head_lead, 1 - insists));
    quat neck = torso->goal.neck;
    for (int step = 0; step < steps; step++) {
        if (step == 1)
            slouch(input, aim, chest_give, &memory->slouch, torso);
        lb_spine_pull(&input->figure->spine, &torso->pose, aim, give, &torso->goal);
        torso->goal.neck = quat_toward(neck, torso->goal.neck, lerp(MOST_NECK_PULL, PI, insists));
        hang(input, torso);
    }
    if (input->prefs->lock == LOCK_HIPS)
        shift_torso(torso, vec3_sub(place, torso->pose.bone[LIMBER_BONE_HIPS].position));
}

// Hips with no tracker of their own go after a tracked or planted foot that they could not reach.
static void reach_feet(const solve_input *input, float settled, torso *torso) {
    const observation *seen = input->seen;
    vec3 shift = VEC3_ZERO;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const observed_joint *foot = &seen->joint[LIMBER_ROLE_LEFT_FOOT + side];
        const figure_side *own = &input->figure->side[side];
        vec3 ankle = vec3_lerp(seen->last_foot[side], foot->pose.position, foot->weight);
        vec3 leg = vec3_sub(ankle, transform_point(torso->pose.bone[LIMBER_BONE_HIPS], own->hip));
        float beyond = soft_positive(vec3_length(leg) - own->leg.length, FOOT_REACH_SOFTNESS * own->leg.length);
        float lever = vec3_dot(vec3_flat(leg), vec3_normalize(leg)) + LEAST_FOOT_LEVER * own->leg.length;
        vec3 pull = vec3_scale(vec3_flat(leg), beyond / lever);
        float estimated = settled * soft_limit(vec3_length(pull), MOST_GUESSED_PULL * own->leg.length);
        shift = vec3_add(shift, vec3_lerp(vec3_scale(vec3_normalize(pull), estimated), pull, foot->weight));
    }
    if (vec3_dot(shift, shift) <= 0)
        return;
    vec3 trunk = vec3_sub(pelvis_of(input->figure, torso), torso->pose.bone[LIMBER_BONE_NECK].position);
    float share = (1 - seen->joint[LIMBER_ROLE_HIPS].weight) / square(input->figure->trunk_length);
    vec3 turn = vec3_limit(vec3_scale(vec3_cross(trunk, shift), share), MOST_LEAN_TO_FEET);
    spine_goal *goal = &torso->goal;
    goal->hips = quat_mul(quat_from_turn(vec3_scale(turn, 1 - seen->hips_turn.weight)), goal->hips);
    goal->chest = quat_mul(quat_from_turn(vec3_scale(turn, 1 - seen->joint[LIMBER_ROLE_CHEST].weight)), goal->chest);
    hang(input, torso);
}

vec3 lb_torso_reach_trackers(const solve_input *input, float settled, torso_memory *memory, torso *torso) {
    const observed_joint *joint = input->seen->joint, *hips = &joint[LIMBER_ROLE_HIPS];
    if (hips->weight < 1 && settled + joint[LIMBER_ROLE_LEFT_FOOT].weight + joint[LIMBER_ROLE_RIGHT_FOOT].weight > 0)
        reach_feet(input, settled, torso);
    vec3 place = vec3_lerp(torso->pose.bone[LIMBER_BONE_HIPS].position, hips->pose.position, hips->weight);
    follow_head(input->seen, memory);
    if (hips->weight > 0)
        reach_hips(input, place, memory, torso);
    return place;
}
