// The program's commands, each in the file of its name.
#ifndef LIMBER_CLI_COMMANDS_H
#define LIMBER_CLI_COMMANDS_H

#include "command_list.h" // Made by the build.
#include "common/options.h"

#define DECLARE_COMMAND(name) extern const command name##_command;
COMMANDS(DECLARE_COMMAND)

#endif
