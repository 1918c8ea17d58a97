// Writes what freeze.sh cannot get from the limber program: the performer's take, some clips, and packets.
// Usage: make_samples TAKE.csv CLIPS.glb PACKETS.txt
#include "client/client.h"

static int32_t write_to(void *file, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count ? 0 : -1;
}

static void write_take(const limber_rig *rig, FILE *file) {
    limber_recorder *recorder = NULL;
    MUST(limber_recorder_create(&(limber_stream_out){write_to, file}, NULL, &recorder, &error));
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_device devices[DEVICES];
        limber_input input = perform(rig, frame, devices);
        MUST(limber_recorder_add(recorder, &input, &error));
    }
    limber_recorder_destroy(recorder);
}

// One for each movement state, and named for it.
static void write_clips(const limber_avatar *avatar, FILE *file) {
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    limber_clip *clip = performed_clip(rig), *retargeted = NULL;
    limber_writer *writer = NULL;
    MUST(limber_clip_retarget(clip, rig, NULL, &retargeted, &error));
    MUST(limber_writer_create(avatar, LIMBER_FORMAT_GLB, &(limber_stream_out){write_to, file}, &writer, &error));
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++)
        MUST(limber_writer_add_clip(writer, limber_movement_name(movement), retargeted, &error));
    MUST(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);
    limber_clip_destroy(retargeted);
    limber_clip_destroy(clip);
}

// A line for each: the frame that sent it, and its bytes in hexadecimal.
static void write_packets(const limber_rig *rig, FILE *file) {
    limber_calibration *calibration = calibrated(rig);
    limber_body *body = wrist_body(rig, calibration);
    limber_sender *sender = NULL;
    MUST(limber_sender_create(body, NULL, &sender, &error));
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_device devices[DEVICES];
        limber_input input = perform(rig, frame, devices);
        limber_fingers fist = {.size = sizeof fist, .curl = {1, 1, 1, 1, 1}};
        input.fingers[LIMBER_LEFT] = &fist;
        MUST(limber_body_update(body, &input, &error));
        MUST(limber_sender_update(sender, &input, &error));
        uint8_t bytes[LIMBER_PACKET_CAPACITY];
        for (size_t count; limber_sender_take_packet(sender, bytes, sizeof bytes, &count, &error) == LIMBER_OK;) {
            EXPECT(fprintf(file, "%d ", frame) > 0);
            for (size_t i = 0; i < count; i++)
                EXPECT(fprintf(file, i + 1 < count ? "%02x" : "%02x\n", bytes[i]) > 0);
        }
    }
    limber_sender_destroy(sender);
    limber_body_destroy(body);
    limber_calibration_destroy(calibration);
}

int main(int count, char **paths) {
    EXPECT(count == 4);
    FILE *take = fopen(paths[1], "wb"), *clips = fopen(paths[2], "wb"), *packets = fopen(paths[3], "wb");
    EXPECT(take && clips && packets);
    limber_avatar *avatar = NULL;
    MUST(limber_avatar_create_mannequin(NULL, &avatar, &error));
    write_take(limber_avatar_get_rig(avatar), take);
    write_clips(avatar, clips);
    write_packets(limber_avatar_get_rig(avatar), packets);
    limber_avatar_destroy(avatar);
    return fclose(take) || fclose(clips) || fclose(packets);
}
