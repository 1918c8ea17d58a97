// The seeds that the library makes, so that they are never out of date. tests/fuzz/seeds has those written by hand.
#include "fuzz/fuzz.h"

#include "rig/pose.h"

#include <stdio.h>

static const char *seed_folder;

// Empties the buffer.
static void save(buffer *seed, const char *target, int number) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s/made%d", seed_folder, target, number);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(seed->bytes, 1, seed->size, file) == seed->size && fclose(file) == 0);
    lb_buffer_free(seed);
}

static void make_motion(limber_format format, buffer *seed) {
    limber_avatar *avatar = NULL;
    limber_writer *writer = NULL;
    limber_stream_out stream = stream_into(seed);
    MUST(limber_avatar_create_mannequin(NULL, &avatar, &why));
    MUST(limber_writer_create(avatar, format, &stream, &writer, &why));
    for (int key = 0; key < 2; key++) {
        limber_pose pose;
        dancer_pose(30 * key, &pose);
        MUST(limber_writer_add(writer, key, &pose, &why));
    }
    MUST(limber_writer_finish(writer, &why));
    limber_writer_destroy(writer);
    limber_avatar_destroy(avatar);
}

static void make_replay(buffer *seed) {
    enum { STRINGS_BEFORE_SCORE = 13, STRINGS_AFTER_SCORE = 3, OTHER_INFO_BYTES = 21, FRAMES = 3 };
    lb_buffer_append(seed, (span){"\x69\x3d\x2d\x44\x01\x00", 6});
    for (int i = 0; i < STRINGS_BEFORE_SCORE; i++)
        lb_buffer_append(seed, (span){"\x01\0\0\0a", 5});
    lb_buffer_extend(seed, 4 + 4 * STRINGS_AFTER_SCORE + OTHER_INFO_BYTES);
    lb_buffer_append_byte(seed, 1);
    lb_buffer_append_unsigned(seed, FRAMES, 4);
    for (int frame = 0; frame < FRAMES; frame++) {
        lb_buffer_append_floats(seed, (const float[]){(float)frame / 90, 0}, 2);
        for (int device = 0; device < 3; device++)
            lb_buffer_append_floats(seed, (const float[]){0.1f * (float)device, 1.6f, 0, 0, 0, 0, 1}, 7);
    }
}

static void make_calibration(buffer *seed) {
    limber_calibration *calibration = NULL;
    limber_stream_out stream = stream_into(seed);
    MUST(limber_calibration_create(NULL, &calibration, &why));
    limber_calibration_copy(calibration, dancer_calibration());
    MUST(limber_calibration_set_trim(calibration, mannequin(), LIMBER_ROLE_HIPS,
                                     &(limber_transform){{0, 0.01f, 0}, {0, 0, 0, 1}}, &why));
    MUST(limber_calibration_save(calibration, &stream, NULL, &why));
    limber_calibration_destroy(calibration);
}

// A game whose capture starts part of the way through, with all that a host can give.
static void make_game(int device_count, buffer *captured, buffer *packets) {
    limber_body *body = NULL;
    limber_sender *sender = NULL;
    limber_capture *capture = NULL;
    limber_stream_out stream = stream_into(captured);
    MUST(limber_body_create(mannequin(), NULL, &body, &why));
    MUST(limber_sender_create(body, NULL, &sender, &why));
    limber_body_set_calibration(body, device_count > 3 ? dancer_calibration() : NULL);
    for (int frame = 400; frame < 440; frame++) {
        limber_input input = dancer_input(frame, device_count);
        limber_fingers fingers = {.size = sizeof fingers, .curl = {0.5f}};
        limber_play_space space = {UNMOVED, 1};
        limber_ground ground[] = {{0, {0, 1, 0}}, {0.1f, {0, 1, 0}}};
        if (frame > 420) {
            input.fingers[0] = &fingers;
            input.play_space = &space;
            input.ground = ground;
        }
        if (frame == 437)
            MUST(limber_capture_create(body, &stream, NULL, &capture, &why));
        MUST(limber_body_update(body, &input, &why));
        MUST(limber_sender_update(sender, &input, &why));
        char packet[UINT8_MAX];
        size_t size = 0;
        while (ACCEPTS(limber_sender_take_packet(sender, packet, sizeof packet, &size, &why))) {
            lb_buffer_append(packets, (span){(const char[]){10, (char)size}, 2});
            lb_buffer_append(packets, (span){packet, size});
        }
    }
    MUST(limber_capture_finish(capture, &why));
    limber_capture_destroy(capture);
    limber_sender_destroy(sender);
    limber_body_destroy(body);
}

// For the targets that draw calls from bytes. Half are zeros, which are ordinary values.
static void make_calls(uint32_t bits, buffer *seed) {
    for (int i = 0; i < 96; i++) {
        bits = bits * 1664525U + 1013904223U;
        lb_buffer_append_byte(seed, (char)(bits >> 31U ? bits >> 16U : 0));
    }
}

void write_seeds(const char *folder) {
    static const char *const callers[] = {"body", "calibrator", "animator", "character"};
    seed_folder = folder;
    buffer seed = empty_buffer(), other = empty_buffer();
    for (limber_format format = LIMBER_FORMAT_BVH; format <= LIMBER_FORMAT_GLB; format++) {
        make_motion(format, &seed);
        save(&seed, format == LIMBER_FORMAT_BVH ? "bvh" : "gltf", format);
    }
    make_replay(&seed);
    save(&seed, "bsor", 0);
    make_calibration(&seed);
    save(&seed, "calibration", 0);
    for (int device_count = 3; device_count <= 11; device_count += 8) {
        make_game(device_count, &seed, &other);
        save(&seed, "capture", device_count);
        save(&other, "packets", device_count);
    }
    for (int i = 0; i < 64; i++) {
        make_calls((uint32_t)i, &seed);
        save(&seed, callers[i % 4], i);
    }
}
