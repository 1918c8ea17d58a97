// The body's preferences travel by name, so that libraries with different tables understand each other.
#ifndef LIMBER_NET_SETTINGS_H
#define LIMBER_NET_SETTINGS_H

#include "base/prefs/body.h"
#include "net/moment.h"

// Lists those that are not at their defaults, less those that have done their work before a joint is sent.
void lb_settings_list(const preferences *prefs, setup *setup);

// Fails for a value that its preference does not allow. A name that is not known is passed over.
limber_status lb_settings_check(const setup *setup, limber_error *error);

// Sets every preference that travels, from a setup that has been checked.
void lb_settings_apply(const setup *setup, limber_prefs *prefs);

bool lb_settings_differ(const setup *a, const setup *b);

#endif
