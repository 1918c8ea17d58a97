// What hides a character from the view.
#include "character/camera/camera.h"

#define STEP_PAST_SURFACE 0.01f // Metres.
#define SAMPLE_SPREAD 0.35f     // The head and the knees are this share of the height from the centre.

enum { MOST_SURFACES = 16 }; // Along one ray.

typedef struct solid_list {
    limber_solid *solids;
    size_t count, capacity;
} solid_list;

static void add_once(solid_list *list, limber_solid solid) {
    for (size_t i = 0; i < list->count; i++)
        if (list->solids[i] == solid)
            return;
    if (list->count < list->capacity)
        list->solids[list->count++] = solid;
}

// Rays go from the character to the camera, so a solid that the camera is inside is found too.
static void list_along_ray(const limber_camera *camera, limber_solid own, vec3 from, solid_list *list) {
    const limber_physics *physics = &camera->physics;
    vec3 line = vec3_sub(camera->view.pose.position, from);
    limber_query ray = {sizeof ray,    from, vec3_normalize(line), vec3_length(line), .kinds = LIMBER_SOLID_KIND_ANY,
                        .ignored = own};
    for (int i = 0; i < MOST_SURFACES && ray.distance > STEP_PAST_SURFACE; i++) {
        limber_hit hit = {.size = sizeof hit};
        if (!physics->cast_ray(physics->context, &ray, &hit))
            return;
        if (hit.solid != own)
            add_once(list, hit.solid);
        // Where solids overlap, an engine may keep finding each at distance 0. Longer steps get out of them.
        float step = hit.distance > 0 ? hit.distance + STEP_PAST_SURFACE : STEP_PAST_SURFACE * square((float)i + 1);
        ray.from = vec3_add_scaled(ray.from, ray.direction, step);
        ray.distance -= step;
        ray.ignored = hit.solid;
    }
}

uint32_t limber_camera_find_occluders(const limber_camera *camera, const limber_character_report *character,
                                      limber_solid *solids, size_t capacity) {
    limber_character_report subject = {.size = sizeof subject};
    solid_list list = {.capacity = capacity};
    list.solids = solids;
    if (!character || !solids || !camera->view.is_active || !camera->physics.cast_ray)
        return 0;
    sized_copy(&subject, character);
    for (int level = -1; level <= 1; level++) {
        vec3 point = vec3_add_scaled(subject.centre, VEC3_UP, (float)level * SAMPLE_SPREAD * subject.height);
        if (vec3_is_finite(point))
            list_along_ray(camera, subject.solid, point, &list);
    }
    return (uint32_t)list.count;
}
