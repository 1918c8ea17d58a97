// What a host asks of the world through a character: the ground for a foot, and the point under a cursor.
#include "character/query.h"

void limber_character_find_ground(const limber_character *character, limber_vec3 point, float *height,
                                  limber_vec3 *normal) {
    vec3 soles = interpolated_placement(character).soles;
    float reach = character->prefs.step_height + character->prefs.radius;
    vec3 from = {point.x, soles.y + reach, point.z};
    limber_hit hit;
    bool is_found = !character->state.is_disabled && vec3_is_finite(from) && is_grounded(character) &&
                    lb_query_ray(character, from, (vec3){0, -2 * reach, 0}, &hit) && is_walkable(character, hit.normal);
    *height = is_found ? hit.point.y : soles.y;
    *normal = is_found ? hit.normal : VEC3_UP;
}

uint32_t limber_character_find_cursor(const limber_character *character, limber_vec3 from, limber_vec3 direction,
                                      limber_vec3 *point) {
    const float farthest = 1000;
    vec3 way = vec3_normalize(direction);
    if (!vec3_is_finite(from) || !vec3_is_finite(way))
        return 0;
    limber_hit hit;
    if (!character->state.is_disabled && lb_query_ray(character, from, vec3_scale(way, farthest), &hit)) {
        *point = hit.point;
        return 1;
    }
    float drop = interpolated_placement(character).soles.y - from.y;
    if (drop * way.y <= 0 || fabsf(drop) > farthest * fabsf(way.y))
        return 0;
    *point = vec3_add_scaled(from, way, drop / way.y);
    return 1;
}
