// The mannequin, a user who wears it, and a pair of its bodies.
#ifndef LIMBER_TESTS_NET_FIXTURE_H
#define LIMBER_TESTS_NET_FIXTURE_H

#include "net/pair.h"

static limber_rig *mannequin;
static user player;
static pair *both;

static inline void open_pair(void) {
    cr_assert_eq(limber_rig_create_mannequin(NULL, &mannequin, NULL), LIMBER_OK);
    player = user_make(mannequin, 7);
    both = pair_open(mannequin, BAD_LINK, 7);
}

static inline void close_pair(void) {
    pair_close(both);
    limber_rig_destroy(mannequin);
}

static inline limber_input next_dance(void) {
    limber_pose pose = user_dance(&player, both->now);
    return *user_show(&player, &pose);
}

static inline limber_input next_stand(void) {
    limber_pose pose = user_pose(&player, ARMS_DOWN);
    return *user_show(&player, &pose);
}

static inline void dance(double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_input input = next_dance();
        pair_play(both, &input);
    }
}

static inline void stand(double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_input input = next_stand();
        pair_play(both, &input);
    }
}

// Since the tally was cleared.
// The motion prior remembers, so bodies that have been through different seconds differ a little for some more.
#define AFTER_A_GAP 0.015

#define assert_alike(metres)                            \
    do {                                                \
        assert_above(both->tally.frames, 10);           \
        assert_below(mean_error(&both->tally), metres); \
        assert_below(both->tally.pops, 1);              \
    } while (0)

static inline limber_role_report role_of(const limber_body *body, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(body, role, &report);
    return report;
}

#endif
