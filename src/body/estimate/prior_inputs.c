// What the network is told at each tick. tools/fit/inputs.py does the same, value for value.
#include "body/estimate/prior.h"

#include "base/smooth.h"

// The share of each average that a tick keeps.
#define HEADING_KEPT 0.8f
#define SLOW_HEADING_KEPT 0.98f
static const float path_kept[PATH_AVERAGES] = {0.9f, 0.985f};

#define STANDING_HEAD (0.92f * PRIOR_HEAD_HEIGHT)
#define SAGGING_HEAD (0.965f * PRIOR_HEAD_HEIGHT)
#define UPRIGHT_HEAD (0.995f * PRIOR_HEAD_HEIGHT)
#define SETTLING 0.04f // The share of its stray that an upright head loses in a tick.
#define FARTHEST_STRAY 0.6f

// These bring each kind of input to about 1.
#define PLACE_GAIN 2.5f
#define ACCELERATION_GAIN 0.15f
#define TURN_GAIN 0.4f
#define PATH_GAIN 3.0f
#define STRAY_GAIN 4.0f
#define COMPAND_KNEE 0.1f
#define RISE_RANGE 0.04f // Metres from standing height, within which a small difference says much.
#define PROPORTION_SPREAD 0.04f

static const proportions usual = {0.84f, 0.91f, 0.55f, 0.165f, 0.135f};
#define MOST_UNUSUAL 0.08f // Metres. The network has seen few bodies that are farther from the usual.

// A role's vectors, in order. The joints in the middle of a limb give the first two alone, since their trackers may be
// on either bone.
enum { PLACE, VELOCITY, ACCELERATION, UP_TURN, ALONG_TURN, UP, ALONG, ROLE_VECTORS };
enum { JOINT_VECTORS = VELOCITY + 1 };

static float humanly(float length, float usual_length) {
    return clamp(length, usual_length - MOST_UNUSUAL, usual_length + MOST_UNUSUAL);
}

proportions lb_prior_proportions(const observation *seen, const figure *figure) {
    const figure_side *left = &figure->side[LIMBER_LEFT], *right = &figure->side[LIMBER_RIGHT];
    float per_unit = 1 / prior_unit(figure);
    float pelvis = figure->pelvis.y * per_unit, ankle = (left->foot.ankle_height + right->foot.ankle_height) / 2;
    float drop = figure->nod_pivot.y - (left->shoulder.y + right->shoulder.y) / 2;
    proportions made = {
        .pelvis_height = humanly(pelvis, usual.pelvis_height),
        .arm = humanly(seen->user_arm_length * per_unit, usual.arm),
        .shoulder_width = humanly((right->shoulder.x - left->shoulder.x) / 2 * per_unit, usual.shoulder_width),
        .shoulder_drop = humanly(drop * per_unit, usual.shoulder_drop),
    };
    float usual_ankle = usual.pelvis_height - usual.leg;
    made.leg = made.pelvis_height - clamp(ankle * per_unit, 0, 2 * usual_ankle);
    return made;
}

// Slow motion says as much as fast, so it gets as much of the range.
static vec3 compand(vec3 v, float gain) {
    v = vec3_scale(v, gain);
    return vec3_scale(v, 1 / sqrtf(COMPAND_KNEE + vec3_length(v)));
}

static vec3 per_second(vec3 now, vec3 before) {
    return vec3_scale(vec3_sub(now, before), TICK_RATE);
}

// A heading that is too short to have a direction is -Z.
static vec3 unit_heading(vec3 gaze) {
    return vec3_normalize(vec3_add_scaled(gaze, VEC3_FORWARD, 1e-6f));
}

void lb_prior_start_history(const prior_sample *sample, prior_history *history) {
    *history = (prior_history){
        .last = *sample, .gaze = sample->gaze, .slow_gaze = sample->gaze, .heading = unit_heading(sample->gaze)};
}

// Returns whether it has a device, and so any vectors.
static bool describe_role(const prior_sample *sample, limber_role role, prior_history *history, vec3 *vectors) {
    const struct sampled_joint *now = &sample->joint[role], *last = &history->last.joint[role];
    if (now->weight <= 0) {
        history->velocity[role] = VEC3_ZERO;
        return false;
    }
    vec3 velocity = vec3_scale(per_second(vec3_add(now->place, sample->moved), last->place), last->weight);
    vec3 from = role == LIMBER_ROLE_HEAD ? (vec3){0, PRIOR_HEAD_HEIGHT, 0} : sample->joint[LIMBER_ROLE_HEAD].place;
    vectors[PLACE] = vec3_scale(vec3_sub(now->place, from), PLACE_GAIN);
    vectors[VELOCITY] = compand(velocity, 1);
    vectors[ACCELERATION] = compand(per_second(velocity, history->velocity[role]), ACCELERATION_GAIN);
    vectors[UP_TURN] = compand(per_second(now->up, last->up), TURN_GAIN * last->weight);
    vectors[ALONG_TURN] = compand(per_second(now->along, last->along), TURN_GAIN * last->weight);
    vectors[UP] = now->up;
    vectors[ALONG] = now->along;
    for (int i = 0; i < ROLE_VECTORS; i++)
        vectors[i] = vec3_scale(vectors[i], now->weight);
    history->velocity[role] = velocity;
    return true;
}

// Fills the inputs in order.
typedef struct input_writer {
    float *even, *odd;
    vec3 heading;
} input_writer;

static vec3 in_heading(const input_writer *writer, vec3 v) {
    vec3 ahead = writer->heading;
    return (vec3){v.z * ahead.x - v.x * ahead.z, v.y, -(v.x * ahead.x + v.z * ahead.z)};
}

static void put_middle(input_writer *writer, vec3 v) {
    v = in_heading(writer, v);
    *writer->odd++ = v.x;
    *writer->even++ = v.y;
    *writer->even++ = v.z;
}

static void put_pair(input_writer *writer, float left, float right) {
    *writer->even++ = (right + left) / 2;
    *writer->odd++ = (right - left) / 2;
}

// The left is mirrored to look like the right.
static void put_sides(input_writer *writer, vec3 left, vec3 right) {
    left = in_heading(writer, left);
    right = in_heading(writer, right);
    put_pair(writer, -left.x, right.x);
    put_pair(writer, left.y, right.y);
    put_pair(writer, left.z, right.z);
}

// The inputs of absent devices stay zero.
static void put_trunk(input_writer *writer, const prior_sample *sample, limber_role role, prior_history *history) {
    vec3 vectors[ROLE_VECTORS];
    input_writer own = *writer;
    writer->even += 2 * (ptrdiff_t)ROLE_VECTORS;
    writer->odd += ROLE_VECTORS;
    if (describe_role(sample, role, history, vectors))
        for (int i = 0; i < ROLE_VECTORS; i++)
            put_middle(&own, vectors[i]);
}

static void put_limbs(input_writer *writer, const prior_sample *sample, limber_role left, prior_history *history) {
    ptrdiff_t count = left < LIMBER_ROLE_LEFT_KNEE ? ROLE_VECTORS : JOINT_VECTORS;
    vec3 vectors[SIDE_COUNT][ROLE_VECTORS];
    input_writer own = *writer;
    writer->even += 3 * count;
    writer->odd += 3 * count;
    bool has_left = describe_role(sample, left, history, vectors[LIMBER_LEFT]);
    bool has_right = describe_role(sample, left + 1, history, vectors[LIMBER_RIGHT]);
    for (int i = 0; i < count && (has_left || has_right); i++)
        put_sides(&own, has_left ? vectors[LIMBER_LEFT][i] : VEC3_ZERO,
                  has_right ? vectors[LIMBER_RIGHT][i] : VEC3_ZERO);
}

// Only the way down tells a squat from a kneel, a seat or a lean, and this remembers it however long that is held.
static void put_way_down(input_writer *writer, float height, vec3 step, struct descent *descent) {
    bool stands = height > STANDING_HEAD;
    vec3 strayed =
        vec3_scale(vec3_add(descent->strayed, step), 1 - SETTLING * smoothstep(height, SAGGING_HEAD, UPRIGHT_HEAD));
    descent->strayed = vec3_limit(strayed, FARTHEST_STRAY);
    if (stands || vec3_length(strayed) > vec3_length(descent->farthest))
        descent->farthest = descent->strayed;
    descent->deepest = stands ? 0 : maxf(descent->deepest, PRIOR_HEAD_HEIGHT - height);
    descent->has_stood = descent->has_stood || stands;
    put_middle(writer, vec3_add_scaled(descent->has_stood ? VEC3_UP : VEC3_ZERO, descent->strayed, STRAY_GAIN));
    put_middle(writer, vec3_scale(vec3_add_scaled(descent->farthest, VEC3_UP, descent->deepest / 2), STRAY_GAIN));
}

static void put_history(input_writer *writer, const prior_sample *sample, vec3 last_heading, prior_history *history) {
    vec3 step = vec3_sub(vec3_add(sample->joint[LIMBER_ROLE_HEAD].place, sample->moved),
                         history->last.joint[LIMBER_ROLE_HEAD].place);
    for (int i = 0; i < PATH_AVERAGES; i++) {
        history->path_lead[i] = vec3_next_lead(history->path_lead[i], step, (smoothing){path_kept[i], path_kept[i]});
        put_middle(writer, compand(history->path_lead[i], PATH_GAIN));
    }
    put_middle(writer, compand(per_second(history->heading, last_heading), TURN_GAIN));
    put_middle(writer, vec3_scale(history->slow_gaze, 0.5f));
    put_way_down(writer, sample->joint[LIMBER_ROLE_HEAD].place.y, vec3_flat(step), &history->descent);
}

static void put_user(input_writer *writer, const prior_sample *sample, proportions user, limber_posture forced) {
    float rise = (sample->joint[LIMBER_ROLE_HEAD].place.y - PRIOR_HEAD_HEIGHT) / RISE_RANGE;
    *writer->even++ = sample->joint[LIMBER_ROLE_HIPS].weight;
    *writer->even++ = sample->joint[LIMBER_ROLE_CHEST].weight;
    *writer->even++ = 2 * soft_limit(rise, 1);
    const float unusual[] = {user.leg - usual.leg, user.pelvis_height - usual.pelvis_height, user.arm - usual.arm,
                             user.shoulder_width - usual.shoulder_width, user.shoulder_drop - usual.shoulder_drop};
    for (size_t i = 0; i < COUNT_OF(unusual); i++)
        *writer->even++ = unusual[i] / PROPORTION_SPREAD;
    forced = forced == LIMBER_POSTURE_STANDING ? LIMBER_POSTURE_CROUCHING : forced; // Both are on the feet.
    for (limber_posture posture = LIMBER_POSTURE_CROUCHING; posture < POSTURE_COUNT; posture++)
        *writer->even++ = posture == forced ? 1 : 0;
}

void lb_prior_describe(const prior_sample *sample, proportions user, limber_posture forced, prior_history *history,
                       network_input *input) {
    static const limber_role middles[] = {LIMBER_ROLE_HEAD, LIMBER_ROLE_HIPS, LIMBER_ROLE_CHEST};
    static const limber_role lefts[] = {LIMBER_ROLE_LEFT_HAND, LIMBER_ROLE_LEFT_FOOT, LIMBER_ROLE_LEFT_KNEE,
                                        LIMBER_ROLE_LEFT_ELBOW, LIMBER_ROLE_LEFT_SHOULDER};
    vec3 last_heading = history->heading;
    history->gaze = vec3_lerp(sample->gaze, history->gaze, HEADING_KEPT);
    history->slow_gaze = vec3_lerp(sample->gaze, history->slow_gaze, SLOW_HEADING_KEPT);
    history->heading = unit_heading(history->gaze);

    *input = (network_input){0};
    input_writer writer = {input->even, input->odd, history->heading};
    for (size_t i = 0; i < COUNT_OF(middles); i++)
        put_trunk(&writer, sample, middles[i], history);
    put_history(&writer, sample, last_heading, history);
    put_user(&writer, sample, user, forced);
    for (size_t i = 0; i < COUNT_OF(lefts); i++)
        put_limbs(&writer, sample, lefts[i], history);
    for (size_t i = 0; i < COUNT_OF(lefts); i++)
        put_pair(&writer, sample->joint[lefts[i]].weight, sample->joint[lefts[i] + 1].weight);
    history->last = *sample;
}
