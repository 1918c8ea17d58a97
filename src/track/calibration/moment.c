#include "track/calibration/moment.h"

#define OLDEST_SAMPLE 0.02f // Seconds. A pose that is later than this would look like a slip.
#define NOVEL_MOVE 0.03f    // Metres.
#define NOVEL_TURN (10 * DEGREES)

static bool is_fresh(const census *census, int index) {
    const sighting *seen = &census->device[index];
    bool is_hand = index >= SEEN_WRISTS && index < SEEN_TRACKERS;
    return seen->is_tracked && seen->age <= OLDEST_SAMPLE && (!is_hand || lb_census_is_near(census, index));
}

static bool has_moved(transform from, transform to) {
    return vec3_distance(from.position, to.position) > NOVEL_MOVE ||
           quat_angle_between(from.rotation, to.rotation) > NOVEL_TURN;
}

bool lb_moment_follow(moment *moment, const census *census, float seconds) {
    moment->age += seconds;
    moment->due_in -= seconds;
    if (moment->due_in > 0 || !is_fresh(census, SEEN_HEAD))
        return false;
    uint64_t present = 0;
    moment->is_novel = false;
    for (int i = 0; i < census->count; i++) {
        if (!is_fresh(census, i))
            continue;
        transform now = census->device[i].pose;
        vec3 step = is_present(moment, i) ? vec3_sub(now.position, moment->pose[i].position) : VEC3_ZERO;
        moment->velocity[i] = vec3_scale(step, 1 / maxf(moment->age, MOMENT_SECONDS / 2));
        moment->pose[i] = now;
        moment->is_novel = moment->is_novel || (i >= SEEN_TRACKERS && has_moved(moment->last_novel[i], now));
        present |= (uint64_t)1 << (unsigned)i;
    }
    if (moment->is_novel)
        memcpy(moment->last_novel, moment->pose, sizeof moment->pose);
    moment->present = present;
    moment->age = 0;
    moment->due_in = maxf(moment->due_in + MOMENT_SECONDS, MOMENT_SECONDS / 2);
    return true;
}

void lb_moment_of_pose(const limber_calibration *record, moment *posed, int device[LIMBER_ROLE_COUNT]) {
    *posed = (moment){.present = 1U << SEEN_HEAD, .pose[SEEN_HEAD] = record->head};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        posed->present |= (uint64_t)record->has_hand[side] << (unsigned)(SEEN_WRISTS + side);
        posed->pose[SEEN_WRISTS + side] = record->wrist[side];
    }
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int index = lb_record_find(record, role);
        bool is_there = index != LIMBER_NONE && is_followed(&record->tracker[index]);
        device[role] = is_there ? SEEN_TRACKERS + index : LIMBER_NONE;
        if (!is_there)
            continue;
        posed->present |= (uint64_t)1 << (unsigned)device[role];
        posed->pose[device[role]] = record->tracker[index].pose;
    }
}
