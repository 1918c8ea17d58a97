// Reads a BVH file's hierarchy and the heading of its motion.
#include "io/bvh/bvh.h"

#include "base/error.h"
#include "base/memory.h"
#include "util/text_file.h"
#include "util/unicode.h"

const char *lb_bvh_channel_name(bvh_channel channel) {
    static const char *const names[BVH_KIND_COUNT][3] = {
        {"Xposition", "Yposition", "Zposition"},
        {"Xrotation", "Yrotation", "Zrotation"},
        {"Xscale", "Yscale", "Zscale"},
    };
    return names[channel.kind][channel.axis];
}

static limber_status take_keyword(bvh_cursor *cursor, const char *keyword, limber_error *error) {
    return span_is(lb_bvh_take_word(cursor), keyword) ? LIMBER_OK : lb_bvh_expected(cursor, keyword, error);
}

static limber_status refuse_excess(const bvh_cursor *cursor, int most, const char *things, limber_error *error) {
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: a BVH file may have at most %d %s",
                lb_line_at(cursor->text, cursor->word_start), most, things);
}

static bool take_if(bvh_cursor *cursor, const char *keyword) {
    bvh_cursor ahead = *cursor;
    bool found = span_is(lb_bvh_take_word(&ahead), keyword);
    if (found)
        *cursor = ahead;
    return found;
}

// A name may hold spaces: it runs to the end of its line, or to a brace that opens the joint on the same line.
static span take_name(bvh_cursor *cursor) {
    span rest = span_after(cursor->text, cursor->at);
    size_t length = 0;
    for (; length < rest.size && !is_line_end(rest.bytes[length]); length++)
        if (rest.bytes[length] == '{' && (length + 1 == rest.size || is_space(rest.bytes[length + 1])))
            break;
    cursor->at += length;
    return lb_trim((span){rest.bytes, length});
}

static limber_status read_channel(bvh_cursor *cursor, bvh_channel *channel, limber_error *error) {
    span word = lb_bvh_take_word(cursor);
    for (channel->kind = 0; channel->kind < BVH_KIND_COUNT; channel->kind++)
        for (channel->axis = 0; channel->axis < 3; channel->axis++)
            if (span_is(word, lb_bvh_channel_name(*channel)))
                return LIMBER_OK;
    return lb_bvh_expected(cursor, "a channel such as Xrotation", error);
}

static limber_status read_channels(bvh_cursor *cursor, bvh_joint *joint, limber_error *error) {
    double count = 0;
    TRY(lb_bvh_take_number(cursor, &count, error));
    if (count < 0 || count > BVH_MOST_CHANNELS || count != floor(count))
        return lb_bvh_expected(cursor, "0 to 9 channels", error);
    joint->channel_count = (uint32_t)count;
    for (uint32_t i = 0; i < joint->channel_count; i++)
        TRY(read_channel(cursor, &joint->channels[i], error));
    return LIMBER_OK;
}

// From after ROOT, JOINT or End to before the first child.
static limber_status read_joint(bvh_cursor *cursor, bvh_joint *joint, limber_error *error) {
    joint->name = take_name(cursor);
    if (joint->name.size > BVH_LONGEST_NAME)
        return refuse_excess(cursor, BVH_LONGEST_NAME, "bytes in a name", error);
    TRY(take_keyword(cursor, "{", error));
    TRY(take_keyword(cursor, "OFFSET", error));
    for (int axis = 0; axis < 3; axis++)
        TRY(lb_bvh_take_number(cursor, &joint->offset[axis], error));
    return !joint->is_end_site && take_if(cursor, "CHANNELS") ? read_channels(cursor, joint, error) : LIMBER_OK;
}

static limber_status add_joint(bvh *file, bvh_joint joint, const limber_allocator *allocator, limber_error *error) {
    if (file->joint_count == BVH_MOST_JOINTS)
        return refuse_excess(&file->frames, BVH_MOST_JOINTS, "joints and End Sites", error);
    TRY(read_joint(&file->frames, &joint, error));
    bvh_joint *grown = lb_grow(allocator, file->joints, &file->joint_capacity, file->joint_count + 1, sizeof joint);
    if (!grown)
        return FAIL_MEMORY(error);
    file->joints = grown;
    file->joints[file->joint_count++] = joint;
    file->channel_count += joint.channel_count;
    return LIMBER_OK;
}

// From after ROOT to the brace that closes it.
static limber_status read_tree(bvh *file, const limber_allocator *allocator, limber_error *error) {
    bvh_cursor *cursor = &file->frames;
    int32_t open = (int32_t)file->joint_count;
    TRY(add_joint(file, (bvh_joint){.parent = LIMBER_NONE}, allocator, error));
    for (int depth = 1; depth > 0;) {
        if (depth > BVH_DEEPEST)
            return refuse_excess(cursor, BVH_DEEPEST, "levels of joints", error);
        span word = lb_bvh_take_word(cursor);
        bool is_leaf = file->joints[open].is_end_site;
        if (span_is(word, "}")) {
            open = file->joints[open].parent;
            depth--;
        } else if (!is_leaf && (span_is(word, "JOINT") || span_is(word, "End"))) {
            TRY(add_joint(file, (bvh_joint){.parent = open, .is_end_site = span_is(word, "End")}, allocator, error));
            open = (int32_t)file->joint_count - 1;
            depth++;
        } else {
            return lb_bvh_expected(cursor, is_leaf ? "}" : "JOINT, End Site or }", error);
        }
    }
    return LIMBER_OK;
}

static limber_status read_labelled_number(bvh_cursor *cursor, const char *label, double *number, limber_error *error) {
    TRY(take_keyword(cursor, label, error));
    take_if(cursor, ":");
    return lb_bvh_take_number(cursor, number, error);
}

static limber_status read_motion_heading(bvh *file, limber_error *error) {
    bvh_cursor *cursor = &file->frames;
    double stated_count = 0; // Often wrong: the rows themselves are counted.
    TRY(take_keyword(cursor, "MOTION", error));
    TRY(read_labelled_number(cursor, "Frames", &stated_count, error));
    TRY(take_keyword(cursor, "Frame", error));
    TRY(read_labelled_number(cursor, "Time", &file->frame_time, error));
    file->has_frames = file->channel_count > 0 && !lb_bvh_has_ended(*cursor);
    return LIMBER_OK;
}

bool lb_is_bvh(span text) {
    return lb_begins_with_word(text, "HIERARCHY");
}

limber_status lb_bvh_open(bvh *file, span text, const limber_allocator *allocator, limber_error *error) {
    *file = (bvh){.names.allocator = allocator, .decoded.allocator = allocator};
    // UTF-16 is decoded into memory, so it has the limit of any file that is read whole.
    TRY(lb_check_size(text.size, lb_encoding_of(text) == TEXT_BYTES ? BVH_MOST_MEGABYTES : MOST_MEGABYTES, error));
    TRY(lb_decode(&text, &file->decoded, error));
    file->frames.text = lb_skip_byte_order_mark(text);
    TRY(take_keyword(&file->frames, "HIERARCHY", error));
    TRY(take_keyword(&file->frames, "ROOT", error));
    do
        TRY(read_tree(file, allocator, error));
    while (take_if(&file->frames, "ROOT"));
    return lb_bvh_has_ended(file->frames) ? LIMBER_OK : read_motion_heading(file, error);
}

void lb_bvh_free(bvh *file, const limber_allocator *allocator) {
    lb_free(allocator, file->joints);
    lb_buffer_free(&file->names);
    lb_buffer_free(&file->decoded);
}
