// Framing several characters. Pulling in would lose some of them, so this camera clears a wall only by rising.
#include "character/camera/angles.h"
#include "character/camera/arm.h"
#include "character/camera/modes.h"

typedef struct framing {
    const limber_camera *camera;
    const limber_camera_input *input;
    view_angles angles;
    vec3 middle;
    float least_distance;
} framing;

// The middle of the box round the characters that is square to the view.
static vec3 find_middle(const limber_camera_input *input, quat rotation) {
    vec3 first = character_of(input, 0).centre, low = VEC3_ZERO, high = VEC3_ZERO;
    for (uint32_t i = 1; i < input->character_count; i++) {
        vec3 seen = quat_unrotate(rotation, vec3_sub(character_of(input, i).centre, first));
        low = (vec3){minf(low.x, seen.x), minf(low.y, seen.y), minf(low.z, seen.z)};
        high = (vec3){maxf(high.x, seen.x), maxf(high.y, seen.y), maxf(high.z, seen.z)};
    }
    return vec3_add(first, quat_rotate(rotation, vec3_middle(low, high)));
}

// How far ahead a ball must be to fit, if it is `aside` from the view's axis and the edge has this tangent.
static float depth_to_fit(float aside, float radius, float tangent) {
    return (fabsf(aside) + radius * sqrtf(1 + square(tangent))) / tangent;
}

static float distance_to_fit(const framing *framing, float crane) {
    const camera_prefs *prefs = &framing->camera->prefs;
    const limber_camera_input *input = framing->input;
    quat rotation = view_rotation(tilted_down(framing->angles, crane));
    float tangent = sine(prefs->field_of_view / 2) / cosine(prefs->field_of_view / 2);
    float needed = framing->least_distance;
    for (uint32_t i = 0; i < input->character_count; i++) {
        vec3 seen = quat_unrotate(rotation, vec3_sub(character_of(input, i).centre, framing->middle));
        needed = maxf(needed, seen.z + depth_to_fit(seen.y, prefs->group_margin, tangent));
        needed = maxf(needed, seen.z + depth_to_fit(seen.x, prefs->group_margin, tangent * input->aspect));
    }
    return minf(needed, prefs->group_most);
}

static vec3 position_at(const framing *framing, float crane, float distance) {
    return vec3_add_scaled(framing->middle, quat_back(view_rotation(tilted_down(framing->angles, crane))), distance);
}

// How many characters can be seen with this tilt, or -1 if the camera would be inside something.
static int64_t count_visible(const framing *framing, float crane) {
    vec3 position = position_at(framing, crane, distance_to_fit(framing, crane));
    if (lb_arm_is_buried(framing->camera, position))
        return -1;
    int64_t count = 0;
    for (uint32_t i = 0; i < framing->input->character_count; i++) {
        limber_character_report character = character_of(framing->input, i);
        vec3 reach = vec3_sub(position, character.centre);
        count += lb_arm_sweep(framing->camera, character.solid, character.centre, reach).clear == 1;
    }
    return count;
}

// The least tilt that shows as many characters as looking straight down does.
static float find_crane(const framing *framing) {
    int64_t untilted = count_visible(framing, 0);
    if (untilted == framing->input->character_count)
        return 0;
    float low = 0, high = framing->angles.pitch + PI / 2;
    int64_t wanted = count_visible(framing, high);
    if (untilted >= wanted)
        return 0;
    for (int i = 0; i < CRANE_BISECTIONS; i++) {
        float middle = (low + high) / 2;
        if (count_visible(framing, middle) >= wanted)
            high = middle;
        else
            low = middle;
    }
    return high;
}

void lb_camera_frame_group(limber_camera *camera, const limber_camera_input *input) {
    camera_state *state = &camera->state;
    smoothing by = camera_smoothing(camera, camera->prefs.group_smoothing, input->seconds);
    framing framing = {camera, input, lb_camera_angles(camera), .least_distance = zoom_camera(camera, input->zoom)};
    vec3 middle = find_middle(input, view_rotation(framing.angles));
    framing.middle = vec3_sub(middle, move_focus(state, middle, by));

    float crane = find_crane(&framing);
    state->crane = flush_to_zero(lerp(crane, state->crane, by.kept));
    float distance = smooth(&state->distance, distance_to_fit(&framing, state->crane), by);
    if (lb_arm_is_buried(camera, position_at(&framing, state->crane, distance))) { // Easing must not go through a wall.
        state->crane = crane;
        distance = smooth(&state->distance, distance_to_fit(&framing, crane), (smoothing){0, 0});
    }
    vec3 position = position_at(&framing, state->crane, distance);
    set_view(camera, position, tilted_down(framing.angles, state->crane), distance);
}
