// The program's commands, each in the file of its name.
#ifndef LIMBER_CLI_COMMANDS_H
#define LIMBER_CLI_COMMANDS_H

#include "options.h"

extern const command solve_command, calibrate_command, render_command, rig_command, eval_command, compare_command,
    bench_command, prefs_command;

#endif
