// Passes frames and clips to their format. Every format states its length first, so GLB and VRMA are gathered until the
// end, and so is BVH unless its times are known beforehand.
#include "io/export/animation.h"
#include "io/export/retimer.h"

#include "animate/clip_space.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "io/stream.h"

#define EVEN_RATE 60.0      // Frames a second for a clip that BVH's one frame time does not suit...
#define LONGEST_EVENED 3600 // ...up to this many seconds.

struct limber_writer {
    const limber_avatar *avatar;
    limber_format format;
    limber_stream_out stream;
    limber_writer_options options;
    plain_skeleton plain;
    limber_node *nodes;
    armature armature;
    animation *animations;
    size_t count, capacity;
    bool is_finished;

    // For limber_writer_add.
    retimer frames;
    uint32_t frame_count;
    double start_time, last_time; // The second is from the first.

    // For BVH. Until it has begun, frames wait in `held`.
    bvh_writer bvh;
    bool has_begun;
    limber_clip *held;
};

static armature choose_armature(limber_writer *writer, transform *locals) {
    const limber_avatar *avatar = writer->avatar;
    if (writer->format == LIMBER_FORMAT_GLB)
        return lb_glb_armature(avatar, writer->nodes, locals);
    if (writer->format == LIMBER_FORMAT_VRMA)
        lb_vrma_skeleton(avatar, &writer->plain);
    else if (avatar->kind != AVATAR_BVH)
        lb_plain_skeleton_build(&writer->plain, avatar->rig, lb_rig_rest_pose(avatar->rig), true);
    return lb_armature_of(avatar, writer->plain.count > 0 ? &writer->plain : NULL, locals);
}

limber_status limber_writer_create(const limber_avatar *avatar, limber_format format, const limber_stream_out *stream,
                                   limber_writer **writer, limber_error *error) {
    *writer = NULL;
    if (!avatar || !stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "writing needs an avatar and a stream");
    if (format != LIMBER_FORMAT_BVH && format != LIMBER_FORMAT_VRMA && format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no format %d", (int)format);
    limber_writer *made = lb_allocate(&avatar->allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->avatar = avatar;
    made->format = format;
    made->stream = *stream;
    made->nodes = lb_allocate(&avatar->allocator, (size_t)avatar->bones.count + 1, sizeof *made->nodes);
    made->armature.locals = lb_allocate(&avatar->allocator, (size_t)avatar->bones.count + 1, sizeof(transform));
    if (!made->nodes || !made->armature.locals) {
        limber_writer_destroy(made);
        return FAIL_MEMORY(error);
    }
    made->armature = choose_armature(made, made->armature.locals);
    *writer = made;
    return LIMBER_OK;
}

static void drop_last_animation(limber_writer *writer) {
    animation *last = &writer->animations[--writer->count];
    lb_tracks_free(&last->keys);
    lb_free(&writer->avatar->allocator, last->name);
    limber_clip_destroy(writer->held);
    writer->held = NULL;
}

void limber_writer_destroy(limber_writer *writer) {
    if (!writer)
        return;
    while (writer->count > 0)
        drop_last_animation(writer);
    lb_bvh_writer_free(&writer->bvh);
    lb_free(&writer->avatar->allocator, writer->animations);
    lb_free(&writer->avatar->allocator, writer->nodes);
    lb_free(&writer->avatar->allocator, writer->armature.locals);
    lb_free(&writer->avatar->allocator, writer);
}

static limber_status check_open(const limber_writer *writer, limber_error *error) {
    return writer->is_finished ? FAIL(error, LIMBER_ERROR_ARGUMENT, "the file is finished already") : LIMBER_OK;
}

// ---- Passing frames to the format ----

static limber_status put_frame(void *context, size_t index, const timed_pose *frame, limber_error *error) {
    limber_writer *writer = context;
    animation *own = &writer->animations[index];
    lb_armature_pose(&writer->armature, &frame->pose);
    if (own->moves_root)
        lb_armature_move_root(&writer->armature, &frame->pose, frame->root);
    if (writer->format == LIMBER_FORMAT_BVH)
        return lb_bvh_add_frame(&writer->bvh, writer->armature.locals, &writer->stream, error);
    return lb_tracks_add(&own->keys, &writer->armature, frame->time, error);
}

// For the animation that is to be begun next.
static retimer next_retimer(limber_writer *writer) {
    return lb_retimer_create(&writer->options, lb_rig_rest_body(writer->avatar->rig),
                             (frame_sink){put_frame, writer, writer->count});
}

// `end` is the time of the last frame that came.
static limber_status end_animation(limber_writer *writer, retimer *in, double end, limber_error *error) {
    TRY(lb_retimer_finish(in, end, error));
    track_set *keys = &writer->animations[in->sink.animation].keys;
    if (keys->times.failed)
        return FAIL_MEMORY(error);
    float tolerance = writer->options.tolerance;
    return tolerance > 0 ? lb_tracks_simplify(keys, &writer->armature, tolerance, error) : LIMBER_OK;
}

// ---- BVH, which needs its timing before its first frame ----

static limber_status begin_bvh(limber_writer *writer, const double *times, uint32_t count, limber_error *error) {
    bvh_timing timing;
    TRY(lb_retimer_plan_even(&writer->frames, times, count, &timing, error));
    TRY(lb_bvh_begin(&writer->bvh, writer->avatar, &writer->armature, timing, error));
    writer->has_begun = true;
    return LIMBER_OK;
}

static limber_status write_held_frames(limber_writer *writer, limber_error *error) {
    const limber_clip *held = writer->held;
    double *times = lb_allocate(&held->allocator, held->key_count, sizeof *times);
    if (!times)
        return FAIL_MEMORY(error);
    for (uint32_t key = 0; key < held->key_count; key++)
        times[key] = held->keys[key].time;
    limber_status status = begin_bvh(writer, times, held->key_count, error);
    lb_free(&held->allocator, times);
    for (uint32_t key = 0; key < held->key_count && status == LIMBER_OK; key++) {
        timed_pose frame = {.time = held->keys[key].time};
        lb_clip_get_key(held, key, &frame.pose);
        status = lb_retimer_add(&writer->frames, &frame, error);
    }
    return status;
}

limber_status limber_writer_set_options(limber_writer *writer, const limber_writer_options *options,
                                        limber_error *error) {
    if (writer->count > 0 || writer->has_begun)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a writer's options must be set before it is given any motion");
    TRY(CHECK_SIZE(options, limber_writer_options, to, error));
    limber_writer_options known = {.size = sizeof known};
    if (options)
        sized_copy(&known, options);
    TRY(lb_check_writer_options(&known, writer->format, error));
    writer->options = known;
    return LIMBER_OK;
}

limber_status limber_writer_expect_times(limber_writer *writer, const double *times, size_t count,
                                         limber_error *error) {
    if (writer->count > 0 || writer->has_begun)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a writer's times must be given once, and before any motion");
    if (!times || count == 0 || count > INT32_MAX)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there are no times, or too many");
    for (size_t i = 0; i < count; i++)
        if (!(times[i] - times[0] < LONGEST_CLIP) || (i > 0 && !(times[i] > times[i - 1])))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "times[%zu] is not usable, or does not rise", i);
    writer->frames = next_retimer(writer);
    return writer->format == LIMBER_FORMAT_BVH ? begin_bvh(writer, times, (uint32_t)count, error) : LIMBER_OK;
}

// ---- Frames ----

// `name` may be NULL.
static limber_status begin_animation(limber_writer *writer, const char *name, limber_error *error) {
    const limber_allocator *allocator = &writer->avatar->allocator;
    if (writer->count > 0 && writer->format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a BVH or VRMA file holds one animation");
    animation *grown = lb_grow(allocator, writer->animations, &writer->capacity, writer->count + 1, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    writer->animations = grown;
    char *copy = name ? lb_allocate(allocator, strlen(name) + 1, 1) : NULL;
    animation *added = &writer->animations[writer->count++];
    *added = (animation){.name = copy ? memcpy(copy, name, strlen(name) + 1) : NULL};
    limber_status status = name && !copy ? FAIL_MEMORY(error) : LIMBER_OK;
    if (status == LIMBER_OK && writer->format != LIMBER_FORMAT_BVH)
        status = lb_tracks_create(&added->keys, &writer->armature, allocator, error);
    else if (status == LIMBER_OK && !writer->has_begun)
        status = lb_clip_create(allocator, &writer->held, error);
    if (status != LIMBER_OK)
        drop_last_animation(writer);
    return status;
}

static limber_status add_frame(limber_writer *writer, retimer *in, const timed_pose *frame, limber_error *error) {
    return writer->held ? lb_clip_add_key(writer->held, frame->time, &frame->pose, error)
                        : lb_retimer_add(in, frame, error);
}

limber_status limber_writer_add(limber_writer *writer, double time, const limber_pose *pose, limber_error *error) {
    TRY(check_open(writer, error));
    unsigned count = writer->frame_count;
    writer->start_time = count == 0 ? time : writer->start_time;
    time -= writer->start_time;
    if (!(fabs(time) < LONGEST_CLIP))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not a usable number of seconds", count + 1);
    if (count > 0 && time <= writer->last_time)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not later than the one before", count + 1);
    if (!pose || !lb_pose_is_usable(pose))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its pose is not finite", count + 1);
    if (count == 0) {
        retimer planned = writer->has_begun ? writer->frames : next_retimer(writer);
        TRY(begin_animation(writer, NULL, error));
        writer->frames = planned;
    }
    writer->frame_count++;
    writer->last_time = time;
    return add_frame(writer, &writer->frames, &(timed_pose){.time = time, .pose = *pose}, error);
}

// ---- Whole clips ----

// From clip space to where the file's own motion would play.
static transform clip_space_to_file(const limber_writer *writer) {
    if (writer->armature.plain)
        return (transform){VEC3_ZERO, {0, 1, 0, 0}};
    transform to_clip_space = lb_clip_space_of_rig(writer->avatar->rig, writer->armature.locals);
    if (writer->avatar->kind == AVATAR_BVH) // Its zero pose is seldom on the floor, and its frames are.
        to_clip_space.position = VEC3_ZERO;
    return transform_inverse(to_clip_space);
}

static bool is_even(const limber_clip *clip) {
    double gap = clip->key_count > 1 ? clip_duration(clip) / (clip->key_count - 1) : 0;
    for (uint32_t key = 0; key < clip->key_count; key++)
        if (fabs(clip->keys[key].time - clip_start(clip) - key * gap) > gap / 100)
            return false;
    return true;
}

static limber_status copy_clip(limber_writer *writer, retimer *in, const limber_clip *clip, limber_error *error) {
    transform to_file = clip_space_to_file(writer);
    double start = clip_start(clip), duration = clip_duration(clip);
    bool is_evened = writer->held && in->step == 0 && !is_even(clip) && duration < LONGEST_EVENED;
    uint32_t count = is_evened ? 2 + (uint32_t)fmax(duration * EVEN_RATE - 0.5, 0) : clip->key_count;
    in->file_from = in->step == 0 && in->from == 0 ? fmax(start, 0) : 0;
    if (clip->is_loop)
        lb_retimer_fit_loop(in, duration);
    for (uint32_t key = 0; key < count; key++) {
        double time = is_evened ? start + duration * key / (count - 1) : clip->keys[key].time;
        timed_pose frame = {.time = time - start,
                            .root = quat_rotate(to_file.rotation, limber_clip_sample_root(clip, time))};
        limber_clip_sample(clip, time, &frame.pose);
        pose_transform(&frame.pose, to_file);
        TRY(add_frame(writer, in, &frame, error));
    }
    return writer->held ? LIMBER_OK : end_animation(writer, in, duration, error);
}

limber_status limber_writer_add_clip(limber_writer *writer, const char *name, const limber_clip *clip,
                                     limber_error *error) {
    TRY(check_open(writer, error));
    if (!clip || !clip->is_retargeted)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the clip must be retargeted to the avatar first");
    if (writer->has_begun)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the writer was given times, and so takes only frames");
    bool moves_root = clip->root_motion == LIMBER_ROOT_MOTION_EXTRACT;
    if (moves_root && writer->format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "only a GLB can hold extracted root motion; keep or remove it");
    if (moves_root && !lb_has_one_root(writer->avatar))
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "no one node of the avatar carries all its bones, to take the root motion; keep or remove it");
    retimer in = next_retimer(writer);
    TRY(begin_animation(writer, name, error));
    writer->animations[in.sink.animation].moves_root = moves_root;
    limber_status status = copy_clip(writer, &in, clip, error);
    if (status != LIMBER_OK)
        drop_last_animation(writer);
    else if (writer->held)
        writer->frames = in;
    return status;
}

// ---- Finishing ----

static limber_status write_file(limber_writer *writer, limber_error *error) {
    if (writer->format == LIMBER_FORMAT_BVH)
        return lb_buffer_flush(&writer->bvh.text, &writer->stream, error);
    motion take = {writer->avatar, &writer->armature, writer->animations, writer->count, &writer->stream};
    return writer->format == LIMBER_FORMAT_VRMA ? lb_write_vrma(&take, error) : lb_write_glb(&take, error);
}

limber_status limber_writer_finish(limber_writer *writer, limber_error *error) {
    TRY(check_open(writer, error));
    if (writer->count == 0 || (writer->held && writer->held->key_count == 0))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there are no frames to write");
    writer->is_finished = true;
    if (writer->held)
        TRY(write_held_frames(writer, error));
    if (writer->held || writer->frame_count > 0)
        TRY(end_animation(writer, &writer->frames, writer->last_time, error));
    return write_file(writer, error);
}

limber_status limber_avatar_write_glb(const limber_avatar *avatar, const limber_stream_out *stream,
                                      limber_error *error) {
    limber_writer *writer = NULL;
    TRY(limber_writer_create(avatar, LIMBER_FORMAT_GLB, stream, &writer, error));
    limber_status status = write_file(writer, error);
    limber_writer_destroy(writer);
    return status;
}
