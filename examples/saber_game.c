// A saber game: the hands are the game's, so each fist must be on its hilt in every frame, however far the reach.
// Usage: saber_game [REPLAY], a Beat Saber replay or any other recording. Without one, a player swings wide.
#include <limber/limber.h>
#include <limber/math.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { RATE = 90, FRAMES = 5 * RATE };

// From the wrist to the middle of the fist: the defaults of "hands.grip.distance" and "hands.grip.depth".
#define GRIP_DISTANCE 0.075f
#define GRIP_DEPTH 0.03f

static limber_error error;

static void check(limber_status status) {
    if (status != LIMBER_OK) {
        puts(error.message);
        exit(EXIT_FAILURE);
    }
}

// ---- The player ----

static int64_t read_file(void *file, void *bytes, size_t capacity) {
    size_t count = fread(bytes, 1, capacity, file);
    return ferror((FILE *)file) ? -1 : (int64_t)count;
}

// NULL after the last frame.
static const limber_input *next_input(limber_recording *replay, int frame) {
    static limber_device devices[3];
    static limber_input swung = {.size = sizeof swung, .devices = devices, .device_count = 3};
    const limber_input *input = NULL;
    if (replay) {
        limber_status status = limber_recording_read(replay, &input, &error);
        check(status == LIMBER_END ? LIMBER_OK : status);
        return input;
    }
    swung.time = (double)frame / RATE;
    devices[0] =
        (limber_device){.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, {0, 0, 0, 1}}};
    for (int side = 0; side < 2; side++) {
        float pitch = 1.2f * (float)sin(7 * swung.time + 2 * side), reach = 0.55f + 0.3f * (float)sin(2 * swung.time);
        limber_transform hilt = {{side ? 0.3f : -0.3f, 1.35f + reach * sinf(pitch), -reach * cosf(pitch)},
                                 {sinf(pitch / 2 + 0.5f), 0, 0, cosf(pitch / 2 + 0.5f)}};
        devices[1 + side] =
            (limber_device){.size = sizeof *devices, .role = LIMBER_ROLE_LEFT_HAND + side, .pose = hilt};
    }
    return frame < FRAMES ? &swung : NULL;
}

// ---- The game ----

typedef struct outcome {
    int hands, far_hands; // In all frames.
    float longest_offset, worst_slip;
} outcome;

static void draw_hand(const limber_rig *rig, const limber_body *body, const limber_device *saber, outcome *outcome) {
    limber_side side = saber->role == LIMBER_ROLE_LEFT_HAND ? LIMBER_LEFT : LIMBER_RIGHT;
    limber_transform bones[LIMBER_BONE_RIGHT_HAND + 1];
    limber_rig_locate_bones(rig, limber_body_get_pose(body), bones, LIMBER_BONE_RIGHT_HAND + 1);
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);

    // The pose never stretches a bone. What the arm cannot reach, the game adds to the hand's node.
    limber_transform hand = bones[side == LIMBER_LEFT ? LIMBER_BONE_LEFT_HAND : LIMBER_BONE_RIGHT_HAND];
    hand.position = limber_vec3_add(hand.position, report.wrist_offset[side]);

    // The sabers keep their size, so the avatar is lowered by the lift and scaled to the player.
    hand.position.y -= report.lift;
    limber_vec3 to_fist = {side == LIMBER_LEFT ? -GRIP_DISTANCE : GRIP_DISTANCE, -GRIP_DEPTH, 0};
    limber_vec3 fist =
        limber_vec3_add(limber_quat_rotate(hand.rotation, to_fist), limber_vec3_scale(hand.position, 1 / report.scale));

    float offset = limber_vec3_length(report.wrist_offset[side]) / report.scale;
    float slip = limber_vec3_distance(fist, saber->pose.position);
    outcome->hands++;
    outcome->far_hands += offset > 0.01f;
    outcome->longest_offset = fmaxf(outcome->longest_offset, offset);
    outcome->worst_slip = fmaxf(outcome->worst_slip, slip);
}

static outcome play(const limber_rig *rig, limber_recording *replay) {
    limber_body *body = NULL;
    check(limber_body_create(rig, NULL, &body, &error));
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.owns_hand[LIMBER_LEFT] = controls.owns_hand[LIMBER_RIGHT] = 1;
    check(limber_body_set_controls(body, &controls, &error));

    outcome outcome = {0};
    const limber_input *input = NULL;
    for (int frame = 0; (input = next_input(replay, frame)); frame++) {
        check(limber_body_update(body, input, &error));
        for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++) {
            limber_role_report role = {.size = sizeof role};
            limber_body_get_role_report(body, device->role, &role);
            bool is_hand = device->role == LIMBER_ROLE_LEFT_HAND || device->role == LIMBER_ROLE_RIGHT_HAND;
            if (is_hand && role.loss == LIMBER_LOSS_NONE)
                draw_hand(rig, body, device, &outcome);
        }
    }
    limber_body_destroy(body);
    return outcome;
}

int main(int argc, char **argv) {
    limber_recording *replay = NULL;
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (argc > 1 && !file) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    if (file)
        check(limber_recording_open(&(limber_stream_in){read_file, file}, NULL, &replay, &error));
    limber_rig *rig = NULL;
    check(limber_rig_create_mannequin(NULL, &rig, &error));
    outcome outcome = play(rig, replay);
    limber_rig_destroy(rig);
    limber_recording_destroy(replay);
    if (file)
        (void)fclose(file);

    printf("Of %d hands, %d were out of reach, by up to %.1f cm. No fist was over %.3f mm from its hilt.\n",
           outcome.hands, outcome.far_hands, 100 * outcome.longest_offset, 1000 * outcome.worst_slip);
    bool was_tried = argc > 1 ? outcome.hands > 0 : outcome.far_hands > 0;
    return was_tried && outcome.worst_slip < 0.0001f ? 0 : EXIT_FAILURE;
}
