// The motion between frames, as a weighted sum of the four around it.
#include "net/timeline.h"

#include "base/smooth.h"

#define FARTHEST_JOINED 1.5f // Eye heights. A joint that is farther on was not seen to go there, so it is shown there.
#define LONGEST_CURVE 0.25f  // Seconds. Over a longer gap, the slopes at its ends say ever less.
#define LONGEST_FLIGHT 0.4f  // Seconds.

enum { BEFORE, FROM, TO, AFTER, KNOT_COUNT };

typedef struct knots {
    const strand *strand[KNOT_COUNT]; // NULL where there is none that joins on.
    float time[KNOT_COUNT];           // Seconds from FROM.
    float weight[KNOT_COUNT];
} knots;

bool lb_strands_join(const strand *a, const strand *b, int which) {
    return a->present && b->present && a->cuts == b->cuts &&
           (!is_role_strand(which) || vec3_distance(a->place, b->place) < FARTHEST_JOINED);
}

static void join_knot(knots *knots, const timeline *timeline, int index, int which, int knot, int neighbour) {
    int at = index + knot - FROM;
    if (at < 0 || at >= timeline->count || !knots->strand[neighbour])
        return;
    const moment *own = &timeline->moment[at], *from = &timeline->moment[index];
    const strand *next = &own->strand[which], *last = knots->strand[neighbour];
    float time = (float)((double)(own->ticks - from->ticks) * TICK);
    // Over a short gap only the sender can call a cut, since one who falls or flies goes a long way in it.
    bool is_soon = fabsf(time - knots->time[neighbour]) < LONGEST_FLIGHT && next->present && next->cuts == last->cuts;
    if (!(is_soon || lb_strands_join(next, last, which)) ||
        (which == LIMBER_ROLE_HIPS && own->hips_only_turn != from->hips_only_turn))
        return;
    knots->strand[knot] = next;
    knots->time[knot] = time;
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
static void weigh_between(knots *knots, float time) {
    float span = knots->time[TO], t = time / span;
    float reach = minf(span, LONGEST_CURVE);
    const float pull[] = {[FROM] = reach * t * square(1 - t), [TO] = -reach * square(t) * (1 - t)};
    knots->weight[TO] = smoothstep(t, 0, 1);
    for (int end = FROM; end <= TO; end++) {
        bool before = knots->strand[BEFORE] != NULL, after = knots->strand[AFTER] != NULL;
        if (before || after)
            add_slope(knots, before && (end == FROM || !after) ? BEFORE : FROM, knots->time[end], pull[end]);
        else
            add_chord(knots, FROM, pull[end]);
    }
}

// The knots are summed as differences from FROM, so that what does not move stays exactly where it is.
static strand weighted_sum(const knots *knots) {
    const strand *from = knots->strand[FROM];
    strand sum = *from;
    for (int knot = 0; knot < KNOT_COUNT; knot++) {
        const strand *own = knots->strand[knot];
        float weight = knots->weight[knot];
        if (!own || knot == FROM)
            continue;
        for (int i = 0; i < STRAND_VALUES; i++)
            sum.value[i] += (own->value[i] - from->value[i]) * weight;
        quat q = quat_align(own->rotation, from->rotation), p = from->rotation, *r = &sum.rotation;
        *r = (quat){r->x + (q.x - p.x) * weight, r->y + (q.y - p.y) * weight, r->z + (q.z - p.z) * weight,
                    r->w + (q.w - p.w) * weight};
    }
    sum.rotation = quat_normalize(sum.rotation);
    return sum;
}

strand lb_timeline_strand(const timeline *timeline, int index, int which, double time) {
    const moment *from = &timeline->moment[index];
    float since = maxf((float)(time - moment_time(from)), 0);
    if (!from->strand[which].present)
        return from->strand[which];
    knots knots = {.strand[FROM] = &from->strand[which]};
    join_knot(&knots, timeline, index, which, BEFORE, FROM);
    join_knot(&knots, timeline, index, which, TO, FROM);
    join_knot(&knots, timeline, index, which, AFTER, TO);
    if (knots.strand[TO]) {
        weigh_between(&knots, since);
    } else if (knots.strand[BEFORE]) {
        float coasting = which == STRAND_SPACE ? SPACE_COASTING : LIMB_COASTING;
        add_chord(&knots, BEFORE, coasting * (1 - decay(coasting * LN_2, since)));
    }
    return weighted_sum(&knots);
}
