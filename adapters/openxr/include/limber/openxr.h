// OpenXR as a pose source: alone in a headless session, or joined to a host's. Link limber::openxr.
#ifndef LIMBER_OPENXR_H
#define LIMBER_OPENXR_H

#include "limber/source.h"

#include <openxr/openxr.h>

// ---- Alone ----

// Opens the system's loader and starts a session that draws nothing. The runtime must have XR_MND_headless. If it is
// lost later, the source waits and tries again each second, and such a read takes as long as the runtime does. The
// source ends if the runtime asks the application to exit.
LIMBER_LINKAGE limber_status limber_openxr_open(const limber_source_options *options, limber_source **source,
                                                limber_error *error);

// Gives the name of the runtime that limber_openxr_open would use, without starting a session. On SteamVR a session
// can take the place of a running game's, so where the name holds "SteamVR", prefer limber_openvr_open.
LIMBER_LINKAGE limber_status limber_openxr_get_runtime_name(char *name, size_t capacity, limber_error *error);

// ---- Joined ----

// Limber's part in a host's instance. It never attaches, syncs or polls, since each of those is the host's to do once.
typedef struct limber_openxr limber_openxr;

typedef struct limber_openxr_host {
    uint32_t size;
    uint32_t extension_count;
    const char *const *extensions; // Those that the instance was created with.
    XrInstance instance;
    PFN_xrGetInstanceProcAddr get_proc_address;

    // That of the host's action set which binds hand or tracker poses. Of two sets on one pose, the lower goes dead.
    uint32_t priority;
} limber_openxr_host;

// The extensions to enable, each if the runtime has it. None is required. NULL past the last.
LIMBER_LINKAGE const char *limber_openxr_get_extension(uint32_t index);

// Makes Limber's actions. `openxr` belongs to the source, which must be destroyed before the instance.
LIMBER_LINKAGE limber_status limber_openxr_join(const limber_openxr_host *host, const limber_source_options *options,
                                                limber_openxr **openxr, limber_source **source, limber_error *error);

// Attach it with the host's own sets, and make it active in every xrSyncActions.
LIMBER_LINKAGE XrActionSet limber_openxr_get_action_set(const limber_openxr *openxr);

// Call this in place of xrSuggestInteractionProfileBindings, with all the host's suggestions. It adds Limber's bindings
// to each, and suggests the trackers' profile. If the runtime refuses some of Limber's, it leaves those out and makes a
// note. A host with no suggestions gets Limber's for the usual controllers. Fails if the host's own are refused.
LIMBER_LINKAGE limber_status limber_openxr_suggest_bindings(limber_openxr *openxr,
                                                            const XrInteractionProfileSuggestedBinding *suggestions,
                                                            uint32_t count, limber_error *error);

// For an engine that makes that call itself: points at the bindings to add to a controller's or the trackers' profile,
// and returns how many. They belong to `openxr`, and the runtime has accepted each. The first call for a profile finds
// that out by suggesting them, so make it before the engine's own suggestion, and only for a profile that gets one.
LIMBER_LINKAGE uint32_t limber_openxr_get_bindings(const limber_openxr *openxr, XrPath profile,
                                                   const XrActionSuggestedBinding **bindings);

// Call once the action sets are attached, and with XR_NULL_HANDLE before the session is destroyed. Poses come in the
// host's type of space, or for 0 in the best that has a floor.
LIMBER_LINKAGE limber_status limber_openxr_set_session(limber_openxr *openxr, XrSession session,
                                                       XrReferenceSpaceType space, limber_error *error);

// Give it every event that the host polls.
LIMBER_LINKAGE void limber_openxr_handle_event(limber_openxr *openxr, const XrEventDataBuffer *event);

// The moment that the next reads are for: usually the frame's predicted display time. Frames are empty until it is set.
LIMBER_LINKAGE void limber_openxr_set_time(limber_openxr *openxr, XrTime time);

#endif
