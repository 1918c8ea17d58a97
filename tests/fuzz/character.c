// A host's calls on a character, in a world of planes with a pool and a ladder.
#include "fuzz/fuzz.h"

#include "base/vector.h"

#include <stdlib.h>

// A floor, a wall, a ramp, a steep slope and a ceiling. Each is solid behind its normal.
static const struct {
    vec3 normal;
    float offset;
} planes[] = {
    {{0, 1, 0}, 0}, {{0, 0, 1}, -2}, {{-0.6f, 0.8f, 0}, -0.6f}, {{0.96f, 0.28f, 0}, -2}, {{0, -0.8f, -0.6f}, -3}};

// Finds the gap between the query's shape and one plane.
static limber_hit gap_to(size_t plane, const limber_query *query) {
    vec3 normal = planes[plane].normal;
    float height = vec3_dot(query->from, normal) - planes[plane].offset;
    return (limber_hit){.size = sizeof(limber_hit),
                        .distance = height - query->radius - fabsf(normal.y) * query->cylinder / 2,
                        .point = vec3_sub(query->from, vec3_scale(normal, height)),
                        .normal = normal,
                        .solid = plane + 1,
                        .kind = LIMBER_SOLID_KIND_STATIC};
}

// A physics engine may crash on a query that is not finite.
static void check_query(const limber_query *query) {
    CHECK(is_finite_vector(query->from) && is_finite_vector(query->direction) && isfinite(query->distance));
    CHECK(query->radius >= 0 && query->cylinder >= 0);
}

static uint32_t sweep(void *context, const limber_query *query, limber_hit *hit) {
    (void)context;
    check_query(query);
    uint32_t has_hit = 0;
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        limber_hit found = gap_to(i, query);
        float approach = -vec3_dot(query->direction, found.normal);
        found.distance = fmaxf(found.distance, 0) / approach;
        if (approach > 0 && found.distance <= (has_hit ? hit->distance : query->distance)) {
            vec3 slide = vec3_add(query->direction, vec3_scale(found.normal, approach));
            found.point = vec3_add(found.point, vec3_scale(slide, found.distance));
            *hit = found;
            has_hit = 1;
        }
    }
    return has_hit;
}

static uint32_t overlap(void *context, const limber_query *query, limber_hit *hits, uint32_t capacity) {
    (void)context;
    check_query(query);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(planes) && count < capacity; i++)
        if (gap_to(i, query).distance < 0)
            hits[count++] = gap_to(i, query);
    return count;
}

static uint32_t find_water(void *context, const limber_vec3 *point, float *height) {
    *height = *(const float *)context;
    return point->x > -1;
}

static uint32_t find_ladder(void *context, const limber_vec3 *point, float reach, limber_ladder *ladder) {
    (void)context;
    *ladder = (limber_ladder){.size = sizeof *ladder, .foot = {0, 0, -2}, .normal = {0, 0, 1}, .height = 3, .width = 1};
    return point->z + 2 < reach && fabsf(point->x) < 0.5f + reach;
}

static void check_character(const limber_character *character) {
    limber_character_report report = {.size = sizeof report};
    limber_character_get_report(character, &report);
    CHECK(is_finite_vector(report.position) && is_finite_vector(report.velocity) && is_finite_vector(report.travel));
    CHECK(is_finite_vector(report.play_space.position) && isfinite(report.play_space.rotation.w));
    CHECK(isfinite(report.yaw) && isfinite(report.view_yaw) && isfinite(report.view_pitch) && report.height > 0);
    CHECK(limber_movement_name(report.movement) != NULL);
}

static void update(limber_character *character, span *data) {
    limber_character_input input = {.size = sizeof input, .buttons = draw(data, 1)};
    limber_candidate candidate = {.size = sizeof candidate, .id = 1};
    limber_transform head = {{0, 1.6f, 0}, {0, 0, 0, 1}};
    uint32_t bits = draw(data, 1);
    input.move_x = draw_float(data, 0, 1.5f);
    input.move_y = draw_float(data, 0, 1.5f);
    if (bits & 1U) {
        input.view_yaw = draw_float(data, 0, 4);
        input.look_yaw = draw_float(data, 0, 1);
        input.look_pitch = draw_float(data, 0, 1);
    }
    if (bits & 2U)
        input.lane = draw_vector(data, (vec3){0}, 1);
    if (bits & 4U) {
        input.aim = candidate.position = draw_vector(data, (vec3){0}, 3);
        input.candidates = &candidate;
        input.candidate_count = 1;
    }
    if (bits & 8U) {
        head = draw_transform(data, head);
        input.head = &head;
    }
    ACCEPTS(limber_character_update(character, &input, draw_float(data, 0.1f, 0.1f), &why));
}

// An update that is taken back leaves no trace.
static void roll_back(limber_character *character, span *data) {
    size_t size = limber_character_get_state_size();
    char *before = calloc(2, size), *after = before + size;
    MUST(limber_character_save_state(character, before, size, &why));
    update(character, data);
    MUST(limber_character_restore_state(character, before, size, &why));
    MUST(limber_character_save_state(character, after, size, &why));
    CHECK(memcmp(before, after, size) == 0);
    free(before);
}

static void call(limber_character *character, limber_prefs *prefs, span *data) {
    uint32_t bits = draw(data, 1);
    vec3 vector = bits % 16 >= 13 ? draw_vector(data, (vec3){0}, 3) : (vec3){0}, found;
    float height;
    switch (bits % 16) {
    case 10:
        draw_pref(data, prefs, "character.");
        limber_character_set_prefs(character, prefs);
        break;
    case 11:
        limber_character_set_enabled(character, bits < 200);
        break;
    case 12:
        roll_back(character, data);
        break;
    case 13:
        ACCEPTS(limber_character_place(character, vector, draw_float(data, 0, 4), &why));
        break;
    case 14:
        ACCEPTS(limber_character_hit(character, vector, draw_float(data, 1, 1), &why));
        break;
    case 15:
        limber_character_find_ground(character, vector, &height, &found);
        limber_character_find_cursor(character, (vec3){0, 2, 0}, vector, &found);
        break;
    default:
        update(character, data);
    }
    check_character(character);
}

void fuzz_character(span data) {
    float water_height = (float)draw(&data, 1) / 64 - 1;
    limber_physics physics = {sizeof physics, &water_height, sweep,      sweep,      overlap,
                              NULL,           NULL,          find_water, find_ladder};
    limber_character *character = NULL;
    limber_prefs *prefs = NULL;
    MUST(limber_character_create(&physics, NULL, &character, &why));
    MUST(limber_prefs_create(NULL, &prefs, &why));
    while (data.size > 0)
        call(character, prefs, &data);
    limber_prefs_destroy(prefs);
    limber_character_destroy(character);
}
