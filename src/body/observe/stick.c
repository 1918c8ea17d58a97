// How the game carries the play space: over the ground, round a smooth turn, and through the air.
#include "body/heading.h"
#include "body/observe/steps.h"

// Radians a second.
#define SNAP_TURN 7.0f   // Any faster is a snap, which the body goes with whole.
#define WALKED_TURN 1.5f // The most of a smooth turn that planted feet stay out of.

#define DEEPEST_STAIR 0.25f // An adult's metres. Ground that is farther below the play space has been left.

// What tells a jump or a fall from a slope, in an adult's metres and seconds.
#define STEEPEST_CLIMB 0.8f // Rise over run.
#define STEP_UP_SPEED 1.0f  // The vertical speed that a character controller may add on a stair.
#define LEAST_GRAVITY 4.0f  // A downward acceleration that only a fall keeps up.
#define FALL_SECONDS 0.12f  // The jolt at the top of a stair is over by then.
#define RISE_HALF_LIFE 0.03f

static float smooth_turn(quat before, quat now, float seconds) {
    float turn = yaw_of(quat_relative(before, now));
    return fabsf(turn) > SNAP_TURN * seconds ? 0 : clamp(turn, -WALKED_TURN * seconds, WALKED_TURN * seconds);
}

// For a host that gives no ground. `travel` is an adult's.
static bool travels_as_a_fall(vec3 travel, float seconds, stick_memory *memory) {
    if (travel.y == 0 && memory->rise.input == 0 && memory->rise.lead == 0)
        return false;
    smooth(&memory->rise, travel.y, smoothing_over(RISE_HALF_LIFE, seconds));
    bool slows = memory->rise.lead * (LN_2 / RISE_HALF_LIFE) < -LEAST_GRAVITY;
    bool is_steep = fabsf(travel.y) > STEP_UP_SPEED + STEEPEST_CLIMB * vec3_length(vec3_flat(travel));
    memory->falling_for = is_steep ? FALL_SECONDS : (slows ? minf(memory->falling_for + seconds, FALL_SECONDS) : 0);
    return memory->falling_for >= FALL_SECONDS;
}

void lb_observe_stick(const figure *figure, const limber_input *input, const tracking *tracking, stick_memory *memory,
                      observation *seen) {
    vec3 travel = vec3_scale(vector_from_world(&tracking->space, input->travel), tracking->fit.scale);
    seen->travel = vec3_limit(vec3_flat(travel), FASTEST_SPRINT * figure->size);
    seen->climb = input->ground && !seen->is_first ? travel.y * seen->seconds : 0;
    bool travels = !seen->is_first && vec3_length(seen->travel) > 0;
    seen->turn = travels ? smooth_turn(memory->rotation, tracking->space.pose.rotation, seen->seconds) : 0;
    bool falls =
        travels_as_a_fall(vec3_limit(vec3_scale(travel, 1 / figure->size), FASTEST_SPRINT), seen->seconds, memory);
    float drop = -maxf(seen->ground[LIMBER_LEFT].height, seen->ground[LIMBER_RIGHT].height);
    seen->is_falling = input->ground ? input->play_space && drop > DEEPEST_STAIR * figure->size : falls;
    memory->rotation = tracking->space.pose.rotation;
}
