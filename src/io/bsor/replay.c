#include "io/bsor/replay.h"

#include "base/error.h"

enum {
    MOST_HELD_FRAMES = 1 << 18, // 48 minutes at 90 Hz, in 23 MB.
    JURY_FRAMES = 256,          // How many of the frames that follow an odd time have a say on it.
    MOST_FLICK_STRIDE = 8,      // Frames.
};

// In seconds.
#define SHORTEST_INTERVAL 1e-5f // A frame that comes sooner is a repeat.
#define LONGEST_USUAL_STEP 0.1f // A frame that is further from the last, either way, has an odd time.
#define LONGEST_STALL 60.0f     // Song time stops in a pause, so a longer gap is a jump of the clock.
#define NOMINAL_INTERVAL (1.0 / 90)
#define SHORTEST_FLICK_INTERVAL 0.008f // Over less, the tracking's noise outweighs the acceleration.
#define LONGEST_FLICK_INTERVAL 0.02f   // Over more, a flick is blurred with the arm's swing.

#define MOST_UNEVENNESS 0.3f        // Between the two intervals round a flick's sample, as a share of their mean.
#define NOTEWORTHY_CORRECTION 0.02f // Metres.

static limber_error *next_note(replay *bsor) {
    return bsor->note_count < MOST_REPLAY_NOTES ? &bsor->notes[bsor->note_count++] : NULL;
}

// ---- Reading ahead ----

static const replay_frame *held_frames(const replay *bsor) {
    return (const void *)bsor->held.bytes;
}

static size_t held_count(const replay *bsor) {
    return bsor->held.size / sizeof(replay_frame);
}

static bool has_unread_frames(const replay *bsor) {
    return bsor->frames_read < bsor->info.frame_count && !bsor->is_cut_short;
}

static limber_status read_ahead(replay *bsor, limber_error *error) {
    size_t given = bsor->next * sizeof(replay_frame);
    if (given > 0)
        memmove(bsor->held.bytes, bsor->held.bytes + given, bsor->held.size - given);
    bsor->held.size -= given;
    bsor->next = 0;
    while (has_unread_frames(bsor) && held_count(bsor) < MOST_HELD_FRAMES) {
        replay_frame frame;
        bsor->is_cut_short = !lb_replay_read_frame(bsor->from, &frame);
        if (bsor->is_cut_short)
            break;
        lb_buffer_append(&bsor->held, (span){(const char *)&frame, sizeof frame});
        if (bsor->held.failed)
            return FAIL_MEMORY(error);
        bsor->frames_read++;
    }
    return LIMBER_OK;
}

// ---- The hands ----

static flicks find_flicks(const replay *bsor, limber_side side) {
    flicks found = {0};
    const replay_frame *frames = held_frames(bsor);
    for (size_t at = 0, stride = 1; at + 2 * stride < held_count(bsor);) {
        const replay_frame *before = &frames[at], *now = before + stride, *after = now + stride;
        float first = (now->time - before->time) / bsor->info.speed;
        float second = (after->time - now->time) / bsor->info.speed;
        float interval = (first + second) / 2;
        if (interval < SHORTEST_FLICK_INTERVAL && stride < MOST_FLICK_STRIDE) {
            stride++;
            continue;
        }
        if (interval >= SHORTEST_FLICK_INTERVAL && interval <= LONGEST_FLICK_INTERVAL &&
            fabsf(first - second) < MOST_UNEVENNESS * interval)
            lb_flicks_add(&found, before->saber[side], now->saber[side], after->saber[side], interval);
        at += stride;
        stride = 1;
    }
    return found;
}

static void find_hands(replay *bsor) {
    transform offsets[2];
    bool has_offsets = bsor->frames_read == bsor->info.frame_count && lb_replay_read_offsets(bsor->from, offsets);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        flicks flicks = find_flicks(bsor, side);
        saber_hold hold = lb_saber_hold(bsor->info.runtime, has_offsets ? &offsets[side] : NULL, &flicks, side);
        bsor->grip_on_saber[side] = hold.grip;
        if (hold.correction >= NOTEWORTHY_CORRECTION)
            lb_error_set(next_note(bsor), LIMBER_OK,
                         "The %s wrist was found from the saber's motion, %.0f cm from where the replay implies.",
                         side == LIMBER_LEFT ? "left" : "right", 100 * (double)hold.correction);
    }
}

limber_status lb_replay_open(replay *bsor, stream_reader *from, const limber_allocator *allocator,
                             limber_error *error) {
    *bsor = (replay){.from = from, .held = {.allocator = allocator}};
    TRY(lb_replay_read_info(from, &bsor->info, error));
    if (bsor->info.speed != 1)
        lb_error_set(next_note(bsor), LIMBER_OK,
                     "The song was played at %.0f%% speed. Times are real seconds, not the song's.",
                     100 * (double)bsor->info.speed);
    TRY(read_ahead(bsor, error));
    find_hands(bsor);
    return LIMBER_OK;
}

void lb_replay_close(replay *bsor) {
    lb_buffer_free(&bsor->held);
}

// ---- The clock ----

// How many more of the frames to come carry on from this time than from the last frame's.
static int support_for(const replay *bsor, float time) {
    float earlier = minf(time, bsor->last_time), later = maxf(time, bsor->last_time);
    int for_later = 0;
    for (size_t i = bsor->next; i < held_count(bsor) && i < bsor->next + JURY_FRAMES; i++) {
        float other = held_frames(bsor)[i].time;
        for_later += other > later ? 1 : (other > earlier && other < later ? -1 : 0);
    }
    return time > bsor->last_time ? for_later : -for_later;
}

// Moves the clock on to the time of the frame that was just taken. False if the frame is to be dropped.
static bool advance_clock(replay *bsor, float time) {
    float step = time - bsor->last_time;
    if (!isfinite(time) || time < SHORTEST_INTERVAL || (step < SHORTEST_INTERVAL && step >= -LONGEST_USUAL_STEP))
        return false;
    unsigned number = (unsigned)(bsor->frames_read - (held_count(bsor) - bsor->next));
    if (fabsf(step) > LONGEST_USUAL_STEP && support_for(bsor, time) < (step > 0 ? 0 : 1)) {
        if (!bsor->has_dropped)
            lb_error_set(next_note(bsor), LIMBER_OK,
                         "Frames whose times do not fit their neighbours' were dropped. The first is frame %u.",
                         number);
        bsor->has_dropped = true;
        return false;
    }
    if (bsor->last_time > 0 && (step < 0 || step > LONGEST_STALL)) {
        if (!bsor->has_jumped)
            lb_error_set(next_note(bsor), LIMBER_OK,
                         "The replay's clock jumps, first at frame %u. The frames were joined up.", number);
        bsor->has_jumped = true;
        bsor->time += NOMINAL_INTERVAL;
    } else {
        bsor->time += (double)time - (double)bsor->last_time;
    }
    bsor->last_time = time;
    return true;
}

// ---- Frames ----

// The game gives a device zeros until it is tracked.
static limber_device device_of(limber_role role, transform pose, const transform *offset) {
    bool is_starting_up = pose.position.x == 0 && pose.position.y == 0 && pose.position.z == 0;
    return (limber_device){
        .size = sizeof(limber_device),
        .role = role,
        .pose = offset && !is_starting_up ? transform_mul(pose, *offset) : pose,
        .flags = is_starting_up ? LIMBER_DEVICE_LOST : 0,
        .name = limber_role_name(role),
    };
}

limber_status lb_replay_read(replay *bsor, recorded_frame *frame, limber_error *error) {
    while (true) {
        if (has_unread_frames(bsor) && held_count(bsor) - bsor->next <= JURY_FRAMES)
            TRY(read_ahead(bsor, error));
        if (bsor->next == held_count(bsor))
            break;
        const replay_frame *taken = &held_frames(bsor)[bsor->next++];
        if (!advance_clock(bsor, taken->time))
            continue;
        frame->input.time = bsor->time / (double)bsor->info.speed;
        frame->input.device_count = 3;
        frame->devices[0] = device_of(LIMBER_ROLE_HEAD, taken->head, NULL);
        for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
            frame->devices[1 + side] =
                device_of(LIMBER_ROLE_LEFT_HAND + side, taken->saber[side], &bsor->grip_on_saber[side]);
        return LIMBER_OK;
    }
    if (bsor->is_cut_short)
        return FAIL(error, LIMBER_ERROR_FORMAT, "frame %u of %u: the replay is cut short",
                    (unsigned)bsor->frames_read + 1, (unsigned)bsor->info.frame_count);
    if (bsor->last_time == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the replay has no frames after the song's start");
    return LIMBER_END;
}
