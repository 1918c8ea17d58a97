// What a link and two clocks can do to a stream of packets.
#include "net/fixture.h"

#include <stdlib.h>

TestSuite(link, .init = open_pair, .fini = close_pair);

Test(link, survives_repeats_and_reordering) {
    both->link.repeats = 0.5f;
    both->link.jitter = 0.1f;
    dance(20);
    assert_alike(0.01);
    assert_above(both->report.repeated, 100);
    assert_below(both->tally.guessing / both->tally.frames, 0.02);
}

Test(link, survives_losing_half) {
    both->link.loss = 0.5f;
    dance(20);
    assert_alike(0.01 + AFTER_A_GAP);
}

Test(link, waits_less_on_a_better_link) {
    dance(6);
    float bad = both->report.delay;
    both->link = (link){.latency = 0.1f, .offset = both->link.offset, .drift = both->link.drift};
    dance(10);
    assert_near(both->report.delay, 0.1, 0.015);
    assert_above(bad, 0.13);
    pair_set(both, "net.delay.max", "0.06");
    dance(8);
    assert_near(both->report.delay, 0.06, 0.005);
    assert_alike(0.01);
}

// A hundred times what a real clock drifts, for longer than a frame's own clock lasts.
Test(link, follows_a_drifting_clock) {
    for (int sign = -1; sign <= 1; sign += 2) {
        both->link.drift = sign * 0.01;
        pair_rejoin(both, mannequin);
        dance(70);
        assert_near(player.input.time - both->report.sender_time, 0.26, 0.06);
    }
    assert_alike(0.01);
    assert_below(both->tally.guessing / both->tally.frames, 0.02);
}

Test(link, takes_any_clock) {
    const double clocks[] = {-1000.5, 1.8e9};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        player.input.time = clocks[i];
        both->link.offset = clocks[1 - i];
        pair_rejoin(both, mannequin);
        both->in_flight_count = 0;
        dance(3);
        assert_near(player.input.time - both->report.sender_time, 0.26, 0.06);
    }
    assert_alike(AFTER_A_GAP);
}

Test(link, follows_a_step_in_latency) {
    dance(4);
    both->link.latency += 0.3f;
    dance(3);
    assert_below(both->tally.pops, 1);
    pair_clear(both);
    dance(10);
    assert_below(both->tally.guessing / both->tally.frames, 0.02);
    both->link.latency -= 0.3f;
    dance(10);
    assert_alike(0.01);
    assert_below(player.input.time - both->report.sender_time, 0.3);
}

static double seconds_to_appear(void) {
    pair_rejoin(both, mannequin);
    double joined = both->now;
    while (both->report.state == LIMBER_RECEIVER_WAITING && both->now < joined + 10)
        dance(0.01);
    return both->now - joined;
}

Test(link, lets_one_join_late) {
    both->link.loss = 0;
    pair_calibrate(both, &player, SIX_POINTS);
    pair_set(both, "track.lock", "hips");
    dance(5.3);
    assert_near(seconds_to_appear(), 1.2, 0.1); // 0.8 s to the next setup, its latency, the delay and a warm-up.
    assert_below(both->error, 0.01);            // From the very first frame.
    pair_clear(both);
    dance(0.2);
    assert_alike(0.005);

    limber_sender_introduce(both->sender);
    assert_below(seconds_to_appear(), 0.45);
}

Test(link, gives_a_latecomer_feet_that_step_and_do_not_slide) {
    dance(5.3);
    seconds_to_appear();
    dance(0.5);
    pair_clear(both);
    dance(5);
    assert_below(both->tally.skate, both->tally.own_skate + 0.03 * both->tally.seconds);
    assert_above(both->tally.own_landings, 4);
    assert_near(both->tally.landings, both->tally.own_landings, 2); // Either foot may be a step ahead.
}

Test(link, coasts_through_an_outage_and_comes_back_smoothly) {
    dance(3);
    both->link.loss = 1;
    dance(0.4);
    cr_assert_eq(both->report.state, LIMBER_RECEIVER_GUESSING);
    dance(2.6);
    cr_assert_eq(both->report.state, LIMBER_RECEIVER_STALLED);
    assert_near(both->report.silence, 2.9, 0.15);
    assert_below(distance(both->shown[0].joint[LIMBER_BONE_HEAD], both->shown[1].joint[LIMBER_BONE_HEAD]), 0.01 * MM);
    both->link.loss = 0.1f;
    dance(1.5);
    assert_below(both->tally.pops, 1);
    pair_clear(both);
    dance(2);
    assert_alike(AFTER_A_GAP);
}

Test(link, follows_a_sender_whose_clock_starts_again) {
    player.input.time = 8 * 65.536 - 3; // So that its frames cannot show it.
    dance(3);
    player.input.time = 0;
    dance(3);
    pair_clear(both);
    dance(2);
    assert_alike(0.01);
    assert_near(player.input.time - both->report.sender_time, 0.26, 0.06);
}

Test(link, ignores_packets_from_long_ago) {
    dance(2);
    parcel old[] = {both->last[0], both->last[1]};
    dance(5);
    uint32_t untimely = both->report.untimely;
    for (size_t i = 0; i < COUNT_OF(old); i++)
        both->in_flight[both->in_flight_count++] = old[i];
    dance(2);
    assert_above(both->report.untimely, untimely + 1);
    assert_alike(0.01);
}

Test(link, plays_at_any_frame_rate) {
    const double rates[] = {30, 72, 144};
    dance(5);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        both->remote_rate = rates[i];
        both->remote_due = both->now;
        pair_clear(both);
        dance(6);
        assert_near(both->tally.frames, 6 * rates[i], 2);
        assert_below(mean_error(&both->tally), 0.005);
        assert_near(both->tally.landings, both->tally.own_landings, 2); // Either foot may be a step ahead.
    }
}

// The packets wait in the socket, and then all seem to come at once.
Test(link, catches_up_after_the_receiver_freezes) {
    dance(3);
    both->remote_rate = USER_RATE;
    both->remote_due = both->now + 4;
    dance(5);
    pair_clear(both);
    dance(4);
    assert_alike(0.01);
    assert_below(player.input.time - both->report.sender_time, 0.35);
}

Test(link, keeps_to_its_rate) {
    const char *rates[] = {"5", "20", "45"};
    both->link = GOOD_LINK;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        pair_set(both, "net.rate", rates[i]);
        stand(2);
        uint32_t used = both->report.used;
        stand(4);
        assert_near((both->report.used - used) / 4.0, strtod(rates[i], NULL) + 1, 0.3); // With one setup.
    }
}
