// Checks of rays, sweeps and overlaps.
#include "character/conformance/checks.h"

static const vec3 cube = {2, 2, 2};

static limber_solid add_cube(trial *trial, vec3 centre) {
    return lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, centre, cube);
}

static limber_hit expect_hit(trial *trial, limber_query query, limber_solid solid, float distance, vec3 normal) {
    limber_hit hit = lb_trial_cast(trial, query);
    lb_trial_expect(trial, hit.solid != 0, "a surface was in the way, but nothing was hit");
    lb_trial_expect(trial, hit.solid == solid, "the hit should be on the first solid in the way that is heeded");
    lb_trial_expect_near(trial, hit.distance, distance, NEAR_ENOUGH, "the hit's distance in metres");
    lb_trial_expect_at(trial, hit.normal, normal, TRUE_ENOUGH, "the hit's normal");
    return hit;
}

static void expect_miss(trial *trial, limber_query query, const char *what) {
    lb_trial_expect(trial, lb_trial_cast(trial, query).solid == 0, what);
}

// A slab through the origin that is tilted by 30 degrees. Returns its normal.
static vec3 add_ramp(trial *trial, float width, limber_solid *solid) {
    quat tilt = quat_about(VEC3_RIGHT, 30 * DEGREES);
    limber_piece ramp =
        piece_of(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_STATIC, vec3_scale(quat_up(tilt), -0.5f), (vec3){width, 1, width});
    ramp.pose.rotation = tilt;
    *solid = lb_trial_add(trial, ramp);
    return quat_up(tilt);
}

void lb_check_ray_finds_the_first_surface(trial *trial) {
    limber_solid ramp;
    add_cube(trial, (vec3){0, -4, 0});
    vec3 normal = add_ramp(trial, 4, &ramp);
    add_cube(trial, (vec3){0, -8, 0});
    limber_hit hit = expect_hit(trial, ray_of((vec3){1, 3, 0}, VEC3_DOWN, 20), ramp, 3, normal);
    lb_trial_expect_at(trial, hit.point, (vec3){1, 0, 0}, NEAR_ENOUGH, "the hit's point");
    expect_miss(trial, ray_of((vec3){1, 3, 0}, VEC3_DOWN, 2.99f), "a ray should end at its distance");
}

void lb_check_ray_from_inside_finds_no_ground(trial *trial) {
    limber_solid wall = add_cube(trial, VEC3_ZERO);
    limber_hit hit = lb_trial_cast(trial, ray_of((vec3){0.9f, 0, 0}, VEC3_DOWN, 5));
    lb_trial_expect(trial, hit.solid != wall || hit.distance == 0,
                    "a ray should pass over a solid that it starts inside, or hit it at distance 0");
}

void lb_check_sweep_finds_the_first_surface(trial *trial) {
    add_cube(trial, (vec3){0, 0, -8});
    limber_solid wall = add_cube(trial, (vec3){0, 0, -4});
    add_cube(trial, (vec3){0, 0, -12});
    limber_hit hit = expect_hit(trial, capsule_of(VEC3_ZERO, VEC3_FORWARD, 20), wall, 2.7f, VEC3_BACK);
    lb_trial_expect_near(trial, hit.point.z, -3, NEAR_ENOUGH, "the z of the hit's point, which is on the solid,");
    expect_miss(trial, capsule_of(VEC3_ZERO, VEC3_FORWARD, 2.69f), "a sweep should end at its distance");
    expect_hit(trial, capsule_of((vec3){0, 5, -4}, VEC3_DOWN, 9), wall, 3.2f, VEC3_UP);
    expect_hit(trial, capsule_of((vec3){0, -5, -4}, VEC3_UP, 9), wall, 3.2f, VEC3_DOWN);

    limber_query ball = capsule_of((vec3){0, 5, -4}, VEC3_DOWN, 9);
    ball.cylinder = 0;
    expect_hit(trial, ball, wall, 3.7f, VEC3_UP);
    expect_miss(trial, capsule_of((vec3){0, 1.802f, 0}, VEC3_FORWARD, 20),
                "a capsule should pass 2 mm over a surface without hitting it");
}

void lb_check_sweep_feels_edges(trial *trial) {
    limber_solid step = add_cube(trial, (vec3){-1, -1, 0});
    limber_hit hit =
        expect_hit(trial, capsule_of((vec3){0.18f, 2, 0}, VEC3_DOWN, 5), step, 1.26f, (vec3){0.6f, 0.8f, 0});
    lb_trial_expect_at(trial, hit.point, VEC3_ZERO, 0.003f, "the point on the edge");
}

void lb_check_sweep_from_an_overlap_can_leave(trial *trial) {
    limber_solid floor = lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){0, -1, 0}, (vec3){20, 2, 20});
    limber_solid wall = add_cube(trial, (vec3){4, 1, 0});
    vec3 sunk = {0, 0.798f, 0};
    expect_hit(trial, capsule_of(sunk, (vec3){1, -1, 0}, 1), floor, 0, VEC3_UP);
    expect_miss(trial, capsule_of(sunk, VEC3_UP, 1), "a capsule should be able to leave what it overlaps");
    expect_hit(trial, capsule_of(sunk, VEC3_RIGHT, 5), wall, 2.7f, (vec3){-1, 0, 0});
}

void lb_check_meshes_have_two_sides(trial *trial) {
    static const vec3 square[] = {{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {-5, 0, -5}, {5, 0, 5}, {5, 0, -5}};
    limber_piece piece = piece_of(LIMBER_PIECE_MESH, LIMBER_SOLID_KIND_STATIC, (vec3){0, 2, 0}, VEC3_ZERO);
    piece.triangle_count = 2;
    piece.vertices = square;
    limber_solid sheet = lb_trial_add(trial, piece);
    for (int side = -1; side <= 1; side += 2) {
        vec3 out = {0, (float)side, 0}, in = {0, (float)-side, 0}, from = {1, 2 + 3 * out.y, 1.05f};
        expect_hit(trial, ray_of(from, in, 9), sheet, 3, out);
        expect_hit(trial, capsule_of(from, in, 9), sheet, 2.2f, out);
    }
}

void lb_check_wide_floors_are_exact(trial *trial) {
    limber_solid ramp;
    vec3 normal = add_ramp(trial, 100, &ramp);
    for (int i = 0; i < 20; i++) {
        vec3 from = {4.7f * (float)i - 45, 2, 0.03f * (float)i};
        float over = from.y + from.z * normal.z / normal.y;
        expect_hit(trial, ray_of(from, VEC3_DOWN, 5), ramp, over, normal);
        expect_hit(trial, capsule_of(from, VEC3_DOWN, 5), ramp, over - 0.5f - 0.3f / normal.y, normal);
    }
}

static uint32_t overlap(trial *trial, limber_query query, limber_hit *hits, uint32_t capacity) {
    for (uint32_t i = 0; i < capacity; i++)
        hits[i] = (limber_hit){.size = sizeof *hits};
    query.direction = VEC3_ZERO;
    query.distance = 0;
    return trial->physics.overlap(trial->physics.context, &query, hits, capacity);
}

void lb_check_overlap_gives_depths(trial *trial) {
    add_cube(trial, (vec3){1.28f, 0, 0});
    limber_solid floor = add_cube(trial, (vec3){0, -1.7f, 0});
    add_cube(trial, (vec3){-1.29f, 0, 0});
    add_cube(trial, (vec3){0, 1.802f, 0});
    limber_query capsule = capsule_of(VEC3_ZERO, VEC3_ZERO, 0);
    limber_hit hits[8];
    lb_trial_expect_near(trial, (float)overlap(trial, capsule, hits, 8), 3, 0, "the count of overlapped boxes");
    lb_trial_expect_near(trial, (float)overlap(trial, capsule, hits, 1), 1, 0, "the count with room for one");
    lb_trial_expect(trial, hits[0].solid == floor, "with room for one overlap, it should be the deepest");
    lb_trial_expect_near(trial, hits[0].distance, -0.1f, NEAR_ENOUGH, "an overlap's distance");
    lb_trial_expect_at(trial, hits[0].normal, VEC3_UP, TRUE_ENOUGH, "an overlap's normal");

    limber_solid deep = lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){20, -5, 0}, (vec3){10, 10, 10});
    capsule.from.x = 20;
    lb_trial_expect(trial, overlap(trial, capsule, hits, 1) == 1 && hits[0].solid == deep,
                    "a capsule that is half buried should overlap");
    lb_trial_expect_near(trial, hits[0].distance, -0.8f, 0.01f, "a half-buried capsule's distance");
    lb_trial_expect_at(trial, hits[0].normal, VEC3_UP, 0.05f, "a half-buried capsule's normal");
}

void lb_check_queries_heed_kinds_and_the_ignored(trial *trial) {
    static const limber_solid_kind kinds[] = {LIMBER_SOLID_KIND_DYNAMIC, LIMBER_SOLID_KIND_KINEMATIC,
                                              LIMBER_SOLID_KIND_STATIC};
    limber_solid solids[3];
    for (int i = 0; i < 3; i++)
        solids[i] = lb_trial_add_box(trial, kinds[i], (vec3){0, 0, -3 * (float)(i + 1)}, cube);
    for (int i = 0; i < 6; i++) {
        limber_query query = (i < 3 ? ray_of : capsule_of)(VEC3_ZERO, VEC3_FORWARD, 20);
        query.kinds = kinds[i % 3];
        limber_hit hit = expect_hit(trial, query, solids[i % 3], 3 * (float)(i % 3) + 2 - query.radius, VEC3_BACK);
        lb_trial_expect(trial, hit.kind == kinds[i % 3], "a hit should give its solid's kind");
        query.ignored = solids[i % 3];
        expect_miss(trial, query, "the ignored solid should not be hit");
    }

    limber_query capsule = capsule_of((vec3){0, 0, -1.8f}, VEC3_ZERO, 0);
    limber_hit hit;
    lb_trial_expect(trial, overlap(trial, capsule, &hit, 1) == 1, "a dynamic solid should be overlapped");
    capsule.ignored = solids[0];
    lb_trial_expect(trial, overlap(trial, capsule, &hit, 1) == 0, "the ignored solid should not be overlapped");
    capsule.ignored = 0;
    capsule.kinds = LIMBER_SOLID_KIND_STATIC;
    lb_trial_expect(trial, overlap(trial, capsule, &hit, 1) == 0, "an overlap should heed only the kinds asked for");
}
