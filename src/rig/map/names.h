// What a node's name says about it, in any of the common naming schemes.
#ifndef LIMBER_RIG_MAP_NAMES_H
#define LIMBER_RIG_MAP_NAMES_H

#include "limber/rig.h"

#include <stdbool.h>

// Where a name has several, as "LeftHandThumb" does, the later one counts.
typedef enum body_part {
    PART_NONE,
    PART_CENTRE, // MMD's bones that carry both halves of the body.
    PART_HIPS,
    PART_SPINE,
    PART_NECK,
    PART_HEAD,
    PART_JAW,
    PART_EYE,
    PART_ARM, // Any of its joints.
    PART_COLLAR,
    PART_SHOULDER, // The collarbone in some schemes, the upper arm in others.
    PART_UPPER_ARM,
    PART_LOWER_ARM,
    PART_HAND,
    PART_FINGER,
    PART_THUMB,
    PART_INDEX,
    PART_MIDDLE,
    PART_RING,
    PART_LITTLE,
    PART_LEG,      // Any of its joints.
    PART_SIDE_HIP, // Half of the pelvis in some schemes, the thigh in others.
    PART_UPPER_LEG,
    PART_LOWER_LEG,
    PART_FOOT,
    PART_TOES,
} body_part;

typedef struct name_meaning {
    body_part part;
    limber_side side;    // Or LIMBER_NONE.
    bool is_helper;      // A twist bone, control, target or the like.
    bool is_twist;       // A twist bone, and no other kind of helper.
    bool is_end;         // Only marks where its parent ends.
    bool deforms;        // Marked as the one of its twins that carries the mesh: Rigify's DEF, MMD's D.
    bool is_joint_word;  // Named as "elbow" is, rather than as "forearm".
    bool is_in_palm;     // A metacarpal.
    int32_t other_words; // How many words were not understood.
} name_meaning;

name_meaning lb_read_name(const char *name);

static inline uint32_t part_bit(body_part part) {
    return 1U << (uint32_t)part;
}

#endif
