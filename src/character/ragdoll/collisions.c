// Which of a ragdoll's parts collide with each other.
#include "character/ragdoll/parts.h"

// Between the two capsules' axes. Each round finds the nearest point on one to that on the other.
static float axis_distance(const limber_ragdoll_part *a, const limber_ragdoll_part *b) {
    vec3 along_a = half_cylinder(a, a->place), along_b = half_cylinder(b, b->place);
    vec3 on_a = a->place.position, on_b = b->place.position;
    for (int round = 0; round < 8; round++) {
        float s = vec3_dot(vec3_sub(on_b, a->place.position), along_a) / vec3_dot(along_a, along_a);
        on_a = vec3_add_scaled(a->place.position, along_a, clamp(s, -1, 1));
        float t = vec3_dot(vec3_sub(on_a, b->place.position), along_b) / vec3_dot(along_b, along_b);
        on_b = vec3_add_scaled(b->place.position, along_b, clamp(t, -1, 1));
    }
    return vec3_distance(on_a, on_b);
}

// Parts that start deep in each other would be thrown apart, or fight their joints for ever.
void lb_parts_choose_collisions(part_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            limber_ragdoll_part *later = &set->parts[i], *earlier = &set->parts[j];
            float overlap = later->radius + earlier->radius - axis_distance(later, earlier);
            if (later->parent != (int32_t)j && overlap < 0.5f * minf(later->radius, earlier->radius)) {
                later->collides |= 1U << j;
                earlier->collides |= 1U << i;
            }
        }
    }
}
