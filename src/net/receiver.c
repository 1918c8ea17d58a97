// Takes packets as they come, and gives the input that is due.
#include "limber/net.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "base/smooth.h"
#include "net/correction.h"
#include "net/options.h"
#include "net/packet.h"
#include "net/playhead.h"
#include "net/receiver_input.h"
#include "net/settings.h"

// Seconds.
#define LATEST_TIME 1e12
#define FARTHEST_OFF 2.0 // From when a packet was expected. One that is farther is a stray, or of a new clock.
#define STALL 0.5
#define WARM_UP 0.1f // For which a new body plays unseen, since it may have begun in mid-stride.

struct limber_receiver {
    limber_body *body;
    net_prefs prefs;
    limber_allocator allocator;
    limber_receiver_report report;

    bool introduced; // A setup has come.
    bool has_news;   // The body has yet to hear of a change in it.
    double heard_at;
    int64_t stray_ticks; // Of a stray setup since the last good one, or else the most that there can be.
    setup setup;
    playhead playhead;
    timeline timeline;
    correction correction[CHANNEL_COUNT];

    float warmth; // Seconds played, up to WARM_UP.
    bool showing;
    receiver_input made;
};

limber_status limber_receiver_create(limber_body *body, const limber_net_options *options, limber_receiver **receiver,
                                     limber_error *error) {
    *receiver = NULL;
    if (!body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a receiver needs a body");
    TRY(CHECK_SIZE(options, limber_net_options, allocator, error));
    limber_net_options chosen = lb_net_options_read(options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_receiver *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->body = body;
    made->made.input.size = sizeof made->made.input;
    made->allocator = allocator;
    made->report.size = sizeof made->report;
    limber_receiver_set_prefs(made, chosen.prefs);
    *receiver = made;
    return LIMBER_OK;
}

void limber_receiver_destroy(limber_receiver *receiver) {
    if (receiver)
        lb_free(&receiver->allocator, receiver);
}

void limber_receiver_set_prefs(limber_receiver *receiver, const limber_prefs *prefs) {
    receiver->prefs = lb_net_prefs(prefs);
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

static bool fits_clock(const limber_receiver *receiver, const snapshot *snapshot, double time) {
    return receiver->introduced && fabs(time - snapshot_time(snapshot) - receiver->playhead.typical) < FARTHEST_OFF;
}

static bool is_other_player(const setup *a, const setup *b) {
    return a->eye_height != b->eye_height || a->arm_span != b->arm_span || a->lift != b->lift ||
           a->worn_above != b->worn_above || lb_settings_differ(a, b);
}

// A setup that does not fit the clock starts it again. One from the past is taken for a stray, unless it follows on
// from another: the sender's clock has then gone back.
static arrival take_setup(limber_receiver *receiver, const packet *packet, double time) {
    int64_t ticks = packet->snapshot.ticks, later = ticks - receiver->timeline.setup.ticks;
    if (!fits_clock(receiver, &packet->snapshot, time)) {
        if (receiver->introduced && later <= 0 && ticks <= receiver->stray_ticks) {
            receiver->stray_ticks = ticks;
            return ARRIVAL_UNTIMELY;
        }
        lb_playhead_start(&receiver->playhead, snapshot_time(&packet->snapshot), time);
        receiver->timeline.count = 0;
    } else if (later <= 0) {
        return later == 0 ? ARRIVAL_REPEATED : ARRIVAL_UNTIMELY;
    }
    receiver->has_news |= !receiver->introduced || is_other_player(&receiver->setup, &packet->setup);
    receiver->introduced = true;
    receiver->stray_ticks = INT64_MAX;
    receiver->setup = packet->setup;
    lb_timeline_add_setup(&receiver->timeline, &packet->snapshot);
    return ARRIVAL_USED;
}

// A frame has only the low bits of its time. The rest are those that bring it nearest to when it was expected.
static void unwrap_time(const limber_receiver *receiver, snapshot *frame, double time) {
    double periods = ((time - receiver->playhead.typical) / TICK - (double)frame->ticks) / TICK_PERIOD;
    frame->ticks += (int64_t)(periods + (periods < 0 ? -0.5 : 0.5)) * TICK_PERIOD;
}

static arrival take_frame(limber_receiver *receiver, const snapshot *frame, double time) {
    if (!fits_clock(receiver, frame, time))
        return ARRIVAL_UNTIMELY;
    arrival arrived = lb_timeline_add_frame(&receiver->timeline, frame);
    if (arrived != ARRIVAL_REPEATED)
        lb_playhead_hear(&receiver->playhead, snapshot_time(frame), time);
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

    if (!packet.is_setup)
        unwrap_time(receiver, &packet.snapshot, time);
    const playhead *playhead = &receiver->playhead;
    curve_sample old, new;
    bool is_late =
        playhead->running && lb_timeline_may_change(&receiver->timeline, packet.snapshot.ticks, playhead->time);
    if (is_late)
        lb_curve_sample(&receiver->timeline, playhead->time, &old);
    arrival arrived =
        packet.is_setup ? take_setup(receiver, &packet, time) : take_frame(receiver, &packet.snapshot, time);
    if (is_late && playhead->running && arrived == ARRIVAL_USED) {
        lb_curve_sample(&receiver->timeline, playhead->time, &new);
        lb_corrections_add(receiver->correction, &old, &new);
    }
    receiver->report.used += arrived == ARRIVAL_USED;
    receiver->report.repeated += arrived == ARRIVAL_REPEATED;
    receiver->report.untimely += arrived == ARRIVAL_UNTIMELY;
    return LIMBER_OK;
}

// ---- Playing ----

static float seconds_overdue(const limber_receiver *receiver) {
    return (float)(receiver->playhead.time - snapshot_time(&receiver->timeline.snapshot[receiver->timeline.count - 1]));
}

static limber_receiver_state find_state(const limber_receiver *receiver) {
    if (receiver->warmth < WARM_UP)
        return LIMBER_RECEIVER_WAITING;
    float overdue = seconds_overdue(receiver);
    if (overdue <= 0)
        return LIMBER_RECEIVER_PLAYING;
    return overdue < STALL ? LIMBER_RECEIVER_GUESSING : LIMBER_RECEIVER_STALLED;
}

static void find_due(limber_receiver *receiver, float seconds, snapshot *due) {
    const timeline *timeline = &receiver->timeline;
    *due = timeline->snapshot[lb_timeline_find(timeline, receiver->playhead.time)];
    lb_timeline_sample(timeline, receiver->playhead.time, due->channel);
    for (int which = 0; which < CHANNEL_COUNT; which++)
        if (due->channel[which].present)
            lb_correction_apply(&receiver->correction[which], seconds, &due->channel[which]);
    // A play space that has coasted to a stop is no longer walking.
    float overdue = seconds_overdue(receiver);
    vec3 *travel = &due->channel[CHANNEL_TRAVEL].place;
    *travel = vec3_scale(*travel, decay(SPACE_COASTING * LN_2, maxf(overdue, 0)));
}

static void tell_body(limber_receiver *receiver, const snapshot *due) {
    const setup *setup = &receiver->setup;
    if (receiver->has_news || !lb_body_is_remote(receiver->body))
        lb_body_set_remote_player(receiver->body, &(remote_player){setup->eye_height, setup->arm_span, setup->lift,
                                                                   setup->worn_above, lb_settings_read(setup)});
    receiver->has_news = false;
    lb_body_set_remote_state(receiver->body,
                             (remote_state){due->posture, due->flown, setup->owned_hands, due->locomotion});
    if (!receiver->showing)
        limber_body_reset(receiver->body);
}

static void advance(limber_receiver *receiver, double time) {
    playhead *playhead = &receiver->playhead;
    double was = playhead->time;
    if (lb_playhead_advance(playhead, &receiver->prefs, time)) {
        memset(receiver->correction, 0, sizeof receiver->correction);
        receiver->showing = false;
    }
    // Before the first frame there is only a pose, from which a walk would start with a jolt.
    if (!receiver->showing && playhead->time < snapshot_time(&receiver->timeline.snapshot[0]))
        return;
    float seconds = receiver->showing ? (float)(playhead->time - was) : 0;
    snapshot due;
    find_due(receiver, seconds, &due);
    tell_body(receiver, &due);
    remote_view view = lb_body_remote_view(receiver->body);
    lb_receiver_input_fill(&receiver->made, &due, playhead->time, receiver->setup.worn, &view);
    lb_timeline_forget(&receiver->timeline, playhead->time);

    receiver->showing = true;
    receiver->warmth = minf(receiver->warmth + seconds, WARM_UP);
    receiver->report.state = find_state(receiver);
    receiver->report.sender_time = playhead->time;
    receiver->report.delay = (float)(time - playhead->typical - playhead->time);
}

limber_status limber_receiver_read(limber_receiver *receiver, double time, const limber_input **input,
                                   limber_error *error) {
    *input = &receiver->made.input;
    TRY(check_time(time, error));
    receiver->report.silence = receiver->introduced ? maxf((float)(time - receiver->heard_at), 0) : 0;
    if (receiver->timeline.count > 0)
        advance(receiver, time);
    return LIMBER_OK;
}

limber_status limber_receiver_update(limber_receiver *receiver, double time, limber_error *error) {
    const limber_input *input;
    TRY(limber_receiver_read(receiver, time, &input, error));
    return limber_body_update(receiver->body, input, error);
}
