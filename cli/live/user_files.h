// What `limber live` remembers of its user between runs: their calibration and their grip offsets. Streaming matters
// more than either, so a file that cannot be read or written is mentioned, left as it is, and done without.
#ifndef LIMBER_CLI_LIVE_USER_FILES_H
#define LIMBER_CLI_LIVE_USER_FILES_H

#include "take/solver.h"

// A path is NULL while that is not being kept.
typedef struct user_files {
    char *calibration, *settings;
    bool has_news;    // The calibration has changed since it was saved.
    double next_save; // On the solver's clock.
} user_files;

// These start the solver from what was kept, and keep it from now on.
void user_files_load_settings(user_files *files, limber_prefs *prefs);
void user_files_load_calibration(user_files *files, limber_calibrator *calibrator);

// After each frame. It saves now and then, since a closed window gives no time to do so at the end.
void user_files_follow(user_files *files, const solver *solver);

// Saves the preferences that are set in `changes`, and leaves the rest as they are.
void user_files_save_settings(user_files *files, const limber_prefs *changes);

void user_files_close(user_files *files, const solver *solver);

#endif
