// Decides which packets are due, and what they must tell.
#include "limber/net.h"

#include "base/error.h"
#include "base/memory.h"
#include "net/inside.h"
#include "net/options.h"
#include "net/packet.h"
#include "net/settings.h"
#include "track/input.h"

#define LATEST_TIME 1e11    // Seconds either side of zero that a setup can tell.
#define SETUP_REPEATS 3     // Of one that has news, so that it is unlikely to be lost.
#define RESIZE_SHARE 0.003f // A change in the tracking's scale that is worth a setup.
#define RESCALE_SHARE 0.01f // And in the play space's, that is worth telling in frames.
#define RUSH_SHARE 0.12f    // Of a PLACE_PERIOD, between two frames.

// A move is a cut if it is more than a leap and a rush together: in eye heights, or radians, and the same a second.
#define HEAD_LEAP 0.1f
#define HEAD_RUSH 8.0f
#define HEAD_FLICK 0.15f
#define HEAD_SPIN 12.0f

// Likewise for the play space, in eye heights from where its velocity would have taken it, and in shares of its scale.
#define SPACE_LEAP 0.03f
#define SPACE_RUSH 5.0f
#define SPACE_FLICK 0.05f
#define SPACE_SPIN 6.0f

struct limber_sender {
    const limber_body *body;
    net_prefs prefs;
    limber_allocator allocator;

    bool started;
    double time;
    strand head, space;     // At the last update.
    vec3 space_velocity[2]; // In the last two, since either may have been a cut.

    double frame_due, setup_sent;
    double tell_until[BLOCK_COUNT];
    int setups_owed;
    tracking_fit fit; // At the last setup.
    packet sent;      // The last frame's moment, and the last setup.

    packet_bytes waiting[2];
    size_t waiting_count, taken_count;
};

limber_status limber_sender_create(const limber_body *body, const limber_net_options *options, limber_sender **sender,
                                   limber_error *error) {
    *sender = NULL;
    if (!body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a sender needs a body");
    limber_net_options chosen = lb_net_options_read(options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    *sender = lb_allocate(&allocator, 1, sizeof **sender);
    if (!*sender)
        return FAIL_MEMORY(error);
    **sender = (limber_sender){.body = body, .prefs = lb_net_prefs(chosen.prefs), .allocator = allocator};
    return LIMBER_OK;
}

void limber_sender_destroy(limber_sender *sender) {
    if (sender)
        lb_free(&sender->allocator, sender);
}

void limber_sender_set_prefs(limber_sender *sender, const limber_prefs *prefs) {
    sender->prefs = lb_net_prefs(prefs);
}

void limber_sender_introduce(limber_sender *sender) {
    sender->setups_owed = SETUP_REPEATS;
}

// ---- Cuts ----

// A mouse can turn a head at any speed.
static bool has_head_jumped(const strand *was, const moment *moment, float seconds) {
    const strand *now = &moment->strand[LIMBER_ROLE_HEAD];
    float turn = moment->strand[STRAND_CROUCH].present ? 0 : quat_angle_between(was->rotation, now->rotation);
    return vec3_distance(was->place, now->place) > HEAD_LEAP + HEAD_RUSH * seconds ||
           turn > HEAD_FLICK + HEAD_SPIN * seconds;
}

static bool has_space_jumped(limber_sender *sender, const strand *now, float seconds) {
    const strand *was = &sender->space;
    vec3 *velocity = sender->space_velocity;
    vec3 step = vec3_sub(now->place, was->place);
    float surprise = minf(vec3_distance(step, vec3_scale(velocity[0], seconds)),
                          vec3_distance(step, vec3_scale(velocity[1], seconds)));
    velocity[1] = velocity[0];
    velocity[0] = vec3_scale(step, 1 / maxf(seconds, (float)TICK));
    float scale = was->value[SPACE_SCALE];
    float change = quat_angle_between(was->rotation, now->rotation) + fabsf(now->value[SPACE_SCALE] / scale - 1);
    return surprise > (SPACE_LEAP + SPACE_RUSH * seconds) * scale || change > SPACE_FLICK + SPACE_SPIN * seconds;
}

// Counts them into the moment, and says whether there was one.
static bool find_cuts(limber_sender *sender, moment *now, float seconds) {
    strand *head = &now->strand[LIMBER_ROLE_HEAD], *space = &now->strand[STRAND_SPACE];
    bool head_cut = has_head_jumped(&sender->head, now, seconds);
    bool space_cut = has_space_jumped(sender, space, seconds);
    head->cuts = (uint8_t)(sender->head.cuts + head_cut);
    space->cuts = (uint8_t)(sender->space.cuts + space_cut);
    if (head_cut)
        sender->tell_until[BLOCK_WHEREABOUTS] = sender->time + TELLING_SECONDS;
    return head_cut || space_cut;
}

// ---- Packets ----

static bool is_resized(const limber_sender *sender) {
    tracking_fit was = sender->fit, now = sender->body->frame.tracking.fit;
    return fabsf(now.scale / was.scale - 1) + fabsf(now.lift - was.lift) / sender->body->rest->eye_height >
           RESIZE_SHARE;
}

static bool send_setup_if_due(limber_sender *sender, packet *now) {
    const setup *was = &sender->sent.setup;
    lb_observe_setup(sender->body, &now->setup);
    if (now->setup.worn != was->worn || now->setup.owned_hands != was->owned_hands ||
        now->setup.worn_above != was->worn_above || lb_settings_differ(was, &now->setup))
        limber_sender_introduce(sender);
    double since = sender->time - sender->setup_sent + TICK;
    if (sender->setups_owed == 0 && since < sender->prefs.setup_period && !is_resized(sender))
        return false;
    sender->setups_owed -= sender->setups_owed > 0;
    sender->setup_sent = sender->time;
    sender->sent.setup = now->setup;
    sender->fit = sender->body->frame.tracking.fit;
    now->is_setup = true;
    lb_packet_write(now, &sender->waiting[sender->waiting_count++]);
    return true;
}

// So fast that, with a few frames lost, a receiver could mistake which period of places it is in.
static bool is_rushing(const moment *was, const moment *now) {
    vec3 step = vec3_sub(now->strand[LIMBER_ROLE_HEAD].place, was->strand[LIMBER_ROLE_HEAD].place),
         period = PLACE_PERIOD;
    return vec3_length((vec3){step.x / period.x, step.y / period.y, step.z / period.z}) > RUSH_SHARE;
}

static void send_frame(limber_sender *sender, packet *now, bool after_setup) {
    // The scale creeps while the user's size is being learned. Unless the host is changing it, the setups suffice.
    float *scale = &now->moment.strand[STRAND_SPACE].value[SPACE_SCALE];
    float exact = *scale, held = sender->sent.moment.strand[STRAND_SPACE].value[SPACE_SCALE];
    if (!sender->body->state.observe.user.given.has_play_space || fabsf(exact / held - 1) < RESCALE_SHARE)
        *scale = held;
    for (block each = 0; each < BLOCK_COUNT; each++) {
        const moment *was = &sender->sent.moment;
        if (each == BLOCK_WHEREABOUTS ? is_rushing(was, &now->moment) : lb_block_differs(was, &now->moment, each))
            sender->tell_until[each] = sender->time + TELLING_SECONDS;
        now->moment.blocks |= sender->time < sender->tell_until[each] ? 1U << each : 0;
    }
    if (after_setup || tells(&now->moment, BLOCK_SPACE))
        *scale = exact;
    sender->sent.moment = now->moment;
    now->is_setup = false;
    lb_packet_write(now, &sender->waiting[sender->waiting_count++]);
}

// The setups that follow tell every block, so the frames need not.
static void start(limber_sender *sender, const moment *now) {
    sender->started = true;
    sender->frame_due = sender->time;
    for (block each = 0; each < BLOCK_COUNT; each++)
        sender->tell_until[each] = sender->time;
    sender->sent.moment = *now;
    limber_sender_introduce(sender);
}

limber_status limber_sender_update(limber_sender *sender, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    sender->waiting_count = sender->taken_count = 0;
    double time = sender->body->state.observe.user.time, seconds = time - sender->time;
    if (!has_started(sender->body) || !(fabs(time) < LATEST_TIME) || (sender->started && fabs(seconds) < TICK))
        return LIMBER_OK;

    packet now;
    lb_observe_moment(sender->body, &whole, &now.moment);
    now.moment.ticks = (int64_t)(time / TICK + (time < 0 ? -0.5 : 0.5));
    sender->time = time;
    bool is_cut = false;
    if (sender->started && seconds > 0)
        is_cut = find_cuts(sender, &now.moment, (float)seconds);
    else
        start(sender, &now.moment);
    sender->head = now.moment.strand[LIMBER_ROLE_HEAD];
    sender->space = now.moment.strand[STRAND_SPACE];

    // A cut is sent at once, so that it is shown at the right time.
    bool is_due = time + TICK >= sender->frame_due;
    if (!is_due && !is_cut)
        return LIMBER_OK;
    double interval = 1 / sender->prefs.rate;
    if (is_due)
        sender->frame_due = (time - sender->frame_due < interval ? sender->frame_due : time) + interval;
    bool sent_setup = send_setup_if_due(sender, &now);
    send_frame(sender, &now, sent_setup);
    return LIMBER_OK;
}

limber_status limber_sender_take_packet(limber_sender *sender, void *bytes, size_t capacity, size_t *count,
                                        limber_error *error) {
    *count = 0;
    if (sender->taken_count == sender->waiting_count)
        return LIMBER_END;
    const packet_bytes *next = &sender->waiting[sender->taken_count];
    if (!bytes || capacity < next->count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the packet has %zu bytes, and there is room for %zu", next->count,
                    bytes ? capacity : 0);
    memcpy(bytes, next->bytes, next->count);
    *count = next->count;
    sender->taken_count++;
    return LIMBER_OK;
}
