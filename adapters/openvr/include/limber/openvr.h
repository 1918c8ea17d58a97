// OpenVR as a pose source. Link limber::openvr.
#ifndef LIMBER_OPENVR_H
#define LIMBER_OPENVR_H

#include "limber/source.h"

// NULL, or zeros after the size, means the defaults.
typedef struct limber_openvr_options {
    uint32_t size;

    // 1 inside a program that has started OpenVR itself. That state is the whole process's, so Limber then never starts
    // it, shuts it down, takes its events or sets its action manifest, without which fingers follow only the buttons.
    uint32_t is_joined;

    // The path of the openvr_api library. NULL looks on the system's path, and then where SteamVR is installed.
    const char *library;
} limber_openvr_options;

// Connects as a background application, which neither starts SteamVR nor keeps it running. If SteamVR quits or crashes
// later, the source waits and tries again each second, and such a read takes as long as SteamVR does.
LIMBER_LINKAGE limber_status limber_openvr_open(const limber_openvr_options *openvr,
                                                const limber_source_options *options, limber_source **source,
                                                limber_error *error);

#endif
