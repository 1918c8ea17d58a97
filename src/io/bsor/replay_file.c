#include "io/bsor/replay_file.h"

#include "base/error.h"

enum { MAGIC = 0x442d3d69, VERSION = 1 };
enum { INFO_TAG, FRAMES_TAG, NOTES_TAG, WALLS_TAG, HEIGHTS_TAG, PAUSES_TAG, OFFSETS_TAG };

enum {
    STRINGS_TO_PLAYER_NAME = 5,
    STRINGS_TO_SCORE = 6, // After the platform and the tracking system.
    STRINGS_TO_MODIFIERS = 2,
    SCORE_BYTES = 4,
    SETTINGS_BYTES = 17, // Jump distance, handedness, height, start time and fail time.
    LONGEST_PLATFORM_NAME = 32,
    MOST_UNCOUNTED_BYTES = 1024,
    STAMP_BYTES = 8, // A frame's time and frame rate.
    POSE_BYTES = 28,
    NOTE_BYTES = 12, // Before its kind of event.
    CUT_BYTES = 72,  // After it, for a good or a bad cut.
    LAST_CUT_EVENT = 1,
    WALL_BYTES = 16,
    HEIGHT_BYTES = 8,
    PAUSE_BYTES = 12,
};

#define SLOWEST_PRACTICE 0.01f
#define FASTEST_PRACTICE 100.0f

static bool skip(stream_reader *from, size_t count) {
    return lb_stream_take(from, count).size == count;
}

static bool peek_count(stream_reader *from, uint32_t *count) {
    span bytes = lb_stream_peek(from, sizeof *count);
    *count = load_unsigned(bytes.bytes, bytes.size);
    return bytes.size == sizeof *count;
}

static bool take_count(stream_reader *from, uint32_t *count) {
    return peek_count(from, count) && skip(from, sizeof *count);
}

// The text is valid until the reader is next used.
static bool take_string(stream_reader *from, span *text) {
    uint32_t length = 0;
    if (!take_count(from, &length) || length > STREAM_WINDOW)
        return false;
    *text = lb_stream_take(from, length);
    return text->size == length;
}

static bool skip_strings(stream_reader *from, int count) {
    for (span text; count > 0; count--)
        if (!take_string(from, &text))
            return false;
    return true;
}

// ---- The info section ----

// Some recorders counted the name's characters, not its bytes. The rest of it runs up to the platform's length.
static bool skip_rest_of_player_name(stream_reader *from) {
    uint32_t length = 0;
    for (int i = 0; i < MOST_UNCOUNTED_BYTES && peek_count(from, &length); i++) {
        if (length <= LONGEST_PLATFORM_NAME)
            return true;
        stream_take_byte(from);
    }
    return false;
}

static bool read_runtime(stream_reader *from, saber_runtime *runtime) {
    span text;
    if (!take_string(from, &text))
        return false;
    bool is_steam = span_starts_with(text, "steam");
    if (!take_string(from, &text))
        return false;
    if (span_starts_with(text, "OpenXR"))
        *runtime = is_steam ? SABER_OPENXR_STEAM : SABER_OPENXR_OTHER;
    else if (span_starts_with(text, "OpenVR") || (is_steam && !span_starts_with(text, "Oculus")))
        *runtime = SABER_OPENVR;
    else
        *runtime = SABER_OCULUS;
    return true;
}

// Modifiers are codes with commas between, such as "GN,FS".
static float speed_of_modifiers(span codes) {
    static const struct {
        const char *code;
        float speed;
    } speeds[] = {{"SS", 0.85f}, {"FS", 1.2f}, {"SF", 1.5f}};
    for (size_t start = 0, end = 0; start < codes.size; start = ++end) {
        while (end < codes.size && codes.bytes[end] != ',')
            end++;
        for (size_t i = 0; i < COUNT_OF(speeds); i++)
            if (end - start == strlen(speeds[i].code) && span_starts_with(span_after(codes, start), speeds[i].code))
                return speeds[i].speed;
    }
    return 1;
}

// Practice mode's speed, which is 0 outside it, takes the place of a modifier's.
static bool read_speed(stream_reader *from, float *speed) {
    span text;
    if (!take_string(from, &text))
        return false;
    *speed = speed_of_modifiers(text);
    span settings = lb_stream_take(from, SETTINGS_BYTES + sizeof(float));
    if (settings.size < SETTINGS_BYTES + sizeof(float))
        return false;
    float practice = load_float(settings.bytes + SETTINGS_BYTES);
    *speed = practice == 0 ? *speed : practice;
    return true;
}

static bool read_info(stream_reader *from, replay_info *info) {
    return stream_take_byte(from) == INFO_TAG && skip_strings(from, STRINGS_TO_PLAYER_NAME) &&
           skip_rest_of_player_name(from) && read_runtime(from, &info->runtime) &&
           skip_strings(from, STRINGS_TO_SCORE) && skip(from, SCORE_BYTES) &&
           skip_strings(from, STRINGS_TO_MODIFIERS) && read_speed(from, &info->speed);
}

static bool begin_section(stream_reader *from, int tag, uint32_t *count) {
    return stream_take_byte(from) == tag && take_count(from, count);
}

bool lb_is_replay(stream_reader *from) {
    uint32_t magic = 0;
    return peek_count(from, &magic) && magic == MAGIC;
}

limber_status lb_replay_read_info(stream_reader *from, replay_info *info, limber_error *error) {
    skip(from, sizeof(uint32_t));
    int version = stream_take_byte(from);
    if (version != VERSION && version != STREAM_END)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this replay is BSOR version %d; Limber reads version 1", version);
    if (!read_info(from, info) || !begin_section(from, FRAMES_TAG, &info->frame_count))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the replay's info section is damaged or cut short");
    if (!(info->speed >= SLOWEST_PRACTICE && info->speed <= FASTEST_PRACTICE))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the replay's info section is damaged: its practice speed is %g",
                    (double)info->speed);
    return LIMBER_OK;
}

// ---- The frames, and what follows them ----

// Undoes Unity's handedness.
static transform load_pose(const char *bytes) {
    float v[POSE_BYTES / sizeof(float)];
    for (size_t i = 0; i < COUNT_OF(v); i++)
        v[i] = load_float(bytes + i * sizeof(float));
    return (transform){{v[0], v[1], -v[2]}, {-v[3], -v[4], v[5], v[6]}};
}

static bool read_pose(stream_reader *from, transform *pose) {
    span taken = lb_stream_take(from, POSE_BYTES);
    if (taken.size == POSE_BYTES)
        *pose = load_pose(taken.bytes);
    return taken.size == POSE_BYTES;
}

bool lb_replay_read_frame(stream_reader *from, replay_frame *frame) {
    span stamp = lb_stream_take(from, STAMP_BYTES);
    if (stamp.size < STAMP_BYTES)
        return false;
    frame->time = load_float(stamp.bytes);
    return read_pose(from, &frame->head) && read_pose(from, &frame->saber[LIMBER_LEFT]) &&
           read_pose(from, &frame->saber[LIMBER_RIGHT]);
}

static bool skip_note(stream_reader *from) {
    uint32_t event = 0;
    return skip(from, NOTE_BYTES) && take_count(from, &event) && (event > LAST_CUT_EVENT || skip(from, CUT_BYTES));
}

bool lb_replay_read_offsets(stream_reader *from, transform offsets[2]) {
    static const size_t item_bytes[] = {
        [WALLS_TAG] = WALL_BYTES, [HEIGHTS_TAG] = HEIGHT_BYTES, [PAUSES_TAG] = PAUSE_BYTES};
    for (int tag = NOTES_TAG; tag <= PAUSES_TAG; tag++) {
        uint32_t count = 0;
        if (!begin_section(from, tag, &count))
            return false;
        for (; count > 0; count--)
            if (!(tag == NOTES_TAG ? skip_note(from) : skip(from, item_bytes[tag])))
                return false;
    }
    return stream_take_byte(from) == OFFSETS_TAG && read_pose(from, &offsets[LIMBER_LEFT]) &&
           read_pose(from, &offsets[LIMBER_RIGHT]);
}
