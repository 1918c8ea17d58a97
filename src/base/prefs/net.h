// The preferences of remote players.
#ifndef LIMBER_BASE_PREFS_NET_H
#define LIMBER_BASE_PREFS_NET_H

#include "base/prefs/table.h"

// clang-format off
#define NET_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(rate, "net.rate", "Hz", 20, 5, 90, \
           "How many frames a sender sends in a second, if its body is updated that often.") \
    NUMBER(setup_period, "net.setup.period", "s", 1, 0.1f, 30, \
           "How often a sender repeats its measurements and settings: the longest that a newcomer waits, if none is lost.") \
    NUMBER(cushion, "net.delay.frames", "", 2, 0, 8, \
           "How many frames a receiver keeps in hand, beyond what jitter calls for. With fewer there is less delay, but it must extrapolate more often.") \
    NUMBER(most_delay, "net.delay.max", "s", 0.5f, 0, 0.6f, \
           "The longest that a receiver holds a typical frame back, however bad the link.")
// clang-format on

DECLARE_PREFS(net_prefs, lb_net_prefs, NET_PREFS);

#endif
