#include "track/outlier_filter.h"

#include "base/scalar.h"

// Metres. A jump that is longer than the second is left to flyaway.c, which drops the tracker.
#define SHORTEST_JUMP 0.015f
#define LONGEST_JUMP 0.15f

// These widen the gate beyond SHORTEST_JUMP, to allow for what a real limb can do.
#define USUAL_ACCELERATION 60.0f // Metres a second squared, from rest.
#define INNOVATION_GROWTH 2.5f   // The factor by which real motion's innovation can grow in a frame.
#define SWERVE 0.4f              // The share of its step by which it can swerve when it strikes something.

// Seconds.
#define PEAK_HALF_LIFE 0.03f
#define JUMP_HELD 0.025f      // For so long a jump is hidden in full, since it may well be taken back.
#define JUMP_HALF_LIFE 0.035f // After that, the tracker slides to its new position.
#define NOISE_HALF_LIFE 0.2f
#define SMOOTHING_HALF_LIFE 0.03f

#define UNSEEN_NOISE 0.0003f // Metres. Noise with a smaller standard deviation is not smoothed.
#define LOUDEST_NOISE 0.01f  // Metres. The cap on an innovation in the estimate of the noise.
#define SMOOTHING_REACH 2.0f // The largest smoothing offset, in standard deviations of the noise.

// Smoothing fades out with speed, since jitter is visible only in slow motion. It fades in with the share of the
// innovations' power that is noise, since the estimate of the noise is reliable only when that is high.
#define SLOW 0.6f // Metres a second.
#define FAST 1.5f
#define IMPURE_NOISE 0.4f
#define PURE_NOISE 0.8f

void lb_outlier_filter_start(outlier_filter *filter, vec3 position) {
    *filter = (struct outlier_filter){.position = position, .peak_innovation = LONGEST_JUMP};
}

// A limb can stop dead, so the gate is round the whole segment from the last position to the predicted one.
bool lb_outlier_filter_is_jump(const outlier_filter *filter, vec3 position, float interval) {
    vec3 step = vec3_sub(position, filter->position), expected = vec3_scale(filter->velocity, interval);
    float along = clamp(vec3_dot(step, expected) / (vec3_dot(expected, expected) + TINY), 0, 1);
    vec3 miss = vec3_add_scaled(step, expected, -along);
    float least = SHORTEST_JUMP + USUAL_ACCELERATION * square(interval) + INNOVATION_GROWTH * filter->peak_innovation +
                  SWERVE * vec3_length(expected);
    return vec3_dot(miss, miss) > square(least) && vec3_dot(miss, miss) < square(LONGEST_JUMP);
}

static void hide_jump(outlier_filter *filter, vec3 jump) {
    vec3 left = vec3_sub(filter->jump_offset, jump);
    bool is_taken_back = vec3_dot(left, left) < square(SHORTEST_JUMP);
    // A limb that goes on jumping the same way is moving, and must not be held back any further.
    bool goes_on = filter->since_jump <= 0 && vec3_dot(filter->jump_offset, jump) < 0;
    filter->jump_offset = is_taken_back || goes_on ? VEC3_ZERO : vec3_limit(left, LONGEST_JUMP);
    filter->peak_innovation = goes_on ? vec3_length(jump) : filter->peak_innovation;
    filter->since_jump = 0;
}

// An innovation is the second difference of the positions. For white noise of variance v, the product of two successive
// ones averages -4 v and the square of each 6 v. Real motion makes the product positive, so it does not count as noise.
static void measure_noise(outlier_filter *filter, vec3 innovation, float interval) {
    innovation = vec3_limit(innovation, LOUDEST_NOISE);
    float kept = decay(NOISE_HALF_LIFE, interval);
    float variance = -vec3_dot(innovation, filter->innovation) / 4;
    filter->noise_variance = flush_to_zero(maxf(lerp(variance, filter->noise_variance, kept), 0));
    filter->power = flush_to_zero(lerp(vec3_dot(innovation, innovation), filter->power, kept));
    filter->innovation = innovation;
}

// A critically damped alpha-beta filter, whose output is kept within what the noise explains of the device's position.
static void smooth_step(outlier_filter *filter, vec3 step, float interval) {
    float kept = decay(SMOOTHING_HALF_LIFE, interval);
    vec3 ahead = vec3_sub(vec3_add_scaled(filter->smoothing_offset, filter->smoothed_velocity, interval), step);
    vec3 wanted = vec3_scale(ahead, square(kept));
    float purity = ramp(6 * filter->noise_variance / (filter->power + TINY), IMPURE_NOISE, PURE_NOISE);
    float slowness = ramp(vec3_length(filter->smoothed_velocity), FAST, SLOW);
    filter->smoothing_offset =
        vec3_limit(wanted, SMOOTHING_REACH * root(filter->noise_variance - square(UNSEEN_NOISE)) * purity * slowness);
    vec3 pull = vec3_add_scaled(vec3_sub(filter->smoothing_offset, wanted), ahead, -square(1 - kept));
    filter->smoothed_velocity = vec3_add_scaled(filter->smoothed_velocity, pull, 1 / interval);
}

vec3 lb_outlier_filter_update(outlier_filter *filter, vec3 position, float interval, bool is_jump) {
    vec3 step = vec3_sub(position, filter->position), expected = vec3_scale(filter->velocity, interval);
    vec3 innovation = vec3_sub(step, expected);
    filter->position = position;
    if (is_jump) {
        hide_jump(filter, innovation);
        step = expected;
    } else {
        float decayed = flush_to_zero(filter->peak_innovation * decay(PEAK_HALF_LIFE, interval));
        filter->peak_innovation = clamp(vec3_length(innovation), decayed, LONGEST_JUMP);
        filter->velocity = vec3_scale(step, 1 / interval);
        filter->since_jump = minf(filter->since_jump + interval, 1);
        if (filter->since_jump >= 1)
            filter->jump_offset = VEC3_ZERO;
        else if (filter->since_jump > JUMP_HELD)
            filter->jump_offset = vec3_scale(filter->jump_offset, decay(JUMP_HALF_LIFE, interval));
        measure_noise(filter, innovation, interval);
    }
    smooth_step(filter, step, interval);
    return vec3_add(position, vec3_add(filter->jump_offset, filter->smoothing_offset));
}
