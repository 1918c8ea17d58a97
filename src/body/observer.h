// Lets a capture see all that a host does to a body.
#ifndef LIMBER_BODY_OBSERVER_H
#define LIMBER_BODY_OBSERVER_H

#include "limber/body.h"

// Each is named for the public call. The three updates come with their input, checked and at this version's size.
typedef enum body_event {
    BODY_UPDATE,
    BODY_UPDATE_LATE,
    BODY_UPDATE_TARGETS,
    BODY_SET_PREFS,
    BODY_SET_CALIBRATION,
    BODY_SET_CONTROLS,
    BODY_SET_RIG,
    BODY_RESET,
    BODY_RESTORE_STATE,
    BODY_SET_REMOTE_PLAYER, // These two are a receiver's calls.
    BODY_SET_REMOTE_STATE,
    BODY_DESTROY, // The only one that is told before it happens.
} body_event;

typedef struct body_observer {
    void (*notify)(void *context, body_event event, const limber_body *body, const limber_input *input); // Or NULL.
    void *context;
} body_observer;

#endif
