// The orbit, quarter and side cameras: one character, at the end of a spring arm.
#include "character/camera/angles.h"
#include "character/camera/arm.h"
#include "character/camera/modes.h"

#define FLOOR_NORMAL 0.7f // A surface whose normal rises more than this is a floor, and not a wall.

typedef struct boom {
    const limber_camera *camera;
    limber_solid ignored;
    vec3 focus, lag;
    view_angles angles;
    float distance;
} boom;

// From the focus to the camera, with the arm let right out.
static vec3 reach_of(const boom *boom, float crane) {
    quat rotation = view_rotation(tilted_down(boom->angles, crane));
    return vec3_sub(vec3_scale(quat_back(rotation), boom->distance), boom->lag);
}

static arm_sweep sweep_boom(const boom *boom, float crane) {
    return lb_arm_sweep(boom->camera, boom->ignored, boom->focus, reach_of(boom, crane));
}

// The least tilt that lets the arm out by `arm_rise`, or by as much room as there is overhead. A floor is allowed to
// shorten the arm, or the player could not look up. `level` is the sweep with no tilt.
static float find_crane(const boom *boom, arm_sweep level) {
    float wanted = minf(boom->camera->prefs.arm_rise / (boom->distance + TINY), 1);
    if (level.clear >= wanted || level.normal.y > FLOOR_NORMAL)
        return 0;
    float low = 0, high = boom->angles.pitch + PI / 2;
    wanted = minf(wanted, sweep_boom(boom, high).clear);
    if (level.clear >= wanted)
        return 0;
    for (int i = 0; i < CRANE_BISECTIONS; i++) {
        float middle = (low + high) / 2;
        if (sweep_boom(boom, middle).clear >= wanted)
            high = middle;
        else
            low = middle;
    }
    return high;
}

// By default the arm gives way to a wall at once, since a frame behind a wall is worse than a jump.
static float ease_arm(const limber_camera *camera, float from, float to, bool gives_way, float seconds) {
    float half_life = gives_way ? camera->prefs.arm_approach : camera->prefs.arm_half_life;
    return lerp(to, from, camera_smoothing(camera, half_life, seconds).kept);
}

void lb_camera_follow(limber_camera *camera, const limber_camera_input *input) {
    const camera_prefs *prefs = &camera->prefs;
    camera_state *state = &camera->state;
    limber_character_report character = character_of(input, 0);
    state->ground = character.ground ? character.ground : state->ground; // It is still the floor during a jump.
    lb_camera_turn(camera, &character, character.centre, input->seconds);

    boom boom = {.camera = camera, .ignored = character.solid, .angles = lb_camera_angles(camera)};
    boom.angles.yaw = wrap_angle(boom.angles.yaw + state->lock_swing);
    vec3 rise = {0, prefs->focus_height + character.stair_offset, 0};
    float headroom = lb_arm_sweep(camera, character.solid, character.centre, rise).clear;
    boom.focus = vec3_add_scaled(character.centre, rise, headroom);
    smoothing by = camera_smoothing(camera, prefs->smoothing, input->seconds);
    boom.distance = smooth(&state->distance, zoom_camera(camera, input->zoom), by);

    // However fast the character goes, the lag levels off within its angle. A teleport therefore needs no cut.
    vec3 lag = move_focus(state, boom.focus, by);
    float length = vec3_length(lag), farthest = boom.distance * sine(prefs->most_lag);
    boom.lag = vec3_scale(lag, soft_limit(length, farthest) / (length + TINY));

    arm_sweep level = sweep_boom(&boom, 0);
    float crane = find_crane(&boom, level);
    state->crane = flush_to_zero(ease_arm(camera, state->crane, crane, crane > state->crane, input->seconds));
    float least = minf(prefs->arm_least / (boom.distance + TINY), 1);
    arm_sweep tilted = state->crane == 0 ? level : sweep_boom(&boom, state->crane);
    float clear = maxf(tilted.clear, least);
    state->arm = ease_arm(camera, state->arm, clear, clear < state->arm, input->seconds);
    vec3 reach = vec3_scale(reach_of(&boom, state->crane), state->arm);
    set_view(camera, vec3_add(boom.focus, reach), tilted_down(boom.angles, state->crane), vec3_length(reach));
}
