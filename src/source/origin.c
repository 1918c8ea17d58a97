#include "source/origin.h"

#define LONGEST_GUESS 0.1      // Seconds over which the head is taken to carry on as it was going.
#define SHORTEST_INTERVAL 1e-3 // Seconds. Samples that are closer give no useful velocity.

float lb_yaw_of(quat rotation) {
    return wrap_angle(2 * arc_tangent(rotation.y, rotation.w));
}

// The turn about Y and slide along the floor that bring `from` nearest to `to`.
static transform level_step(transform from, transform to) {
    quat turn = quat_about(VEC3_UP, lb_yaw_of(quat_mul(to.rotation, quat_inverse(from.rotation))));
    return (transform){vec3_flat(vec3_sub(to.position, quat_rotate(turn, from.position))), turn};
}

void lb_origin_move(origin *origin, transform new_in_old) {
    origin->first_space =
        level_step(TRANSFORM_IDENTITY, transform_mul(transform_inverse(new_in_old), origin->first_space));
    origin->has_moved = true;
}

static transform expected_head(const origin *origin, double time) {
    const head_sample *last = &origin->head[0], *before = &origin->head[1];
    double ahead = time - last->time, interval = last->time - before->time;
    if (origin->head_count < 2 || !(ahead < LONGEST_GUESS && interval < LONGEST_GUESS && interval > SHORTEST_INTERVAL))
        return last->pose;
    float steps = (float)(ahead / interval);
    vec3 turn = quat_to_turn(quat_mul(last->pose.rotation, quat_inverse(before->pose.rotation)));
    return (transform){vec3_lerp(before->pose.position, last->pose.position, 1 + steps),
                       quat_mul(quat_from_turn(vec3_limit(vec3_scale(turn, steps), 1)), last->pose.rotation)};
}

void lb_origin_see_head(origin *origin, transform head, double time) {
    head.rotation = quat_normalize(head.rotation);
    if (origin->is_unknown && origin->head_count > 0) {
        origin->first_space = level_step(expected_head(origin, time), head);
        origin->has_moved = true;
    }
    origin->is_unknown = false;
    if (origin->head_count > 0 && time == origin->head[0].time)
        return;
    origin->head[1] = origin->head[0];
    origin->head[0] = (head_sample){time, transform_mul(transform_inverse(origin->first_space), head)};
    origin->head_count += origin->head_count < 2;
}
