// Animated feet on the host's ground.
#include "animate/fixture.h"
#include "animate/legs.h"

// It rises along -Z, smoothly or in steps.
typedef struct terrain {
    float base, slope, tread;
    bool is_a_ledge; // There is nothing right of x = 0.
} terrain;

static float height_at(const terrain *ground, vec3 at) {
    float along = ground->tread > 0 ? floorf(-at.z / ground->tread) * ground->tread : -at.z;
    return ground->base + along * ground->slope;
}

static uint32_t probe_terrain(void *context, const vec3 *from, float depth, float *height, vec3 *normal) {
    const terrain *ground = context;
    *height = height_at(ground, *from);
    *normal = vec3_normalize((vec3){0, 1, ground->tread > 0 ? 0 : ground->slope});
    return *height <= from->y && *height >= from->y - depth && !(ground->is_a_ledge && from->x > 0);
}

static scene *open_terrain(terrain *ground) {
    scene *scene = open_walking_scene();
    scene->input.probe_ground = probe_terrain;
    scene->input.probe_context = ground;
    return scene;
}

// As a character controller would, with the placement on the ground under it.
static void step_on(scene *scene, const terrain *ground) {
    vec3 next = vec3_add_scaled(scene->input.placement.position, scene->input.velocity, FRAME);
    scene->input.placement.position.y = height_at(ground, next) - scene->input.velocity.y * FRAME;
    step(scene);
}

// Above the ground or, for a point inside a stair, to the nearer of its tread and its riser.
static float point_clearance(const terrain *ground, vec3 at) {
    float above = at.y - height_at(ground, at);
    float behind_riser = ground->tread > 0 && ground->slope > 0 ? fmodf(-at.z, ground->tread) : INFINITY;
    return above < -ground->slope * ground->tread ? above : fmaxf(above, -behind_riser);
}

// Of the lower of a sole's two points.
static float clearance(const scene *scene, const terrain *ground, limber_side side) {
    sole foot = lb_legs_locate_sole(lb_rig_rest_body(scene->rig), &scene->pose, side);
    return fminf(point_clearance(ground, foot.heel), point_clearance(ground, foot.front));
}

Test(footing, flat_ground_changes_nothing) {
    limber_pose poses[2];
    for (int i = 0; i < 2; i++) {
        terrain flat = {0};
        scene *scene = i ? open_terrain(&flat) : open_walking_scene();
        scene->input.movement = LIMBER_MOVEMENT_WALK;
        scene->input.velocity.z = -1;
        run_for(scene, 1.3f);
        poses[i] = scene->pose;
    }
    assert_below(widest_turn(&poses[0], &poses[1]), 1e-3);
    assert_below(distance(poses[0].hips, poses[1].hips), 1e-5);
}

Test(footing, both_soles_lie_on_a_slope_whichever_way_the_avatar_faces) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
        terrain hill = {.slope = tanf(25 * DEGREES)};
        scene *scene = open_terrain(&hill);
        scene->input.placement.rotation = quat_about(VEC3_UP, (float)degrees * DEGREES);
        run_for(scene, 1);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            assert_near(clearance(scene, &hill, side), 0, MM);
            quat foot = locate(scene->rig, &scene->pose, limb_bone(LIMBER_BONE_LEFT_FOOT, side)).rotation;
            assert_below(vec3_angle(quat_up(foot), (vec3){0, 1, hill.slope}) / DEGREES, 0.1);
            quat knee = scene->pose.rotation[limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side)];
            assert_below(knee.x * knee.w, 1e-4); // It folds backward.
        }
    }
}

// Returns the share of the time for which a foot is on the ground.
static double walk_over(terrain *ground, double deepest, double fastest_hips) {
    scene *scene = open_terrain(ground);
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    scene->input.velocity = (vec3){0, ground->tread > 0 ? 0 : ground->slope, -1};
    int supported = 0;
    double lowest = 0;
    double fastest = 0;
    for (int frame = -90; frame < 900; frame++) {
        step_on(scene, ground);
        float least = fminf(clearance(scene, ground, LIMBER_LEFT), clearance(scene, ground, LIMBER_RIGHT));
        if (frame < 0)
            continue;
        supported += fabsf(least) < 3 * MM;
        lowest = fmin(lowest, least);
        fastest = fmax(fastest, fabsf(scene->pose.hips.y - scene->before.hips.y) / FRAME);
    }
    cr_log_info("slope %g, tread %g: %.1f mm deep, hips at %.2f m/s, supported %.3f", ground->slope, ground->tread,
                -lowest / MM, fastest, supported / 900.0);
    assert_below(-lowest, deepest);
    assert_below(fastest, fastest_hips);
    return supported / 900.0;
}

Test(footing, a_walk_keeps_to_a_slope) {
    for (int way = -1; way <= 1; way += 2)
        assert_above(walk_over(&(terrain){.slope = (float)way * tanf(20 * DEGREES)}, 2 * MM, 1.5), 0.99);
}

// The placement jumps a whole step in a frame, which is 15 m/s.
Test(footing, a_walk_keeps_to_stairs_and_the_hips_do_not_jump) {
    for (int way = -1; way <= 1; way += 2)
        assert_above(walk_over(&(terrain){.slope = (float)way * 0.17f / 0.29f, .tread = 0.29f}, 30 * MM, 2.5), 0.9);
}

Test(footing, a_lift_or_a_teleport_leaves_the_feet_on_the_ground) {
    terrain lift = {.slope = 0.2f};
    scene *scene = open_terrain(&lift);
    run_for(scene, 1);
    for (int frame = 0; frame < 180; frame++) {
        lift.base += frame == 150 ? 30 : (frame < 90 ? 5.0f : -5.0f) * FRAME;
        scene->input.placement.position.z += frame == 160 ? 40 : 0;
        step_on(scene, &lift);
        assert_near(clearance(scene, &lift, LIMBER_LEFT), 0, MM);
        assert_below(widest_turn(&scene->before, &scene->pose), 0.5);
    }
}

Test(footing, a_foot_over_a_ledge_stays_level_and_a_jump_lets_go) {
    terrain ledge = {.base = 0.1f, .is_a_ledge = true};
    scene *scene = open_terrain(&ledge);
    run_for(scene, 1);
    assert_near(clearance(scene, &ledge, LIMBER_LEFT), 0, MM);
    assert_near(clearance(scene, &ledge, LIMBER_RIGHT), -0.1, MM);
    scene->input.movement = LIMBER_MOVEMENT_AIRBORNE;
    scene->input.velocity.y = 1;
    assert_below(run_for(scene, 0.2f), 12);
    assert_near(clearance(scene, &ledge, LIMBER_LEFT), 0.1, MM);
    assert_near(clearance(scene, &ledge, LIMBER_RIGHT), 0.1, MM);
}

Test(footing, a_short_hop_on_a_slope_lands_without_a_pop) {
    terrain hill = {.slope = 0.3f};
    scene *scene = open_terrain(&hill);
    scene->input.seconds = 1 / 2000.0f;
    scene->input.velocity = (vec3){0, 3 * hill.slope, -3};
    scene->input.movement = LIMBER_MOVEMENT_RUN;
    run_for(scene, 1);
    for (int hop = 0; hop < 10; hop++) {
        scene->input.movement = LIMBER_MOVEMENT_AIRBORNE;
        assert_below(run_for(scene, 0.05f), 2);
        scene->input.movement = LIMBER_MOVEMENT_RUN;
        assert_below(run_for(scene, 0.27f), 2);
    }
}
