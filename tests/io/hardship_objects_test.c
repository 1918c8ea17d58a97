// Every object that is not read from a file, made with each allocation failing in turn.
#include "io/hardship.h"

// Options that begin as zeros, with the job's allocator.
#define OPTIONS(type) (&(type){.size = sizeof(type), .allocator = allocator})

static limber_status make_body(span unused, const limber_allocator *allocator, limber_error *error) {
    (void)unused;
    limber_rig *rig = NULL;
    limber_calibration *calibration = NULL;
    limber_calibrator *calibrator = NULL;
    limber_body *body = NULL;
    limber_sender *sender = NULL;
    limber_receiver *receiver = NULL;
    limber_capture *capture = NULL;
    bool has_failed = limber_rig_create_mannequin(allocator, &rig, error) ||
                      limber_calibration_create(allocator, &calibration, error) ||
                      limber_calibrator_create(OPTIONS(limber_calibrator_options), &calibrator, error) ||
                      limber_body_create(rig, OPTIONS(limber_body_options), &body, error) ||
                      limber_sender_create(body, OPTIONS(limber_net_options), &sender, error) ||
                      limber_receiver_create(body, OPTIONS(limber_net_options), &receiver, error) ||
                      limber_capture_create(body, &nowhere, OPTIONS(limber_capture_options), &capture, error);
    limber_capture_destroy(capture);
    limber_receiver_destroy(receiver);
    limber_sender_destroy(sender);
    limber_body_destroy(body);
    limber_calibrator_destroy(calibrator);
    limber_calibration_destroy(calibration);
    limber_rig_destroy(rig);
    return has_failed ? error->status : LIMBER_OK;
}

static limber_status make_clip(span unused, const limber_allocator *allocator, limber_error *error) {
    (void)unused;
    limber_rig *rig = NULL;
    limber_pose *pose = NULL;
    limber_clip *clip = NULL, *retargeted = NULL;
    bool has_failed = limber_rig_create_mannequin(NULL, &rig, error) || limber_pose_create(allocator, &pose, error) ||
                      limber_clip_create(rig, allocator, &clip, error);
    for (int key = 0; key < 20 && !has_failed; key++) {
        limber_pose_set_rotation(pose, key, quat_about(VEC3_UP, 0.1f));
        has_failed = limber_clip_add_key(clip, key / 30.0, pose, error);
    }
    has_failed = has_failed || limber_clip_retarget(clip, rig, OPTIONS(limber_retarget_options), &retargeted, error);
    limber_clip_destroy(retargeted);
    limber_clip_destroy(clip);
    limber_pose_destroy(pose);
    limber_rig_destroy(rig);
    return has_failed ? error->status : LIMBER_OK;
}

static limber_status make_sources(span file, const limber_allocator *allocator, limber_error *error) {
    limber_stream_in stream = stream_from(&file);
    limber_recording *recording = NULL;
    limber_source *played = NULL, *pushed = NULL, *merged = NULL;
    limber_recorder *recorder = NULL;
    const limber_input *input = NULL;
    bool has_failed =
        limber_recording_open(&stream, NULL, &recording, error) ||
        limber_source_create_from_recording(recording, OPTIONS(limber_source_options), &played, error) ||
        limber_source_create(NULL, OPTIONS(limber_source_options), &pushed, error) ||
        limber_source_create_merged(played, pushed, NULL, OPTIONS(limber_source_options), &merged, error) ||
        limber_recorder_create(&nowhere, allocator, &recorder, error) || limber_source_read(merged, 0, &input, error) ||
        limber_recorder_add(recorder, input, error);
    limber_recorder_destroy(recorder);
    limber_source_destroy(merged);
    limber_source_destroy(pushed);
    limber_source_destroy(played);
    limber_recording_destroy(recording);
    return has_failed ? error->status : LIMBER_OK;
}

// ---- In an empty world ----

static uint32_t meet_nothing(void *context, const limber_query *query, limber_hit *hit) {
    (void)context, (void)query, (void)hit;
    return 0;
}

static uint32_t overlap_nothing(void *context, const limber_query *query, limber_hit *hits, uint32_t capacity) {
    (void)capacity;
    return meet_nothing(context, query, hits);
}

static int32_t build_nothing(void *context, const limber_ragdoll_part *parts, uint32_t count) {
    (void)context, (void)parts, (void)count;
    return -1;
}

static void locate_nothing(void *context, uint32_t part, limber_transform *place) {
    (void)context, (void)part, (void)place;
}

static void remove_nothing(void *context) {
    (void)context;
}

static limber_status make_character(span unused, const limber_allocator *allocator, limber_error *error) {
    (void)unused;
    const limber_physics physics = {
        .size = sizeof physics, .cast_ray = meet_nothing, .sweep = meet_nothing, .overlap = overlap_nothing};
    const limber_ragdoll_physics engine = {sizeof engine, NULL, build_nothing, locate_nothing, remove_nothing};
    limber_rig *rig = NULL;
    limber_character *character = NULL;
    limber_camera *camera = NULL;
    limber_ragdoll *ragdoll = NULL;
    bool has_failed = limber_rig_create_mannequin(NULL, &rig, error) ||
                      limber_character_create(&physics, OPTIONS(limber_character_options), &character, error) ||
                      limber_camera_create(&physics, OPTIONS(limber_camera_options), &camera, error) ||
                      limber_ragdoll_create(rig, &engine, OPTIONS(limber_ragdoll_options), &ragdoll, error);
    limber_ragdoll_destroy(ragdoll);
    limber_camera_destroy(camera);
    limber_character_destroy(character);
    limber_rig_destroy(rig);
    return has_failed ? error->status : LIMBER_OK;
}

Test(memory, any_object_may_fail_to_be_made) {
    const job jobs[] = {make_body, make_clip, make_sources, make_character};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        starve(jobs[i], span_of_text(CSV_HEADER "\n0,head,0,1.6,0,0,0,0,1\n1,head,0,1.6,0,0,0,0,1\n"));
}
