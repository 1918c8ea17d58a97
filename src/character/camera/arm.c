#include "character/camera/arm.h"

enum { MOST_BODIES_PASSED = 6, MOST_OVERLAPS = 4 };

static limber_solid_info describe(const limber_camera *camera, limber_solid solid) {
    const limber_physics *physics = &camera->physics;
    limber_solid_info info = {.size = sizeof info};
    if (solid && physics->get_solid && physics->get_solid(physics->context, solid, &info))
        return info;
    return (limber_solid_info){0};
}

static limber_solid_kind kinds_to_query(const limber_camera *camera) {
    limber_solid_kind platforms = camera->prefs.arm_platforms ? LIMBER_SOLID_KIND_KINEMATIC : 0;
    return LIMBER_SOLID_KIND_STATIC | platforms | describe(camera, camera->state.ground).kind;
}

// Characters and loose props would make the camera jump as they pass. Whatever is ridden is a floor, of any kind.
static bool stops_arm(const limber_camera *camera, const limber_hit *hit) {
    if (hit->kind == LIMBER_SOLID_KIND_STATIC || hit->solid == camera->state.ground)
        return true;
    return camera->prefs.arm_platforms && hit->kind == LIMBER_SOLID_KIND_KINEMATIC &&
           (describe(camera, hit->solid).flags & LIMBER_SOLID_NOT_CAPSULE);
}

// A query ignores only one solid, so the sweep starts again from just inside each body that it is to pass through.
static arm_sweep sweep_kinds(const limber_camera *camera, limber_query query, arm_sweep nearest) {
    const limber_physics *physics = &camera->physics;
    const vec3 start = query.from;
    const float length = query.distance;
    float passed = 0;
    for (int i = 0; i < MOST_BODIES_PASSED && passed < nearest.clear * length; i++) {
        limber_hit hit = {.size = sizeof hit};
        query.from = vec3_add_scaled(start, query.direction, passed);
        query.distance = nearest.clear * length - passed;
        if (!physics->sweep(physics->context, &query, &hit))
            break;
        if (stops_arm(camera, &hit))
            return (arm_sweep){clamp((passed + hit.distance) / length, 0, nearest.clear), hit.normal};
        passed += maxf(hit.distance, query.radius / 2);
        query.ignored = hit.solid;
    }
    return nearest;
}

arm_sweep lb_arm_sweep(const limber_camera *camera, limber_solid ignored, vec3 from, vec3 reach) {
    arm_sweep nearest = {.clear = 1};
    float length = vec3_length(reach);
    if (!camera->prefs.arm || !camera->physics.sweep || length < 1e-4f)
        return nearest;
    limber_query query = {.size = sizeof query,
                          .from = from,
                          .direction = vec3_scale(reach, 1 / length),
                          .distance = length,
                          .radius = camera->prefs.arm_radius,
                          .kinds = LIMBER_SOLID_KIND_STATIC,
                          .ignored = ignored};
    // Scenery has a sweep of its own, so that no crowd of bodies can use up the tries and hide a wall.
    nearest = sweep_kinds(camera, query, nearest);
    query.kinds = kinds_to_query(camera) & ~(limber_solid_kind)LIMBER_SOLID_KIND_STATIC;
    return query.kinds ? sweep_kinds(camera, query, nearest) : nearest;
}

bool lb_arm_is_buried(const limber_camera *camera, vec3 position) {
    const limber_physics *physics = &camera->physics;
    if (!camera->prefs.arm || !physics->overlap)
        return false;
    limber_query ball = {sizeof ball, position, .radius = camera->prefs.arm_radius, .kinds = kinds_to_query(camera)};
    limber_hit hits[MOST_OVERLAPS];
    for (int i = 0; i < MOST_OVERLAPS; i++)
        hits[i] = (limber_hit){.size = sizeof *hits};
    uint32_t count = physics->overlap(physics->context, &ball, hits, MOST_OVERLAPS);
    for (uint32_t i = 0; i < count && i < MOST_OVERLAPS; i++)
        if (stops_arm(camera, &hits[i]))
            return true;
    return false;
}
