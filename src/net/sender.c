// Decides which packets are due, and which blocks they must have.
#include "limber/net.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "net/options.h"
#include "net/packet.h"
#include "net/sender_snapshot.h"
#include "net/settings.h"
#include "track/input.h"

#define LATEST_TIME 1e11     // Seconds either side of zero that a setup can hold.
#define SETUP_REPEATS 3      // Of one that has news, so that it is unlikely to be lost.
#define RESIZE_SHARE 0.003f  // A change in the tracking's scale that is worth a setup.
#define LEVEL_NORMAL 0.9999f // The least Y of level ground's normal: 0.8 degrees.
#define RUSH_SHARE 0.12f     // Of a PLACE_PERIOD, between two frames.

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

// How the wire's places lie in steady space. While the user's size is being learned the unit changes, and the offset
// keeps their head where it was. Otherwise one who stands far from the origin would seem to slide.
typedef struct wire_space {
    float unit;  // The user's metres in one.
    float lift;  // In units.
    vec3 offset; // In units, added to each place. Flat.
} wire_space;

struct limber_sender {
    const limber_body *body;
    net_prefs prefs;
    limber_allocator allocator;

    bool started;
    double time;
    channel head, space;    // At the last update.
    vec3 space_velocity[2]; // In the last two, since either may have been a cut.

    double frame_due, setup_sent;
    double resend_until[BLOCK_COUNT];
    int setups_owed;
    wire_space wire, wire_at_setup;
    channel sent_space; // At the last frame.
    packet sent;        // The last frame's snapshot, and the last setup.

    packet_bytes waiting[2];
    size_t waiting_count, taken_count;
};

limber_status limber_sender_create(const limber_body *body, const limber_net_options *options, limber_sender **sender,
                                   limber_error *error) {
    *sender = NULL;
    if (!body)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a sender needs a body");
    TRY(CHECK_SIZE(options, limber_net_options, allocator, error));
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

// ---- The wire's space ----

static void move_onto_wire(limber_sender *sender, snapshot *now) {
    wire_space *wire = &sender->wire;
    tracking_fit fit = sender->body->frame.tracking.fit;
    float eye_height = sender->body->rest->eye_height, unit = eye_height / fit.scale;
    if (sender->started)
        wire->offset =
            vec3_add_scaled(wire->offset, vec3_flat(now->channel[LIMBER_ROLE_HEAD].place), unit / wire->unit - 1);
    wire->unit = unit;
    wire->lift = fit.lift / eye_height;
    snapshot_shift(now, wire->offset);
}

// The host's play space, with the wire's space as the last setup had it. Frames then need not follow a creeping size.
static channel space_on_wire(const limber_sender *sender, const channel *host) {
    channel space = *host;
    float scale = space.value[SPACE_SCALE] *= sender->wire_at_setup.unit;
    space.place = vec3_add_scaled(space.place, quat_rotate(space.rotation, sender->wire_at_setup.offset), -scale);
    return space;
}

// ---- Cuts ----

// A mouse can turn a head at any speed.
static bool has_head_jumped(const channel *was, const snapshot *snapshot, float seconds) {
    const channel *now = &snapshot->channel[LIMBER_ROLE_HEAD];
    float turn = snapshot->channel[CHANNEL_CROUCH].present ? 0 : quat_angle_between(was->rotation, now->rotation);
    return vec3_distance(was->place, now->place) > HEAD_LEAP + HEAD_RUSH * seconds ||
           turn > HEAD_FLICK + HEAD_SPIN * seconds;
}

static bool has_space_jumped(limber_sender *sender, const channel *now, float seconds) {
    const channel *was = &sender->space;
    vec3 *velocity = sender->space_velocity;
    vec3 step = vec3_sub(now->place, was->place);
    float surprise = minf(vec3_distance(step, vec3_scale(velocity[0], seconds)),
                          vec3_distance(step, vec3_scale(velocity[1], seconds)));
    velocity[1] = velocity[0];
    velocity[0] = vec3_scale(step, 1 / maxf(seconds, (float)TICK));
    float scale = was->value[SPACE_SCALE], unit = scale * sender->wire.unit;
    float change = quat_angle_between(was->rotation, now->rotation) + fabsf(now->value[SPACE_SCALE] / scale - 1);
    return surprise > (SPACE_LEAP + SPACE_RUSH * seconds) * unit || change > SPACE_FLICK + SPACE_SPIN * seconds;
}

// Counts them into the snapshot, and says whether there was one.
static bool find_cuts(limber_sender *sender, snapshot *now, float seconds) {
    channel *head = &now->channel[LIMBER_ROLE_HEAD], *space = &now->channel[CHANNEL_SPACE];
    bool head_cut = has_head_jumped(&sender->head, now, seconds);
    bool space_cut = has_space_jumped(sender, space, seconds);
    head->cuts = (uint8_t)(sender->head.cuts + head_cut);
    space->cuts = (uint8_t)(sender->space.cuts + space_cut);
    if (head_cut)
        sender->resend_until[BLOCK_POSITION] = sender->time + RESEND_SECONDS;
    return head_cut || space_cut;
}

// ---- Packets ----

static bool is_resized(const limber_sender *sender) {
    const wire_space *was = &sender->wire_at_setup, *now = &sender->wire;
    return fabsf(now->unit / was->unit - 1) + fabsf(now->lift - was->lift) > RESIZE_SHARE;
}

static void send_setup_if_due(limber_sender *sender, packet *now) {
    const setup *was = &sender->sent.setup;
    lb_setup_take(sender->body, &now->setup);
    if (now->setup.worn != was->worn || now->setup.owned_hands != was->owned_hands ||
        now->setup.worn_above != was->worn_above || lb_settings_differ(was, &now->setup))
        limber_sender_introduce(sender);
    double since = sender->time - sender->setup_sent + TICK;
    if (sender->setups_owed == 0 && since < sender->prefs.setup_period && !is_resized(sender))
        return;
    sender->setups_owed -= sender->setups_owed > 0;
    sender->setup_sent = sender->time;
    sender->sent.setup = now->setup;
    sender->wire_at_setup = sender->wire;
    sender->sent.snapshot.channel[CHANNEL_SPACE] = space_on_wire(sender, &sender->sent_space);
    now->snapshot.channel[CHANNEL_SPACE] = space_on_wire(sender, &sender->space);
    now->is_setup = true;
    lb_packet_write(now, &sender->waiting[sender->waiting_count++]);
}

// So fast that, with a few frames lost, a receiver could mistake which period of places it is in.
static bool is_rushing(const snapshot *was, const snapshot *now) {
    vec3 step = vec3_sub(now->channel[LIMBER_ROLE_HEAD].place, was->channel[LIMBER_ROLE_HEAD].place),
         period = PLACE_PERIOD;
    return vec3_length((vec3){step.x / period.x, step.y / period.y, step.z / period.z}) > RUSH_SHARE;
}

static bool is_level(const snapshot *snapshot) {
    const limber_ground *left = &snapshot->ground[LIMBER_LEFT].ground, *right = &snapshot->ground[LIMBER_RIGHT].ground;
    return fabsf(left->height - right->height) < PLACE_STEP && minf(left->normal.y, right->normal.y) > LEVEL_NORMAL;
}

// Otherwise a remote body's feet are where the sender's are, and each has its own side's ground.
static bool takes_own_steps(const snapshot *snapshot) {
    const channel *channel = snapshot->channel;
    return !channel[LIMBER_ROLE_LEFT_FOOT].present || !channel[LIMBER_ROLE_RIGHT_FOOT].present ||
           snapshot->locomotion || vec3_length(channel[CHANNEL_TRAVEL].place) > 0;
}

static void send_frame(limber_sender *sender, packet *now) {
    now->snapshot.channel[CHANNEL_SPACE] = space_on_wire(sender, &sender->space);
    for (block each = 0; each < BLOCK_COUNT; each++) {
        const snapshot *was = &sender->sent.snapshot;
        if (each == BLOCK_POSITION ? is_rushing(was, &now->snapshot) : lb_block_differs(was, &now->snapshot, each))
            sender->resend_until[each] = sender->time + RESEND_SECONDS;
        now->snapshot.blocks |= sender->time < sender->resend_until[each] ? 1U << each : 0;
    }
    sender->sent_space = sender->space;
    bool is_uneven = has_block(&now->snapshot, BLOCK_GROUND) || !is_level(&now->snapshot);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        now->snapshot.ground[side].has_place = now->snapshot.has_ground && is_uneven && takes_own_steps(&now->snapshot);
    sender->sent.snapshot = now->snapshot;
    now->is_setup = false;
    lb_packet_write(now, &sender->waiting[sender->waiting_count++]);
}

// The setups that follow have every block, so the frames need not.
static void start(limber_sender *sender, const snapshot *now) {
    sender->started = true;
    sender->frame_due = sender->time;
    for (block each = 0; each < BLOCK_COUNT; each++)
        sender->resend_until[each] = sender->time;
    sender->sent.snapshot = *now;
    sender->sent_space = now->channel[CHANNEL_SPACE];
    limber_sender_introduce(sender);
}

limber_status limber_sender_update(limber_sender *sender, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    sender->waiting_count = sender->taken_count = 0;
    double time = sender->body->state.observe.user.time, seconds = time - sender->time;
    if (!has_started(sender->body) || !(fabs(time) < LATEST_TIME) || (sender->started && fabs(seconds) < TICK))
        return LIMBER_OK;

    packet now;
    lb_snapshot_take(sender->body, input, &now.snapshot);
    now.snapshot.ticks = (int64_t)(time / TICK + (time < 0 ? -0.5 : 0.5));
    sender->time = time;
    move_onto_wire(sender, &now.snapshot);
    bool is_cut = false;
    if (sender->started && seconds > 0)
        is_cut = find_cuts(sender, &now.snapshot, (float)seconds);
    else
        start(sender, &now.snapshot);
    sender->head = now.snapshot.channel[LIMBER_ROLE_HEAD];
    sender->space = now.snapshot.channel[CHANNEL_SPACE];

    // A cut is sent at once, so that it is shown at the right time.
    bool is_due = time + TICK >= sender->frame_due;
    if (!is_due && !is_cut)
        return LIMBER_OK;
    double interval = 1 / sender->prefs.rate;
    if (is_due)
        sender->frame_due = (time - sender->frame_due < interval ? sender->frame_due : time) + interval;
    send_setup_if_due(sender, &now);
    send_frame(sender, &now);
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
