#include "rig/rig_check.h"

#include <stdio.h>

static const char *list_for(const expected_map *map, limber_bone left, int32_t *place) {
    if (left >= LIMBER_BONE_LEFT_THUMB_METACARPAL) {
        *place = (left - LIMBER_BONE_LEFT_THUMB_METACARPAL) % 3;
        return map->fingers[(left - LIMBER_BONE_LEFT_THUMB_METACARPAL) / 3];
    }
    const struct {
        limber_bone first;
        const char *list;
    } lists[] = {{LIMBER_BONE_JAW, map->jaw},
                 {LIMBER_BONE_LEFT_EYE, map->eye},
                 {LIMBER_BONE_LEFT_UPPER_LEG, map->leg},
                 {LIMBER_BONE_LEFT_SHOULDER, map->arm},
                 {LIMBER_BONE_HIPS, map->trunk}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(lists) && left < lists[i].first)
        i++;
    *place = left - lists[i].first;
    return lists[i].list;
}

node_name expected_name(const expected_map *map, limber_bone bone) {
    limber_bone left = lb_bone_on_side(bone, LIMBER_LEFT);
    int32_t place = 0;
    const char *at = list_for(map, left, &place);
    if (map->right_arm && at == map->arm && bone != left)
        at = map->right_arm;
    node_name name = {""};
    for (size_t length = 0; at && *at != '\0' && place >= 0; at++) {
        const char *side = bone == left ? map->left : map->right;
        if (*at == ',')
            place--;
        else if (place == 0 && *at == '*')
            length += (size_t)snprintf(name.text + length, sizeof name.text - length, "%s", side);
        else if (place == 0 && *at == '#')
            name.text[length++] = side[0];
        else if (place == 0)
            name.text[length++] = *at;
    }
    return name;
}

const char *mapped_name(const limber_rig *rig, limber_bone bone) {
    limber_node node = {.size = sizeof node, .name = ""};
    (void)limber_rig_get_node(rig, limber_rig_get_bone_node(rig, bone), &node);
    return node.name;
}

void assert_map(const limber_rig *rig, const expected_map *map) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        node_name expected = expected_name(map, bone);
        if (strcmp(mapped_name(rig, bone), expected.text) != 0)
            cr_assert_fail("%s is \"%s\", not \"%s\", in the rig of %s", limber_bone_name(bone), mapped_name(rig, bone),
                           expected.text, map->trunk);
    }
}

limber_rig_info info_of(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info;
}

bool has_note(const limber_rig *rig, const char *words) {
    for (uint32_t i = 0; i < info_of(rig).note_count; i++)
        if (strstr(limber_rig_get_note(rig, i), words))
            return true;
    return false;
}

limber_pose roll_pose(dice *dice) {
    limber_pose pose = {.hips = vec3_scale(roll_direction(dice), 2)};
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        pose.rotation[bone] = roll_rotation(dice);
    return pose;
}

void assert_poses_carry_over(const limber_rig *rig) {
    dice dice = {5};
    limber_pose pose = roll_pose(&dice);
    limber_pose read;
    transform locals[2 * MOST_JOINTS];
    size_t count = info_of(rig).node_count;
    cr_assert_leq(count, COUNT_OF(locals));
    cr_assert_eq(limber_rig_write_locals(rig, &pose, locals, count), LIMBER_OK);
    cr_assert_eq(limber_rig_read_locals(rig, locals, count, &read), LIMBER_OK);

    vec3 drawn[LIMBER_BONE_COUNT];
    transform located[LIMBER_BONE_COUNT];
    transform read_back[LIMBER_BONE_COUNT];
    place_joints(rig, &pose, drawn);
    limber_rig_locate_bones(rig, &pose, located, LIMBER_BONE_COUNT);
    limber_rig_locate_bones(rig, &read, read_back, LIMBER_BONE_COUNT);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        if (limber_rig_get_bone_node(rig, bone) == LIMBER_NONE)
            continue;
        assert_below(distance(drawn[bone], located[bone].position), 0.1 * MM);
        assert_below(distance(read_back[bone].position, located[bone].position), 0.1 * MM);
        assert_below(degrees_between(read_back[bone].rotation, located[bone].rotation), 0.01);
    }
}

void assert_rest_is_kept(const limber_rig *rig) {
    limber_pose rest;
    transform locals[2 * MOST_JOINTS];
    size_t count = info_of(rig).node_count;
    cr_assert_leq(count, COUNT_OF(locals));
    limber_rig_get_rest_pose(rig, &rest);
    cr_assert_eq(limber_rig_write_locals(rig, &rest, locals, count), LIMBER_OK);
    limber_node node = {.size = sizeof node};
    for (int32_t i = 0; limber_rig_get_node(rig, i, &node) == LIMBER_OK; i++) {
        if (lb_rig_moves_node(rig, i))
            continue;
        assert_below(distance(locals[i].position, node.rest.position), 1e-9);
        assert_below(degrees_between(locals[i].rotation, node.rest.rotation), 0.01);
    }
}
