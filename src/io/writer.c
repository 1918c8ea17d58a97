// Gathers frames and clips until the end, because every format states their number before them.
#include "io/puppet.h"

#include "animate/stage.h"
#include "base/error.h"
#include "base/memory.h"

#define EVEN_RATE 60.0      // Frames a second for a clip that BVH's one frame time does not suit...
#define LONGEST_EVENED 3600 // ...up to this many seconds.

struct limber_writer {
    const limber_avatar *avatar;
    limber_format format;
    limber_stream_out stream;
    transform *locals;
    animation *animations;
    size_t count, capacity;
    limber_clip *frames; // The animation that limber_writer_add has begun, or NULL.
    double start_time;
    bool is_finished;
};

limber_status limber_writer_create(const limber_avatar *avatar, limber_format format, const limber_stream_out *stream,
                                   limber_writer **writer, limber_error *error) {
    *writer = NULL;
    if (!avatar || !stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a writer needs an avatar and a stream");
    if (format != LIMBER_FORMAT_BVH && format != LIMBER_FORMAT_VRMA && format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no format %d", (int)format);
    limber_writer *made = lb_allocate(&avatar->allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (limber_writer){.avatar = avatar, .format = format, .stream = *stream};
    made->locals = lb_allocate(&avatar->allocator, (size_t)avatar->bones.count + 1, sizeof *made->locals);
    if (!made->locals) {
        limber_writer_destroy(made);
        return FAIL_MEMORY(error);
    }
    *writer = made;
    return LIMBER_OK;
}

static void drop_last_animation(limber_writer *writer) {
    animation *last = &writer->animations[--writer->count];
    limber_clip_destroy(last->clip);
    lb_free(&writer->avatar->allocator, last->name);
}

void limber_writer_destroy(limber_writer *writer) {
    if (!writer)
        return;
    while (writer->count > 0)
        drop_last_animation(writer);
    lb_free(&writer->avatar->allocator, writer->animations);
    lb_free(&writer->avatar->allocator, writer->locals);
    lb_free(&writer->avatar->allocator, writer);
}

static limber_status check_open(const limber_writer *writer, limber_error *error) {
    return writer->is_finished ? FAIL(error, LIMBER_ERROR_ARGUMENT, "the file is finished already") : LIMBER_OK;
}

// `name` may be NULL.
static limber_status begin_animation(limber_writer *writer, const char *name, limber_clip **clip, limber_error *error) {
    const limber_allocator *allocator = &writer->avatar->allocator;
    if (writer->count > 0 && writer->format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a BVH or VRMA file holds one animation");
    animation *grown = lb_grow(allocator, writer->animations, &writer->capacity, writer->count + 1, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    writer->animations = grown;
    TRY(lb_clip_create(allocator, clip, error));
    char *copy = name ? lb_allocate(allocator, strlen(name) + 1, 1) : NULL;
    writer->animations[writer->count++] = (animation){copy ? memcpy(copy, name, strlen(name) + 1) : NULL, *clip};
    if (!name || copy)
        return LIMBER_OK;
    drop_last_animation(writer);
    return FAIL_MEMORY(error);
}

limber_status limber_writer_add(limber_writer *writer, double time, const limber_pose *pose, limber_error *error) {
    TRY(check_open(writer, error));
    if (writer->frames)
        return limber_clip_add_key(writer->frames, time - writer->start_time, pose, error);
    limber_clip *frames = NULL;
    TRY(begin_animation(writer, NULL, &frames, error));
    writer->start_time = time;
    limber_status status = limber_clip_add_key(frames, time - writer->start_time, pose, error);
    if (status == LIMBER_OK)
        writer->frames = frames;
    else
        drop_last_animation(writer);
    return status;
}

// ---- Whole clips ----

// From the stage to where the file's own motion would play.
static transform stage_in_file(const limber_writer *writer) {
    const limber_avatar *avatar = writer->avatar;
    bool keeps_its_nodes =
        writer->format == LIMBER_FORMAT_GLB || (writer->format == LIMBER_FORMAT_BVH && avatar->kind == AVATAR_BVH);
    if (!keeps_its_nodes)
        return (transform){VEC3_ZERO, {0, 1, 0, 0}};
    transform stage = lb_stage_of_rig(avatar->rig, writer->locals);
    if (avatar->kind == AVATAR_BVH) // Its zero pose is seldom on the floor, and its frames are.
        stage.position = VEC3_ZERO;
    return transform_inverse(stage);
}

static bool is_even(const limber_clip *clip) {
    double gap = clip->key_count > 1 ? clip_duration(clip) / (clip->key_count - 1) : 0;
    for (uint32_t key = 0; key < clip->key_count; key++)
        if (fabs(clip->keys[key].time - clip_start(clip) - key * gap) > gap / 100)
            return false;
    return true;
}

static limber_status copy_clip(const limber_writer *writer, const limber_clip *from, limber_clip *to,
                               limber_error *error) {
    transform stage = stage_in_file(writer);
    bool is_bvh = writer->format == LIMBER_FORMAT_BVH;
    bool is_evened = is_bvh && !is_even(from) && clip_duration(from) < LONGEST_EVENED;
    uint32_t count = is_evened ? 2 + (uint32_t)fmax(clip_duration(from) * EVEN_RATE - 0.5, 0) : from->key_count;
    double start = is_bvh || clip_start(from) < 0 ? clip_start(from) : 0;
    to->root_motion = from->root_motion;
    for (uint32_t key = 0; key < count; key++) {
        double time = is_evened ? clip_start(from) + clip_duration(from) * key / (count - 1) : from->keys[key].time;
        limber_pose pose;
        limber_clip_sample(from, time, &pose);
        pose_carry(&pose, stage);
        TRY(lb_clip_add_key(to, time - start, &pose, error));
        to->keys[key].root = quat_rotate(stage.rotation, limber_clip_sample_root(from, time));
    }
    return LIMBER_OK;
}

limber_status limber_writer_add_clip(limber_writer *writer, const char *name, const limber_clip *clip,
                                     limber_error *error) {
    TRY(check_open(writer, error));
    if (!clip || !clip->is_retargeted)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the clip must be retargeted to the avatar first");
    if (clip->root_motion == LIMBER_ROOT_MOTION_EXTRACT && writer->format != LIMBER_FORMAT_GLB)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "only a GLB can hold extracted root motion; keep or remove it");
    if (clip->root_motion == LIMBER_ROOT_MOTION_EXTRACT && !lb_has_one_root(writer->avatar))
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "no one node of the avatar carries all its bones, to take the root motion; keep or remove it");
    limber_clip *copy = NULL;
    TRY(begin_animation(writer, name, &copy, error));
    limber_status status = copy_clip(writer, clip, copy, error);
    if (status != LIMBER_OK)
        drop_last_animation(writer);
    return status;
}

limber_status limber_writer_finish(limber_writer *writer, limber_error *error) {
    TRY(check_open(writer, error));
    if (writer->count == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there are no frames to write");
    writer->is_finished = true;
    motion take = {writer->avatar, writer->animations, writer->count, &writer->stream, writer->locals};
    if (writer->format == LIMBER_FORMAT_BVH)
        return lb_write_bvh(&take, error);
    return writer->format == LIMBER_FORMAT_VRMA ? lb_write_vrma(&take, error) : lb_write_glb(&take, error);
}

limber_status limber_avatar_write_glb(const limber_avatar *avatar, const limber_stream_out *stream,
                                      limber_error *error) {
    if (!avatar || !stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "writing needs an avatar and a stream");
    return lb_write_glb(&(motion){.avatar = avatar, .stream = stream}, error);
}
