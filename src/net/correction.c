#include "net/correction.h"

#include "base/smooth.h"

#define INSTANT 0.004f    // Seconds.
#define WIDEST_SPACE 3.0f // Eye heights. A play space that was guessed any worse jumps to its place.

// A small correction decays at this many radians a second. A larger one is slower, to keep within what a limb could do.
#define STIFFNESS 20.0f
#define SOFTENING 25.0f // For each eye height, or metre, of the gap.

void lb_curve_sample(const timeline *timeline, double time, curve_sample *sample) {
    lb_timeline_sample(timeline, time, sample->now);
    lb_timeline_sample(timeline, time - INSTANT, sample->before);
}

static void find_gap(const channel *old, const channel *new, float gap[CORRECTION_VALUES]) {
    for (int i = 0; i < CHANNEL_VALUES; i++)
        gap[i] = old->value[i] - new->value[i];
    vec3 turn = turn_between(new->rotation, old->rotation);
    memcpy(gap + CHANNEL_VALUES, &turn, sizeof turn);
}

void lb_corrections_add(correction corrections[CHANNEL_COUNT], const curve_sample *old, const curve_sample *new) {
    for (int which = 0; which < CHANNEL_COUNT; which++) {
        correction *correction = &corrections[which];
        if (!lb_channels_join(&old->now[which], &new->now[which], which)) {
            *correction = (struct correction){0};
            continue;
        }
        float now[CORRECTION_VALUES], before[CORRECTION_VALUES];
        find_gap(&old->now[which], &new->now[which], now);
        find_gap(&old->before[which], &new->before[which], before);
        bool has_speed = lb_channels_join(&old->before[which], &old->now[which], which) &&
                         lb_channels_join(&new->before[which], &new->now[which], which);
        for (int i = 0; i < CORRECTION_VALUES; i++) {
            correction->gap[i] += now[i];
            correction->speed[i] += has_speed ? (now[i] - before[i]) / INSTANT : 0;
            correction->is_active = correction->is_active || fabsf(now[i]) > 1e-6f;
        }
        if (which == CHANNEL_SPACE && correction_size(correction) > WIDEST_SPACE * space_scale(&new->now[which]))
            *correction = (struct correction){0};
    }
}

void lb_correction_apply(correction *correction, float seconds, channel *channel) {
    if (!correction->is_active)
        return;
    float *gap = correction->gap;
    float rate = STIFFNESS / root(1 + SOFTENING * minf(correction_size(correction), 1));
    float kept = decay(LN_2 / rate, seconds), left = 0;
    for (int i = 0; i < CORRECTION_VALUES; i++) {
        float pull = (correction->speed[i] + rate * gap[i]) * seconds;
        gap[i] = (gap[i] + pull) * kept;
        correction->speed[i] = (correction->speed[i] - rate * pull) * kept;
        left += fabsf(gap[i]) + fabsf(correction->speed[i]);
    }
    for (int i = 0; i < CHANNEL_VALUES; i++)
        channel->value[i] += gap[i];
    const float *turn = gap + CHANNEL_VALUES;
    channel->rotation = quat_mul(quat_from_turn((vec3){turn[0], turn[1], turn[2]}), channel->rotation);
    if (left < 1e-5f)
        *correction = (struct correction){0};
}
