#include "track/size/cues.h"

#include "base/smooth.h"

#define EYES_FROM_NECK ((vec3){0, 0.07f, -0.09f}) // Metres from the pivot of a nod.

// An average body, in eye heights.
#define PIVOT_FROM_EYES ((vec3){0, -0.08f, 0.056f})
#define NECK_BASE_BELOW_PIVOT 0.045f
#define SHOULDER_FROM_MIDDLE 0.112f
#define STRAIGHT_ARM 0.352f  // To the wrist, with the shoulder's own give.
#define HIGHEST_WRIST 0.08f  // Above the neck's base. A higher one has lifted its shoulder.
#define HIGHEST_KNEE 0.55f   // Of a tracker on a seated user's thigh.
#define FARTHEST_REACH 1.55f // Of the eye height. A controller that implies more is not in this user's hand.

// Seconds.
#define SLOW_HALF_LIFE 0.15f
#define FAST_HALF_LIFE 0.03f
#define JUMP_HALF_LIFE 0.3f
#define REACH_HALF_LIFE 0.05f
#define LONGEST_PAUSE 0.8f // The longest that a worn headset stays quite still.
#define TAKEN_OFF_AFTER 3.0f

// A device that changes by less than these is at rest: more than a tracking system's noise, and less than a head's
// sway.
#define LEAST_SWAY 0.003f           // Metres.
#define LEAST_TURN_COSINE 0.999986f // cos(0.6 degrees / 2), to compare with a dot product of quaternions.
#define LEFT_BEHIND 0.1f            // Metres that the headset goes while a controller that was put down stays.
#define SLOWEST_HAND 0.004f         // Metres a second.

#define GRAVITY 9.81f
#define TOE_OFF 0.1f // Metres that a jumper rises before their toes leave the floor.

#define LEAST_RISE_SPEED 0.1f       // Metres a second.
#define JUMP_SPEED_RAMP 1.15f, 1.7f // Metres a second upward, as the head passes its standing height.

// The Y of the headset's up axis, which is the cosine of its tilt. People's nods move their eyes differently, so a
// height is measured only from a head that is nearly level.
#define UPRIGHT_RAMP 0.8f, 0.87f
#define LEVEL_RAMP 0.9f, 0.96f

// Metres of a head_motion's `vertical_motion`.
#define STEADY_RAMP 0.02f, 0.01f
#define LEAST_BOB_RAMP 0.002f, 0.004f
#define MOST_BOB_RAMP 0.05f, 0.035f

// Horizontal over vertical distance from the base of the neck, for arms that hang.
#define HANGING_WRIST_RAMP 0.95f, 0.85f
#define HANGING_MIDDLE_RAMP 0.55f, 0.45f // Of the point between the wrists.

// Eye heights, for arms that are spread.
#define SPREAD_SPAN_RAMP 0.45f, 0.5f    // Between the wrists.
#define SPREAD_MIDDLE_RAMP 0.12f, 0.09f // From the base of the neck to the point between them.

#define SWING_SPEED_RAMP 0.8f, 1.5f // Metres a second, of a wrist.
#define LEAST_OVERHEAD_REACH 0.7f   // Of the eye height. A nearer controller may be lying beside the headset.

// Shares of the head's height.
#define MOST_PAIR_DIFFERENCE 0.05f  // In height, between the two trackers of a pair.
#define FEET_AWAY_RAMP 0.18f, 0.22f // Along the floor, from under the head.
#define KNEES_AWAY_RAMP 0.13f, 0.16f

// The height that the eyes would have if the head were level.
static float level_height(const transform *headset) {
    float risen =
        EYES_FROM_NECK.y * (quat_up(headset->rotation).y - 1) + EYES_FROM_NECK.z * quat_back(headset->rotation).y;
    return headset->position.y - risen;
}

void lb_view_add_tracker(user_view *view, vec3 position) {
    int i = view->tracker_count;
    for (; i > 0 && position.y < view->lowest[i - 1].y; i--)
        if (i < LEG_TRACKERS)
            view->lowest[i] = view->lowest[i - 1];
    if (i < LEG_TRACKERS)
        view->lowest[i] = position;
    view->tracker_count += view->tracker_count < LEG_TRACKERS;
}

void lb_cues_start(cue_memory *memory, const user_view *view) {
    *memory = (cue_memory){
        .head.height = level_height(&view->headset), .stopped_at = view->headset, .still_for = LONGEST_PAUSE};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 wrist = view->has_wrist[side] ? view->wrist[side] : VEC3_ZERO;
        memory->hand[side] = (hand_motion){wrist, wrist, view->headset.position, 0};
    }
}

void lb_cues_follow_head(head_motion *head, const transform *headset, float standing, float seconds) {
    float height = level_height(headset);
    smoothing slow = smoothing_over(SLOW_HALF_LIFE, seconds);
    head->slow_lead = next_lead(head->slow_lead, height - head->height, slow);
    head->fast_lead = next_lead(head->fast_lead, height - head->height, smoothing_over(FAST_HALF_LIFE, seconds));
    head->vertical_motion = flush_to_zero(maxf(fabsf(head->slow_lead), head->vertical_motion * slow.kept));
    head->height = height;

    // A jumper is already fast as they pass their standing height. One who gains speed above it is unbending their
    // legs.
    float speed = head->fast_lead * (LN_2 / FAST_HALF_LIFE);
    if (height < standing + TOE_OFF || speed <= LEAST_RISE_SPEED)
        head->jumps = ramp(speed, JUMP_SPEED_RAMP);

    // A jump that starts at speed v rises by at most v^2 / 2g after the toes leave the floor.
    if (speed > LEAST_RISE_SPEED)
        head->jump_height = maxf(head->jump_height, (square(speed) / (2 * GRAVITY) + TOE_OFF) * head->jumps);
    else if (head->jump_height > 0)
        head->jump_height = flush_to_zero(head->jump_height * decay(JUMP_HALF_LIFE, seconds));
}

// What one hand shows. All is 0 for one that is not in use.
typedef struct arm_cues {
    bool is_in_use;
    float reach, speed;
    vec3 from_neck; // In eye heights.
} arm_cues;

// The trunk's heading is unknown, so the shoulder is taken to be at whichever point round the neck is nearest.
static float from_shoulder(vec3 from_neck) {
    float outward = maxf(vec3_length(vec3_flat(from_neck)) - SHOULDER_FROM_MIDDLE, 0);
    return root(square(outward) + square(from_neck.y));
}

// The reach of an arm that is this long. Both are shares of the eye height.
static float reach_of(float arm) {
    return 1 + (arm - STRAIGHT_ARM) / (STRAIGHT_ARM + SHOULDER_FROM_MIDDLE); // A larger body has wider shoulders too.
}

static arm_cues read_arm(hand_motion *hand, vec3 wrist, const transform *headset, float eye_height, float seconds) {
    float speed = vec3_distance(wrist, hand->last) / seconds;
    hand->last = wrist;
    if (vec3_distance(wrist, hand->stopped_at) > LEAST_SWAY) {
        hand->stopped_at = wrist;
        hand->head_then = headset->position;
    }
    vec3 pivot = transform_point(*headset, vec3_scale(PIVOT_FROM_EYES, eye_height));
    vec3 from_neck = vec3_scale(vec3_sub(wrist, pivot), 1 / eye_height);
    from_neck.y += NECK_BASE_BELOW_PIVOT;
    float reach = reach_of(from_shoulder(from_neck));
    bool is_held = reach < FARTHEST_REACH && vec3_distance(headset->position, hand->head_then) < LEFT_BEHIND;
    if (!is_held || from_neck.y > HIGHEST_WRIST) {
        hand->reach = 0;
        bool is_overhead = is_held && reach > LEAST_OVERHEAD_REACH;
        return (arm_cues){.is_in_use = is_overhead, .speed = is_overhead ? speed : 0};
    }
    hand->reach = lerp(reach * eye_height, hand->reach, decay(REACH_HALF_LIFE, seconds));
    return (arm_cues){true, hand->reach, speed, from_neck};
}

// The shoulders are on opposite sides of the neck, so both cannot be turned toward hands that are held ahead. This is
// the reach for the least root-mean-square length that the two arms can have, whichever way the trunk faces.
static float reach_of_both(const arm_cues arm[SIDE_COUNT], quat head) {
    const arm_cues *left = &arm[LIMBER_LEFT], *right = &arm[LIMBER_RIGHT];
    vec3 middle = vec3_middle(left->from_neck, right->from_neck);
    if (left->reach <= 0 || right->reach <= 0 || vec3_dot(vec3_flat(middle), quat_back(head)) > 0)
        return 0;
    return reach_of(root(square(vec3_length(middle)) + square(from_shoulder(vec3_sub(right->from_neck, middle)))));
}

// How surely the arms hang, from 0 to 1: the longer one points down, and the hands are not both ahead, as in a lap.
static float hanging_of(const arm_cues arm[SIDE_COUNT]) {
    const arm_cues *left = &arm[LIMBER_LEFT], *right = &arm[LIMBER_RIGHT];
    vec3 wrist = left->reach > right->reach ? left->from_neck : right->from_neck;
    if (wrist.y >= 0)
        return 0;
    vec3 middle = left->reach > 0 && right->reach > 0 ? vec3_middle(left->from_neck, right->from_neck) : VEC3_ZERO;
    return ramp(vec3_length(vec3_flat(wrist)) / -wrist.y, HANGING_WRIST_RAMP) *
           ramp(vec3_length(vec3_flat(middle)) / -wrist.y, HANGING_MIDDLE_RAMP);
}

// How far from under the head a pair of trackers is, in heights of the head. 0 unless both are at much the same height,
// below `highest`.
static float pair_away(const user_view *view, int first, float highest, float height) {
    if (view->tracker_count < first + 2 || view->lowest[first + 1].y > highest * height || height <= 0)
        return 0;
    if (view->lowest[first + 1].y - view->lowest[first].y > MOST_PAIR_DIFFERENCE * height)
        return 0;
    vec3 middle = vec3_middle(view->lowest[first], view->lowest[first + 1]);
    return vec3_length(vec3_flat(vec3_sub(middle, view->headset.position))) / height;
}

// Feet may be tucked under a stool, but knees are always a thigh ahead of it.
static float legs_away(const user_view *view, float height) {
    return maxf(ramp(pair_away(view, 0, HIGHEST_FOOT, height), FEET_AWAY_RAMP),
                ramp(pair_away(view, 2, HIGHEST_KNEE, height), KNEES_AWAY_RAMP));
}

// How surely the arms are spread, from 0 to 1: the wrists are far apart, on a line through the base of the neck.
static float spread_of(const arm_cues arm[SIDE_COUNT]) {
    vec3 left = arm[LIMBER_LEFT].from_neck, right = arm[LIMBER_RIGHT].from_neck;
    return ramp(vec3_distance(left, right), SPREAD_SPAN_RAMP) *
           ramp(vec3_length(vec3_middle(left, right)), SPREAD_MIDDLE_RAMP);
}

// Returns how lately the headset has moved, from 0 to 1.
static float follow_sway(cue_memory *memory, const transform *headset, bool has_hand_moved, float seconds) {
    memory->still_for = minf(memory->still_for + seconds, TAKEN_OFF_AFTER);
    memory->was_left = memory->was_left || (has_hand_moved && memory->still_for > LONGEST_PAUSE);
    if (vec3_distance(headset->position, memory->stopped_at.position) > LEAST_SWAY ||
        fabsf(quat_dot(headset->rotation, memory->stopped_at.rotation)) < LEAST_TURN_COSINE) {
        memory->stopped_at = *headset;
        memory->still_for = 0;
        memory->was_left = false;
    }
    return ramp(memory->still_for, LONGEST_PAUSE, LONGEST_PAUSE / 2);
}

size_cues lb_cues_read(cue_memory *memory, const user_view *view, float eye_height, float seconds) {
    arm_cues arm[SIDE_COUNT] = {{0}};
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (view->has_wrist[side])
            arm[side] = read_arm(&memory->hand[side], view->wrist[side], &view->headset, eye_height, seconds);
    const arm_cues *left = &arm[LIMBER_LEFT], *right = &arm[LIMBER_RIGHT];
    float both = reach_of_both(arm, view->headset.rotation) * eye_height;
    memory->reach_of_both = both > 0 ? lerp(both, memory->reach_of_both, decay(REACH_HALF_LIFE, seconds)) : 0;
    float speed = maxf(left->speed, right->speed);
    float up = quat_up(view->headset.rotation).y;
    float upright = ramp(up, UPRIGHT_RAMP);
    float vertical_motion = memory->head.vertical_motion;
    size_cues cues = {
        .position = view->headset.position,
        .across =
            left->reach > 0 && right->reach > 0 ? vec3_flat(vec3_sub(right->from_neck, left->from_neck)) : VEC3_ZERO,
        .height = memory->head.height,
        .upright = upright,
        .steady = ramp(up, LEVEL_RAMP) * ramp(vertical_motion, STEADY_RAMP),
        .bobs = ramp(vertical_motion, LEAST_BOB_RAMP) * ramp(vertical_motion, MOST_BOB_RAMP),
        .reach = upright > 0 ? maxf(maxf(left->reach, right->reach), memory->reach_of_both) : 0,
        .hanging = hanging_of(arm),
        .spread = spread_of(arm),
        .swinging = ramp(speed, SWING_SPEED_RAMP),
        .lowest_tracker = view->tracker_count > 0 ? view->lowest[0].y : INFINITY,
        .lower_wrist = minf(left->reach > 0 ? view->wrist[LIMBER_LEFT].y : INFINITY,
                            right->reach > 0 ? view->wrist[LIMBER_RIGHT].y : INFINITY),
        .legs_away = legs_away(view, memory->head.height),
    };
    // A simulated user may stand quite still, but then so do their hands.
    float sways = follow_sway(memory, &view->headset, speed > SLOWEST_HAND, seconds);
    bool has_hands = left->is_in_use || right->is_in_use;
    cues.worn = has_hands && !memory->was_left ? 1 : sways;
    cues.is_off = memory->still_for >= TAKEN_OFF_AFTER && cues.worn <= 0;
    return cues;
}
