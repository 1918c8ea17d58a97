// The spring arm's sweep.
#include "character/camera/camera.h"

// Characters and props would make the camera jump as they pass, but a lift is a floor to whoever rides it.
static limber_solid_kind kind_of_ground(const limber_camera *camera) {
    limber_solid_info ground = {.size = sizeof ground};
    const limber_physics *physics = &camera->physics;
    if (camera->state.ground && physics->get_solid &&
        physics->get_solid(physics->context, camera->state.ground, &ground))
        return ground.kind;
    return LIMBER_SOLID_KIND_STATIC;
}

float lb_camera_sweep(const limber_camera *camera, limber_solid own, vec3 from, vec3 reach) {
    const limber_physics *physics = &camera->physics;
    float length = vec3_length(reach);
    if (!camera->prefs.arm || !physics->sweep || length < 1e-4f)
        return 1;
    limber_query query = {.size = sizeof query,
                          .from = from,
                          .direction = vec3_scale(reach, 1 / length),
                          .distance = length,
                          .radius = camera->prefs.arm_radius,
                          .kinds = LIMBER_SOLID_KIND_STATIC,
                          .ignored = own};
    limber_hit hit = {.size = sizeof hit};
    float clear = physics->sweep(physics->context, &query, &hit) ? minf(hit.distance, length) : length;

    query.kinds = kind_of_ground(camera);
    if (query.kinds != LIMBER_SOLID_KIND_STATIC && physics->sweep(physics->context, &query, &hit) &&
        hit.solid == camera->state.ground)
        clear = minf(hit.distance, clear);
    return maxf(clear / length, 0);
}
