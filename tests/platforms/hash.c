// Prints a hash of every bit that the library puts out, a line for each scene. All platforms must print the same.
// Usage: hash [AVATAR FILE...], where each FILE is a recording (.csv, .bsor) or holds animations.
//
// The scenes are made here from a seed, with nothing but arithmetic and sqrtf, so that they too are the same
// everywhere.
#include <limber/limber.h>

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED = 1, RATE = 90, RECORDING_FRAMES = 180 * RATE, STILL_FRAMES = 3 * RATE, MOST_NODES = 1024 };
enum { THREE_POINTS = 3, ELEVEN_POINTS = 11 };

static limber_error error;

static void expect(bool is_so, const char *otherwise) {
    if (is_so)
        return;
    (void)fprintf(stderr, "hash: %s\n", otherwise);
    exit(EXIT_FAILURE);
}

static void must(limber_status status) {
    expect(status == LIMBER_OK, error.message);
}

// ---- Hashing ----

typedef struct digest {
    uint64_t value; // FNV-1a.
    uint32_t pose_count;
} digest;

static const digest empty_digest = {0xCBF29CE484222325U, 0};

static void add_bytes(digest *digest, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        digest->value = (digest->value ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

// As a host gets it: the local transform of every node.
static void add_pose(digest *digest, const limber_rig *rig, const limber_pose *pose) {
    static limber_transform locals[MOST_NODES];
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    expect(info.node_count <= MOST_NODES, "the avatar has too many nodes");
    expect(limber_rig_write_locals(rig, pose, locals, info.node_count) == LIMBER_OK, "a pose was refused");
    add_bytes(digest, locals, info.node_count * sizeof *locals);
    digest->pose_count++;
}

static void print_digest(const char *name, digest digest) {
    expect(digest.pose_count > 0, "a scene had no poses");
    printf("%016" PRIx64 " %6" PRIu32 " poses  %s\n", digest.value, digest.pose_count, name);
}

// ---- A seeded dancer ----

// From -1 to 1. It has no state, since compilers differ in the order in which they work out arguments.
static float noise(int channel, int index) {
    uint32_t bits = SEED + (uint32_t)channel * 0x9E3779B9U + (uint32_t)index * 0x85EBCA6BU;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return (float)(bits >> 8U) / 0x800000 - 1;
}

// Glides from 0 through a new value of `noise` in every `period` frames.
static float wander(int channel, int frame, int period) {
    int key = frame / period;
    float part = (float)(frame % period) / (float)period;
    float from = key ? noise(channel, key) : 0, to = noise(channel, key + 1);
    return from + (to - from) * part * part * (3 - 2 * part);
}

static limber_quat turn(float x, float y, float z) {
    float length = sqrtf(x * x + y * y + z * z + 1);
    return (limber_quat){x / length, y / length, z / length, 1 / length};
}

// At frame 0 it stands in a T-pose. Then it roams, turns, swings every joint, and at times sinks to the floor.
static void dance(const limber_rig *rig, int frame, limber_pose *pose) {
    limber_rig_get_rest_pose(rig, pose);
    float sink = wander(0, frame, 7 * RATE);
    sink = sink > 0 ? sink * sink * sink : 0;
    float height = limber_pose_get_hips(pose).y * (1 - 0.75f * sink);
    limber_pose_set_hips(pose, (limber_vec3){wander(1, frame, 3 * RATE), height, wander(2, frame, 2 * RATE)});
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        bool is_arm = bone == LIMBER_BONE_LEFT_UPPER_ARM || bone == LIMBER_BONE_RIGHT_UPPER_ARM ||
                      bone == LIMBER_BONE_LEFT_LOWER_ARM || bone == LIMBER_BONE_RIGHT_LOWER_ARM;
        float reach = is_arm ? 0.7f : 0.12f, angles[3];
        for (int axis = 0; axis < 3; axis++)
            angles[axis] = reach * wander(100 + 3 * bone + axis, frame, RATE / 2 + bone);
        limber_pose_set_rotation(pose, bone, turn(angles[0], angles[1], angles[2]));
    }
    limber_pose_set_rotation(pose, LIMBER_BONE_HIPS, turn(-1.2f * sink, 2 * wander(3, frame, 4 * RATE), 0));
}

// One frame of the dancer's recording, in which each device is lost now and then.
static limber_input record(const limber_rig *rig, limber_pose *pose, int frame, limber_device *devices, int count) {
    static const struct {
        limber_role role;
        limber_bone bone;
    } worn[ELEVEN_POINTS] = {
        {LIMBER_ROLE_HEAD, LIMBER_BONE_HEAD},
        {LIMBER_ROLE_LEFT_HAND, LIMBER_BONE_LEFT_HAND},
        {LIMBER_ROLE_RIGHT_HAND, LIMBER_BONE_RIGHT_HAND},
        {LIMBER_ROLE_HIPS, LIMBER_BONE_HIPS},
        {LIMBER_ROLE_LEFT_FOOT, LIMBER_BONE_LEFT_FOOT},
        {LIMBER_ROLE_RIGHT_FOOT, LIMBER_BONE_RIGHT_FOOT},
        {LIMBER_ROLE_CHEST, LIMBER_BONE_UPPER_CHEST},
        {LIMBER_ROLE_LEFT_KNEE, LIMBER_BONE_LEFT_LOWER_LEG},
        {LIMBER_ROLE_RIGHT_KNEE, LIMBER_BONE_RIGHT_LOWER_LEG},
        {LIMBER_ROLE_LEFT_ELBOW, LIMBER_BONE_LEFT_LOWER_ARM},
        {LIMBER_ROLE_RIGHT_ELBOW, LIMBER_BONE_RIGHT_LOWER_ARM},
    };
    limber_transform bones[LIMBER_BONE_COUNT];
    dance(rig, frame > STILL_FRAMES ? frame - STILL_FRAMES : 0, pose);
    limber_rig_locate_bones(rig, pose, bones, LIMBER_BONE_COUNT);
    for (int i = 0; i < count; i++) {
        bool is_lost = frame > STILL_FRAMES && noise(10 + i, frame / RATE) > 0.95f;
        devices[i] = (limber_device){.size = sizeof *devices,
                                     .role = worn[i].role,
                                     .pose = bones[worn[i].bone],
                                     .flags = is_lost ? LIMBER_DEVICE_LOST : 0};
    }
    return (limber_input){.size = sizeof(limber_input),
                          .devices = devices,
                          .device_count = (uint32_t)count,
                          .time = (double)frame / RATE};
}

// ---- Recordings ----

// A body as a host runs it, with a calibrator beside it.
typedef struct player {
    const limber_rig *rig;
    limber_body *body;
    limber_calibrator *calibrator;
    digest digest;
    uint32_t step_count, tracked_count;
} player;

static player start_player(const limber_rig *rig) {
    player player = {.rig = rig, .digest = empty_digest};
    must(limber_body_create(rig, NULL, &player.body, &error));
    must(limber_calibrator_create(NULL, &player.calibrator, &error));
    return player;
}

static void play(player *player, const limber_input *input) {
    limber_calibrator_report calibrator = {.size = sizeof calibrator};
    must(limber_calibrator_update(player->calibrator, input, &error));
    limber_calibrator_get_report(player->calibrator, &calibrator);
    if (calibrator.events & LIMBER_CALIBRATOR_LIVE_CHANGED)
        limber_body_set_calibration(player->body, limber_calibrator_get_live(player->calibrator));

    limber_body_report report = {.size = sizeof report};
    limber_role_report foot = {.size = sizeof foot};
    must(limber_body_update(player->body, input, &error));
    limber_body_get_report(player->body, &report);
    limber_body_get_role_report(player->body, LIMBER_ROLE_LEFT_FOOT, &foot);
    add_pose(&player->digest, player->rig, limber_body_get_pose(player->body));
    add_bytes(&player->digest, &report, sizeof report);
    player->step_count += (report.foot_flags[LIMBER_LEFT] & LIMBER_FOOT_CAME_DOWN) != 0;
    player->tracked_count += foot.drive == LIMBER_DRIVE_TRACKED;
}

static void destroy_player(player *player) {
    limber_calibrator_destroy(player->calibrator);
    limber_body_destroy(player->body);
}

static void hash_dancer(const limber_rig *rig, limber_pose *pose, int device_count, const char *name) {
    player player = start_player(rig);
    for (int frame = 0; frame < RECORDING_FRAMES; frame++) {
        limber_device devices[ELEVEN_POINTS];
        limber_input input = record(rig, pose, frame, devices, device_count);
        if (frame == RATE)
            limber_calibrator_trigger(player.calibrator);
        play(&player, &input);
    }
    if (device_count == THREE_POINTS)
        expect(player.step_count > 100, "the dancer hardly stepped");
    else
        expect(player.tracked_count > RECORDING_FRAMES / 2, "the dancer's trackers were hardly followed");
    print_digest(name, player.digest);
    destroy_player(&player);
}

// The packets that a body sends, and the body that another machine makes of them.
static void hash_remote_dancer(const limber_rig *rig, limber_pose *pose) {
    player local = start_player(rig), remote = start_player(rig);
    limber_sender *sender = NULL;
    limber_receiver *receiver = NULL;
    must(limber_sender_create(local.body, NULL, &sender, &error));
    must(limber_receiver_create(remote.body, NULL, &receiver, &error));
    for (int frame = 0; frame < 30 * RATE; frame++) {
        limber_device devices[THREE_POINTS];
        limber_input input = record(rig, pose, frame, devices, THREE_POINTS);
        must(limber_body_update(local.body, &input, &error));
        must(limber_sender_update(sender, &input, &error));
        uint8_t packet[LIMBER_PACKET_CAPACITY];
        for (size_t size; limber_sender_take_packet(sender, packet, sizeof packet, &size, &error) == LIMBER_OK;) {
            add_bytes(&remote.digest, packet, size);
            must(limber_receiver_give_packet(receiver, packet, size, input.time, &error));
        }
        must(limber_receiver_update(receiver, input.time, &error));
        add_pose(&remote.digest, rig, limber_body_get_pose(remote.body));
    }
    limber_receiver_report report = {.size = sizeof report};
    limber_receiver_get_report(receiver, &report);
    expect(report.used > 100, "hardly any packets arrived");
    print_digest("remote player", remote.digest);
    limber_receiver_destroy(receiver);
    limber_sender_destroy(sender);
    destroy_player(&remote);
    destroy_player(&local);
}

static int64_t read_file(void *file, void *bytes, size_t capacity) {
    size_t count = fread(bytes, 1, capacity, file);
    return ferror((FILE *)file) ? -1 : (int64_t)count;
}

static void hash_recording_file(const limber_rig *rig, const char *path, const char *name) {
    FILE *file = fopen(path, "rb");
    expect(file != NULL, "a recording could not be opened");
    limber_recording *recording = NULL;
    must(limber_recording_open(&(limber_stream_in){read_file, file}, NULL, &recording, &error));
    player player = start_player(rig);
    const limber_input *input = NULL;
    for (limber_status status; (status = limber_recording_read(recording, &input, &error)) != LIMBER_END;) {
        must(status);
        play(&player, input);
    }
    print_digest(name, player.digest);
    destroy_player(&player);
    limber_recording_destroy(recording);
    (void)fclose(file);
}

// ---- Animations ----

// Plays each clip of `source` on its own rig, between its keys.
static void add_clips(digest *digest, const limber_avatar *source, limber_pose *pose) {
    for (uint32_t index = 0; index < limber_avatar_get_clip_count(source); index++) {
        limber_clip *clip = NULL;
        must(limber_avatar_read_clip(source, index, &clip, &error));
        for (int frame = 0; frame <= limber_clip_get_key_time(clip, UINT32_MAX) * RATE; frame++) {
            limber_clip_sample(clip, (double)frame / RATE, pose);
            add_pose(digest, limber_avatar_get_rig(source), pose);
        }
        limber_clip_destroy(clip);
    }
}

static int32_t probe_slope(void *context, const limber_vec3 *from, float depth, float *height, limber_vec3 *normal) {
    (void)context, (void)depth;
    *height = 0.1f * from->x;
    *normal = (limber_vec3){-0.0995f, 0.995f, 0};
    return 1;
}

// Retargets the clips to `rig`, and animates it over a slope through every movement state, with a gaze and a layer.
static void hash_animator(const limber_avatar *source, const limber_rig *rig, const char *name) {
    digest digest = empty_digest;
    limber_bank *bank = NULL;
    limber_animator *animator = NULL;
    must(limber_bank_create(rig, NULL, &bank, &error));
    must(limber_bank_add_avatar(bank, source, NULL, NULL, &error));
    const char *first = limber_bank_get_clip_name(bank, 0);
    must(limber_bank_map_state(bank, LIMBER_MOVEMENT_IDLE, first, 0, &error));
    must(limber_bank_suggest_map(bank, &error));
    must(limber_animator_create(bank, NULL, &animator, &error));

    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = 1.0f / RATE;
    input.look_parts = LIMBER_LOOK_CHEST | LIMBER_LOOK_HEAD | LIMBER_LOOK_EYES;
    input.probe_ground = probe_slope;
    for (int frame = 0; frame < 40 * RATE; frame++) {
        input.movement = frame / (2 * RATE) % LIMBER_MOVEMENT_COUNT;
        input.velocity.z = 3 * wander(4, frame, RATE);
        input.placement.position.z += input.velocity.z * input.seconds;
        input.look_target = (limber_vec3){5 * wander(5, frame, RATE), 1.5f, input.placement.position.z - 2};
        if (frame == 25 * RATE)
            must(limber_animator_play(animator, LIMBER_LAYER_UPPER, first, NULL, &error));
        must(limber_animator_update(animator, &input, &error));
        add_pose(&digest, rig, limber_animator_get_pose(animator));
    }
    print_digest(name, digest);
    limber_animator_destroy(animator);
    limber_bank_destroy(bank);
}

typedef struct memory_file {
    char *bytes;
    size_t size, capacity;
} memory_file;

static int32_t write_memory(void *context, const void *bytes, size_t count) {
    memory_file *file = context;
    if (file->size + count > file->capacity) {
        file->capacity = 2 * (file->size + count);
        char *grown = realloc(file->bytes, file->capacity);
        expect(grown != NULL, "out of memory");
        file->bytes = grown;
    }
    memcpy(file->bytes + file->size, bytes, count);
    file->size += count;
    return 0;
}

// The dance is written as a file, whose bytes count too, and is read back and played.
static void hash_animation(const limber_avatar *avatar, limber_pose *pose, limber_format format, const char *name) {
    memory_file file = {0};
    limber_stream_out stream = {write_memory, &file};
    limber_writer *writer = NULL;
    must(limber_writer_create(avatar, format, &stream, &writer, &error));
    for (int frame = 0; frame <= 30 * RATE; frame += 3) {
        dance(limber_avatar_get_rig(avatar), frame, pose);
        must(limber_writer_add(writer, (double)frame / RATE, pose, &error));
    }
    must(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);

    digest digest = empty_digest;
    limber_avatar *source = NULL;
    add_bytes(&digest, file.bytes, file.size);
    must(limber_avatar_load(file.bytes, file.size, NULL, NULL, &source, &error));
    add_clips(&digest, source, pose);
    print_digest(name, digest);
    if (format == LIMBER_FORMAT_GLB)
        hash_animator(source, limber_avatar_get_rig(avatar), "animator");
    limber_avatar_destroy(source);
    free(file.bytes);
}

static void hash_file(const limber_rig *rig, limber_pose *pose, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (strstr(name, ".csv") || strstr(name, ".bsor")) {
        hash_recording_file(rig, path, name);
        return;
    }
    digest digest = empty_digest;
    limber_avatar *source = NULL;
    must(limber_avatar_load_file(path, NULL, &source, &error));
    add_clips(&digest, source, pose);
    print_digest(name, digest);
    char label[256];
    (void)snprintf(label, sizeof label, "animator with %s", name);
    hash_animator(source, rig, label);
    limber_avatar_destroy(source);
}

int main(int count, char **words) {
    limber_avatar *mannequin = NULL, *avatar = NULL;
    limber_pose *pose = NULL;
    must(limber_avatar_create_mannequin(NULL, &mannequin, &error));
    must(limber_pose_create(NULL, &pose, &error));

    hash_dancer(limber_avatar_get_rig(mannequin), pose, THREE_POINTS, "three points");
    hash_dancer(limber_avatar_get_rig(mannequin), pose, ELEVEN_POINTS, "eleven points");
    hash_remote_dancer(limber_avatar_get_rig(mannequin), pose);
    hash_animation(mannequin, pose, LIMBER_FORMAT_BVH, "animation as BVH");
    hash_animation(mannequin, pose, LIMBER_FORMAT_GLB, "animation as GLB");

    if (count > 1)
        must(limber_avatar_load_file(words[1], NULL, &avatar, &error));
    for (int i = 2; i < count; i++)
        hash_file(limber_avatar_get_rig(avatar), pose, words[i]);

    limber_avatar_destroy(avatar);
    limber_pose_destroy(pose);
    limber_avatar_destroy(mannequin);
    return EXIT_SUCCESS;
}
