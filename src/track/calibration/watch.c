#include "track/calibration/watch.h"

#include "track/calibration/roles.h"

enum { SAMPLES_A_PREVIEW = 6 }; // How often the first part of a batch is explained while the watch is eager.

static bool study(watch *watch, const preferences *prefs, limber_calibration *record) {
    if (!watch->is_explaining) {
        bool has_preview =
            watch->sample_count >= watch->evidence.count + SAMPLES_A_PREVIEW && lb_watch_is_eager(watch, record);
        watch->is_explaining = has_preview || watch->sample_count == BATCH_SIZE;
        if (watch->is_explaining)
            lb_watch_open_trials(watch, record);
        return false;
    }
    if (!lb_watch_explain(watch, prefs, record))
        return false;
    bool has_changed = lb_watch_judge(watch, prefs, record);
    watch->followed = lb_record_followed(record);
    watch->is_explaining = false;
    if (watch->evidence.count == BATCH_SIZE) {
        watch->sample_count = watch->novel_count = 0;
        lb_watch_recast(watch, record);
    }
    return has_changed;
}

bool lb_watch_step(watch *watch, const census *census, const preferences *prefs, float seconds, bool is_paused,
                   limber_calibration *record) {
    if (!(record->eye_height.metres > 0) || (record->tracker_count == 0 && census->count == SEEN_TRACKERS))
        return false;
    if (!watch->is_started) {
        lb_watch_start(watch, record);
        lb_watch_recast(watch, record);
    }
    bool is_recast = lb_roles_check(watch->dossier, census, record);
    bool has_changed = lb_watch_keep_stance(watch, record);
    bool is_moment = lb_moment_follow(&watch->moment, census, seconds);
    if (is_moment) {
        watch->moments = (watch->moments + 1) % (MOMENTS_A_DECISION * MOMENTS_A_STILL_SAMPLE);
        lb_roles_weigh(watch->dossier, &watch->moment, record);
    }
    if (is_moment && !is_paused && watch->moments % MOMENTS_A_DECISION == 0)
        is_recast = lb_roles_decide(watch->dossier, census, prefs->slips == SLIPS_CORRECT, record) || is_recast;
    if (is_recast)
        lb_watch_recast(watch, record);
    if (is_moment)
        lb_watch_gather(watch, record);
    if (!is_paused)
        has_changed = study(watch, prefs, record) || has_changed;
    return has_changed || is_recast;
}

void lb_watch_copy_sure(const watch *watch, const limber_calibration *record, limber_calibration *sure) {
    *sure = *record;
    for (uint32_t i = 0; watch->is_started && i < record->tracker_count; i++) {
        const dossier *own = &watch->dossier[i];
        recorded_tracker *tracker = &sure->tracker[i];
        if (own->is_pose_kept)
            tracker->pose = own->posed;
        bool has_lost_role = tracker->state == LIMBER_TRACKER_DOUBTFUL && own->relied_on != LIMBER_ROLE_UNKNOWN;
        if (has_lost_role && !watch->is_stale && lb_record_find(sure, own->relied_on) == LIMBER_NONE) {
            tracker->role = own->relied_on;
            tracker->is_above = own->was_above;
            tracker->state = LIMBER_TRACKER_STALE;
        }
    }
}
