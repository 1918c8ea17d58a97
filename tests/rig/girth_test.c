// How thick a rig takes its body to be.
#include "base/quat.h"
#include "support/skeleton.h"

enum { RING = 24, RINGS = 9, MOST_VERTICES = 5 * RING * RINGS };

typedef struct mesh {
    limber_vertex vertex[MOST_VERTICES];
    uint32_t count;
} mesh;

// An elliptic tube from one point to another, carried by a node whose axes are the skeleton's.
static void add_tube(mesh *to, skeleton *body, const char *node, vec3 from, vec3 end, vec3 wide, vec3 deep) {
    for (int i = 0; i < RING * RINGS; i++) {
        int ring = i / RING;
        float angle = 2 * PI * (float)(i % RING) / RING;
        vec3 centre = vec3_lerp(from, end, (float)ring / (RINGS - 1));
        vec3 at = vec3_add_scaled(vec3_add_scaled(centre, wide, cosine(angle)), deep, sine(angle));
        to->vertex[to->count++] = (limber_vertex){(int32_t)(skeleton_find(body, node) - body->joints),
                                                  vec3_sub(at, skeleton_find(body, node)->position)};
    }
}

static limber_rig_info info_with(const skeleton *body, limber_rig_options options) {
    options.size = sizeof options;
    limber_rig *rig = skeleton_rig(body, &options);
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    limber_rig_destroy(rig);
    return info;
}

Test(girth, is_measured_from_the_flesh_and_not_from_a_cape) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "Cape", "chest", (vec3){0, 1.3f, -0.2f});
#define AT(name) skeleton_find(&body, name)->position
    vec3 belly = {0, 0, 0.03f}; // The skeleton faces +Z.
    vec3 crotch = vec3_add(vec3_middle(AT("leftUpperLeg"), AT("rightUpperLeg")), belly);
    vec3 collar = vec3_add(vec3_middle(AT("leftUpperArm"), AT("rightUpperArm")), belly);
    static mesh flesh;
    add_tube(&flesh, &body, "spine", crotch, collar, (vec3){0.2f, 0, 0}, (vec3){0, 0, 0.15f});
    add_tube(&flesh, &body, "Cape", crotch, collar, (vec3){0.4f, 0, 0}, (vec3){0, 0, 0.4f});
    add_tube(&flesh, &body, "leftUpperArm", AT("leftUpperArm"), AT("leftLowerArm"), (vec3){0, 0.06f, 0},
             (vec3){0, 0, 0.06f});
    add_tube(&flesh, &body, "rightUpperLeg", AT("rightUpperLeg"), AT("rightLowerLeg"), (vec3){0.11f, 0, 0},
             (vec3){0, 0, 0.11f});
    limber_rig_info info =
        info_with(&body, (limber_rig_options){.vertex_count = flesh.count, .vertices = flesh.vertex});
    cr_assert_eq(info.girth_source, LIMBER_GIRTH_FROM_MESH);
    assert_near(info.girth.trunk_width, 0.4, 0.02);
    assert_near(info.girth.trunk_front, 0.18, 0.01);
    assert_near(info.girth.trunk_back, 0.12, 0.01);
    assert_near(info.girth.arm_radius, 0.06, 0.005);
    assert_near(info.girth.thigh_radius, 0.11, 0.005);
}

Test(girth, is_an_adults_with_no_mesh_unless_the_host_gives_it) {
    skeleton body = skeleton_mannequin();
    limber_rig_info info = info_with(&body, (limber_rig_options){0});
    cr_assert_eq(info.girth_source, LIMBER_GIRTH_ESTIMATED);
    assert_near(info.girth.trunk_width, 0.26, 0.03);
    assert_near(info.girth.thigh_radius, 0.07, 0.01);
    limber_girth given = {0.5f, 0.2f, 0.1f, 0.05f, 0};
    info = info_with(&body, (limber_rig_options){.has_girth = 1, .girth = given});
    cr_assert_eq(info.girth_source, LIMBER_GIRTH_GIVEN);
    cr_assert_arr_eq(&info.girth, &given, sizeof given);
}
