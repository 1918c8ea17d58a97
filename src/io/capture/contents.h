// What each kind of record holds. The writer and the reader of a kind share a file, and a table of its fields.
#ifndef LIMBER_IO_CAPTURE_CONTENTS_H
#define LIMBER_IO_CAPTURE_CONTENTS_H

#include "base/prefs/body.h"
#include "body/remote.h"
#include "io/capture/aliases.h"
#include "io/capture/fields.h"
#include "io/capture/records.h"
#include "limber/capture.h"
#include "rig/notes.h"
#include "rig/pose.h"

#define REFUSE_FIELDS(error, subject) FAIL(error, LIMBER_ERROR_FORMAT, "the fields of %s are not valid", subject)

// ---- Updates ----

// An input, and all that it points at.
typedef struct held_input {
    limber_input input;
    buffer devices, names;
    limber_ground ground[SIDE_COUNT];
    limber_play_space play_space;
    limber_fingers fingers[SIDE_COUNT];
    transform joints[SIDE_COUNT][LIMBER_HAND_JOINT_COUNT];
    limber_desktop desktop;
} held_input;

// The hash of what an update of this kind has just given.
uint32_t lb_capture_hash(const limber_body *body, record_kind kind);

void lb_capture_put_update(buffer *to, const limber_input *input, uint32_t hash, aliases *aliases);
limber_status lb_capture_get_update(span fields, held_input *held, uint32_t *hash, limber_error *error);

// ---- Settings ----

void lb_capture_put_prefs(buffer *to, const preferences *values);

// One that this version does not have, or does not allow, is noted and left out.
limber_status lb_capture_get_prefs(span fields, limber_prefs *prefs, rig_notes *notes, limber_error *error);

typedef struct held_controls {
    limber_controls controls;
    limber_pose base;
    limber_seat seat;
} held_controls;

void lb_capture_put_controls(buffer *to, const limber_controls *controls);
limber_status lb_capture_get_controls(span fields, held_controls *held, limber_error *error);

void lb_capture_put_calibration(buffer *to, const limber_calibration *record, aliases *aliases);
limber_status lb_capture_get_calibration(span fields, limber_calibration *record, limber_error *error);

// ---- A remote player ----

// The player's preferences are among the fields, for lb_capture_get_prefs.
void lb_capture_put_remote_player(buffer *to, const remote_player *player);
limber_status lb_capture_get_remote_player(span fields, remote_player *player, limber_error *error);

void lb_capture_put_remote_state(buffer *to, const remote_state *state);
limber_status lb_capture_get_remote_state(span fields, remote_state *state, limber_error *error);

// ---- The avatar ----

// Only its measurements: no name, mesh or node of the avatar's own.
void lb_capture_put_rig(buffer *to, const limber_rig *rig);

// Makes a bare skeleton whose rig a body cannot tell from the captured one.
limber_status lb_capture_get_stand_in(span fields, const limber_allocator *allocator, limber_avatar **avatar,
                                      limber_error *error);

// Adds a note, unless it has been made before.
void lb_note_once(rig_notes *notes, const char *text);

#endif
