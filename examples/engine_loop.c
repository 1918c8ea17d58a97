// An engine's frame: a player snap-turns, teleports, walks with the stick and rides a lift. Only the walk takes steps.
// Usage: engine_loop [FILE], which also records a capture that `limber solve FILE` plays.
#include <limber/capture.h>
#include <limber/limber.h>
#include <limber/math.h>
#include <limber/settings.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 90, TURN = 1 * RATE, TELEPORT = 2 * RATE, WALK = 3 * RATE, STOP = 5 * RATE, LIFT = 7 * RATE };
enum { FRAMES = 8 * RATE, DEVICES = 3 };

static const char SETTINGS[] = "{\"client.volume\": 0.8, \"client.vr.hands.pose\": \"wrist\"}";
static limber_error error;

static void check(limber_status status) {
    if (status != LIMBER_OK) {
        puts(error.message);
        exit(EXIT_FAILURE);
    }
}

// ---- What the engine has already ----

typedef struct player {
    limber_vec3 place; // Of the play space, in the world.
    float yaw;
    limber_vec3 stick; // Metres a second.
} player;

static void move_player(player *player, int frame) {
    if (frame == TURN)
        player->yaw += 0.785f;
    if (frame == TELEPORT)
        player->place = (limber_vec3){40, 3, -25};
    float speed = frame >= WALK && frame < STOP ? 1.4f : 0;
    player->stick = (limber_vec3){-speed * sinf(player->yaw), 0, -speed * cosf(player->yaw)};
    player->place.x += player->stick.x / RATE;
    player->place.z += player->stick.z / RATE;
    player->place.y += frame >= LIFT ? 2.0f / RATE : 0;
}

static limber_transform to_world(const player *player, float x, float y, float z) {
    limber_transform placement = {player->place, limber_quat_from_axis_angle((limber_vec3){0, 1, 0}, player->yaw)};
    return limber_transform_mul(placement, (limber_transform){{x, y, z}, {0, 0, 0, 1}});
}

// The user is 1.70 m to the eyes, and sways a little.
static void poll_devices(const player *player, double time, limber_device devices[DEVICES]) {
    float sway = 0.02f * (float)sin(3 * time);
    const limber_transform poses[DEVICES] = {to_world(player, sway, 1.7f, 0), to_world(player, -0.25f, 1.1f, -0.15f),
                                             to_world(player, 0.25f, 1.1f, -0.15f)};
    for (int i = 0; i < DEVICES; i++)
        devices[i] = (limber_device){.size = sizeof *devices, .role = LIMBER_ROLE_HEAD + i, .pose = poses[i]};
}

// ---- What it adds for Limber ----

static int32_t write_now(void *file, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count && fflush(file) == 0 ? 0 : -1; // Flushed, to outlive a crash.
}

static limber_body *create_body(const limber_rig *rig) {
    limber_prefs *prefs = NULL;
    limber_body *body = NULL;
    check(limber_prefs_create(NULL, &prefs, &error));
    check(limber_prefs_load(prefs, SETTINGS, strlen(SETTINGS), "client.vr.", &error));
    limber_body_options options = {.size = sizeof options, .prefs = prefs};
    check(limber_body_create(rig, &options, &body, &error));
    limber_prefs_destroy(prefs);
    return body;
}

typedef struct outcome {
    int walking_steps, other_steps;
    float worst_view; // Metres from the avatar's eyes to the headset.
} outcome;

static void run_frame(limber_body *body, const player *player, int frame, outcome *outcome) {
    // Simulate.
    limber_device devices[DEVICES];
    limber_play_space space = {to_world(player, 0, 0, 0), 1};
    limber_input input = {.size = sizeof input, .devices = devices, .device_count = DEVICES};
    input.time = (double)frame / RATE;
    input.play_space = &space;
    input.travel = player->stick;
    poll_devices(player, input.time, devices);
    check(limber_body_update(body, &input, &error));

    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    for (int side = 0; side < 2; side++)
        if (report.foot_flags[side] & LIMBER_FOOT_CAME_DOWN) // Play a footstep at report.foothold[side].
            ++*(frame >= WALK && frame < LIFT ? &outcome->walking_steps : &outcome->other_steps);

    // Just before drawing, catch up with the devices.
    input.time += 0.008;
    poll_devices(player, input.time, devices);
    check(limber_body_update_late(body, &input, &error));
    limber_body_get_report(body, &report);

    // The avatar's root stays at the world's origin, scaled by 1 / report.scale to fit the user.
    limber_vec3 eyes = report.camera.position, headset = devices[0].pose.position;
    float x = eyes.x / report.scale - headset.x, z = eyes.z / report.scale - headset.z;
    float y = (eyes.y - report.lift) / report.scale - headset.y;
    outcome->worst_view = fmaxf(outcome->worst_view, sqrtf(x * x + y * y + z * z));
}

int main(int argc, char **argv) {
    limber_rig *rig = NULL; // An engine gives its own skeleton to limber_rig_create.
    check(limber_rig_create_mannequin(NULL, &rig, &error));
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    limber_transform *locals = calloc(info.node_count, sizeof *locals);
    limber_body *body = create_body(rig);

    limber_capture *capture = NULL;
    FILE *file = argc > 1 ? fopen(argv[1], "wb") : NULL;
    if (argc > 1 && !file) {
        perror(argv[1]);
        exit(EXIT_FAILURE);
    }
    if (file)
        check(limber_capture_create(body, &(limber_stream_out){write_now, file}, NULL, &capture, &error));

    player player = {0};
    outcome outcome = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        move_player(&player, frame);
        run_frame(body, &player, frame, &outcome);
        check(limber_rig_write_locals(rig, limber_body_get_pose(body), locals, info.node_count)); // Now draw these.
    }
    if (file) {
        check(limber_capture_finish(capture, &error));
        (void)fclose(file);
    }
    limber_capture_destroy(capture);
    limber_body_destroy(body);
    limber_rig_destroy(rig);
    free(locals);

    printf("The walk took %d steps, and the turn, teleport and lift %d. The eyes were within %.2f mm of the headset.\n",
           outcome.walking_steps, outcome.other_steps, 1000 * outcome.worst_view);
    return outcome.walking_steps >= 4 && outcome.other_steps == 0 && outcome.worst_view < 0.0001f ? 0 : EXIT_FAILURE;
}
