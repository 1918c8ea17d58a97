// A player with no headset: a head from their position and their mouse look.
#include "body/heading.h"
#include "body/observe/steps.h"

#define CROUCH_DROP 0.32f // Of the head's height.
#define STEEPEST_GAZE (85 * DEGREES)
#define NECK_PITCH_SHARE 0.3f

// Straight legs could not stride, so the head dips with the pace, and more as the feet part. An adult's metres.
#define DIP_PER_SQUARED_SPEED 0.012f
#define DIP_PER_SQUARED_STEP 0.035f
#define DEEPEST_SPEED 2.5f  // A second. Any faster, the head dips no more.
#define DIP_HALF_LIFE 0.08f // Seconds.

static float find_dip(const figure *figure, vec3 position, const last_frame *last, float seconds,
                      fitting_memory *memory) {
    float moved = vec3_length(vec3_flat(vec3_sub(position, memory->desktop_position))) / figure->leg_scale;
    float speed = minf(moved / (seconds + TINY), DEEPEST_SPEED);
    memory->desktop_position = position;
    if (!memory->is_settled)
        return 0;
    vec3 step = vec3_flat(vec3_sub(last->foot[LIMBER_LEFT].ankle, last->foot[LIMBER_RIGHT].ankle));
    float parted = minf(vec3_length(step) / figure->leg_scale, 1);
    float dip = DIP_PER_SQUARED_SPEED * square(speed) + DIP_PER_SQUARED_STEP * square(parted) * minf(speed, 1);
    return smooth(&memory->desktop_dip, dip * figure->leg_scale, smoothing_over(DIP_HALF_LIFE, seconds));
}

transform lb_desktop_headset(const figure *figure, const limber_desktop *desktop, const space *space,
                             const last_frame *last, float seconds, fitting_memory *memory) {
    transform feet = pose_from_world(space, (transform){desktop->position, quat_from_yaw(desktop->yaw)});
    float pitch = clamp(desktop->pitch, -STEEPEST_GAZE, STEEPEST_GAZE);
    float crouch = CROUCH_DROP * clamp(desktop->crouch, 0, 1) * figure->head.y;
    float drop = maxf(crouch, find_dip(figure, feet.position, last, seconds, memory));
    vec3 nod =
        vec3_sub(quat_rotate(quat_about(VEC3_RIGHT, NECK_PITCH_SHARE * pitch), neck_of(figure)), neck_of(figure));
    transform head = {vec3_add_scaled(vec3_add(figure->head, nod), VEC3_DOWN, drop), quat_about(VEC3_RIGHT, pitch)};
    return transform_mul(feet, (transform){transform_point(head, figure->eye), head.rotation});
}
