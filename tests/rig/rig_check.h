// Checks that the tests of rigs share.
#ifndef LIMBER_TESTS_RIG_CHECK_H
#define LIMBER_TESTS_RIG_CHECK_H

#include "rig/rest_body.h"
#include "rig/rig.h"
#include "support/skeleton.h"

// Node names in bone order, separated by commas. An empty or missing name is an unmapped bone.
typedef struct expected_map {
    const char *left, *right; // What '*' stands for in a name. '#' stands for its first letter.
    const char *trunk;        // Hips, spine, chest, upper chest, neck, head.
    const char *arm;          // Shoulder, upper arm, lower arm, hand.
    const char *leg;          // Upper leg, lower leg, foot, toes.
    const char *eye, *jaw;
    const char *fingers[5]; // Three joints each, from the thumb.
    const char *right_arm;  // If it is not named as the left is.
} expected_map;

// Joints whose names count 1, 2, 3 between a start and an end.
#define FINGER(start, end) start "1" end "," start "2" end "," start "3" end
#define FINGERS(before, thumb, index, middle, ring, little, after, end)                                     \
    {                                                                                                       \
        FINGER(before thumb after, end), FINGER(before index after, end), FINGER(before middle after, end), \
            FINGER(before ring after, end), FINGER(before little after, end)                                \
    }

typedef struct node_name {
    char text[48];
} node_name;

node_name expected_name(const expected_map *map, limber_bone bone);

// Empty for an unmapped bone.
const char *mapped_name(const limber_rig *rig, limber_bone bone);
void assert_map(const limber_rig *rig, const expected_map *map);

limber_rig_info info_of(const limber_rig *rig);
bool has_note(const limber_rig *rig, const char *words);

// Every bone turned at random, mapped or not, somewhere in a room.
limber_pose roll_pose(dice *dice);

// The host's forward kinematics agree with limber_rig_locate_bones, and reading the locals gives the pose back.
void assert_poses_carry_over(const limber_rig *rig);

// The rest pose gives each node its rest transform, except those that place the body in play space.
void assert_rest_is_kept(const limber_rig *rig);

#endif
