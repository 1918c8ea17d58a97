// Reads the head and sabers from a BSOR file, BeatLeader's Beat Saber replay.
#include "io/recording.h"

#include "base/error.h"
#include "base/quat.h"

enum {
    MAGIC = 0x442d3d69,
    VERSION = 1,
    INFO_TAG = 0,
    FRAMES_TAG = 1,
    STRINGS_TO_PLAYER_NAME = 5,
    STRINGS_TO_SCORE = 8,
    STRINGS_AFTER_SCORE = 3,
    SCORE_BYTES = 4,
    SETTINGS_BYTES = 21, // Jump distance, handedness, height, start time, fail time and speed.
    LONGEST_PLATFORM_NAME = 32,
    MOST_UNCOUNTED_BYTES = 1024,
    STAMP_BYTES = 8, // A frame's time and frame rate.
    POSE_BYTES = 28,
};

#define SHORTEST_INTERVAL 1e-5f // Seconds. A frame that comes sooner is a repeat.

static const limber_role roles[] = {LIMBER_ROLE_HEAD, LIMBER_ROLE_LEFT_HAND, LIMBER_ROLE_RIGHT_HAND};

static bool skip(source *from, size_t count) {
    return lb_source_take(from, count).size == count;
}

static bool peek_count(source *from, uint32_t *count) {
    span bytes = lb_source_peek(from, sizeof *count);
    *count = load_unsigned(bytes.bytes, bytes.size);
    return bytes.size == sizeof *count;
}

static bool skip_strings(source *from, int count) {
    for (uint32_t length = 0; count > 0; count--)
        if (!peek_count(from, &length) || !skip(from, sizeof length) || length > SOURCE_WINDOW || !skip(from, length))
            return false;
    return true;
}

// Some recorders counted the name's characters, not its bytes. The rest of it runs up to the platform's length.
static bool skip_rest_of_player_name(source *from) {
    uint32_t length = 0;
    for (int i = 0; i < MOST_UNCOUNTED_BYTES && peek_count(from, &length); i++) {
        if (length <= LONGEST_PLATFORM_NAME)
            return true;
        source_take_byte(from);
    }
    return false;
}

static bool skip_info(source *from) {
    return source_take_byte(from) == INFO_TAG && skip_strings(from, STRINGS_TO_PLAYER_NAME) &&
           skip_rest_of_player_name(from) && skip_strings(from, STRINGS_TO_SCORE) && skip(from, SCORE_BYTES) &&
           skip_strings(from, STRINGS_AFTER_SCORE) && skip(from, SETTINGS_BYTES);
}

bool lb_is_replay(source *from) {
    uint32_t magic = 0;
    return peek_count(from, &magic) && magic == MAGIC;
}

limber_status lb_replay_open(replay *bsor, source *from, limber_error *error) {
    *bsor = (replay){.from = from};
    skip(from, sizeof(uint32_t));
    int version = source_take_byte(from);
    if (version != VERSION && version != SOURCE_END)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this replay is BSOR version %d; Limber reads version 1", version);
    if (!skip_info(from) || source_take_byte(from) != FRAMES_TAG || !peek_count(from, &bsor->frame_count))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the replay's info section is damaged or cut short");
    skip(from, sizeof bsor->frame_count);
    return LIMBER_OK;
}

// Players angle their sabers to carry on the line of the forearm, so a blade is taken to lie along the straightened
// fingers. The grip pose is that, turned toward the thumb by the default of "hands.grip.angle".
static quat grip_of_saber(quat saber) {
    return quat_mul(saber, quat_about(VEC3_RIGHT, 60 * DEGREES));
}

// Undoes Unity's handedness.
static limber_device read_device(const char *bytes, limber_role role) {
    float v[POSE_BYTES / sizeof(float)];
    for (size_t i = 0; i < COUNT_OF(v); i++)
        v[i] = load_float(bytes + i * sizeof(float));
    bool is_starting_up = v[0] == 0 && v[1] == 0 && v[2] == 0;
    quat rotation = {-v[3], -v[4], v[5], v[6]};
    return (limber_device){
        .size = sizeof(limber_device),
        .role = role,
        .pose = {{v[0], v[1], -v[2]}, role == LIMBER_ROLE_HEAD ? rotation : grip_of_saber(rotation)},
        .flags = is_starting_up ? LIMBER_DEVICE_LOST : 0,
        .name = limber_role_name(role),
    };
}

limber_status lb_replay_read(replay *bsor, recorded_frame *frame, limber_error *error) {
    const size_t frame_bytes = STAMP_BYTES + COUNT_OF(roles) * POSE_BYTES;
    while (bsor->frames_read < bsor->frame_count) {
        span bytes = lb_source_take(bsor->from, frame_bytes);
        bsor->frames_read++;
        if (bytes.size < frame_bytes)
            return FAIL(error, LIMBER_ERROR_FORMAT, "frame %u of %u: the replay is cut short",
                        (unsigned)bsor->frames_read, (unsigned)bsor->frame_count);
        float time = load_float(bytes.bytes);
        if (!isfinite(time) || time - bsor->last_time < SHORTEST_INTERVAL)
            continue;
        frame->input.time = bsor->last_time = time;
        frame->input.device_count = COUNT_OF(roles);
        for (size_t i = 0; i < COUNT_OF(roles); i++)
            frame->devices[i] = read_device(bytes.bytes + STAMP_BYTES + i * POSE_BYTES, roles[i]);
        return LIMBER_OK;
    }
    if (bsor->last_time == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the replay has no frames after the song's start");
    return LIMBER_END;
}
