// Keeps the frames in order, and makes each whole.
#include "net/timeline.h"

#include "net/coder.h"

enum { KEPT_BEHIND = 3 }; // For the curve's slope, also an instant ago.

// To the place that is nearest to `near`, of those that the frame could mean.
static void unwrap(snapshot *snapshot, vec3 near) {
    vec3 gap = vec3_sub(near, snapshot->channel[LIMBER_ROLE_HEAD].place), period = PLACE_PERIOD;
    vec3 shift = {(float)lb_round(gap.x / period.x) * period.x, (float)lb_round(gap.y / period.y) * period.y,
                  (float)lb_round(gap.z / period.z) * period.z};
    snapshot_shift(snapshot, shift);
}

static void carry_on(snapshot *snapshot, const struct snapshot *before) {
    if (!has_block(snapshot, BLOCK_POSITION))
        unwrap(snapshot, before->channel[LIMBER_ROLE_HEAD].place);
    if (!has_block(snapshot, BLOCK_SPACE))
        snapshot->channel[CHANNEL_SPACE] = before->channel[CHANNEL_SPACE];
    if (!has_block(snapshot, BLOCK_TRAVEL))
        snapshot->channel[CHANNEL_TRAVEL] = before->channel[CHANNEL_TRAVEL];
    if (!has_block(snapshot, BLOCK_GROUND)) {
        snapshot->has_ground = before->has_ground;
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            snapshot->ground[side].ground = before->ground[side].ground;
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (!has_block(snapshot, BLOCK_FINGERS + (block)side))
            memcpy(&snapshot->channel[first_finger(side)], &before->channel[first_finger(side)],
                   LIMBER_FINGER_COUNT * sizeof(channel));
}

// The frame that was sent with a setup takes its blocks for good, since the next setup will replace it.
static void make_whole(timeline *timeline, int first) {
    const snapshot *setup = &timeline->setup;
    for (snapshot *each = timeline->snapshot + first; each < timeline->snapshot + timeline->count; each++) {
        bool is_first = each == timeline->snapshot;
        bool follows_setup = is_first || (each[-1].ticks < setup->ticks && setup->ticks <= each->ticks);
        carry_on(each, follows_setup ? setup : each - 1);
        each->blocks |= follows_setup && each->ticks == setup->ticks ? ALL_BLOCKS : 0;
    }
}

void lb_timeline_add_setup(timeline *timeline, const snapshot *setup) {
    timeline->setup = *setup;
    int first = 0;
    while (first < timeline->count && timeline->snapshot[first].ticks < setup->ticks)
        first++;
    make_whole(timeline, first);
}

static void drop_oldest(timeline *timeline, int count) {
    timeline->count -= count;
    memmove(timeline->snapshot, timeline->snapshot + count, (size_t)timeline->count * sizeof *timeline->snapshot);
    timeline->snapshot[0].blocks = ALL_BLOCKS;
}

arrival lb_timeline_add_frame(timeline *timeline, const snapshot *frame) {
    int place = timeline->count;
    while (place > 0 && timeline->snapshot[place - 1].ticks > frame->ticks)
        place--;
    if (place > 0 && timeline->snapshot[place - 1].ticks == frame->ticks)
        return ARRIVAL_REPEATED;
    bool is_full = timeline->count == MOST_SNAPSHOTS;
    if (place <= is_full && timeline->count > 0)
        return ARRIVAL_UNTIMELY;
    if (is_full) {
        drop_oldest(timeline, 1);
        place--;
    }
    snapshot *slot = timeline->snapshot + place;
    memmove(slot + 1, slot, (size_t)(timeline->count++ - place) * sizeof *slot);
    *slot = *frame;
    make_whole(timeline, place);
    return ARRIVAL_USED;
}

int lb_timeline_find(const timeline *timeline, double time) {
    int index = 0;
    while (index + 1 < timeline->count && snapshot_time(&timeline->snapshot[index + 1]) <= time)
        index++;
    return index;
}

bool lb_timeline_may_change(const timeline *timeline, int64_t ticks, double time) {
    int last_knot = lb_timeline_find(timeline, time) + 2;
    return last_knot >= timeline->count || ticks <= timeline->snapshot[last_knot].ticks;
}

void lb_timeline_forget(timeline *timeline, double time) {
    int passed = lb_timeline_find(timeline, time) - KEPT_BEHIND;
    if (passed > 0)
        drop_oldest(timeline, passed);
}
