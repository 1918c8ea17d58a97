// The adapters pass the conformance suite, and the suite catches the faults that it is for.
#include "character/stage.h"
#include "limber/conformance.h"

#include <string.h>

static limber_error error;

static void passes_every_check(void) {
    uint32_t index = 0;
    for (; limber_conformance_name(index); index++)
        cr_expect_eq(limber_conformance_run(stage.scene, index, NULL, &error), LIMBER_OK, "%s", error.message);
    cr_assert_geq(index, 16);
    cr_assert_eq(limber_conformance_run(stage.scene, index, NULL, &error), LIMBER_END);
}

ON(bullet, BULLET, 0, passes_every_check)
ON(jolt, JOLT, 0, passes_every_check)

static uint32_t ray_gives_a_fraction(void *context, const limber_query *query, limber_hit *hit) {
    uint32_t found = stage.scene->physics->cast_ray(context, query, hit);
    hit->distance /= query->distance;
    return found;
}

static uint32_t sweep_heeds_every_kind(void *context, const limber_query *query, limber_hit *hit) {
    limber_query all = *query;
    all.kinds = LIMBER_SOLID_KIND_ANY;
    return stage.scene->physics->sweep(context, &all, hit);
}

static uint32_t sweep_sticks_in_overlaps(void *context, const limber_query *query, limber_hit *hit) {
    if (!stage.scene->physics->overlap(context, query, hit, 1))
        return stage.scene->physics->sweep(context, query, hit);
    hit->distance = 0;
    return 1;
}

static void capsule_is_always_placed(void *context, limber_solid solid, const limber_capsule *capsule) {
    limber_capsule placed = *capsule;
    placed.is_placed = 1;
    stage.scene->physics->drive_capsule(context, solid, &placed);
}

static void assert_caught(limber_physics physics, const char *words) {
    limber_scene scene = *stage.scene;
    scene.physics = &physics;
    limber_status status = LIMBER_OK;
    for (uint32_t index = 0; status == LIMBER_OK; index++)
        status = limber_conformance_run(&scene, index, NULL, &error);
    cr_assert_eq(status, LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, words), "%s", error.message);
}

static void a_faulty_adapter_is_told_its_fault(void) {
    limber_physics faulty[5];
    for (int i = 0; i < 5; i++)
        faulty[i] = *stage.scene->physics;
    faulty[0].cast_ray = ray_gives_a_fraction;
    assert_caught(faulty[0], "distance in metres should be within 0.0003 of 3, but is 0.15");
    faulty[1].sweep = sweep_heeds_every_kind;
    assert_caught(faulty[1], "queries_heed_kinds_and_the_ignored: ");
    faulty[2].sweep = sweep_sticks_in_overlaps;
    assert_caught(faulty[2], "able to leave what it overlaps");
    faulty[3].drive_capsule = capsule_is_always_placed;
    assert_caught(faulty[3], "capsules_are_driven_and_sized: ");
    faulty[4].overlap = NULL;
    assert_caught(faulty[4], "`overlap`");
}

ON(bullet, BULLET, 0, a_faulty_adapter_is_told_its_fault)
