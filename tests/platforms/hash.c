// Prints a hash of every bit that the library puts out, a line for each scene. hashes.txt has what they must be.
// Usage: hash [AVATAR FILE...], where each FILE is a recording (.csv, .bsor) or holds animations.
#include "dancer.h"

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

enum { RECORDING_FRAMES = 180 * RATE, MOST_NODES = 1024 };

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
    if (calibrator.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED)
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

// ---- Batches ----

// They take the two rigs in turn.
enum { CROWD = 19, CROWD_FRAMES = 10 * RATE };

static digest play_crowd(const limber_rig *const rigs[2], limber_pose *pose, bool is_batched) {
    static limber_transform locals[CROWD][MOST_NODES];
    limber_device devices[CROWD][THREE_POINTS];
    limber_input inputs[CROWD];
    limber_body_job jobs[CROWD];
    for (int i = 0; i < CROWD; i++) {
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(rigs[i % 2], &info);
        expect(info.node_count <= MOST_NODES, "the avatar has too many nodes");
        jobs[i] = (limber_body_job){
            .size = sizeof *jobs, .local_count = info.node_count, .input = &inputs[i], .locals = locals[i]};
        must(limber_body_create(rigs[i % 2], NULL, &jobs[i].body, &error));
    }
    digest digest = empty_digest;
    for (int frame = 0; frame < CROWD_FRAMES; frame++) {
        for (int i = 0; i < CROWD; i++)
            inputs[i] = record_member(rigs[0], pose, i, frame, devices[i]);
        if (is_batched)
            must(limber_batch_update(jobs, CROWD, UINT32_MAX, &error));
        for (int i = 0; i < CROWD; i++) {
            if (!is_batched) {
                must(limber_body_update(jobs[i].body, &inputs[i], &error));
                add_pose(&digest, rigs[i % 2], limber_body_get_pose(jobs[i].body));
            } else {
                add_bytes(&digest, locals[i], jobs[i].local_count * sizeof **locals);
            }
        }
    }
    for (int i = 0; i < CROWD; i++)
        limber_body_destroy(jobs[i].body);
    return digest;
}

static void hash_crowd(const limber_rig *rig, const limber_rig *other, limber_pose *pose, const char *name) {
    const limber_rig *const rigs[] = {rig, other};
    digest single = play_crowd(rigs, pose, false);
    expect(play_crowd(rigs, pose, true).value == single.value, "a batch differs from single updates");
    print_digest(name, single);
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

static uint32_t probe_slope(void *context, const limber_vec3 *from, float depth, float *height, limber_vec3 *normal) {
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

    hash_crowd(limber_avatar_get_rig(mannequin), limber_avatar_get_rig(mannequin), pose, "a crowd");

    if (count > 1) {
        must(limber_avatar_load_file(words[1], NULL, &avatar, &error));
        hash_crowd(limber_avatar_get_rig(mannequin), limber_avatar_get_rig(avatar), pose, "a mixed crowd");
    }
    for (int i = 2; i < count; i++)
        hash_file(limber_avatar_get_rig(avatar), pose, words[i]);

    limber_avatar_destroy(avatar);
    limber_pose_destroy(pose);
    limber_avatar_destroy(mannequin);
    return EXIT_SUCCESS;
}
