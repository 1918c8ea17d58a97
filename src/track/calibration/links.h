// What ties the devices together on a body. A device's motion takes stance space to where that part of the body now
// is, so every link holds exactly in the calibration pose, and none needs a length of its own.
#ifndef LIMBER_TRACK_CALIBRATION_LINKS_H
#define LIMBER_TRACK_CALIBRATION_LINKS_H

#include "track/calibration/record.h"

enum { MOST_LINKS = 48 };

typedef enum link_kind {
    // Anatomy, which always holds, and shows where the joints are.
    LINK_BALL,  // Both devices carry one joint.
    LINK_ROD,   // Their two joints keep their distance.
    LINK_HINGE, // The second's joint stays in the plane in which the first's folds.

    // The rest show only slips. First a limit, and then habits, which hold roughly and only for an upright user.
    LINK_FOLD,   // An elbow does not fold backward.
    LINK_FACING, // Both have the same way to the right.
    LINK_LEVEL,  // The trunk is upright, and a planted foot is flat.
    LINK_FLOOR,  // A planted foot's ankle keeps its height.
} link_kind;

typedef struct body_link {
    link_kind kind;
    limber_role role[2]; // The same twice for a link with the floor.
    int joint[2];
    int axis;    // Of a hinge, as a joint's number.
    float slack; // The usual error, in metres or radians.
} body_link;

typedef struct links {
    body_link link[MOST_LINKS];
    int count;
} links;

// One moment.
typedef struct sample {
    transform motion[LIMBER_ROLE_COUNT];
    uint32_t present, planted; // Bit (1 << role).
    bool is_upright;
} sample;

void lb_links_make(const limber_calibration *record, links *made);

// Whether a sample says anything about a link.
bool lb_link_applies(const body_link *link, const sample *sample);

#endif
