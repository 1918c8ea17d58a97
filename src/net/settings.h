// The body's preferences travel by name, so that libraries with different tables understand each other.
#ifndef LIMBER_NET_SETTINGS_H
#define LIMBER_NET_SETTINGS_H

#include "base/prefs/body.h"
#include "net/snapshot.h"

// Lists those that are sent, and are not at their defaults.
void lb_settings_list(const preferences *prefs, setup *setup);

// Fails for a value that its preference does not allow. A name that is not known is passed over.
limber_status lb_settings_check(const setup *setup, limber_error *error);

// The setup must have been checked.
preferences lb_settings_read(const setup *setup);

bool lb_settings_differ(const setup *a, const setup *b);

#endif
