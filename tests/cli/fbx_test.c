// FBX with every part of a node's transform, judged by the formula of Autodesk's documentation:
// local = T * Roff * Rp * Rpre * R * inverse(Rpost) * inverse(Rp) * Soff * Sp * S * inverse(Sp)
// tests/blender holds real files and skins against Blender's reader.
#include "cli/harness.h"

#include "base/quat.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

SCRATCH_SUITE(fbx);

#define INCH 0.0254f
#define TICKS_PER_FRAME INT64_C(1539538600) // At 30 frames a second.

enum { FRAMES = 31, FIRST_FRAME = 100, JOINTS = 17 };

// In inches, with Z up and facing -Y.
static const struct {
    const char *name;
    int parent;
    vec3 place;
} joints[JOINTS] = {
    {"hips", -1, {0, 0, 38}},          {"spine", 0, {0, 0, 42}},
    {"chest", 1, {0, 0, 49}},          {"neck", 2, {0, 0, 57}},
    {"head", 3, {0, 0, 61}},           {"leftUpperArm", 2, {7, 0, 55}},
    {"leftLowerArm", 5, {18, 0, 55}},  {"leftHand", 6, {28, 0, 55}},
    {"rightUpperArm", 2, {-7, 0, 55}}, {"rightLowerArm", 8, {-18, 0, 55}},
    {"rightHand", 9, {-28, 0, 55}},    {"leftUpperLeg", 0, {4, 0, 36}},
    {"leftLowerLeg", 11, {4, 0, 20}},  {"leftFoot", 12, {4, 0, 3}},
    {"rightUpperLeg", 0, {-4, 0, 36}}, {"rightLowerLeg", 14, {-4, 0, 20}},
    {"rightFoot", 15, {-4, 0, 3}},
};

// Angles are in degrees. The node turns in the order ZYX if it `is_reordered`, and all else in XYZ.
typedef struct model {
    vec3 translation, pre_rotation, post_rotation, rotation_offset, pivot, scaling_pivot, swing;
    bool is_reordered;
} model;

static quat euler(vec3 degrees, bool is_reordered) {
    quat x = quat_about(VEC3_RIGHT, degrees.x * DEGREES), y = quat_about(VEC3_UP, degrees.y * DEGREES);
    quat z = quat_about(VEC3_BACK, degrees.z * DEGREES);
    return is_reordered ? quat_mul(x, quat_mul(y, z)) : quat_mul(z, quat_mul(y, x));
}

static vec3 angles_at(const model *node, int frame) {
    return vec3_scale(node->swing, sinf((float)frame / 6));
}

static transform local_at(const model *node, int joint, int frame) {
    quat turn = quat_mul(quat_mul(euler(node->pre_rotation, false), euler(angles_at(node, frame), node->is_reordered)),
                         quat_inverse(euler(node->post_rotation, false)));
    vec3 place = vec3_add(vec3_add(node->translation, node->rotation_offset), node->pivot);
    place.x += joint == 0 ? (float)frame : 0;
    return (transform){vec3_sub(place, quat_rotate(turn, node->pivot)), turn};
}

// A joint keeps its distance from its parent only if its pivot is on it. So only the hips have one elsewhere.
static void make_models(model *models) {
    dice dice = {5};
    transform world[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        model *node = &models[i];
        *node = (model){.pre_rotation = vec3_scale(roll_direction(&dice), 70),
                        .post_rotation = vec3_scale(roll_direction(&dice), i % 2 ? 0 : 50),
                        .rotation_offset = vec3_scale(roll_direction(&dice), i % 3 ? 0 : 4),
                        .pivot = vec3_scale(roll_direction(&dice), i == 0 ? 10 : 0),
                        .scaling_pivot = vec3_scale(roll_direction(&dice), i % 5 ? 0 : 3),
                        .swing = vec3_scale(roll_direction(&dice), 25),
                        .is_reordered = i % 4 == 1 || i == 6};
        transform parent = i > 0 ? world[joints[i].parent] : TRANSFORM_IDENTITY;
        node->translation =
            vec3_sub(transform_point(transform_inverse(parent), joints[i].place), local_at(node, i, 0).position);
        world[i] = transform_mul(parent, local_at(node, i, 0));
    }
}

static void put_vector(FILE *file, const char *name, const char *type, vec3 v) {
    (void)fprintf(file, "P: \"%s\", \"%s\", \"\", \"A\",%f,%f,%f\n", name, type, v.x, v.y, v.z);
}

static void put_model(FILE *file, int joint, const model *node) {
    (void)fprintf(file, "Model: %d, \"Model::%s\", \"LimbNode\" {\nVersion: 232\nProperties70:  {\n", 100 + joint,
                  joints[joint].name);
    (void)fprintf(file,
                  "P: \"RotationActive\", \"bool\", \"\", \"\",1\nP: \"RotationOrder\", \"enum\", \"\", \"\",%d\n",
                  node->is_reordered ? 5 : 0);
    put_vector(file, "Lcl Translation", "Lcl Translation", node->translation);
    put_vector(file, "PreRotation", "Vector3D", node->pre_rotation);
    put_vector(file, "PostRotation", "Vector3D", node->post_rotation);
    put_vector(file, "RotationOffset", "Vector3D", node->rotation_offset);
    put_vector(file, "RotationPivot", "Vector3D", node->pivot);
    put_vector(file, "ScalingPivot", "Vector3D", node->scaling_pivot);
    (void)fputs("}\n}\n", file);
}

// Curve node JOINTS moves the hips, and the others turn their joints.
static void put_curves(FILE *file, int index, const model *node) {
    (void)fprintf(file, "AnimationCurveNode: %d, \"AnimCurveNode::\", \"\" {\n}\n", 200 + index);
    for (int axis = 0; axis < 3; axis++) {
        (void)fprintf(file, "AnimationCurve: %d, \"AnimCurve::\", \"\" {\nKeyTime: *%d {\na: ", 300 + 3 * index + axis,
                      FRAMES);
        for (int frame = 0; frame < FRAMES; frame++)
            (void)fprintf(file, "%s%" PRId64, frame ? "," : "", (FIRST_FRAME + frame) * TICKS_PER_FRAME);
        (void)fprintf(file, "\n}\nKeyValueFloat: *%d {\na: ", FRAMES);
        for (int frame = 0; frame < FRAMES; frame++) {
            vec3 v = index < JOINTS ? angles_at(node, frame) : vec3_add(node->translation, (vec3){(float)frame, 0, 0});
            (void)fprintf(file, "%s%f", frame ? "," : "", axis == 0 ? v.x : axis == 1 ? v.y : v.z);
        }
        (void)fputs("\n}\n}\n", file);
    }
}

static void write_fbx(const char *path, const model *models, double centimetres_per_unit) {
    FILE *file = fopen(path, "w");
    (void)fprintf(file,
                  "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 7400\n}\nGlobalSettings:  {\n"
                  "Properties70:  {\nP: \"UpAxis\", \"int\", \"\", \"\",2\nP: \"FrontAxis\", \"int\", \"\", \"\",1\n"
                  "P: \"FrontAxisSign\", \"int\", \"\", \"\",-1\nP: \"TimeMode\", \"enum\", \"\", \"\",6\n"
                  "P: \"UnitScaleFactor\", \"double\", \"\", \"\",%f\n}\n}\nObjects:  {\n"
                  "AnimationStack: 1, \"AnimStack::Sway\", \"\" {\n}\nAnimationLayer: 2, \"AnimLayer::\", \"\" {\n}\n",
                  centimetres_per_unit);
    for (int i = 0; i < JOINTS; i++)
        put_model(file, i, &models[i]);
    for (int i = 0; i <= JOINTS; i++)
        put_curves(file, i, &models[i % JOINTS]);
    (void)fputs("}\nConnections:  {\nC: \"OO\",2,1\n", file);
    for (int i = 0; i <= JOINTS; i++) {
        if (i < JOINTS)
            (void)fprintf(file, "C: \"OO\",%d,%d\n", 100 + i, i > 0 ? 100 + joints[i].parent : 0);
        (void)fprintf(file, "C: \"OO\",%d,2\nC: \"OP\",%d,%d, \"Lcl %s\"\n", 200 + i, 200 + i, 100 + i % JOINTS,
                      i < JOINTS ? "Rotation" : "Translation");
        for (int axis = 0; axis < 3; axis++)
            (void)fprintf(file, "C: \"OP\",%d,%d, \"d|%c\"\n", 300 + 3 * i + axis, 200 + i, 'X' + axis);
    }
    (void)fputs("}\n", file);
    cr_assert_eq(fclose(file), 0);
}

static void write_truth(const char *path, const model *models) {
    FILE *file = fopen(path, "w");
    (void)fputs("{\"format\": \"limber-bones\", \"version\": 1, \"frames\": [", file);
    for (int frame = 0; frame < FRAMES; frame++) {
        transform world[JOINTS];
        (void)fprintf(file, "%s{\"time\": %f, \"bones\": {", frame ? "," : "", frame / 30.0);
        for (int i = 0; i < JOINTS; i++) {
            world[i] =
                transform_mul(i > 0 ? world[joints[i].parent] : TRANSFORM_IDENTITY, local_at(&models[i], i, frame));
            vec3 p = vec3_scale(world[i].position, INCH);
            (void)fprintf(file, "%s\"%s\": {\"position\": [%f, %f, %f]}", i ? "," : "", joints[i].name, p.x, p.z, -p.y);
        }
        (void)fputs("}}", file);
    }
    (void)fputs("]}", file);
    cr_assert_eq(fclose(file), 0);
}

static void write_sway(const char *path, double centimetres_per_unit) {
    model models[JOINTS];
    make_models(models);
    write_fbx(path, models, centimetres_per_unit);
    write_truth("truth.json", models);
}

Test(fbx, units_axes_and_pivots_are_heeded) {
    write_sway("sway.fbx", 100 * INCH);
    succeeds("compare", "truth.json", "sway.fbx", "--by=worst", "--tolerance=0.01");
    const char *nodes = succeeds("rig", "sway.fbx", "--nodes");
    cr_assert(strstr(nodes, "\nhips\n") && !strstr(nodes, "$"), "%s", nodes);

    write_sway("wrong unit.fbx", 1);
    succeeds("compare", "truth.json", "wrong unit.fbx", "--units=in", "--by=worst", "--tolerance=0.01");
}

Test(fbx, it_is_a_clip_a_recording_and_an_avatar_whatever_its_name) {
    write_sway("sway.dat", 100 * INCH);
    assert_holds(succeeds("retarget", "sway.dat", "-o", "a.vrma"), "Sway");
    assert_holds(succeeds("solve", "sway.dat", "-o", "a.bvh"), "Solved 31 frames (1.0 s");
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "--avatar", "sway.dat", "-o", "a.json");
    succeeds("solve", "take.csv", "--avatar", "sway.dat", "-o", "a.glb");
    succeeds("compare", "a.json", "a.glb", "--by=worst", "--tolerance=0.01");
}

Test(fbx, a_file_that_cannot_be_used_is_refused_with_the_cause) {
    write_file("empty.fbx", "");
    refuses("empty.fbx: the file is empty", "rig", "empty.fbx");
    refuses("absent.fbx: No such file", "rig", "absent.fbx");
    write_file("old.fbx", "; FBX 6.1.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 6100\n}\n");
    refuses("old format version", "rig", "old.fbx");
    write_sway("flat.fbx", 0);
    refuses("UnitScaleFactor", "rig", "flat.fbx");
    write_sway("cut.fbx", 1);
    cr_assert_eq(truncate("cut.fbx", 9000), 0);
    refuses("cut.fbx: cannot be read as FBX", "rig", "cut.fbx");
}
