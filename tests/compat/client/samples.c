// Opens each stored sample whole, and then has it refused as if it were from a newer version.
#include "client.h"

// ---- Files in memory ----

typedef struct sample {
    char bytes[1 << 19]; // With a terminator.
    size_t count, read_to;
} sample;

// Valid until the next.
static sample *load(const char *path) {
    static sample loaded;
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    loaded.count = fread(loaded.bytes, 1, sizeof loaded.bytes - 1, file);
    loaded.bytes[loaded.count] = '\0';
    loaded.read_to = 0;
    EXPECT(feof(file) && fclose(file) == 0);
    return &loaded;
}

static int64_t read_from(void *context, void *bytes, size_t capacity) {
    sample *from = context;
    size_t count = from->count - from->read_to < capacity ? from->count - from->read_to : capacity;
    memcpy(bytes, from->bytes + from->read_to, count);
    from->read_to += count;
    return (int64_t)count;
}

static sample *load_as_newer(const char *path) {
    sample *json = load(path);
    char *version = strstr(json->bytes, "\"version\": ");
    EXPECT(version);
    version[strlen("\"version\":")] = '9'; // So 1 becomes 91.
    return json;
}

static bool is_too_new(limber_status status) {
    return status == LIMBER_ERROR_VERSION && strstr(error.message, "from a newer Limber");
}

static void check_frame(const limber_rig *rig, const limber_input *input, int frame) {
    limber_device truth[DEVICES];
    perform(rig, frame, truth);
    EXPECT(input->device_count == DEVICES && fabs(input->time * RATE - frame) < 0.01);
    for (int i = 0; i < DEVICES; i++) {
        const limber_device *device = LIMBER_ELEMENT(limber_device, input->devices, i);
        limber_quat a = device->pose.rotation, b = truth[i].pose.rotation;
        EXPECT(device->role == truth[i].role && !(device->flags & LIMBER_DEVICE_LOST));
        EXPECT(!truth[i].name || strcmp(device->name, truth[i].name) == 0);
        EXPECT(apart(device->pose.position, truth[i].pose.position) < 0.02f);
        EXPECT(fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) > 0.9999f);
    }
}

// ---- The formats ----

static void open_settings(void) {
    limber_prefs *prefs = NULL, *typed = NULL;
    MUST(limber_prefs_create(NULL, &prefs, &error));
    MUST(limber_prefs_create(NULL, &typed, &error));
    MUST(limber_prefs_load_file(prefs, "settings.json", NULL, &error));
    int count = 0;
    float value = 0, stored = 0;
    for (char *line = strtok(load("settings.json")->bytes, "\n"); line; line = strtok(NULL, "\n")) {
        char name[100], text[100];
        if (sscanf(line, " \"%99[^\"]\"%*[: \"]%99[^\",]", name, text) != 2 || strcmp(name, "version") == 0)
            continue;
        MUST(limber_prefs_set_text(typed, name, text, &error));
        MUST(limber_prefs_get(typed, name, &stored, &error));
        MUST(limber_prefs_get(prefs, name, &value, &error));
        EXPECT(value == stored);
        count++;
    }
    MUST(limber_prefs_get(prefs, "body.yaw.rate", &value, &error));
    EXPECT(value == 5 && count > 100);

    sample *newer = load_as_newer("settings.json");
    EXPECT(is_too_new(limber_prefs_load(prefs, newer->bytes, newer->count, NULL, &error)));
    limber_prefs_destroy(typed);
    limber_prefs_destroy(prefs);
}

static limber_calibration *open_calibration(const limber_rig *rig) {
    limber_calibration *calibration = NULL;
    sample *newer = load_as_newer("calibration.json");
    EXPECT(is_too_new(limber_calibration_load(newer->bytes, newer->count, NULL, &calibration, &error)));

    MUST(limber_calibration_load_file("calibration.json", NULL, &calibration, &error));
    limber_device worn[DEVICES];
    perform(rig, 0, worn);
    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(calibration, &info);
    EXPECT(info.pose == LIMBER_CALIBRATION_T_POSE && !info.is_seated);
    EXPECT(fabsf(info.eye_height.metres - worn[0].pose.position.y) < 0.02f);
    EXPECT(fabsf(info.arm_span.metres - apart(worn[1].pose.position, worn[2].pose.position)) < 0.05f);
    limber_tracker_info tracker = {.size = sizeof tracker};
    int found = 0;
    for (uint32_t index = 0; limber_calibration_get_tracker(calibration, index, &tracker) == LIMBER_OK; index++)
        for (int i = 3; i < DEVICES; i++)
            found += strcmp(tracker.name, worn[i].name) == 0 && tracker.role == worn[i].role &&
                     tracker.state == LIMBER_TRACKER_WORN;
    EXPECT(found == 3);
    return calibration;
}

static void open_recording(const limber_rig *rig, const limber_calibration *calibration) {
    limber_body *body = wrist_body(rig, calibration);
    limber_recording_options options;
    limber_recording_options_init(&options, sizeof options);
    limber_recording *recording = NULL;
    sample *file = load("recording.csv");
    MUST(limber_recording_open(&(limber_stream_in){read_from, file}, &options, &recording, &error));
    const limber_input *input = NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        MUST(limber_recording_read(recording, &input, &error));
        check_frame(rig, input, frame);
        MUST(limber_body_update(body, input, &error));
    }
    EXPECT(limber_recording_read(recording, &input, &error) == LIMBER_END);
    EXPECT(is_performing(rig, limber_body_get_pose(body), FRAMES));
    limber_recording_destroy(recording);
    limber_body_destroy(body);

    const char remark[] = "# limber-recording 91\n";
    memmove(file->bytes + strlen(remark), file->bytes, file->count);
    memcpy(file->bytes, remark, sizeof remark - 1);
    file->count += strlen(remark);
    file->read_to = 0;
    EXPECT(is_too_new(limber_recording_open(&(limber_stream_in){read_from, file}, NULL, &recording, &error)));
}

static void open_capture(const limber_rig *rig) {
    limber_playback_options options;
    limber_playback_options_init(&options, sizeof options);
    limber_playback *playback = NULL;
    sample *file = load("capture.limbcap");
    MUST(limber_playback_open(&(limber_stream_in){read_from, file}, &options, &playback, &error));
    limber_playback_report report = {.size = sizeof report};
    for (int frame = 0; frame < FRAMES; frame++) {
        MUST(limber_playback_step(playback, &error));
        limber_playback_get_report(playback, &report);
        EXPECT(report.kind == LIMBER_UPDATE_WHOLE);
        check_frame(rig, report.input, frame);
    }
    EXPECT(limber_playback_step(playback, &error) == LIMBER_END && !limber_playback_get_note(playback, 0));
    EXPECT(report.update_count == FRAMES && strcmp(report.version, LIMBER_VERSION) == 0);
    EXPECT(is_performing(report.rig, limber_body_get_pose(limber_playback_get_body(playback)), FRAMES));
    limber_playback_destroy(playback);

    file->bytes[8] = 91;
    file->read_to = 0;
    EXPECT(is_too_new(limber_playback_open(&(limber_stream_in){read_from, file}, NULL, &playback, &error)));
}

// As docs/network.md has it.
static void seal(uint8_t *packet, size_t count) {
    unsigned sum = 0xFF;
    for (size_t i = 0; i + 1 < count; i++) {
        sum ^= packet[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1U ^ (sum & 0x80U ? 0x12FU : 0);
    }
    packet[count - 1] = (uint8_t)~sum;
}

static void open_packets(const limber_rig *rig) {
    limber_net_options options;
    limber_net_options_init(&options, sizeof options);
    limber_body *body = NULL;
    limber_receiver *receiver = NULL;
    MUST(limber_body_create(rig, NULL, &body, &error));
    MUST(limber_receiver_create(body, &options, &receiver, &error));
    uint8_t packet[LIMBER_PACKET_CAPACITY] = {0};
    size_t count = 0;
    uint32_t given = 0;
    char *line = strtok(load("packets.txt")->bytes, "\n"), *digits = NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (; line && strtol(line, &digits, 10) == frame; line = strtok(NULL, "\n"), given++) {
            for (count = 0, digits++; *digits; digits += 2)
                packet[count++] = (uint8_t)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
            MUST(limber_receiver_give_packet(receiver, packet, count, (double)frame / RATE, &error));
        }
        MUST(limber_receiver_update(receiver, (double)frame / RATE, &error));
    }
    limber_receiver_report report = {.size = sizeof report};
    limber_receiver_get_report(receiver, &report);
    EXPECT(!line && given > 90 && report.used == given && report.state == LIMBER_RECEIVER_PLAYING);
    const limber_pose *pose = limber_body_get_pose(body);
    EXPECT(report.sender_time > 4.4 && is_performing(rig, pose, (int)lround(report.sender_time * RATE)));
    EXPECT(fabsf(limber_pose_get_rotation(pose, LIMBER_BONE_LEFT_INDEX_PROXIMAL).w) < 0.95f);

    packet[0] |= 15U; // The last version that there can be.
    seal(packet, count);
    EXPECT(is_too_new(limber_receiver_give_packet(receiver, packet, count, (double)FRAMES / RATE, &error)));
    limber_receiver_destroy(receiver);
    limber_body_destroy(body);
}

static void open_map(const limber_rig *rig) {
    limber_bank *bank = NULL;
    MUST(limber_bank_create(rig, NULL, &bank, &error));
    MUST(limber_bank_load_map_file(bank, "map.json", &error));
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++) {
        const char *name = limber_bank_get_state_name(bank, movement);
        EXPECT(name && strcmp(name, limber_movement_name(movement)) == 0);
    }
    sample *newer = load_as_newer("map.json");
    EXPECT(is_too_new(limber_bank_load_map(bank, newer->bytes, newer->count, &error)));
    limber_bank_destroy(bank);
}

void open_samples(const limber_rig *rig) {
    open_settings();
    limber_calibration *calibration = open_calibration(rig);
    open_recording(rig, calibration);
    limber_calibration_destroy(calibration);
    open_capture(rig);
    open_packets(rig);
    open_map(rig);
}
