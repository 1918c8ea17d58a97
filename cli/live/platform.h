// All that the live commands ask of the operating system, beyond system.h.
#ifndef LIMBER_CLI_LIVE_PLATFORM_H
#define LIMBER_CLI_LIVE_PLATFORM_H

#include <stdbool.h>

// From now on Ctrl-C, or a polite kill, only asks the program to stop. A second one ends it at once.
void catch_stop_requests(void);
bool stop_is_requested(void);

// May return early.
void sleep_for(double seconds);

// In characters, of the standard error. 0 if that is not a terminal.
int terminal_width(void);

// Leaves alone a variable that the user has set.
void set_default_variable(const char *name, const char *value);

#endif
