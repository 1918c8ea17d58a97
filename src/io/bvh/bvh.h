// Reading BVH: a hierarchy of joints, then a row of numbers for each frame.
#ifndef LIMBER_IO_BVH_BVH_H
#define LIMBER_IO_BVH_BVH_H

#include "io/avatar/skeleton.h"
#include "util/bytes.h"

// Joints are counted with their End Sites. The last is for the joints times the frames, which is what takes the time.
enum {
    BVH_MOST_MEGABYTES = 16000, // Only a mapped file can be this large.
    BVH_MOST_CHANNELS = 9,
    BVH_MOST_JOINTS = 4096,
    BVH_DEEPEST = 256,
    BVH_LONGEST_NAME = 1024,
    BVH_MOST_FRAMES = 10000000,
    BVH_MOST_JOINT_FRAMES = 300000000,
};

typedef enum bvh_channel_kind { BVH_POSITION, BVH_ROTATION, BVH_SCALE, BVH_KIND_COUNT } bvh_channel_kind;

typedef struct bvh_channel {
    bvh_channel_kind kind;
    uint8_t axis;
} bvh_channel;

typedef struct bvh_joint {
    span name;
    int32_t parent;
    bool is_end_site;
    double offset[3];
    uint32_t channel_count;
    bvh_channel channels[BVH_MOST_CHANNELS];
} bvh_joint;

// A place in the text.
typedef struct bvh_cursor {
    span text;
    size_t at;
    size_t word_start; // Of the last word taken, which is where a fault is reported.
} bvh_cursor;

typedef struct bvh {
    span mapped;       // The file, if it is mapped into memory.
    bvh_joint *joints; // With the End Sites, in the file's order, which is depth first.
    uint32_t joint_count;
    size_t joint_capacity;
    size_t channel_count;
    buffer decoded; // The text, if it did not come as UTF-8.
    buffer names;   // The skeleton's, each ending with a zero.
    double frame_time;
    bool has_frames;
    bvh_cursor frames; // Before the first.
} bvh;

// Such as "Xposition".
const char *lb_bvh_channel_name(bvh_channel channel);

bool lb_is_bvh(span text);

// Reads as far as the first frame. The text must outlive the file, which is to be freed even if this fails.
limber_status lb_bvh_open(bvh *file, span text, const limber_allocator *allocator, limber_error *error);
void lb_bvh_free(bvh *file, const limber_allocator *allocator);

// Node i is joint i. The other pose is the first frame.
limber_status lb_bvh_read_skeleton(bvh *file, const limber_allocator *allocator, skeleton *bones, limber_error *error);

limber_status lb_bvh_measure_clip(const bvh *file, double *duration, limber_error *error);

// Adds a key for each frame that the ranges need. The others are only counted.
limber_status lb_bvh_read_clip(const bvh *file, const limber_rig *rig, time_ranges ranges, limber_clip *clip,
                               limber_error *error);

// ---- Words ----

// Empty at the end of the text.
span lb_bvh_take_word(bvh_cursor *cursor);
limber_status lb_bvh_take_number(bvh_cursor *cursor, double *number, limber_error *error);
bool lb_bvh_has_ended(bvh_cursor cursor);

// Fails with the line and the last word taken, saying what should have stood there.
limber_status lb_bvh_expected(const bvh_cursor *cursor, const char *wanted, limber_error *error);

#endif
