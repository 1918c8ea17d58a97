// Gathers frames until the end, because every format states their number before them.
#include "io/puppet.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

static const double LONGEST_TAKE = 1e9; // Seconds.

struct limber_writer {
    const limber_avatar *avatar;
    limber_format format;
    limber_stream_out stream;
    limber_clip *clip;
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
    limber_status status = lb_clip_create(&avatar->allocator, &made->clip, error);
    if (status == LIMBER_OK)
        *writer = made;
    else
        limber_writer_destroy(made);
    return status;
}

void limber_writer_destroy(limber_writer *writer) {
    if (!writer)
        return;
    limber_clip_destroy(writer->clip);
    lb_free(&writer->avatar->allocator, writer);
}

static bool is_finite_pose(const limber_pose *pose) {
    float total = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        total += quat_dot(pose->rotation[bone], pose->rotation[bone]);
    return isfinite(total) && isfinite(vec3_length(pose->hips));
}

limber_status limber_writer_add(limber_writer *writer, double time, const limber_pose *pose, limber_error *error) {
    unsigned count = limber_clip_get_key_count(writer->clip);
    if (writer->is_finished)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the file is finished already");
    if (count == 0)
        writer->start_time = time;
    double elapsed = time - writer->start_time;
    if (!(elapsed < LONGEST_TAKE))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not a usable number of seconds", count + 1);
    if (count > 0 && elapsed <= limber_clip_get_key_time(writer->clip, count - 1))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not later than the one before", count + 1);
    if (!is_finite_pose(pose))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its pose is not finite", count + 1);
    return lb_clip_add_key(writer->clip, elapsed, pose, error);
}

static limber_status write_format(limber_format format, const motion *take, limber_error *error) {
    if (format == LIMBER_FORMAT_BVH)
        return lb_write_bvh(take, error);
    return format == LIMBER_FORMAT_VRMA ? lb_write_vrma(take, error) : lb_write_glb(take, error);
}

limber_status limber_writer_finish(limber_writer *writer, limber_error *error) {
    const limber_avatar *avatar = writer->avatar;
    if (writer->is_finished)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the file is finished already");
    if (limber_clip_get_key_count(writer->clip) == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there are no frames to write");
    writer->is_finished = true;
    transform *locals = lb_allocate(&avatar->allocator, avatar->bones.count, sizeof *locals);
    motion take = {avatar, writer->clip, &writer->stream, locals};
    limber_status status = locals ? write_format(writer->format, &take, error) : FAIL_MEMORY(error);
    lb_free(&avatar->allocator, locals);
    return status;
}
