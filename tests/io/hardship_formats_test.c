// Every format but the avatars', cut at each byte and read with each allocation failing in turn.
#include "io/hardship.h"

static limber_status read_recording(span file, const limber_allocator *allocator, limber_error *error) {
    limber_recording_options options;
    limber_recording_options_init(&options, sizeof options);
    options.allocator = allocator;
    options.handedness = LIMBER_HANDEDNESS_LEFT;
    limber_stream_in stream = stream_from(&file);
    limber_recording *recording = NULL;
    const limber_input *input = NULL;
    limber_status status = limber_recording_open(&stream, &options, &recording, error);
    while (status == LIMBER_OK)
        status = limber_recording_read(recording, &input, error);
    limber_recording_destroy(recording);
    return status == LIMBER_END ? LIMBER_OK : status;
}

static limber_status load_and_save_settings(span file, const limber_allocator *allocator, limber_error *error) {
    limber_prefs *prefs = NULL;
    bool has_failed = limber_prefs_create(allocator, &prefs, error) ||
                      limber_prefs_load(prefs, file.bytes, file.size, "vr.", error) ||
                      limber_prefs_save(prefs, file.bytes, file.size, "vr.", &nowhere, error);
    limber_prefs_destroy(prefs);
    return has_failed ? error->status : LIMBER_OK;
}

static limber_status load_and_save_calibration(span file, const limber_allocator *allocator, limber_error *error) {
    limber_calibration *calibration = NULL;
    bool has_failed = limber_calibration_load(file.bytes, file.size, allocator, &calibration, error) ||
                      limber_calibration_save(calibration, &nowhere, allocator, error);
    limber_calibration_destroy(calibration);
    return has_failed ? error->status : LIMBER_OK;
}

static const limber_rig *mannequin(void) {
    static limber_rig *rig;
    if (!rig)
        assert_ok(limber_rig_create_mannequin(scratch().allocator, &rig, &error));
    return rig;
}

static limber_status load_state_map(span file, const limber_allocator *allocator, limber_error *error) {
    limber_bank *bank = NULL;
    bool has_failed = limber_bank_create(mannequin(), allocator, &bank, error) ||
                      limber_bank_load_map(bank, file.bytes, file.size, error);
    limber_bank_destroy(bank);
    return has_failed ? error->status : LIMBER_OK;
}

static limber_status play_capture(span file, const limber_allocator *allocator, limber_error *error) {
    limber_playback_options options = {.size = sizeof options, .allocator = allocator};
    limber_stream_in stream = stream_from(&file);
    limber_playback *playback = NULL;
    limber_status status = limber_playback_open(&stream, &options, &playback, error);
    while (status == LIMBER_OK)
        status = limber_playback_step(playback, error);
    limber_playback_destroy(playback);
    return status == LIMBER_END ? LIMBER_OK : status;
}

static limber_status receive_packet(span packet, const limber_allocator *allocator, limber_error *error) {
    limber_body *body = NULL;
    limber_receiver *receiver = NULL;
    bool has_failed = limber_body_create(mannequin(), NULL, &body, error) ||
                      limber_receiver_create(body, &(limber_net_options){sizeof(limber_net_options), NULL, allocator},
                                             &receiver, error) ||
                      limber_receiver_give_packet(receiver, packet.bytes, packet.size, 0, error);
    limber_receiver_destroy(receiver);
    limber_body_destroy(body);
    return has_failed ? error->status : LIMBER_OK;
}

// ---- Samples that the library writes, of one frame of a user who stands ----

typedef struct samples {
    buffer calibration, capture, packet;
} samples;

static samples write_samples(void) {
    const limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, QUAT_IDENTITY}},
        {.size = sizeof *devices, .pose = {{0, 0.98f, -0.05f}, QUAT_IDENTITY}, .name = "LHR-1"},
    };
    const limber_input input = {.size = sizeof input, .device_count = COUNT_OF(devices), .devices = devices};
    samples made = {scratch(), scratch(), scratch()};
    limber_stream_out calibration = stream_into(&made.calibration), captured = stream_into(&made.capture);
    limber_calibrator *calibrator = NULL;
    limber_body *body = NULL;
    limber_capture *capture = NULL;
    limber_sender *sender = NULL;
    assert_ok(limber_calibrator_create(NULL, &calibrator, &error));
    assert_ok(limber_body_create(mannequin(), NULL, &body, &error));
    assert_ok(limber_capture_create(body, &captured, NULL, &capture, &error));
    assert_ok(limber_sender_create(body, NULL, &sender, &error));

    limber_calibrator_trigger(calibrator);
    assert_ok(limber_calibrator_update(calibrator, &input, &error));
    assert_ok(limber_calibration_save(limber_calibrator_get_calibration(calibrator), &calibration, NULL, &error));
    limber_body_set_calibration(body, limber_calibrator_get_calibration(calibrator));
    assert_ok(limber_body_update(body, &input, &error));
    assert_ok(limber_sender_update(sender, &input, &error));
    char *room = lb_buffer_extend(&made.packet, LIMBER_PACKET_CAPACITY);
    assert_ok(limber_sender_take_packet(sender, room, LIMBER_PACKET_CAPACITY, &made.packet.size, &error));
    limber_body_set_rig(body, mannequin());
    assert_ok(limber_capture_finish(capture, &error));

    limber_sender_destroy(sender);
    limber_capture_destroy(capture);
    limber_body_destroy(body);
    limber_calibrator_destroy(calibrator);
    return made;
}

// ---- The trials ----

// A cut that leaves fewer than `needed` bytes must be refused, unless it leaves only a byte-order mark.
static void endure(job work, span file, size_t needed) {
    starve(work, file);
    size_t step = file.size > 8000 ? 11 : 1;
    for (size_t size = 0; size < file.size; size += step)
        if (run_cut(work, file, size) == LIMBER_OK && size > 2 && size < needed)
            cr_assert_fail("it passed at %zu of %zu bytes", size, file.size);
}

static void endure_json(job work, const char *text) {
    size_t needed = (size_t)(strrchr(text, '}') - text) + 1;
    endure(work, span_of_text(text), needed);
    endure(work, in_utf16(text), 2 * needed);
}

Test(hardship, csv) {
    const char *text = CSV_HEADER "\n0,head,0,1.6,0,0,0,0,1\n0,\"LHR-1\",0,1,0,0,0,0,1\n1,left_hand,0,1,0,0,0,0,1\n";
    endure(read_recording, span_of_text(text), strlen("time,device,px,py"));
    endure(read_recording, in_utf16(text), 2 * strlen("time,device,px,py"));
}

Test(hardship, log) {
    const char *text = "time,HeadPosX,HeadPosY,HeadPosZ,HeadRotX,HeadRotY,HeadRotZ,HeadRotW\n"
                       "0,0,1.6,0,0,0,0,1\n0.011,0,1.6,0,0,0,0,1\n0.022,0,1.6,0,0,0,0,1\n";
    endure(read_recording, span_of_text(text), strlen("time,HeadPosX,HeadPosY"));
}

Test(hardship, bsor) {
    span replay = sample_replay("A player", 8, (const float[]){0, 1, 2}, 3);
    endure(read_recording, replay, replay.size);
}

Test(hardship, settings) {
    endure_json(load_and_save_settings,
                "{\"volume\": [1, \"\\u00e9\"], // The host's.\n \"vr\": {\"body.yaw.rate\": 5}}");
}

Test(hardship, state_map) {
    endure_json(load_state_map,
                "{\"version\": 1, \"states\": {\"idle\": \"a\", \"run\": {\"clip\": \"b\", \"speed\": 5}}}");
}

Test(hardship, calibration) {
    samples made = write_samples();
    endure_json(load_and_save_calibration, as_text(&made.calibration));
}

Test(hardship, capture) {
    samples made = write_samples();
    endure(play_capture, span_of_buffer(&made.capture), 1000); // Its avatar is longer than that.
}

Test(hardship, packet) {
    samples made = write_samples();
    endure(receive_packet, span_of_buffer(&made.packet), made.packet.size);
}
