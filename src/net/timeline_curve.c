// The motion between frames, as a weighted sum of the four around it.
#include "net/timeline.h"

#include "base/smooth.h"

#define FARTHEST_JOINED 1.5f // Eye heights. A joint that is farther on was not seen to go there, so it is shown there.
#define LONGEST_CURVE 0.25f  // Seconds. Over a longer gap, the slopes at its ends say ever less.
#define LONGEST_FLIGHT 0.4f  // Seconds.

enum { BEFORE, FROM, TO, AFTER, KNOT_COUNT };

// The frames round a time.
typedef struct knots {
    const snapshot *frame[KNOT_COUNT]; // NULL where there is none.
    float time[KNOT_COUNT];            // Seconds from FROM.
    float weight[KNOT_COUNT];
} knots;

bool lb_channels_join(const channel *a, const channel *b, int which) {
    return a->present && b->present && a->cuts == b->cuts &&
           (!is_role_channel(which) || vec3_distance(a->place, b->place) < FARTHEST_JOINED);
}

// Whether a channel goes on from its neighbour's knot to this one.
static bool joins(const knots *knots, int which, int knot, int neighbour) {
    if (!knots->frame[knot])
        return false;
    const channel *next = &knots->frame[knot]->channel[which], *last = &knots->frame[neighbour]->channel[which];
    if (which == LIMBER_ROLE_HIPS && knots->frame[knot]->hips_only_turn != knots->frame[FROM]->hips_only_turn)
        return false;
    // Over a short gap only the sender can call a cut, since one who falls or flies goes a long way in it.
    bool is_soon = fabsf(knots->time[knot] - knots->time[neighbour]) < LONGEST_FLIGHT;
    return is_soon ? next->present && next->cuts == last->cuts : lb_channels_join(next, last, which);
}

// Bit (1 << knot) for each that this channel runs through, beside FROM.
static unsigned joined_knots(const knots *knots, int which) {
    bool to = joins(knots, which, TO, FROM);
    return (joins(knots, which, BEFORE, FROM) ? 1U << BEFORE : 0) | (to ? 1U << TO : 0) |
           (to && joins(knots, which, AFTER, TO) ? 1U << AFTER : 0);
}

// Adds the slope from a knot to the next, times `seconds`.
static void add_chord(knots *knots, int first, float seconds) {
    float share = seconds / (knots->time[first + 1] - knots->time[first]);
    knots->weight[first] -= share;
    knots->weight[first + 1] += share;
}

// Likewise the slope at `time` of the parabola through a knot and the next two.
static void add_slope(knots *knots, int first, float time, float seconds) {
    const float *at = knots->time + first;
    float later = (2 * time - at[0] - at[1]) / (at[2] - at[0]);
    add_chord(knots, first, seconds * (1 - later));
    add_chord(knots, first + 1, seconds * later);
}

// Hermite's cubic, with each end's slope from the parabola round it.
static void weigh_between(knots *knots, float time, bool before, bool after) {
    float span = knots->time[TO], t = time / span;
    float reach = minf(span, LONGEST_CURVE);
    const float pull[] = {[FROM] = reach * t * square(1 - t), [TO] = -reach * square(t) * (1 - t)};
    knots->weight[TO] = smoothstep(t, 0, 1);
    for (int end = FROM; end <= TO; end++) {
        if (before || after)
            add_slope(knots, before && (end == FROM || !after) ? BEFORE : FROM, knots->time[end], pull[end]);
        else
            add_chord(knots, FROM, pull[end]);
    }
}

static void weigh(knots *knots, unsigned joined, float since, float coasting) {
    memset(knots->weight, 0, sizeof knots->weight);
    if (joined & 1U << TO)
        weigh_between(knots, since, joined & 1U << BEFORE, joined & 1U << AFTER);
    else if (joined & 1U << BEFORE)
        add_chord(knots, BEFORE, coasting * (1 - decay(coasting * LN_2, since)));
}

// The knots are summed as differences from FROM, so that what does not move stays exactly where it is.
static void add_knots(const knots *knots, unsigned joined, int which, channel *sum) {
    const channel *from = &knots->frame[FROM]->channel[which];
    for (int knot = 0; knot < KNOT_COUNT; knot++) {
        if (!(joined & 1U << knot))
            continue;
        const channel *own = &knots->frame[knot]->channel[which];
        float weight = knots->weight[knot];
        for (int i = 0; i < CHANNEL_VALUES; i++)
            sum->value[i] += (own->value[i] - from->value[i]) * weight;
        quat q = quat_align(own->rotation, from->rotation), p = from->rotation, *r = &sum->rotation;
        *r = (quat){r->x + (q.x - p.x) * weight, r->y + (q.y - p.y) * weight, r->z + (q.z - p.z) * weight,
                    r->w + (q.w - p.w) * weight};
    }
    sum->rotation = quat_normalize(sum->rotation);
}

void lb_timeline_sample(const timeline *timeline, double time, channel sampled[CHANNEL_COUNT]) {
    int index = lb_timeline_find(timeline, time);
    const snapshot *from = &timeline->snapshot[index];
    knots knots = {.frame[FROM] = from};
    for (int knot = 0; knot < KNOT_COUNT; knot++) {
        int at = index + knot - FROM;
        if (at < 0 || at >= timeline->count)
            continue;
        knots.frame[knot] = &timeline->snapshot[at];
        knots.time[knot] = (float)((double)(knots.frame[knot]->ticks - from->ticks) * TICK);
    }
    float since = maxf((float)(time - snapshot_time(from)), 0);
    memcpy(sampled, from->channel, sizeof from->channel);
    unsigned weighed = 0; // The knots that the weights are for. Most channels run through the same ones.
    for (int which = 0; which < CHANNEL_COUNT; which++) {
        if (!sampled[which].present)
            continue;
        unsigned joined = joined_knots(&knots, which);
        if (joined != weighed || !(joined & 1U << TO))
            weigh(&knots, joined, since, which == CHANNEL_SPACE ? SPACE_COASTING : LIMB_COASTING);
        weighed = joined;
        add_knots(&knots, joined, which, &sampled[which]);
    }
}
