// Opens the VR runtimes that this program was built with, and chooses between them.
#ifndef LIMBER_CLI_LIVE_RUNTIMES_H
#define LIMBER_CLI_LIVE_RUNTIMES_H

#include "common/options.h"
#include "limber/source.h"

extern const option openvr_library_option;

limber_status open_openxr(const limber_source_options *options, limber_source **source, limber_error *error);
limber_status open_openvr(const arguments *arguments, const limber_source_options *options, limber_source **source,
                          limber_error *error);

typedef struct runtimes {
    limber_source *openxr, *openvr; // NULL for one that is not used.
} runtimes;

// What is used without --source. Dies, saying what to start or install, if neither answers.
runtimes open_usual_runtimes(const arguments *arguments, const limber_source_options *options);

#endif
