#include "bench/player.h"

#include "bench/workout.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/tracking.h"

#include <stdlib.h>

enum { T_POSE_FRAMES = 150, MOST_BYTES_A_FRAME = 64 };

#define FRAME_SECONDS (1.0 / 90)

// In the order in which people add trackers. The offset is from the bone's joint, in metres and the bone's axes.
static const struct strap {
    const char *serial;
    limber_role role;
    limber_bone bone;
    vec3 offset;
} straps[] = {
    {"LHR-1A", LIMBER_ROLE_HIPS, LIMBER_BONE_HIPS, {0, 0.03f, -0.13f}},
    {"LHR-2B", LIMBER_ROLE_LEFT_FOOT, LIMBER_BONE_LEFT_FOOT, {0, 0.02f, -0.08f}},
    {"LHR-3C", LIMBER_ROLE_RIGHT_FOOT, LIMBER_BONE_RIGHT_FOOT, {0, 0.02f, -0.08f}},
    {"LHR-4D", LIMBER_ROLE_CHEST, LIMBER_BONE_UPPER_CHEST, {0, 0, -0.13f}},
    {"LHR-5E", LIMBER_ROLE_LEFT_KNEE, LIMBER_BONE_LEFT_UPPER_LEG, {0, -0.33f, -0.08f}},
    {"LHR-6F", LIMBER_ROLE_RIGHT_KNEE, LIMBER_BONE_RIGHT_UPPER_LEG, {0, -0.33f, -0.08f}},
    {"LHR-7A", LIMBER_ROLE_LEFT_ELBOW, LIMBER_BONE_LEFT_UPPER_ARM, {-0.2f, 0.06f, 0}},
    {"LHR-8B", LIMBER_ROLE_RIGHT_ELBOW, LIMBER_BONE_RIGHT_UPPER_ARM, {0.2f, 0.06f, 0}},
};

static limber_input wear_on_pose(const limber_rig *rig, const limber_pose *pose, double time, uint32_t device_count,
                                 limber_device *devices) {
    transform bones[BODY_BONES];
    limber_rig_locate_bones(rig, pose, bones, BODY_BONES);
    transform head = bones[LIMBER_BONE_HEAD];
    worn_devices worn;
    limber_input input =
        *wear(&worn, time, (transform){transform_point(head, rig_info_of(rig).eye_offset), head.rotation},
              (transform[]){bones[LIMBER_BONE_LEFT_HAND], bones[LIMBER_BONE_RIGHT_HAND]});
    for (uint32_t i = 0; i < WORN_COUNT; i++)
        devices[i] = worn.devices[i];
    for (uint32_t i = WORN_COUNT; i < device_count; i++) {
        const struct strap *strap = &straps[i - WORN_COUNT];
        devices[i] =
            (limber_device){.size = sizeof(limber_device),
                            .role = strap->role,
                            .pose = {transform_point(bones[strap->bone], strap->offset), bones[strap->bone].rotation},
                            .name = strap->serial};
    }
    input.devices = devices;
    input.device_count = device_count;
    return input;
}

static limber_calibrator *calibrate(const limber_rig *rig, uint32_t device_count, const limber_prefs *prefs) {
    limber_calibrator_options options = {.size = sizeof options, .prefs = prefs};
    limber_calibrator *calibrator = NULL;
    limber_error error;
    require(limber_calibrator_create(&options, &calibrator, &error), NULL, &error);
    limber_pose *pose = create_pose();
    limber_rig_get_rest_pose(rig, pose);
    for (int frame = 0; frame < T_POSE_FRAMES; frame++) {
        limber_device devices[WORN_COUNT + COUNT_OF(straps)];
        limber_input input = wear_on_pose(rig, pose, frame * FRAME_SECONDS, device_count, devices);
        require(limber_calibrator_update(calibrator, &input, &error), NULL, &error);
    }
    limber_pose_destroy(pose);
    return calibrator;
}

static limber_body *create_body(const limber_rig *rig, const limber_prefs *prefs) {
    limber_body_options options = {.size = sizeof options, .prefs = prefs};
    limber_body *body = NULL;
    limber_error error;
    require(limber_body_create(rig, &options, &body, &error), NULL, &error);
    return body;
}

// The workout has only a head and hands, so a body gives the rest.
static void perform(bench_player *player, const limber_rig *rig, uint32_t device_count, const limber_prefs *prefs) {
    motion workout = make_workout();
    limber_body *body = create_body(rig, prefs);
    player->frame_count = workout.count;
    player->frames = allocate(workout.count, sizeof *player->frames);
    player->devices = allocate(workout.count * device_count, sizeof *player->devices);
    for (size_t i = 0; i < workout.count; i++) {
        worn_devices worn;
        limber_body_update(body, wear_on_frame(&worn, &workout, i), NULL);
        player->frames[i] = wear_on_pose(rig, limber_body_get_pose(body), worn.input.time, device_count,
                                         player->devices + i * device_count);
    }
    limber_body_destroy(body);
    motion_free(&workout);
}

static void send(bench_player *player, const limber_rig *rig, const limber_prefs *prefs) {
    limber_body *body = create_body(rig, prefs);
    limber_body_set_calibration(body, limber_calibrator_get_live(player->calibrator));
    limber_sender *sender = NULL;
    limber_error error;
    require(limber_sender_create(body, NULL, &sender, &error), NULL, &error);
    size_t used = 0, capacity = player->frame_count * MOST_BYTES_A_FRAME;
    player->packets = allocate(player->frame_count, sizeof *player->packets);
    player->bytes = allocate(capacity, 1);
    for (size_t i = 0; i < player->frame_count; i++) {
        limber_body_update(body, &player->frames[i], NULL);
        limber_sender_update(sender, &player->frames[i], NULL);
        player->packets[i].first = (uint32_t)used;
        for (size_t size, k = 0; k < COUNT_OF(player->packets->size); k++, used += size) {
            limber_status status =
                limber_sender_take_packet(sender, player->bytes + used, capacity - used, &size, &error);
            require(status == LIMBER_END ? LIMBER_OK : status, NULL, &error);
            player->packets[i].size[k] = (uint16_t)size;
        }
    }
    limber_role_report last = {.size = sizeof last};
    limber_body_get_role_report(body, player->devices[player->frames->device_count - 1].role, &last);
    if (last.drive != LIMBER_DRIVE_TRACKED)
        die("the benchmark's trackers were not calibrated, so its times would mean nothing");
    limber_sender_destroy(sender);
    limber_body_destroy(body);
}

bench_player bench_player_make(uint32_t device_count, const limber_prefs *prefs) {
    limber_rig *rig = NULL;
    limber_error error;
    require(limber_rig_create_mannequin(NULL, &rig, &error), NULL, &error);
    bench_player player = {.calibrator = calibrate(rig, device_count, prefs)};
    perform(&player, rig, device_count, prefs);
    send(&player, rig, prefs);
    limber_rig_destroy(rig);
    return player;
}

void bench_player_free(bench_player *player) {
    limber_calibrator_destroy(player->calibrator);
    free(player->frames);
    free(player->devices);
    free(player->packets);
    free(player->bytes);
}
