// Finger curls, from SteamVR's skeletal input.
#ifndef LIMBER_OPENVR_CURLS_H
#define LIMBER_OPENVR_CURLS_H

#include "common/adapter.h"
#include "tables.h"

typedef struct vr_curls {
    char folder[PATH_SIZE]; // Holds the action manifest. Empty until that is written.
    const vr_input *input;  // NULL while curls cannot be read.
    uint64_t action_set, skeleton[2];
} vr_curls;

// Gives SteamVR Limber's action manifest. A process has only one, so this is not for a joined source. It must come
// before the connection's first event is taken. `input` may be NULL.
void lb_openvr_start_curls(vr_curls *curls, const vr_input *input);

// Once a frame, before reading.
void lb_openvr_update_curls(const vr_curls *curls);

// False if that hand's controller gives no skeleton now.
bool lb_openvr_read_curls(const vr_curls *curls, limber_side side, limber_fingers *fingers);

void lb_openvr_remove_manifest(vr_curls *curls);

#endif
