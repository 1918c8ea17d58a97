// Writes motion as BVH, a frame at a time.
#ifndef LIMBER_IO_BVH_WRITE_H
#define LIMBER_IO_BVH_WRITE_H

#include "io/bvh/layout.h"

// BVH states these before its first frame.
typedef struct bvh_timing {
    uint32_t frame_count;
    double frame_time;
    bool is_as_given; // Each time is within half a frame of its place, so no pose need be resampled.
} bvh_timing;

// For frames at these times, which rise. There is at least one.
limber_status lb_bvh_choose_timing(const double *times, uint32_t count, bvh_timing *chosen, limber_error *error);

typedef struct bvh_writer {
    bvh_layout layout;
    buffer text; // What the stream has not been given yet.
} bvh_writer;

// The armature is a BVH avatar's own nodes, or else a plain skeleton. The writer is to be freed even if this fails.
limber_status lb_bvh_begin(bvh_writer *file, const limber_avatar *avatar, const armature *armature, bvh_timing timing,
                           limber_error *error);
limber_status lb_bvh_add_frame(bvh_writer *file, const transform *locals, const limber_stream_out *stream,
                               limber_error *error);
void lb_bvh_writer_free(bvh_writer *file);

#endif
