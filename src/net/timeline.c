// Keeps the frames in order, and makes each whole.
#include "net/timeline.h"

#include "net/coder.h"

enum { KEPT_BEHIND = 3 }; // For the curve's slope, also a moment ago.

// To the place that is nearest to `near`, of those that the frame could mean.
static void unwrap(moment *moment, vec3 near) {
    vec3 gap = vec3_sub(near, moment->strand[LIMBER_ROLE_HEAD].place), period = PLACE_PERIOD;
    vec3 shift = {(float)lb_round(gap.x / period.x) * period.x, (float)lb_round(gap.y / period.y) * period.y,
                  (float)lb_round(gap.z / period.z) * period.z};
    for (limber_role role = LIMBER_ROLE_HEAD; role < STRAND_ROLES_END; role++)
        moment->strand[role].place = vec3_add(moment->strand[role].place, shift);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        moment->step[side].place = vec3_add(moment->step[side].place, vec3_flat(shift));
}

static void carry_on(moment *moment, const struct moment *before) {
    if (!tells(moment, BLOCK_WHEREABOUTS))
        unwrap(moment, before->strand[LIMBER_ROLE_HEAD].place);
    if (!tells(moment, BLOCK_SPACE))
        moment->strand[STRAND_SPACE] = before->strand[STRAND_SPACE];
    if (!tells(moment, BLOCK_TRAVEL))
        moment->strand[STRAND_TRAVEL] = before->strand[STRAND_TRAVEL];
    if (!tells(moment, BLOCK_GROUND)) {
        moment->has_ground = before->has_ground;
        memcpy(moment->ground, before->ground, sizeof moment->ground);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (!tells(moment, BLOCK_FINGERS + (block)side))
            memcpy(&moment->strand[first_finger(side)], &before->strand[first_finger(side)],
                   LIMBER_FINGER_COUNT * sizeof(strand));
}

// The frame that was sent with a setup takes its blocks for good, since the next setup will replace it.
static void make_whole(timeline *timeline, int first) {
    const moment *setup = &timeline->setup;
    for (moment *each = timeline->moment + first; each < timeline->moment + timeline->count; each++) {
        bool is_first = each == timeline->moment;
        bool follows_setup = is_first || (each[-1].ticks < setup->ticks && setup->ticks <= each->ticks);
        carry_on(each, follows_setup ? setup : each - 1);
        each->blocks |= follows_setup && each->ticks == setup->ticks ? ALL_BLOCKS : 0;
    }
}

void lb_timeline_add_setup(timeline *timeline, const moment *setup) {
    timeline->setup = *setup;
    int first = 0;
    while (first < timeline->count && timeline->moment[first].ticks < setup->ticks)
        first++;
    make_whole(timeline, first);
}

static void drop_oldest(timeline *timeline, int count) {
    timeline->count -= count;
    memmove(timeline->moment, timeline->moment + count, (size_t)timeline->count * sizeof *timeline->moment);
    timeline->moment[0].blocks = ALL_BLOCKS;
}

arrival lb_timeline_add_frame(timeline *timeline, const moment *frame) {
    int place = timeline->count;
    while (place > 0 && timeline->moment[place - 1].ticks > frame->ticks)
        place--;
    if (place > 0 && timeline->moment[place - 1].ticks == frame->ticks)
        return ARRIVAL_REPEATED;
    bool is_full = timeline->count == MOST_MOMENTS;
    if (place <= is_full && timeline->count > 0)
        return ARRIVAL_UNTIMELY;
    if (is_full) {
        drop_oldest(timeline, 1);
        place--;
    }
    moment *slot = timeline->moment + place;
    memmove(slot + 1, slot, (size_t)(timeline->count++ - place) * sizeof *slot);
    *slot = *frame;
    make_whole(timeline, place);
    return ARRIVAL_USED;
}

int lb_timeline_find(const timeline *timeline, double time) {
    int index = 0;
    while (index + 1 < timeline->count && moment_time(&timeline->moment[index + 1]) <= time)
        index++;
    return index;
}

void lb_timeline_forget(timeline *timeline, double time) {
    int passed = lb_timeline_find(timeline, time) - KEPT_BEHIND;
    if (passed > 0)
        drop_oldest(timeline, passed);
}
