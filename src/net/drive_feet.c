// Makes a body take the sender's steps. Left alone, its planner would soon start on the other foot, and then stay half
// a stride out. It still shapes each swing, so a planted foot is as still here as it is there.
#include "body/gait.h"
#include "net/inside.h"

// Lengths are an adult's.
#define PLACE_SLACK 0.006f // A planted foot is left this far from the sender's: more than the wire's rounding.
#define YAW_SLACK (4 * DEGREES)
#define MEND_HALF_LIFE 0.06f
#define SLIDE_HALF_LIFE 0.025f // While the sender's foot slides.
#define WORTH_A_STEP 0.12f     // From farther, it steps there, unless the sender's is sliding too.
#define FASTEST_SWERVE 2.0f    // Metres a second by which a new landing may move a swinging foot.

// The pace at which a swing may make up time, against its own.
#define SLOWEST_PACE 0.4f
#define FASTEST_PACE 1.6f

// In the room space of the last update, where the ground had not yet gone by.
static footing told_footing(const limber_body *body, const moment *moment, limber_side side, vec3 origin,
                            float seconds) {
    const footstep *told = &moment->step[side];
    vec3 place = vec3_add_scaled(told->place, moment->strand[STRAND_TRAVEL].place, seconds);
    return (footing){vec3_sub(vec3_scale(place, body->rest->eye_height), origin), VEC3_UP, told->yaw};
}

static void move_footing(footing *own, footing told, float place_share, float yaw_share) {
    own->place = vec3_add_scaled(own->place, vec3_flat(vec3_sub(told.place, own->place)), place_share);
    own->yaw += wrap_angle(told.yaw - own->yaw) * yaw_share;
}

static void time_swing(const limber_body *body, step_state *step, const footstep *told) {
    step->duration = told->duration;
    step->height = (told->running ? body->tuning->run_height : body->tuning->step_height) * body->figure.stride;
}

static void begin_swing(const limber_body *body, step_state *step, const footstep *told, footing landing) {
    step->from = step->to;
    step->phase = 0;
    time_swing(body, step, told);
    move_footing(&step->to, landing, 1, 1);
    // Unwrapped, so that the foot turns by way of the body's heading.
    float yaw = body->state.yaw;
    step->from.yaw = step->to.yaw - wrap_angle(step->to.yaw - yaw) - wrap_angle(yaw - step->from.yaw);
}

static void lead_planted(const limber_body *body, step_state *step, const footstep *told, footing place,
                         float seconds) {
    float astray = vec3_length(vec3_flat(vec3_sub(place.place, step->to.place))) / body->figure.size;
    bool is_sliding = told->sliding || step->gap > 0 || body->state.posture.lie > 0;
    if (told->phase < 0.5f || (astray > WORTH_A_STEP && (told->phase < 1 || !is_sliding))) {
        begin_swing(body, step, told, place);
        return;
    }
    float share = 1 - decay(told->sliding ? SLIDE_HALF_LIFE : MEND_HALF_LIFE, seconds);
    float twist = fabsf(wrap_angle(place.yaw - step->to.yaw));
    move_footing(&step->to, place, share * greater(1 - PLACE_SLACK / (astray + TINY), 0),
                 share * greater(1 - YAW_SLACK / (twist + TINY), 0));
}

static void lead_swing(const limber_body *body, step_state *step, const footstep *told, footing landing,
                       float seconds) {
    // If the sender's foot is on its next step already, this one must first come down.
    bool is_same_step = told->phase > step->phase - 0.5f;
    if (is_same_step) {
        float swerve = vec3_length(vec3_flat(vec3_sub(landing.place, step->to.place))) * ease(step->phase, 0, 1);
        float share = lesser(FASTEST_SWERVE * body->figure.size * seconds / (swerve + TINY), 1);
        move_footing(&step->to, landing, share, share);
        step->duration = told->duration;
    }
    float advance = seconds / step->duration;
    float next = clamp(is_same_step && told->phase < 1 ? told->phase : 2, step->phase + SLOWEST_PACE * advance,
                       step->phase + FASTEST_PACE * advance);
    step->phase = clamp(next - advance, 0, 0.999f);
}

lead lb_lead_feet(limber_body *body, const moment *moment, vec3 origin, float seconds) {
    lead before = {0};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const footstep *told = &moment->step[side];
        step_state *step = &body->state.gait.step[side];
        if (!told->present || body->frame.tracker[LIMBER_ROLE_LEFT_FOOT + side].weight >= 1)
            continue;
        footing place = told_footing(body, moment, side, origin, seconds);
        if (!is_swinging(step))
            lead_planted(body, step, told, place, seconds);
        if (is_swinging(step))
            lead_swing(body, step, told, place, seconds);
        before.led[side] = true;
        before.planted[side] = body->state.planted[side];
        before.phase[side] = step->phase;
    }
    return before;
}

void lb_place_feet(limber_body *body, const moment *moment) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const footstep *told = &moment->step[side];
        step_state *step = &body->state.gait.step[side];
        if (!told->present)
            continue;
        footing place = told_footing(body, moment, side, body->frame.origin, 0);
        if (told->phase < 1)
            begin_swing(body, step, told, place);
        move_footing(&step->to, place, 1, 1);
        step->phase = told->phase;
    }
}

void lb_restrain_feet(limber_body *body, const lead *lead) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        step_state *step = &body->state.gait.step[side];
        float tracked = body->frame.tracker[LIMBER_ROLE_LEFT_FOOT + side].weight;
        if (!lead->led[side] || step->phase >= lead->phase[side] || tracked >= 1)
            continue;
        step->to = step->from;
        step->phase = 1;
        const handover_state *handover = &body->state.handover[side];
        if (tracked > 0.5f || handover->active || handover->share > 0 || body->frame.pin.seated > 0)
            continue; // Whether it is planted was not the planner's to say.
        bool planted = step->gap <= 0;
        uint32_t change = planted ? LIMBER_FOOT_CAME_DOWN : LIMBER_FOOT_WENT_UP;
        body->state.planted[side] = planted;
        body->report.foot_flags[side] =
            (planted ? LIMBER_FOOT_PLANTED : 0U) | (planted != lead->planted[side] ? change : 0U);
    }
}
