// What the targets work on. Each thing is made once, and lasts.
#include "fuzz/fuzz.h"

#include "base/memory.h"
#include "platforms/dancer.h"
#include "rig/pose.h"

const limber_rig *mannequin(void) {
    static limber_rig *rig;
    if (!rig)
        MUST(limber_rig_create_mannequin(NULL, &rig, &why));
    return rig;
}

buffer empty_buffer(void) {
    static limber_allocator allocator;
    allocator = lb_allocator_or_default(NULL);
    return (buffer){.allocator = &allocator};
}

// In pieces of an awkward size.
static int64_t read_span(void *context, void *bytes, size_t capacity) {
    span piece = draw_span(context, capacity < 61 ? capacity : 61);
    if (piece.size > 0)
        memcpy(bytes, piece.bytes, piece.size);
    return (int64_t)piece.size;
}

limber_stream_in stream_from(span *rest) {
    return (limber_stream_in){read_span, rest};
}

static int32_t write_buffer(void *context, const void *bytes, size_t count) {
    lb_buffer_append(context, (span){bytes, count});
    return 0;
}

limber_stream_out stream_into(buffer *to) {
    return (limber_stream_out){write_buffer, to};
}

limber_input dancer_input(int frame, int device_count) {
    enum { FRAMES = 4096 };
    static limber_device devices[FRAMES][ELEVEN_POINTS];
    limber_device *now = devices[frame % FRAMES];
    if (now->size == 0)
        record(mannequin(), &(limber_pose){0}, frame % FRAMES, now, ELEVEN_POINTS);
    return (limber_input){.size = sizeof(limber_input),
                          .devices = now,
                          .device_count = (uint32_t)device_count,
                          .time = (double)frame / RATE};
}

void dancer_pose(int frame, limber_pose *pose) {
    dance(mannequin(), frame, pose);
}

const limber_calibration *dancer_calibration(void) {
    static limber_calibrator *calibrator;
    if (!calibrator) {
        MUST(limber_calibrator_create(NULL, &calibrator, &why));
        for (int frame = 0; frame < STILL_FRAMES; frame++) {
            limber_input input = dancer_input(frame, ELEVEN_POINTS);
            MUST(limber_calibrator_update(calibrator, &input, &why));
        }
        limber_calibrator_report report = {.size = sizeof report};
        limber_calibrator_get_report(calibrator, &report);
        CHECK(report.state == LIMBER_CALIBRATOR_READY);
    }
    return limber_calibrator_get_calibration(calibrator);
}

const limber_clip *dancer_clip(void) {
    static limber_clip *clip;
    if (!clip) {
        MUST(limber_clip_create(mannequin(), NULL, &clip, &why));
        for (int key = 0; key < 4; key++) {
            limber_pose pose;
            dancer_pose(key * 20, &pose);
            MUST(limber_clip_add_key(clip, key * 0.25, &pose, &why));
        }
    }
    return clip;
}
