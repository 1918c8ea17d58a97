// One fall's capsules and joints, and the way back from them to a pose.
#ifndef LIMBER_CHARACTER_RAGDOLL_PARTS_H
#define LIMBER_CHARACTER_RAGDOLL_PARTS_H

#include "base/prefs/camera.h"
#include "limber/ragdoll.h"
#include "rig/rest_body.h"

// Each limb's part on the right follows its twin. The feet come last, since they are optional.
enum {
    PART_PELVIS,
    PART_CHEST,
    PART_HEAD,
    PART_UPPER_ARM,
    PART_FOREARM = PART_UPPER_ARM + SIDE_COUNT,
    PART_THIGH = PART_FOREARM + SIDE_COUNT,
    PART_SHIN = PART_THIGH + SIDE_COUNT,
    PART_FOOT = PART_SHIN + SIDE_COUNT,
    PART_COUNT = PART_FOOT + SIDE_COUNT,
};

typedef struct part_set {
    limber_ragdoll_part parts[PART_COUNT];
    uint32_t count;
    transform bone_in_part[PART_COUNT];
    float size; // Relative to an adult.
} part_set;

// The posed avatar in the world.
typedef struct posed_avatar {
    const rest_body *rest;
    float scale;
    transform bones[BODY_BONE_COUNT];
} posed_avatar;

// The steps of describing a ragdoll, in order.
void lb_parts_shape(part_set *set, const posed_avatar *avatar, const camera_prefs *prefs);
void lb_parts_join(part_set *set, const posed_avatar *avatar);
void lb_parts_choose_collisions(part_set *set);

// Turns the bones that have parts, and moves the hips, to where the parts are. The pose is in the world.
void lb_parts_read(const part_set *set, const transform places[PART_COUNT], limber_pose *pose);

// From a capsule's centre to one end of its cylinder.
static inline vec3 half_cylinder(const limber_ragdoll_part *part, transform place) {
    return vec3_scale(quat_up(place.rotation), part->cylinder / 2);
}

#endif
