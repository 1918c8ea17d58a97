// Runs the network at its fixed rate, and brings its answers to the frame's time.
#include "body/estimate/prior.h"

#include "base/smooth.h"
#include "body/heading.h"

// Logits of the familiarity, at which the prior has no say and a full one.
#define UNFAMILIAR_LOGIT (-1.5f)
#define FAMILIAR_LOGIT 1.0f
#define DISOBEYING_LOGITS 1.5f // By which another posture beats the forced one.
#define FIRM_KNEEL_LOGITS 2.5f // By which a kneel must lead, for its knees to be on the floor.

#define FLOOR_HALF_LIFE 0.25f // Seconds.
#define KNEEL_SECONDS 0.4f

#define SQUATTING_HEAD 0.6f // Of its standing height, at least.
#define SQUAT_STRAY 0.2f    // The prior's metres, at most.

static void sample_joint(const observed_joint *joint, limber_role role, vec3 origin, float per_unit,
                         struct sampled_joint *sample) {
    sample->weight = joint->weight;
    if (joint->weight <= 0)
        return;
    quat rotation = joint->pose.rotation;
    bool is_hand = role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
    sample->place = vec3_scale(vec3_sub(joint->pose.position, origin), per_unit);
    sample->up = quat_up(rotation);
    sample->along =
        is_hand ? vec3_scale(quat_right(rotation), side_sign(role - LIMBER_ROLE_LEFT_HAND)) : quat_back(rotation);
}

// The user's own floor is smooth, whatever stairs their avatar is on. This has no lag on a steady climb.
static float smooth_floor(const observation *seen, prior_memory *memory) {
    float *lead = memory->floor_lead, was = lead[0];
    float rise = memory->is_running && !seen->is_first ? seen->floor + seen->climb - memory->floor : 0;
    smoothing by = smoothing_over(FLOOR_HALF_LIFE, seen->seconds);
    memory->floor = seen->floor;
    lead[0] = next_lead(lead[0], rise, by);
    lead[1] = next_lead(lead[1], lead[0] - was, by);
    return seen->floor - lead[1];
}

static void sample_frame(const observation *seen, const figure *figure, prior_memory *memory, prior_sample *sample) {
    float per_unit = 1 / prior_unit(figure);
    quat head = seen->joint[LIMBER_ROLE_HEAD].pose.rotation;
    vec3 pivot = quat_rotate(head, figure->nod_pivot), origin = {pivot.x, smooth_floor(seen, memory), pivot.z};
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        sample_joint(&seen->joint[role], role, origin, per_unit, &sample->joint[role]);
    vec3 *place = &sample->joint[LIMBER_ROLE_HEAD].place;
    *place = (vec3){0, place->y + pivot.y * per_unit, 0};
    sample->gaze = heading_of(head);

    vec3 moved = seen->is_first ? VEC3_ZERO : vec3_add(seen->shift, vec3_flat(vec3_sub(pivot, memory->nod_pivot)));
    sample->moved = memory->is_running ? vec3_add_scaled(memory->last_frame.moved, moved, per_unit) : VEC3_ZERO;
    memory->nod_pivot = pivot;
}

static void sample_between(const prior_sample *from, const prior_sample *to, float share, prior_sample *sample) {
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++) {
        const struct sampled_joint *a = &from->joint[role], *b = &to->joint[role];
        if (a->weight <= 0 && b->weight <= 0) {
            sample->joint[role] = *b;
            continue;
        }
        float along = a->weight <= 0 ? 1 : (b->weight <= 0 ? 0 : share); // One with no weight has no pose.
        sample->joint[role] =
            (struct sampled_joint){vec3_lerp(a->place, b->place, along), vec3_lerp(a->up, b->up, along),
                                   vec3_lerp(a->along, b->along, along), lerp(a->weight, b->weight, share)};
    }
    sample->gaze = vec3_lerp(from->gaze, to->gaze, share);
    sample->moved = vec3_lerp(from->moved, to->moved, share);
}

static void tick(const prior_sample *sample, proportions user, limber_posture forced, prior_memory *memory) {
    network_input input;
    network_output output;
    lb_prior_describe(sample, user, forced, &memory->history, &input);
    lb_network_tick(&lb_prior_network, &input, &memory->lstm, &output);
    memory->answers[0] = memory->answers[1];
    memory->answers[1] = memory->answers[2];
    lb_prior_read(&output, memory->history.heading, &memory->answers[1].named, &memory->answers[2].named);
}

static void start(const prior_sample *now, proportions user, limber_posture forced, prior_memory *memory) {
    *memory = (prior_memory){.is_running = true, .floor = memory->floor, .nod_pivot = memory->nod_pivot};
    memory->given = (retarget_memory){
        .head = QUAT_IDENTITY, .pelvis = QUAT_IDENTITY, .chest = QUAT_IDENTITY, .foot = {QUAT_IDENTITY, QUAT_IDENTITY}};
    lb_prior_begin(now, &memory->history);
    tick(now, user, forced, memory);
    memory->answers[0] = memory->answers[1] = memory->answers[2];
}

// Takes each tick that fell since the last frame.
static void catch_up(prior_sample *now, float ticks, proportions user, limber_posture forced, prior_memory *memory) {
    float phase = clamp(memory->phase, 0, 1);
    int count = (int)(phase + ticks);
    for (int i = 1; i <= count; i++) {
        prior_sample then;
        sample_between(&memory->last_frame, now, minf(((float)i - phase) / (ticks + TINY), 1), &then);
        tick(&then, user, forced, memory);
        memory->last_frame.moved = vec3_sub(memory->last_frame.moved, then.moved);
        now->moved = vec3_sub(now->moved, then.moved);
    }
    memory->phase = phase + ticks - (float)count;
}

// A quadratic B-spline through the last three answers, whose velocity never jumps. The network was trained through it,
// so it looks as far ahead as the spline lags.
static void interpolate(const answer_values answers[3], float phase, answer_values *now) {
    float oldest = square(1 - phase) / 2, newest = square(phase) / 2, middle = 1 - oldest - newest;
    for (size_t i = 0; i < COUNT_OF(now->value); i++)
        now->value[i] = oldest * answers[0].value[i] + middle * answers[1].value[i] + newest * answers[2].value[i];
}

// By how many logits the network prefers this posture to any other. Standing and crouching count as one.
static float lead_of(const prior_answer *answer, limber_posture posture) {
    float own = -INFINITY, other = -INFINITY;
    for (limber_posture each = 0; each < POSTURE_COUNT; each++) {
        float *most = each == posture || (each <= LIMBER_POSTURE_CROUCHING && posture <= LIMBER_POSTURE_CROUCHING)
                          ? &own
                          : &other;
        *most = maxf(*most, answer->posture[each]);
    }
    return own - other;
}

// The mean of a squat and a kneel is neither, so where the network would waver it is told which. A head that has come
// straight down from where it stood is squatting. No capture shows stairs.
// Otherwise a kneel that has been the likelier for a while is one.
static limber_posture told_posture(const observation *seen, const figure *figure, vec3 velocity, prior_memory *memory) {
    float height = (seen->joint[LIMBER_ROLE_HEAD].pose.position.y - seen->floor) / figure->head.y;
    bool is_open = seen->forced_posture == LIMBER_NONE && memory->is_running && height > SQUATTING_HEAD;
    bool may_kneel =
        is_open && memory->given.on_feet < 1 && lead_of(&memory->answers[2].named, LIMBER_POSTURE_KNEELING) > 0;
    memory->kneeling_for = may_kneel ? minf(memory->kneeling_for + seen->seconds, KNEEL_SECONDS) : 0;
    if (!is_open)
        return seen->forced_posture;
    const struct descent *descent = &memory->history.descent;
    bool squats = descent->has_stood && descent->deepest > 0 && vec3_length(descent->farthest) < SQUAT_STRAY;
    if ((squats || may_be_on_stairs(seen, figure, velocity)) && memory->given.posture <= LIMBER_POSTURE_CROUCHING)
        return LIMBER_POSTURE_CROUCHING;
    return memory->kneeling_for >= KNEEL_SECONDS ? LIMBER_POSTURE_KNEELING : LIMBER_NONE;
}

// The network takes being told to stay on its feet for a sign of crouching. So it is told only once it is in doubt, and
// then until the user stands.
static limber_posture posture_input(limber_posture forced, float on_feet, prior_memory *memory) {
    bool is_on_feet = forced == LIMBER_POSTURE_STANDING || forced == LIMBER_POSTURE_CROUCHING;
    memory->insists = is_on_feet && (on_feet < 1 || (memory->insists && memory->history.descent.deepest > 0));
    return is_on_feet && !memory->insists ? LIMBER_NONE : forced;
}

// The network is told of a forced posture, but may not believe it. The plain rules always do.
static float obedience(const prior_answer *answer, limber_posture forced) {
    if (forced == LIMBER_NONE)
        return 1;
    float firm = forced == LIMBER_POSTURE_KNEELING ? FIRM_KNEEL_LOGITS : 0;
    return smoothstep(lead_of(answer, forced), firm - DISOBEYING_LOGITS, firm);
}

float lb_prior_estimate(const observation *seen, const figure *figure, prior_memory *memory, targets *targets) {
    proportions user = lb_prior_proportions(seen, figure);
    float seconds = memory->is_running ? seen->seconds : LONG_AGO;
    prior_sample now = {0};
    sample_frame(seen, figure, memory, &now);
    limber_posture forced = told_posture(seen, figure, targets->velocity, memory);
    if (!memory->is_running)
        start(&now, user, forced, memory);
    else if (!seen->is_first) // A change of avatar takes no time.
        catch_up(&now, seen->seconds * TICK_RATE, user, posture_input(forced, memory->given.on_feet, memory), memory);
    memory->last_frame = now;

    answer_values answer;
    interpolate(memory->answers, memory->phase, &answer);
    lb_prior_retarget(&answer.named, seen, figure, user, seconds, &memory->given, targets);
    if (forced == LIMBER_POSTURE_CROUCHING && targets->posture > forced)
        targets->posture = memory->given.posture = forced;
    return smoothstep(answer.named.familiarity, UNFAMILIAR_LOGIT, FAMILIAR_LOGIT) *
           obedience(&answer.named, forced == LIMBER_POSTURE_CROUCHING ? forced : seen->forced_posture);
}
