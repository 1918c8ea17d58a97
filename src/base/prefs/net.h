// The preferences of remote players.
#ifndef LIMBER_BASE_PREFS_NET_H
#define LIMBER_BASE_PREFS_NET_H

#include "base/prefs/table.h"

// clang-format off
#define NET_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(delay, "net.delay", "s", 0.2f, 0, 2, \
           "How far behind the sender a remote body plays.")
// clang-format on

DECLARE_PREFS(net_prefs, lb_net_prefs, NET_PREFS);

#endif
