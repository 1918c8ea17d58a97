// The options that senders and receivers share.
#ifndef LIMBER_NET_OPTIONS_H
#define LIMBER_NET_OPTIONS_H

#include "base/prefs/net.h"
#include "limber/net.h"

// The host's, of any version or NULL, as ours.
limber_net_options lb_net_options_read(const limber_net_options *options);

#endif
