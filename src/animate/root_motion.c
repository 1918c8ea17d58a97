// Tells a clip's travel over the floor from the sway of its hips.
#include "animate/foot_track.h"

// In leg lengths.
#define LEAST_TRAVEL 0.5f
#define MOST_SWAY 0.15f

#define SWAY_TIME 0.5 // Seconds to each side, over which sway evens out.

enum { DENSEST_WINDOW = 128 }; // Keys to each side. Farther ones are skipped ever more, or time would be quadratic.

// A clip that sits down, lunges or treads in place leaves its hips or a foot about where they were.
static bool travels(const foot_track *foot_track) {
    const foot_sample *first = foot_track->samples;
    for (const foot_sample *now = first; now < first + foot_track->count; now++) {
        float least = vec3_length(vec3_flat(vec3_sub(now->hips, first->hips)));
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            least = minf(least, vec3_length(sole_travel(first->own[side], now->own[side], 0.5f)));
        if (least > LEAST_TRAVEL * foot_track->leg)
            return true;
    }
    return false;
}

static vec3 steady_path(const foot_track *foot_track, const foot_sample *now) {
    const foot_sample *first = foot_track->samples;
    const foot_sample *last = first + foot_track->count - 1;
    return vec3_lerp(first->hips, last->hips, (float)((now->time - first->time) / (last->time - first->time)));
}

// The window narrows toward the ends, so that the path begins and ends under the hips.
static vec3 smoothed_path(const foot_track *foot_track, size_t index) {
    const foot_sample *now = &foot_track->samples[index];
    vec3 sum = VEC3_ZERO;
    float total = 1;
    for (size_t away = 1, step = 1; away <= index && index + away < foot_track->count; away += step) {
        step = 1 + away / DENSEST_WINDOW;
        const foot_sample *before = now - away;
        const foot_sample *after = now + away;
        float weight = (float)step * (float)(1 - (after->time - before->time) / (2 * SWAY_TIME));
        if (weight <= 0)
            break;
        sum = vec3_add_scaled(sum, vec3_sub(vec3_middle(before->hips, after->hips), now->hips), 2 * weight);
        total += 2 * weight;
    }
    return vec3_add_scaled(now->hips, sum, 1 / total);
}

void lb_foot_track_find_root(foot_track *foot_track) {
    vec3 start = vec3_flat(foot_track->samples[0].hips);
    bool is_still = !travels(foot_track);
    for (size_t i = 0; i < foot_track->count; i++) {
        foot_sample *now = &foot_track->samples[i];
        if (is_still) { // It may yet have been captured away from the origin.
            now->root = vec3_length(start) > foot_track->leg ? start : VEC3_ZERO;
            continue;
        }
        vec3 sway = vec3_flat(
            vec3_sub(now->hips, foot_track->is_loop ? steady_path(foot_track, now) : smoothed_path(foot_track, i)));
        float size = vec3_length(sway) + TINY;
        now->root = vec3_add_scaled(vec3_flat(now->hips), sway, -soft_limit(size, MOST_SWAY * foot_track->leg) / size);
    }
}
