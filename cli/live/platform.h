// All that the live commands ask of the operating system, beyond system.h.
#ifndef LIMBER_CLI_LIVE_PLATFORM_H
#define LIMBER_CLI_LIVE_PLATFORM_H

#include <stdbool.h>

// From now on Ctrl-C, or a polite kill, only asks the program to stop. A second one ends it at once.
// A closed pipe on the standard output does not stop it.
void catch_stop_requests(void);
bool stop_is_requested(void);

// Has the terminal give keys as they are pressed, until the program ends. False if the standard input is not one.
bool listen_to_keys(void);

// The first key since the last call, or 0. Enter is '\n'. Never waits.
int take_key(void);

// The folder for this user's Limber files, with a separator at its end. The caller frees it. NULL if it cannot be made.
char *make_settings_folder(void);

// May return early.
void sleep_for(double seconds);

// In characters, of the standard error. 0 if that is not a terminal.
int terminal_width(void);

// Leaves alone a variable that the user has set.
void set_default_variable(const char *name, const char *value);

#endif
