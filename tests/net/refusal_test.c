// Malformed packets, wrong arguments and no memory.
#include "net/fixture.h"

#include "net/packet.h"

#include <stdlib.h>

TestSuite(refusal, .init = open_pair, .fini = close_pair);

static limber_error error;

static limber_status give(const parcel *parcel) {
    return limber_receiver_give_packet(both->receiver, parcel->bytes, parcel->count,
                                       both->link.offset + (1 + both->link.drift) * both->now, &error);
}

static void mend_checksum(parcel *parcel) {
    parcel->bytes[parcel->count - 1] = lb_packet_checksum(parcel->bytes, parcel->count - 1);
}

static void assert_refused(parcel parcel, const char *words) {
    cr_assert_eq(give(&parcel), LIMBER_ERROR_FORMAT);
    cr_assert(strstr(error.message, words), "%s", error.message);
}

static size_t roll_below(dice *dice, size_t count) {
    return (size_t)roll(dice, 0, (float)count) % count;
}

// Wrong bits, wrong bytes and a wrong length, and most often a checksum that hides them.
static parcel mangle(parcel parcel, dice *dice) {
    size_t kind = roll_below(dice, 8);
    if (kind == 0)
        parcel.count = 1 + roll_below(dice, LIMBER_PACKET_CAPACITY);
    if (kind == 1)
        parcel.count += roll_below(dice, 9) - 4;
    for (size_t edits = 1 + roll_below(dice, kind == 2 ? 60 : 3); edits > 0; edits--)
        parcel.bytes[roll_below(dice, parcel.count)] ^=
            (uint8_t)(kind % 2 ? 1U << roll_below(dice, 8) : roll_below(dice, 256));
    if (kind != 3)
        mend_checksum(&parcel);
    return parcel;
}

// Has every block of the format in play.
static limber_input busy_input(void) {
    static limber_fingers fingers = {.size = sizeof fingers};
    static limber_ground ground[SIDE_COUNT] = {{0, {0, 1, 0}}, {0, {0.1f, 1, 0}}};
    static limber_play_space space = {{{0, 0, 0}, {0, 0, 0, 1}}, 1};
    limber_input input = next_dance();
    float wave = sine((float)both->now);
    fingers.curl[1] = wave;
    ground[0].height = space.pose.position.x = input.travel.x = 0.05f * wave;
    input.fingers[0] = &fingers;
    input.ground = ground;
    input.play_space = &space;
    return input;
}

Test(refusal, catches_every_wrong_bit_and_every_wrong_length) {
    pair_calibrate(both, &player, SIX_POINTS);
    pair_set(both, "track.lock", "both");
    dance(1);
    for (int kind = 0; kind < 2; kind++) {
        const parcel good = both->last[kind];
        cr_assert_eq(give(&good), LIMBER_OK);
        for (size_t bit = 0; bit < 8 * good.count; bit++) {
            parcel bad = good;
            bad.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
            assert_refused(bad, "checksum");
        }
        for (size_t count = 2; count <= LIMBER_PACKET_CAPACITY; count++) {
            parcel bad = good;
            bad.count = count;
            mend_checksum(&bad);
            if (count != good.count)
                assert_refused(bad, count < good.count ? "cut short" : "to spare");
        }
    }
    assert_refused((parcel){.count = 0}, "not 0");
    assert_refused((parcel){.count = LIMBER_PACKET_CAPACITY + 1}, "not 513");
}

static parcel written(const packet *packet) {
    packet_bytes wire;
    lb_packet_write(packet, &wire);
    parcel made = {.count = wire.count};
    memcpy(made.bytes, wire.bytes, wire.count);
    return made;
}

Test(refusal, names_the_fault) {
    pair_set(both, "body.yaw.rate", "5");
    dance(0.1);
    parcel newer = both->last[0];
    newer.bytes[0]++;
    mend_checksum(&newer);
    cr_assert_eq(give(&newer), LIMBER_ERROR_VERSION);
    cr_assert(strstr(error.message, "version 3, from a newer Limber"), "%s", error.message);

    packet frame, setup;
    cr_assert_eq(lb_packet_read(both->last[0].bytes, both->last[0].count, &frame, NULL), LIMBER_OK);
    cr_assert_eq(lb_packet_read(both->last[1].bytes, both->last[1].count, &setup, NULL), LIMBER_OK);
    frame.snapshot.posture = 7;
    assert_refused(written(&frame), "posture");
    setup.setup.setting[0].value = -1;
    assert_refused(written(&setup), "body.yaw.rate cannot be -1");
    setup.setup.setting[0].value = NAN;
    assert_refused(written(&setup), "not a number");

    // A setting that only a later library has is no fault.
    setup.setup.setting[0] = (setting){12345, -1};
    parcel later = written(&setup);
    cr_assert_eq(give(&later), LIMBER_OK);
}

Test(refusal, changes_nothing) {
    pair *twin = pair_open(mannequin, BAD_LINK, 7);
    dice dice = {1};
    uint32_t refused = 0;
    for (int frame = 0; frame < 5 * USER_RATE; frame++) {
        limber_input input = busy_input();
        pair_play(both, &input);
        pair_play(twin, &input);
        const limber_pose *a = limber_body_get_pose(both->remote), *b = limber_body_get_pose(twin->remote);
        cr_assert_arr_eq(a, b, sizeof *a);
        twin->report.refused = refused;
        cr_assert_arr_eq(&both->report, &twin->report, sizeof both->report);
        for (int trial = 0; trial < 300; trial++) {
            parcel bad = mangle(both->last[trial % 2], &dice);
            packet read;
            limber_status fault = lb_packet_read(bad.bytes, bad.count, &read, NULL);
            if (fault == LIMBER_OK)
                continue;
            bool seems_newer = fault == LIMBER_ERROR_VERSION && bad.bytes[0] % 16 > LIMBER_PACKET_VERSION;
            assert_near(give(&bad), seems_newer ? LIMBER_ERROR_VERSION : LIMBER_ERROR_FORMAT, 0);
            refused++;
        }
    }
    assert_above(refused, 30000);
    pair_close(twin);
}

// A packet can be well formed and still be nonsense. pair_play fails on a pose that is not finite.
Test(refusal, keeps_a_whole_pose_through_nonsense_and_recovers) {
    pair_calibrate(both, &player, ROLE(HIPS) | ROLE(LEFT_FOOT) | PAIR(ELBOW));
    pair_set(both, "body.head.y", "0.01");
    dice dice = {2};
    int taken = 0;
    for (int frame = 0; frame < 100 * USER_RATE; frame++) {
        limber_input input = frame / 600 % 2 ? next_dance() : busy_input();
        pair_play(both, &input);
        for (int trial = 0; trial < 4; trial++) {
            parcel bad = mangle(both->last[trial % 2], &dice);
            taken += give(&bad) == LIMBER_OK;
        }
    }
    assert_above(taken, 3000);
    dance(8);
    pair_clear(both);
    dance(2);
    assert_alike(0.01);
}

Test(refusal, keeps_a_packet_that_does_not_fit) {
    limber_input input = next_stand();
    uint8_t bytes[LIMBER_PACKET_CAPACITY];
    size_t count = 1;
    cr_assert_eq(limber_sender_update(both->sender, &input, NULL), LIMBER_OK);
    cr_assert_eq(limber_sender_take_packet(both->sender, bytes, sizeof bytes, &count, NULL),
                 LIMBER_END); // No head yet.
    limber_body_update(both->local, &input, NULL);
    cr_assert_eq(limber_sender_update(both->sender, &input, NULL), LIMBER_OK);
    cr_assert_eq(limber_sender_update(both->sender, NULL, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_sender_take_packet(both->sender, bytes, 10, &count, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "room for 10") && count == 0);
    for (int packet = 0; packet < 3; packet++)
        cr_assert_eq(limber_sender_take_packet(both->sender, bytes, sizeof bytes, &count, NULL),
                     packet < 2 ? LIMBER_OK : LIMBER_END);

    cr_assert_eq(limber_receiver_give_packet(both->receiver, NULL, 40, 0, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_receiver_give_packet(both->receiver, bytes, 40, NAN, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_receiver_update(both->receiver, INFINITY, NULL), LIMBER_ERROR_ARGUMENT);
}

typedef struct ration {
    int left, held;
} ration;

static void *rationed(void *context, void *block, size_t size) {
    ration *own = context;
    if (size == 0) {
        own->held -= block != NULL;
        free(block);
        return NULL;
    }
    if (own->left-- <= 0)
        return NULL;
    own->held += block == NULL;
    return realloc(block, size);
}

Test(refusal, fails_cleanly_without_memory_and_needs_none_later) {
    limber_sender_destroy(both->sender);
    limber_receiver_destroy(both->receiver);
    static ration memory;
    limber_net_options options;
    limber_net_options_init(&options, sizeof options);
    options.allocator = &(limber_allocator){rationed, &memory};
    cr_assert_eq(limber_sender_create(NULL, &options, &both->sender, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_receiver_create(NULL, &options, &both->receiver, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_sender_create(both->local, &options, &both->sender, NULL), LIMBER_ERROR_MEMORY);
    cr_assert_eq(limber_receiver_create(both->remote, &options, &both->receiver, NULL), LIMBER_ERROR_MEMORY);
    cr_assert(!both->receiver && memory.held == 0);
    memory.left = 2;
    cr_assert_eq(limber_sender_create(both->local, &options, &both->sender, NULL), LIMBER_OK);
    cr_assert_eq(limber_receiver_create(both->remote, &options, &both->receiver, NULL), LIMBER_OK);
    dance(6);
    assert_alike(0.01);
    cr_assert(memory.left == 0 && memory.held == 2);
}
