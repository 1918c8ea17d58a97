// The wire format: how small and how exact it is, and that it stays as it was.
#include "net/fixture.h"

#include "net/packet.h"

#include <stdlib.h>

TestSuite(packet, .init = open_pair, .fini = close_pair);

#define TALLEST_EYES 2.3 // Metres. A place is within 1 mm on avatars up to this.

static packet random_frame(dice *dice, uint32_t roles, float reach) {
    packet made = {.snapshot = empty_snapshot()};
    vec3 head = {roll(dice, -3.9f, 3.9f), roll(dice, 0, 0.99f), roll(dice, -3.9f, 3.9f)};
    for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++) {
        float away = role == LIMBER_ROLE_HEAD ? 0 : roll(dice, 0, reach);
        made.snapshot.channel[role] = (channel){.rotation = roll_rotation(dice),
                                                .place = vec3_add_scaled(head, roll_direction(dice), away),
                                                .present = role < LIMBER_ROLE_HIPS || (roles >> role & 1U)};
    }
    return made;
}

static void assert_exact(uint32_t roles, float reach, size_t most_bytes) {
    dice dice = {roles};
    for (int trial = 0; trial < 20000; trial++) {
        packet sent = random_frame(&dice, roles, reach), read;
        packet_bytes wire;
        lb_packet_write(&sent, &wire);
        assert_below((double)wire.count, (double)most_bytes + 1);
        if (lb_packet_read(wire.bytes, wire.count, &read, NULL))
            cr_assert_fail("a good packet was refused");
        for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++) {
            const channel *before = &sent.snapshot.channel[role], *after = &read.snapshot.channel[role];
            assert_near(after->present, before->present, 0);
            if (!before->present)
                continue;
            assert_below(TALLEST_EYES * distance(before->place, after->place), MM);
            assert_below(degrees_between(before->rotation, after->rotation), 0.2);
        }
    }
}

Test(packet, holds_three_points_in_31_bytes) {
    assert_exact(0, 0.99f, 31);
}

Test(packet, holds_eleven_points_in_103_bytes) {
    assert_exact(ELEVEN_POINTS, 0.99f, 103);
}

Test(packet, grows_for_a_reach_that_no_body_has) {
    assert_exact(0, 30, 37);
}

Test(packet, brings_each_target_within_a_millimetre_and_a_fifth_of_a_degree) {
    pair_calibrate(both, &player, ELEVEN_POINTS | PAIR(SHOULDER));
    for (int trial = 0; trial < 10; trial++) {
        limber_pose pose = user_dance(&player, 3.7 * trial);
        for (int frame = 0; frame < 2 * USER_RATE; frame++)
            pair_play(both, user_show(&player, &pose));
        for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
            limber_role_report local = role_of(both->local, role), remote = role_of(both->remote, role);
            cr_assert(local.loss == LIMBER_LOSS_NONE && remote.loss == LIMBER_LOSS_NONE);
            assert_below(distance(local.target.position, remote.target.position), MM);
            assert_below(degrees_between(local.target.rotation, remote.target.rotation), 0.2);
        }
    }
}

static packet_bytes from_hex(const char *text) {
    packet_bytes made = {0};
    for (; *text; text += 2)
        made.bytes[made.count++] = (uint8_t)strtoul((char[]){text[0], text[1], 0}, NULL, 16);
    return made;
}

static packet give_hex(const char *hex) {
    packet_bytes wire = from_hex(hex);
    packet read;
    limber_error error;
    cr_assert_eq(lb_packet_read(wire.bytes, wire.count, &read, &error), LIMBER_OK, "%s", error.message);
    cr_assert_eq(limber_receiver_give_packet(both->receiver, wire.bytes, wire.count, 0, NULL), LIMBER_OK);
    return read;
}

// Two packets that say the same in each version.
static void assert_sample(const char *setup_hex, const char *frame_hex) {
    packet setup = give_hex(setup_hex), frame = give_hex(frame_hex);
    cr_assert(setup.is_setup && !frame.is_setup);
    cr_assert_eq(setup.setup.worn, ROLE(HIPS) | ROLE(LEFT_FOOT));
    assert_near(setup.snapshot.ground[LIMBER_RIGHT].ground.height, 0.125, 0);
    assert_near(setup.snapshot.channel[first_finger(LIMBER_LEFT) + 1].value[0], 1, 0);
    assert_below(distance(frame.snapshot.ground[LIMBER_RIGHT].place, (vec3){0.5f, 0, -0.25f}), 1e-6);

    cr_assert_eq(limber_receiver_update(both->receiver, 0.3, NULL), LIMBER_OK);
    limber_receiver_get_report(both->receiver, &both->report);
    assert_near(both->report.sender_time + both->report.delay, 100.3, 1e-4);
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(both->remote, &report);
    cr_assert_eq(report.posture, LIMBER_POSTURE_CROUCHING);
    assert_near(report.scale, lb_rig_rest_body(mannequin)->eye_height / 1.6f, 1e-4);

    // The space is at (10, 0, 0), a quarter turn to the left, and has 1.6 m to a unit.
    transform hand = role_of(both->remote, LIMBER_ROLE_RIGHT_HAND).target;
    assert_below(distance(vec3_scale(hand.position, 1 / report.scale), (vec3){10 - 0.4f, 1, -0.8f}), 0.1 * MM);
    assert_below(degrees_between(hand.rotation, quat_about(VEC3_UP, PI)), 0.01);
    assert_below(role_of(both->remote, LIMBER_ROLE_HIPS).miss, 0.01 * MM); // It asks for track.lock = hips.
    cr_assert_eq(role_of(both->remote, LIMBER_ROLE_LEFT_HAND).drive, LIMBER_DRIVE_INFERRED);
}

// These bytes were made by a separate encoder, to the layout in docs/network.md. They must never change.
Test(packet, reads_version_1) {
    assert_sample("11d430000000600188015c02080480020000503333f30f38c000a0410104d050f8533333f3cfcc"
                  "ccec4f010020330041b0b4493e0000e00f11",
                  "01d4d00500400038807f0000000040001ce007e03f000000382703030000009c9f2bcb806700000021530001df03c2");
}

Test(packet, reads_and_writes_version_2) {
    const char *const hex[] = {
        "12d430000000600188015c02080480020000503333f30f00071800342880001a0a7f6a6666fe99"
        "9999fd51000004c1d226f90000803f49",
        "02d4d005044000048003f8070000000004c0017e00fe03000080733230000000c0f9b9b20c7806000008000040c003a7"};
    assert_sample(hex[0], hex[1]);
    for (size_t i = 0; i < COUNT_OF(hex); i++) {
        packet_bytes wire = from_hex(hex[i]), again;
        packet read = give_hex(hex[i]);
        lb_packet_write(&read, &again);
        cr_assert(again.count == wire.count && memcmp(again.bytes, wire.bytes, wire.count) == 0);
    }
}
