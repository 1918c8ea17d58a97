#include "io/avatar/mannequin_mesh.h"

enum { FINE = 24, MEDIUM = 16, COARSE = 8, BISECTIONS = 16 };

// Ellipsoids are aligned with the axes.
typedef struct ellipsoid {
    vec3 centre, radii;
} ellipsoid;

// The tightest skin around two ellipsoids, neither of which may hold the other.
typedef struct piece {
    limber_bone bone;
    finish finish;
    uint32_t sides;    // A multiple of 4.
    ellipsoid ends[2]; // From the bone's joint, in metres.
} piece;

// clang-format off
// The middle and left of the body. The right mirrors the left.
static const piece pieces[] = {
    {LIMBER_BONE_HIPS,           FINISH_SHELL, FINE,   {{{0, -0.035f, -0.005f},      {0.150f, 0.085f, 0.104f}},
                                                        {{0, 0.045f, 0},             {0.124f, 0.045f, 0.088f}}}},
    {LIMBER_BONE_SPINE,          FINISH_JOINT, FINE,   {{{0, -0.005f, 0},            {0.108f, 0.065f, 0.078f}},
                                                        {{0, 0.110f, -0.002f},       {0.112f, 0.070f, 0.080f}}}},
    {LIMBER_BONE_CHEST,          FINISH_SHELL, FINE,   {{{0, 0.010f, 0.005f},        {0.124f, 0.050f, 0.090f}},
                                                        {{0, 0.120f, 0.002f},        {0.140f, 0.080f, 0.098f}}}},
    {LIMBER_BONE_UPPER_CHEST,    FINISH_SHELL, FINE,   {{{0, 0.010f, 0.015f},        {0.146f, 0.095f, 0.103f}},
                                                        {{0, 0.092f, 0},             {0.156f, 0.056f, 0.074f}}}},
    {LIMBER_BONE_NECK,           FINISH_JOINT, MEDIUM, {{{0, -0.010f, 0},            {0.048f, 0.048f, 0.048f}},
                                                        {{0, 0.095f, 0.012f},        {0.042f, 0.042f, 0.042f}}}},
    {LIMBER_BONE_HEAD,           FINISH_SHELL, FINE,   {{{0, 0.010f, 0.042f},        {0.055f, 0.054f, 0.056f}},
                                                        {{0, 0.088f, 0.008f},        {0.077f, 0.087f, 0.094f}}}},
    {LIMBER_BONE_HEAD,           FINISH_JOINT, FINE,   {{{-0.028f, 0.068f, 0.062f},  {0.047f, 0.032f, 0.049f}},
                                                        {{0.028f, 0.068f, 0.062f},   {0.047f, 0.032f, 0.049f}}}},
    {LIMBER_BONE_LEFT_SHOULDER,  FINISH_JOINT, MEDIUM, {{{0.070f, -0.012f, -0.015f}, {0.036f, 0.036f, 0.036f}},
                                                        {{0.150f, -0.010f, -0.015f}, {0.050f, 0.050f, 0.050f}}}},
    {LIMBER_BONE_LEFT_UPPER_ARM, FINISH_SHELL, MEDIUM, {{{0.055f, 0, 0},             {0.050f, 0.049f, 0.049f}},
                                                        {{0.245f, 0, 0},             {0.030f, 0.036f, 0.036f}}}},
    {LIMBER_BONE_LEFT_LOWER_ARM, FINISH_JOINT, MEDIUM, {{{0, 0, 0},                  {0.033f, 0.033f, 0.033f}},
                                                        {{0.030f, 0, 0},             {0.028f, 0.028f, 0.028f}}}},
    {LIMBER_BONE_LEFT_LOWER_ARM, FINISH_SHELL, MEDIUM, {{{0.055f, 0, 0},             {0.048f, 0.037f, 0.039f}},
                                                        {{0.222f, 0, 0},             {0.020f, 0.022f, 0.027f}}}},
    {LIMBER_BONE_LEFT_HAND,      FINISH_JOINT, MEDIUM, {{{0, 0, 0},                  {0.022f, 0.020f, 0.023f}},
                                                        {{0.015f, 0, 0},             {0.015f, 0.014f, 0.018f}}}},
    {LIMBER_BONE_LEFT_HAND,      FINISH_SHELL, MEDIUM, {{{0.028f, -0.002f, 0},       {0.020f, 0.018f, 0.033f}},
                                                        {{0.078f, 0, -0.001f},       {0.016f, 0.013f, 0.043f}}}},
    {LIMBER_BONE_LEFT_UPPER_LEG, FINISH_JOINT, MEDIUM, {{{0, -0.012f, 0},            {0.066f, 0.066f, 0.070f}},
                                                        {{0, -0.060f, 0},            {0.060f, 0.060f, 0.062f}}}},
    {LIMBER_BONE_LEFT_UPPER_LEG, FINISH_SHELL, FINE,   {{{0.003f, -0.110f, 0.003f},  {0.076f, 0.095f, 0.081f}},
                                                        {{0, -0.360f, 0},            {0.050f, 0.042f, 0.053f}}}},
    {LIMBER_BONE_LEFT_LOWER_LEG, FINISH_JOINT, MEDIUM, {{{0, 0, 0},                  {0.046f, 0.046f, 0.046f}},
                                                        {{0, -0.040f, 0},            {0.040f, 0.040f, 0.040f}}}},
    {LIMBER_BONE_LEFT_LOWER_LEG, FINISH_SHELL, FINE,   {{{0, -0.100f, -0.006f},      {0.052f, 0.090f, 0.057f}},
                                                        {{0, -0.372f, 0},            {0.030f, 0.026f, 0.033f}}}},
    {LIMBER_BONE_LEFT_FOOT,      FINISH_JOINT, MEDIUM, {{{0, 0, 0},                  {0.029f, 0.029f, 0.029f}},
                                                        {{0, -0.020f, 0},            {0.024f, 0.024f, 0.024f}}}},
    {LIMBER_BONE_LEFT_FOOT,      FINISH_SHELL, MEDIUM, {{{0, -0.040f, -0.005f},      {0.036f, 0.035f, 0.052f}},
                                                        {{0, -0.054f, 0.115f},       {0.045f, 0.021f, 0.030f}}}},
    {LIMBER_BONE_LEFT_TOES,      FINISH_SHELL, MEDIUM, {{{0, -0.001f, 0.008f},       {0.044f, 0.019f, 0.022f}},
                                                        {{-0.004f, -0.006f, 0.040f}, {0.034f, 0.014f, 0.024f}}}},
};
// clang-format on

// ---- The skin around two ellipsoids ----

// The point of the ellipsoid at which its surface faces this way.
static vec3 point_facing(ellipsoid shape, vec3 normal) {
    vec3 r = shape.radii;
    vec3 on_sphere = vec3_normalize((vec3){r.x * normal.x, r.y * normal.y, r.z * normal.z});
    return vec3_add(shape.centre, (vec3){r.x * on_sphere.x, r.y * on_sphere.y, r.z * on_sphere.z});
}

// Directions from -axis at a latitude of 0, through `outward`, to +axis at pi.
static vec3 meridian(vec3 axis, vec3 outward, float latitude) {
    return vec3_add_scaled(vec3_scale(outward, sine(latitude)), axis, -cosine(latitude));
}

// The latitude at which the skin leaves the first ellipsoid for the second: there both reach equally far.
static float find_seam(const ellipsoid ends[2], vec3 axis, vec3 outward) {
    float seam = PI / 2;
    float step = PI / 4;
    for (int i = 0; i < BISECTIONS; i++) {
        vec3 normal = meridian(axis, outward, seam);
        seam +=
            copysignf(step, vec3_dot(normal, vec3_sub(point_facing(ends[0], normal), point_facing(ends[1], normal))));
        step /= 2;
    }
    return seam;
}

static void add_vertex(surface *mesh, vec3 at, vec3 normal, limber_bone bone) {
    lb_buffer_append_floats(&mesh->positions, (const float[]){at.x, at.y, at.z}, 3);
    lb_buffer_append_floats(&mesh->normals, (const float[]){normal.x, normal.y, normal.z}, 3);
    lb_buffer_append_unsigned(&mesh->joints, (uint32_t)bone, 4);
    lb_buffer_append_floats(&mesh->weights, (const float[]){1, 0, 0, 0}, 4);
    mesh->least = (vec3){minf(mesh->least.x, at.x), minf(mesh->least.y, at.y), minf(mesh->least.z, at.z)};
    mesh->most = (vec3){maxf(mesh->most.x, at.x), maxf(mesh->most.y, at.y), maxf(mesh->most.z, at.z)};
    mesh->vertex_count++;
}

static void add_triangle(surface *mesh, uint32_t a, uint32_t b, uint32_t c) {
    lb_buffer_append_unsigned(&mesh->indices, a, 2);
    lb_buffer_append_unsigned(&mesh->indices, b, 2);
    lb_buffer_append_unsigned(&mesh->indices, c, 2);
}

// Joins two meridians of `length` vertices, which meet at both poles.
static void add_strip(surface *mesh, uint32_t one, uint32_t next, uint32_t length) {
    for (uint32_t i = 1; i + 1 < length; i++) {
        add_triangle(mesh, one + i, next + i, one + i + 1);
        add_triangle(mesh, next + i - 1, next + i, one + i);
    }
}

static void add_piece(surface *mesh, const piece *shape, vec3 place) {
    vec3 axis = vec3_normalize(vec3_sub(shape->ends[1].centre, shape->ends[0].centre));
    vec3 across = vec3_normalize(vec3_cross(axis, fabsf(axis.y) > 0.7f ? VEC3_BACK : VEC3_UP));
    uint32_t steps = shape->sides / 4; // From a pole to the seam.
    uint32_t length = 2 * (steps + 1);
    uint32_t first = mesh->vertex_count;
    for (uint32_t side = 0; side < shape->sides; side++) {
        vec3 outward = quat_rotate(quat_about(axis, 2 * PI * (float)side / (float)shape->sides), across);
        const float latitudes[] = {0, find_seam(shape->ends, axis, outward), PI};
        for (uint32_t i = 0; i < length; i++) {
            uint32_t end = i / (steps + 1);
            float latitude = lerp(latitudes[end], latitudes[end + 1], (float)(i % (steps + 1)) / (float)steps);
            vec3 normal = meridian(axis, outward, latitude);
            add_vertex(mesh, vec3_add(place, point_facing(shape->ends[end], normal)), normal, shape->bone);
        }
        add_strip(mesh, first + side * length, first + (side + 1) % shape->sides * length, length);
    }
}

// ---- The figure ----

static void add_to_both_sides(surface *mesh, piece shape, const vec3 *places) {
    limber_bone twin = lb_bone_on_side(shape.bone, LIMBER_RIGHT);
    add_piece(mesh, &shape, places[shape.bone]);
    if (twin == shape.bone)
        return;
    shape.bone = twin;
    shape.ends[0].centre.x *= -1;
    shape.ends[1].centre.x *= -1;
    add_piece(mesh, &shape, places[twin]);
}

// Each finger has three bones, and thins toward its tip.
static piece finger_piece(limber_bone bone, const vec3 *places) {
    int rank = (bone - LIMBER_BONE_LEFT_THUMB_METACARPAL) % 3;
    float radius = (bone <= LIMBER_BONE_LEFT_THUMB_DISTAL ? 0.013f : 0.0098f) - 0.001f * (float)rank;
    vec3 reach = rank < 2 ? vec3_sub(places[bone + 1], places[bone])
                          : vec3_scale(vec3_sub(places[bone], places[bone - 1]), 0.6f);
    float tip = radius - 0.001f;
    return (piece){bone, FINISH_SHELL, COARSE, {{VEC3_ZERO, {radius, radius, radius}}, {reach, {tip, tip, tip}}}};
}

surface lb_mannequin_surface(finish wanted, const vec3 places[LIMBER_BONE_COUNT], const limber_allocator *allocator) {
    buffer empty = {.allocator = allocator};
    surface mesh = {
        empty, empty, empty, empty, empty, 0, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        if (pieces[i].finish == wanted)
            add_to_both_sides(&mesh, pieces[i], places);
    if (wanted == FINISH_SHELL)
        for (limber_bone bone = LIMBER_BONE_LEFT_THUMB_METACARPAL; bone <= LIMBER_BONE_LEFT_LITTLE_DISTAL; bone++)
            add_to_both_sides(&mesh, finger_piece(bone, places), places);
    return mesh;
}

void lb_surface_free(surface *mesh) {
    lb_buffer_free(&mesh->positions);
    lb_buffer_free(&mesh->normals);
    lb_buffer_free(&mesh->joints);
    lb_buffer_free(&mesh->weights);
    lb_buffer_free(&mesh->indices);
}
