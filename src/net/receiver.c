// Takes packets as they come, and shows the moment that is due.
#include "limber/net.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "net/inside.h"
#include "net/options.h"
#include "net/packet.h"
#include "net/playhead.h"
#include "net/seam.h"
#include "net/settings.h"
#include "net/soften.h"

// Seconds.
#define LATEST_TIME 1e12
#define FARTHEST_OFF 2.0 // From when a packet was expected. One that is farther is a stray, or of a new clock.
#define STALL 0.5
#define RESIZE_HALF_LIFE 0.03f
#define WARM_UP 0.1f // For which a new body plays unseen, since it may have begun in mid-stride.

struct limber_receiver {
    limber_body *body;
    limber_prefs *body_prefs;
    net_prefs prefs;
    limber_allocator allocator;
    limber_receiver_report report;

    bool introduced; // A setup has come.
    bool has_new_settings;
    double heard_at;
    int64_t stray_ticks; // Of a stray setup since the last good one, or else the most that there can be.
    setup setup;
    playhead playhead;
    timeline timeline;
    seam seam[STRAND_COUNT];

    softener softener;
    float warmth; // Seconds played, up to WARM_UP.
    bool showing;
    strand head, space; // As last shown.
};

limber_status limber_receiver_create(limber_body *body, const limber_net_options *options, limber_receiver **receiver,
                                     limber_error *error) {
    *receiver = NULL;
    if (!body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a receiver needs a body");
    limber_net_options chosen = lb_net_options_read(options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_prefs *body_prefs = NULL;
    TRY(limber_prefs_create(&allocator, &body_prefs, error));
    limber_receiver *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made) {
        limber_prefs_destroy(body_prefs);
        return FAIL_MEMORY(error);
    }
    made->body = body;
    made->body_prefs = body_prefs;
    made->allocator = allocator;
    made->report.size = sizeof made->report;
    limber_receiver_set_prefs(made, chosen.prefs);
    *receiver = made;
    return LIMBER_OK;
}

void limber_receiver_destroy(limber_receiver *receiver) {
    if (!receiver)
        return;
    limber_prefs_destroy(receiver->body_prefs);
    lb_free(&receiver->allocator, receiver);
}

void limber_receiver_set_prefs(limber_receiver *receiver, const limber_prefs *prefs) {
    net_prefs was = receiver->prefs;
    receiver->prefs = lb_net_prefs(prefs);
    receiver->has_new_settings |= receiver->prefs.reach != was.reach;
}

void limber_receiver_get_report(const limber_receiver *receiver, limber_receiver_report *report) {
    sized_copy(report, &receiver->report);
}

static limber_status check_time(double time, limber_error *error) {
    if (!(fabs(time) < LATEST_TIME))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the receiver's time must be a number of seconds, not %g", time);
    return LIMBER_OK;
}

// ---- Packets ----

static bool fits_clock(const limber_receiver *receiver, const moment *moment, double time) {
    return receiver->introduced && fabs(time - moment_time(moment) - receiver->playhead.typical) < FARTHEST_OFF;
}

// A setup that does not fit the clock starts it again. One from the past is taken for a stray, unless it follows on
// from another: the sender's clock has then gone back.
static arrival take_setup(limber_receiver *receiver, const packet *packet, double time) {
    int64_t ticks = packet->moment.ticks, later = ticks - receiver->timeline.setup.ticks;
    if (!fits_clock(receiver, &packet->moment, time)) {
        if (receiver->introduced && later <= 0 && ticks <= receiver->stray_ticks) {
            receiver->stray_ticks = ticks;
            return ARRIVAL_UNTIMELY;
        }
        lb_playhead_start(&receiver->playhead, moment_time(&packet->moment), time);
        receiver->timeline.count = 0;
    } else if (later <= 0) {
        return later == 0 ? ARRIVAL_REPEATED : ARRIVAL_UNTIMELY;
    }
    receiver->has_new_settings |= !receiver->introduced || lb_settings_differ(&receiver->setup, &packet->setup);
    receiver->introduced = true;
    receiver->stray_ticks = INT64_MAX;
    receiver->setup = packet->setup;
    lb_timeline_add_setup(&receiver->timeline, &packet->moment);
    return ARRIVAL_USED;
}

static arrival take_frame(limber_receiver *receiver, moment *frame, double time) {
    double periods = ((time - receiver->playhead.typical) / TICK - (double)frame->ticks) / TICK_PERIOD;
    frame->ticks += (int64_t)(periods + (periods < 0 ? -0.5 : 0.5)) * TICK_PERIOD;
    if (!fits_clock(receiver, frame, time))
        return ARRIVAL_UNTIMELY;
    arrival arrived = lb_timeline_add_frame(&receiver->timeline, frame);
    if (arrived != ARRIVAL_REPEATED)
        lb_playhead_hear(&receiver->playhead, moment_time(frame), time);
    return arrived;
}

limber_status limber_receiver_give_packet(limber_receiver *receiver, const void *bytes, size_t count, double time,
                                          limber_error *error) {
    TRY(check_time(time, error));
    if (!bytes && count > 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the packet counts %zu bytes but points at none", count);
    packet packet;
    limber_status status = lb_packet_read(bytes, count, &packet, error);
    if (status != LIMBER_OK || lb_settings_check(&packet.setup, error)) {
        receiver->report.refused++;
        return status != LIMBER_OK ? status : LIMBER_ERROR_FORMAT;
    }
    receiver->heard_at = time;

    glimpse old, new;
    bool was_playing = receiver->playhead.running;
    if (was_playing)
        lb_glimpse(&receiver->timeline, receiver->playhead.time, &old);
    arrival arrived =
        packet.is_setup ? take_setup(receiver, &packet, time) : take_frame(receiver, &packet.moment, time);
    if (was_playing && receiver->playhead.running && arrived == ARRIVAL_USED) {
        lb_glimpse(&receiver->timeline, receiver->playhead.time, &new);
        lb_seams_open(receiver->seam, &old, &new);
    }
    receiver->report.used += arrived == ARRIVAL_USED;
    receiver->report.repeated += arrived == ARRIVAL_REPEATED;
    receiver->report.untimely += arrived == ARRIVAL_UNTIMELY;
    return LIMBER_OK;
}

// ---- Showing ----

static float seconds_overdue(const limber_receiver *receiver) {
    return (float)(receiver->playhead.time - moment_time(&receiver->timeline.moment[receiver->timeline.count - 1]));
}

static limber_receiver_state find_state(const limber_receiver *receiver) {
    if (receiver->warmth < WARM_UP)
        return LIMBER_RECEIVER_WAITING;
    float overdue = seconds_overdue(receiver);
    if (overdue <= 0)
        return LIMBER_RECEIVER_PLAYING;
    return overdue < STALL ? LIMBER_RECEIVER_GUESSING : LIMBER_RECEIVER_STALLED;
}

static moment moment_due(limber_receiver *receiver, float seconds) {
    const timeline *timeline = &receiver->timeline;
    double time = receiver->playhead.time;
    int index = lb_timeline_find(timeline, time);
    moment due = timeline->moment[index];
    for (int which = 0; which < STRAND_COUNT; which++) {
        due.strand[which] = lb_timeline_strand(timeline, index, which, time);
        lb_seam_close(&receiver->seam[which], seconds, &due.strand[which]);
    }
    // A play space that has coasted to a stop is no longer walking.
    float overdue = seconds_overdue(receiver);
    vec3 *travel = &due.strand[STRAND_TRAVEL].place;
    *travel = vec3_scale(*travel, decay(SPACE_COASTING * LN_2, maxf(overdue, 0)));

    // While the user's size is being learned, it comes in steps.
    strand *space = &due.strand[STRAND_SPACE];
    if (receiver->showing && lb_strands_join(&receiver->space, space, STRAND_SPACE))
        space->value[SPACE_SCALE] =
            lerp(space_scale(space), space_scale(&receiver->space), decay(RESIZE_HALF_LIFE, seconds));
    return due;
}

static void show(limber_receiver *receiver, const moment *due, float seconds) {
    if (receiver->has_new_settings) {
        lb_settings_apply(&receiver->setup, receiver->body_prefs);
        float reach = maxf(lb_prefs_values(receiver->body_prefs).reach, receiver->prefs.reach);
        (void)limber_prefs_set(receiver->body_prefs, "body.reach", reach, NULL);
        limber_body_set_prefs(receiver->body, receiver->body_prefs);
        receiver->has_new_settings = false;
    }
    if (!receiver->showing)
        limber_body_reset(receiver->body);
    lb_drive(receiver->body, &receiver->setup, due, &receiver->head, receiver->playhead.time);
    if (!receiver->showing || !lb_strands_join(&receiver->head, &due->strand[LIMBER_ROLE_HEAD], LIMBER_ROLE_HEAD))
        receiver->softener = (softener){0};
    lb_soften(&receiver->softener, receiver->body, seconds);
    receiver->showing = true;
    receiver->head = due->strand[LIMBER_ROLE_HEAD];
    receiver->space = due->strand[STRAND_SPACE];
}

limber_status limber_receiver_update(limber_receiver *receiver, double time, limber_error *error) {
    TRY(check_time(time, error));
    playhead *playhead = &receiver->playhead;
    receiver->report.silence = receiver->introduced ? maxf((float)(time - receiver->heard_at), 0) : 0;
    if (receiver->timeline.count == 0)
        return LIMBER_OK;

    double was = playhead->time;
    if (lb_playhead_advance(playhead, &receiver->prefs, time)) {
        memset(receiver->seam, 0, sizeof receiver->seam);
        receiver->showing = false;
    }
    // Before the first frame there is only a pose, from which a walk would start with a jolt.
    if (!receiver->showing && playhead->time < moment_time(&receiver->timeline.moment[0]))
        return LIMBER_OK;
    float seconds = receiver->showing ? (float)(playhead->time - was) : 0;
    moment due = moment_due(receiver, seconds);
    show(receiver, &due, seconds);
    lb_timeline_forget(&receiver->timeline, playhead->time);
    receiver->warmth = minf(receiver->warmth + seconds, WARM_UP);
    receiver->report.state = find_state(receiver);
    receiver->report.sender_time = playhead->time;
    receiver->report.delay = (float)(time - playhead->typical - playhead->time);
    return LIMBER_OK;
}
