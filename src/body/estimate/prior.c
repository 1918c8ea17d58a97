// Runs the network at its fixed rate, and brings its predictions to the frame's time.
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

enum { TICK_PHASES = 3 }; // The frames in a tick, at 90 Hz.

static void sample_joint(const observed_joint *joint, limber_role role, vec3 origin, float per_unit,
                         struct sampled_joint *sample) {
    *sample = (struct sampled_joint){.weight = joint->weight};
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

static void ask(const prior_sample *sample, limber_posture forced, prior_frame *frame) {
    lb_prior_describe(sample, frame->user, forced, &frame->memory->history, &frame->tick.input);
    frame->tick.memory = &frame->memory->lstm;
    frame->has_tick = true;
}

static void take_prediction(prior_frame *frame) {
    prediction_values *predictions = frame->memory->predictions;
    memmove(predictions, predictions + 1, 2 * sizeof *predictions);
    lb_prior_read(&frame->tick.output, frame->memory->history.heading, &predictions[1].named, &predictions[2].named);
    if (frame->is_starting)
        predictions[0] = predictions[1] = predictions[2];
}

// Bodies that start together would all tick in the same frames. Their avatars' leg lengths deal them out instead, which
// needs nothing from the host, and is the same in a batch and alone.
static float first_phase(const figure *figure) {
    const float per_deal = 1.0f / 300; // Of the legs' length for the height.
    return (float)((int)clamp(figure->leg_scale / figure->size / per_deal, 0, 1e6f) % TICK_PHASES) / TICK_PHASES;
}

static void start(const prior_sample *now, prior_frame *frame) {
    prior_memory *memory = frame->memory;
    *memory = (prior_memory){.is_running = true,
                             .phase = first_phase(frame->figure),
                             .floor = memory->floor,
                             .nod_pivot = memory->nod_pivot};
    memory->given = (retarget_memory){
        .head = QUAT_IDENTITY, .pelvis = QUAT_IDENTITY, .chest = QUAT_IDENTITY, .foot = {QUAT_IDENTITY, QUAT_IDENTITY}};
    lb_prior_start_history(now, &memory->history);
    ask(now, frame->forced, frame);
}

// Takes each tick that fell since the last frame, but leaves the last for the caller to run.
static void catch_up(prior_sample *now, limber_posture forced, prior_frame *frame) {
    prior_memory *memory = frame->memory;
    float phase = clamp(memory->phase, 0, 1), ticks = frame->seen->seconds * TICK_RATE;
    int count = (int)(phase + ticks);
    for (int i = 1; i <= count; i++) {
        if (frame->has_tick) {
            lb_network_run(&lb_prior_network, &(network_tick *){&frame->tick}, 1);
            take_prediction(frame);
        }
        prior_sample then;
        sample_between(&memory->last_frame, now, minf(((float)i - phase) / (ticks + TINY), 1), &then);
        ask(&then, forced, frame);
        memory->last_frame.moved = vec3_sub(memory->last_frame.moved, then.moved);
        now->moved = vec3_sub(now->moved, then.moved);
    }
    memory->phase = phase + ticks - (float)count;
}

// A quadratic B-spline through the last three predictions, whose velocity never jumps. The network was trained through
// it, so it looks as far ahead as the spline lags.
static void interpolate(const prediction_values predictions[3], float phase, prediction_values *now) {
    float oldest = square(1 - phase) / 2, newest = square(phase) / 2, middle = 1 - oldest - newest;
    for (size_t i = 0; i < COUNT_OF(now->value); i++)
        now->value[i] =
            oldest * predictions[0].value[i] + middle * predictions[1].value[i] + newest * predictions[2].value[i];
}

// By how many logits the network prefers this posture to any other. Standing and crouching count as one.
static float lead_of(const prediction *predicted, limber_posture posture) {
    float own = -INFINITY, other = -INFINITY;
    for (limber_posture each = 0; each < POSTURE_COUNT; each++) {
        float *most = each == posture || (each <= LIMBER_POSTURE_CROUCHING && posture <= LIMBER_POSTURE_CROUCHING)
                          ? &own
                          : &other;
        *most = maxf(*most, predicted->posture[each]);
    }
    return own - other;
}

// The mean of a squat and a kneel is neither, so where the network would waver it is told which. A head that has come
// straight down from where it stood is squatting. No capture shows stairs.
// Otherwise a kneel that has been the likelier for a while is one.
static limber_posture told_posture(const observation *seen, const figure *figure, vec3 velocity, prior_memory *memory) {
    bool is_open =
        seen->forced_posture == LIMBER_NONE && memory->is_running && head_height(seen, figure) > SQUATTING_HEAD;
    bool may_kneel =
        is_open && memory->given.on_feet < 1 && lead_of(&memory->predictions[2].named, LIMBER_POSTURE_KNEELING) > 0;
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
static float agreement(const prediction *predicted, limber_posture forced) {
    if (forced == LIMBER_NONE)
        return 1;
    float firm = forced == LIMBER_POSTURE_KNEELING ? FIRM_KNEEL_LOGITS : 0;
    return smoothstep(lead_of(predicted, forced), firm - DISOBEYING_LOGITS, firm);
}

void lb_prior_begin(const observation *seen, const figure *figure, vec3 velocity, prior_memory *memory,
                    prior_frame *frame) {
    frame->seen = seen;
    frame->figure = figure;
    frame->memory = memory;
    frame->user = lb_prior_proportions(seen, figure);
    frame->is_starting = !memory->is_running;
    frame->has_tick = false;
    prior_sample now;
    sample_frame(seen, figure, memory, &now);
    frame->forced = told_posture(seen, figure, velocity, memory);
    if (frame->is_starting)
        start(&now, frame);
    else if (!seen->is_first) // A change of avatar takes no time.
        catch_up(&now, posture_input(frame->forced, memory->given.on_feet, memory), frame);
    memory->last_frame = now;
}

float lb_prior_finish(prior_frame *frame, targets *targets) {
    const observation *seen = frame->seen;
    prior_memory *memory = frame->memory;
    limber_posture forced = frame->forced;
    if (frame->has_tick)
        take_prediction(frame);
    prediction_values predicted;
    interpolate(memory->predictions, memory->phase, &predicted);
    float seconds = frame->is_starting ? LONG_AGO : seen->seconds;
    lb_prior_retarget(&predicted.named, seen, frame->figure, frame->user, seconds, &memory->given, targets);
    if (forced == LIMBER_POSTURE_CROUCHING && targets->posture > forced)
        targets->posture = memory->given.posture = forced;
    return smoothstep(predicted.named.familiarity, UNFAMILIAR_LOGIT, FAMILIAR_LOGIT) *
           agreement(&predicted.named, forced == LIMBER_POSTURE_CROUCHING ? forced : seen->forced_posture);
}
