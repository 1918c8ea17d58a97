#include "net/seam.h"

#include "base/smooth.h"

#define INSTANT 0.004f    // Seconds.
#define WIDEST_SPACE 3.0f // Eye heights. A play space that was guessed any worse jumps to its place.

// A narrow seam closes at this many radians a second. A wider one is slower, to keep within what a limb could do.
#define STIFFNESS 20.0f
#define SOFTENING 25.0f // For each eye height, or metre, of the gap.

void lb_glimpse(const timeline *timeline, double time, glimpse *glimpse) {
    int now = lb_timeline_find(timeline, time), before = lb_timeline_find(timeline, time - INSTANT);
    for (int which = 0; which < STRAND_COUNT; which++) {
        glimpse->now[which] = lb_timeline_strand(timeline, now, which, time);
        glimpse->before[which] = lb_timeline_strand(timeline, before, which, time - INSTANT);
    }
}

static void find_gap(const strand *old, const strand *new, float gap[SEAM_VALUES]) {
    for (int i = 0; i < STRAND_VALUES; i++)
        gap[i] = old->value[i] - new->value[i];
    vec3 turn = quat_to_turn(quat_mul(old->rotation, quat_inverse(new->rotation)));
    memcpy(gap + STRAND_VALUES, &turn, sizeof turn);
}

void lb_seams_open(seam seams[STRAND_COUNT], const glimpse *old, const glimpse *new) {
    for (int which = 0; which < STRAND_COUNT; which++) {
        seam *seam = &seams[which];
        if (!lb_strands_join(&old->now[which], &new->now[which], which)) {
            *seam = (struct seam){0};
            continue;
        }
        float now[SEAM_VALUES], before[SEAM_VALUES];
        find_gap(&old->now[which], &new->now[which], now);
        find_gap(&old->before[which], &new->before[which], before);
        bool has_speed = lb_strands_join(&old->before[which], &old->now[which], which) &&
                         lb_strands_join(&new->before[which], &new->now[which], which);
        for (int i = 0; i < SEAM_VALUES; i++) {
            seam->gap[i] += now[i];
            seam->speed[i] += has_speed ? (now[i] - before[i]) / INSTANT : 0;
            seam->open = seam->open || fabsf(now[i]) > 1e-6f;
        }
        if (which == STRAND_SPACE && seam_width(seam) > WIDEST_SPACE * space_scale(&new->now[which]))
            *seam = (struct seam){0};
    }
}

void lb_seam_close(seam *seam, float seconds, strand *strand) {
    if (!seam->open)
        return;
    float *gap = seam->gap;
    float rate = STIFFNESS / root(1 + SOFTENING * minf(seam_width(seam), 1));
    float kept = decay(LN_2 / rate, seconds), left = 0;
    for (int i = 0; i < SEAM_VALUES; i++) {
        float pull = (seam->speed[i] + rate * gap[i]) * seconds;
        gap[i] = (gap[i] + pull) * kept;
        seam->speed[i] = (seam->speed[i] - rate * pull) * kept;
        left += fabsf(gap[i]) + fabsf(seam->speed[i]);
    }
    for (int i = 0; i < STRAND_VALUES; i++)
        strand->value[i] += gap[i];
    const float *turn = gap + STRAND_VALUES;
    strand->rotation = quat_mul(quat_from_turn((vec3){turn[0], turn[1], turn[2]}), strand->rotation);
    if (left < 1e-5f)
        *seam = (struct seam){0};
}
