#include "track/calibration/fit/sample.h"

#define OLDEST_FRESH_POSE 0.02f // Seconds. An older pose lags the other devices, which would look like a slip.
#define NOVEL_MOVE 0.03f        // Metres.
#define NOVEL_TURN (10 * DEGREES)

static bool is_fresh(const device_list *devices, int index) {
    const device_slot *slot = &devices->slot[index];
    bool is_hand = index >= SLOT_WRISTS && index < SLOT_TRACKERS;
    return slot->is_tracked && slot->age <= OLDEST_FRESH_POSE && (!is_hand || lb_device_list_is_near(devices, index));
}

static bool has_moved(transform from, transform to) {
    return vec3_distance(from.position, to.position) > NOVEL_MOVE ||
           quat_angle_between(from.rotation, to.rotation) > NOVEL_TURN;
}

bool lb_sample_devices(device_sample *sample, const device_list *devices, float seconds) {
    sample->age += seconds;
    sample->due_in -= seconds;
    if (sample->due_in > 0 || !is_fresh(devices, SLOT_HEAD))
        return false;
    uint64_t present = 0;
    sample->is_novel = false;
    for (int i = 0; i < devices->count; i++) {
        if (!is_fresh(devices, i))
            continue;
        transform now = devices->slot[i].pose;
        vec3 step = is_present(sample, i) ? vec3_sub(now.position, sample->pose[i].position) : VEC3_ZERO;
        sample->velocity[i] = vec3_scale(step, 1 / maxf(sample->age, SAMPLE_PERIOD / 2));
        sample->pose[i] = now;
        sample->is_novel = sample->is_novel || (i >= SLOT_TRACKERS && has_moved(sample->last_novel[i], now));
        present |= (uint64_t)1 << (unsigned)i;
    }
    if (sample->is_novel)
        memcpy(sample->last_novel, sample->pose, sizeof sample->pose);
    sample->present = present;
    sample->age = 0;
    sample->due_in = maxf(sample->due_in + SAMPLE_PERIOD, SAMPLE_PERIOD / 2);
    return true;
}

void lb_sample_record(const limber_calibration *record, device_sample *posed, int device[LIMBER_ROLE_COUNT]) {
    *posed = (device_sample){.present = 1U << SLOT_HEAD, .pose[SLOT_HEAD] = record->head};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        posed->present |= (uint64_t)record->has_hand[side] << (unsigned)(SLOT_WRISTS + side);
        posed->pose[SLOT_WRISTS + side] = record->wrist[side];
    }
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int index = lb_record_find(record, role);
        bool is_there = index != LIMBER_NONE && is_followed(&record->tracker[index]);
        device[role] = is_there ? SLOT_TRACKERS + index : LIMBER_NONE;
        if (!is_there)
            continue;
        posed->present |= (uint64_t)1 << (unsigned)device[role];
        posed->pose[device[role]] = record->tracker[index].pose;
    }
}
