// A mod for a game that solves its own upper body and only drags the legs along. After the game has posed its
// skeleton, the mod writes the hips, waist and legs. The head and hands must stay put, and the feet must walk.
#include <limber/limber.h>
#include <limber/math.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { RATE = 90, FRAMES = 6 * RATE, NODES = LIMBER_BONE_COUNT }; // The mannequin has a node for each bone.

static limber_error error;

static void check(limber_status status) {
    if (status != LIMBER_OK) {
        puts(error.message);
        exit(EXIT_FAILURE);
    }
}

// ---- The game ----

// Its player stands, then goes ahead at 1 m/s, and waves all the while.
static void game_animate(const limber_rig *rig, limber_pose *scratch, float time, limber_transform locals[NODES]) {
    float wave = 0.4f + 0.2f * sinf(4 * time), look = 0.15f * sinf(time);
    limber_rig_get_rest_pose(rig, scratch);
    limber_vec3 hips = limber_pose_get_hips(scratch);
    limber_pose_set_hips(scratch, (limber_vec3){hips.x, hips.y - 0.03f, hips.z - fmaxf(time - 1, 0)});
    limber_pose_set_rotation(scratch, LIMBER_BONE_HEAD, (limber_quat){0, look, 0, 1});
    limber_pose_set_rotation(scratch, LIMBER_BONE_LEFT_UPPER_ARM, (limber_quat){0, 0, 0.7f, 1});
    limber_pose_set_rotation(scratch, LIMBER_BONE_RIGHT_UPPER_ARM, (limber_quat){0, 0.3f, -wave, 1});
    limber_pose_set_rotation(scratch, LIMBER_BONE_RIGHT_LOWER_ARM, (limber_quat){0, wave, 0, 1});
    check(limber_rig_write_locals(rig, scratch, locals, NODES));
}

static void game_locate(const limber_rig *rig, limber_pose *scratch, const limber_transform locals[NODES],
                        limber_transform bones[LIMBER_BONE_COUNT]) {
    check(limber_rig_read_locals(rig, locals, NODES, scratch));
    limber_rig_locate_bones(rig, scratch, bones, LIMBER_BONE_COUNT);
}

// ---- The mod ----

typedef struct mod {
    const limber_rig *rig;
    limber_body *body;
    limber_pose *base;
} mod;

static mod mod_load(const limber_rig *rig) {
    mod mod = {.rig = rig};
    limber_prefs *prefs = NULL;
    check(limber_prefs_create(NULL, &prefs, &error));
    check(limber_prefs_set_text(prefs, "scale.mode", "none", &error)); // The game has fitted the avatar already.
    limber_body_options options = {.size = sizeof options, .prefs = prefs};
    check(limber_body_create(rig, &options, &mod.body, &error));
    check(limber_pose_create(NULL, &mod.base, &error));
    limber_prefs_destroy(prefs);
    return mod;
}

// Runs after the game's own animation and solver, and before it draws.
static void mod_update(mod *mod, double time, limber_transform camera, limber_transform locals[NODES]) {
    check(limber_rig_read_locals(mod->rig, locals, NODES, mod->base));
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.base = mod->base;
    controls.head_weight = controls.spine_weight = 0;
    controls.arm_weight[LIMBER_LEFT] = controls.arm_weight[LIMBER_RIGHT] = 0;
    check(limber_body_set_controls(mod->body, &controls, &error));

    limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = camera}; // Add any trackers here.
    limber_input input = {.size = sizeof input, .devices = &head, .device_count = 1, .time = time};
    check(limber_body_update(mod->body, &input, &error));

    // This leaves the game's nodes alone, but for the waist: it must give if the hips are to swing under the chest.
    check(limber_rig_apply_locals(mod->rig, limber_body_get_pose(mod->body), locals, NODES));
}

// ---- What a player would see ----

static float distance(limber_transform a, limber_transform b) {
    return limber_vec3_distance(a.position, b.position);
}

static limber_transform camera_on(limber_transform head, limber_vec3 eye) {
    return (limber_transform){limber_transform_point(head, eye), head.rotation};
}

int main(void) {
    limber_rig *rig = NULL;
    limber_pose *scratch = NULL;
    check(limber_rig_create_mannequin(NULL, &rig, &error));
    check(limber_pose_create(NULL, &scratch, &error));
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    mod mod = mod_load(rig);

    float moved = 0; // The most that the mod moved the head or a hand.
    int frames_with_a_still_foot = 0;
    limber_transform locals[NODES], before[LIMBER_BONE_COUNT], shown[2][LIMBER_BONE_COUNT] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_transform *now = shown[frame % 2], *last = shown[1 - frame % 2];
        float time = (float)frame / RATE;
        game_animate(rig, scratch, time, locals);
        game_locate(rig, scratch, locals, before);
        mod_update(&mod, time, camera_on(before[LIMBER_BONE_HEAD], info.eye_offset), locals);
        game_locate(rig, scratch, locals, now);

        const limber_bone kept[] = {LIMBER_BONE_HEAD, LIMBER_BONE_LEFT_HAND, LIMBER_BONE_RIGHT_HAND};
        for (int i = 0; i < 3; i++)
            moved = fmaxf(moved, distance(before[kept[i]], now[kept[i]]));
        float stillest = INFINITY;
        const limber_bone feet[] = {LIMBER_BONE_LEFT_FOOT, LIMBER_BONE_LEFT_TOES, LIMBER_BONE_RIGHT_FOOT,
                                    LIMBER_BONE_RIGHT_TOES};
        for (int i = 0; i < 4; i++)
            stillest = fminf(stillest, RATE * distance(now[feet[i]], last[feet[i]]));
        frames_with_a_still_foot += stillest < 0.2f;
    }
    limber_body_destroy(mod.body);
    limber_pose_destroy(mod.base);
    limber_pose_destroy(scratch);
    limber_rig_destroy(rig);

    printf("The head and hands moved by at most %.3f mm. A foot was still in %d of %d frames.\n", 1000 * moved,
           frames_with_a_still_foot, FRAMES);
    return moved < 0.0001f && frames_with_a_still_foot > 0.9 * FRAMES ? 0 : EXIT_FAILURE;
}
