#include "track/steadier.h"

#include "base/scalar.h"

// Metres. A longer jump is a flight, and the tracker is then not believed at all.
#define SHORTEST_JUMP 0.015f
#define LONGEST_JUMP 0.15f

// What a limb can do besides.
#define USUAL_ACCELERATION 60.0f // Metres a second squared, from rest.
#define GROWTH_OF_SURPRISE 2.5f  // From one frame to the next, as it builds up to more.
#define SWERVE 0.4f              // Of its step, when it strikes something.

// Seconds.
#define UNREST_HALF_LIFE 0.03f
#define JUMP_HELD 0.025f      // So long, a jump may well be taken back.
#define JUMP_HALF_LIFE 0.035f // After that, the tracker slides to its new place.
#define NOISE_HALF_LIFE 0.2f
#define SMOOTHING_HALF_LIFE 0.03f

#define UNSEEN_NOISE 0.0003f // Metres. So little is left alone.
#define LOUDEST_NOISE 0.01f  // Metres, of a surprise that counts toward it.
#define SMOOTHING_REACH 2.0f // In standard deviations of the noise.

// Jitter shows only in slow motion, and can be told only while it is most of the surprise.
#define SLOW 0.6f // Metres a second.
#define FAST 1.5f
#define IMPURE_NOISE 0.4f
#define PURE_NOISE 0.8f

void lb_steadier_start(steadier *steadier, vec3 place) {
    *steadier = (struct steadier){.place = place, .unrest = LONGEST_JUMP};
}

// A limb can stop dead, so anywhere on the way to where it was going is no jump.
bool lb_steadier_sees_jump(const steadier *steadier, vec3 place, float interval) {
    vec3 step = vec3_sub(place, steadier->place), expected = vec3_scale(steadier->velocity, interval);
    float along = clamp(vec3_dot(step, expected) / (vec3_dot(expected, expected) + TINY), 0, 1);
    vec3 miss = vec3_add_scaled(step, expected, -along);
    float least = SHORTEST_JUMP + USUAL_ACCELERATION * square(interval) + GROWTH_OF_SURPRISE * steadier->unrest +
                  SWERVE * vec3_length(expected);
    return vec3_dot(miss, miss) > square(least) && vec3_dot(miss, miss) < square(LONGEST_JUMP);
}

static void hide_jump(steadier *steadier, vec3 jump) {
    vec3 left = vec3_sub(steadier->jumped, jump);
    bool is_taken_back = vec3_dot(left, left) < square(SHORTEST_JUMP);
    // A limb that goes on jumping the same way is moving, and must not be held back any further.
    bool goes_on = steadier->since_jump <= 0 && vec3_dot(steadier->jumped, jump) < 0;
    steadier->jumped = is_taken_back || goes_on ? VEC3_ZERO : vec3_limit(left, LONGEST_JUMP);
    steadier->unrest = goes_on ? vec3_length(jump) : steadier->unrest;
    steadier->since_jump = 0;
}

// Noise makes each surprise undo the last, and motion makes them agree: of white noise, their product is -4 variances,
// and the square of each is 6.
static void measure_noise(steadier *steadier, vec3 surprise, float interval) {
    surprise = vec3_limit(surprise, LOUDEST_NOISE);
    float kept = decay(NOISE_HALF_LIFE, interval);
    float variance = -vec3_dot(surprise, steadier->surprise) / 4;
    steadier->noise = flush_to_zero(maxf(lerp(variance, steadier->noise, kept), 0));
    steadier->power = flush_to_zero(lerp(vec3_dot(surprise, surprise), steadier->power, kept));
    steadier->surprise = surprise;
}

// A critically damped alpha-beta filter, which is never let farther from the device than the noise explains.
static void smooth_step(steadier *steadier, vec3 step, float interval) {
    float kept = decay(SMOOTHING_HALF_LIFE, interval);
    vec3 ahead = vec3_sub(vec3_add_scaled(steadier->smoothed_by, steadier->smoothed_rate, interval), step);
    vec3 wanted = vec3_scale(ahead, square(kept));
    float purity = ramp(6 * steadier->noise / (steadier->power + TINY), IMPURE_NOISE, PURE_NOISE);
    float slowness = ramp(vec3_length(steadier->smoothed_rate), FAST, SLOW);
    steadier->smoothed_by =
        vec3_limit(wanted, SMOOTHING_REACH * root(steadier->noise - square(UNSEEN_NOISE)) * purity * slowness);
    vec3 pull = vec3_add_scaled(vec3_sub(steadier->smoothed_by, wanted), ahead, -square(1 - kept));
    steadier->smoothed_rate = vec3_add_scaled(steadier->smoothed_rate, pull, 1 / interval);
}

vec3 lb_steadier_follow(steadier *steadier, vec3 place, float interval, bool is_jump) {
    vec3 step = vec3_sub(place, steadier->place), expected = vec3_scale(steadier->velocity, interval);
    vec3 surprise = vec3_sub(step, expected);
    steadier->place = place;
    if (is_jump) {
        hide_jump(steadier, surprise);
        step = expected;
    } else {
        float calmed = flush_to_zero(steadier->unrest * decay(UNREST_HALF_LIFE, interval));
        steadier->unrest = clamp(vec3_length(surprise), calmed, LONGEST_JUMP);
        steadier->velocity = vec3_scale(step, 1 / interval);
        steadier->since_jump = minf(steadier->since_jump + interval, 1);
        if (steadier->since_jump >= 1)
            steadier->jumped = VEC3_ZERO;
        else if (steadier->since_jump > JUMP_HELD)
            steadier->jumped = vec3_scale(steadier->jumped, decay(JUMP_HALF_LIFE, interval));
        measure_noise(steadier, surprise, interval);
    }
    smooth_step(steadier, step, interval);
    return vec3_add(place, vec3_add(steadier->jumped, steadier->smoothed_by));
}
