// One character beside or on another: a second player who joins, or a rider and a mount.
#include "base/error.h"
#include "character/query.h"
#include "character/rigid_body.h"

#define ELBOW_ROOM 0.25f   // Metres between the two capsules.
#define DEEPEST_DROP 2.0f  // Metres below the other's soles at which ground still counts as beside it.
#define LEVEL_ENOUGH 0.05f // Metres of height by which a later place must beat an earlier one.

// Radians to the left of the other's facing, with the sides first.
static const float bearings[] = {-PI / 2, PI / 2, PI, -0.75f * PI, 0.75f * PI, -PI / 4, PI / 4, 0};

static bool is_free(const limber_character *character, vec3 soles) {
    limber_query capsule = lb_query_capsule(character, soles, OVERLAP_SKIN, LIMBER_SOLID_KIND_ANY);
    limber_hit hits[MOST_OVERLAPS];
    return lb_query_overlaps(character, &capsule, hits) == 0;
}

// Starts a step up where there is headroom, for ground that rises. Moves `soles` down to the ground.
static bool find_place(const limber_character *character, const limber_character *other, vec3 *soles) {
    vec3 from = centre_over(other, other->state.now.soles), above = raised(*soles, character->prefs.step_height);
    vec3 start = is_free(character, above) ? above : *soles;
    limber_hit hit;
    if (!is_free(character, start) || (lb_query_ray(other, from, vec3_sub(centre_over(character, start), from), &hit) &&
                                       hit.solid != character->solid))
        return false;
    limber_query capsule = lb_query_capsule(character, start, STANDING_SKIN, LIMBER_SOLID_KIND_ANY);
    if (other->state.mode == IN_WATER)
        return is_free(character, *soles);
    if (!lb_query_shape(character, capsule, (vec3){0, soles->y - DEEPEST_DROP - start.y, 0}, &hit))
        return false;
    *soles = raised(start, -hit.distance);
    return is_walkable(character, hit.normal);
}

static limber_status check_pair(const limber_character *one, const limber_character *other, limber_error *error) {
    return one && other && one != other ? LIMBER_OK
                                        : FAIL(error, LIMBER_ERROR_ARGUMENT, "two different characters are needed");
}

limber_status limber_character_place_beside(limber_character *character, const limber_character *other,
                                            limber_error *error) {
    TRY(check_pair(character, other, error));
    placement origin = other->state.now;
    vec3 ahead = vec3_scale(VEC3_FORWARD, character->prefs.radius + other->prefs.radius + ELBOW_ROOM), best = VEC3_ZERO;
    float least_drop = INFINITY;
    for (size_t i = 0; i < COUNT_OF(bearings); i++) {
        vec3 soles = vec3_add(origin.soles, rotated_by_yaw(ahead, origin.yaw + bearings[i]));
        if (find_place(character, other, &soles) && fabsf(soles.y - origin.soles.y) < least_drop - LEVEL_ENOUGH) {
            least_drop = fabsf(soles.y - origin.soles.y);
            best = soles;
        }
    }
    if (least_drop == INFINITY)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no room to stand beside the other character");
    return limber_character_place(character, best, origin.yaw, error);
}

// The button that made the change is still down, and must not count as a press.
static void hand_over(character_state *from, character_state *to) {
    to->look_yaw = from->look_yaw;
    to->view_yaw = from->view_yaw;
    to->view_pitch = from->view_pitch;
    to->lock = from->lock;
    to->held = UINT32_MAX;
    from->lock = (lock_state){0};
}

limber_status limber_character_mount(limber_character *rider, limber_character *mount, limber_error *error) {
    TRY(check_pair(rider, mount, error));
    limber_character_set_enabled(mount, 1);
    hand_over(&rider->state, &mount->state);
    limber_character_set_enabled(rider, 0);
    rider->state.is_placed = true; // If it is enabled, it must not resume where its body is parked.
    lb_rigid_body_park(rider);
    return LIMBER_OK;
}

limber_status limber_character_seat(limber_character *rider, const limber_character *mount, limber_vec3 seat,
                                    limber_error *error) {
    TRY(check_pair(rider, mount, error));
    if (!rider->state.is_disabled)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rider is not mounted; call limber_character_mount first");
    placement shown = interpolated_placement(mount);
    vec3 soles = vec3_add(raised(shown.soles, shown.stair_offset), rotated_by_yaw(seat, shown.yaw));
    return limber_character_place(rider, soles, shown.yaw, error);
}

limber_status limber_character_dismount(limber_character *rider, limber_character *mount, limber_error *error) {
    TRY(limber_character_place_beside(rider, mount, error));
    limber_character_set_enabled(rider, 1);
    hand_over(&mount->state, &rider->state);
    return LIMBER_OK;
}
