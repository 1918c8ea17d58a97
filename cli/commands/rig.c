// limber rig: what Limber makes of an avatar's skeleton and its clips.
#include "commands/commands.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/clip_report.h"
#include "util/geometry.h"

#include <stdlib.h>
#include <string.h>

static const option map_option = {.name = "--map", .help = "Print only the suggested state map, as a file to edit."};
static const option nodes_option = {.name = "--nodes", .help = "Print only the name of every node, one a line."};

// Lengths in limber_rig_info, by the names that they have there and in the JSON.
#define LENGTH(field) \
    { #field, offsetof(limber_rig_info, field) }
#define GIRTH(field) \
    { #field, offsetof(limber_rig_info, girth.field) }
static const struct {
    const char *name;
    size_t offset;
} lengths[] = {
    LENGTH(eye_height),       LENGTH(hips_height),      LENGTH(arm_span),         LENGTH(shoulder_width),
    LENGTH(hip_width),        LENGTH(torso_length),     LENGTH(upper_arm_length), LENGTH(lower_arm_length),
    LENGTH(upper_leg_length), LENGTH(lower_leg_length), LENGTH(foot_length),      LENGTH(ankle_height),
    GIRTH(trunk_width),       GIRTH(trunk_front),       GIRTH(trunk_back),        GIRTH(arm_radius),
    GIRTH(thigh_radius),
};

static const char *const facings[] = {
    [LIMBER_FACING_DETECT] = "unknown", [LIMBER_FACING_POSITIVE_Z] = "+z", [LIMBER_FACING_NEGATIVE_Z] = "-z",
    [LIMBER_FACING_POSITIVE_X] = "+x",  [LIMBER_FACING_NEGATIVE_X] = "-x",
};

static const char *const eye_sources[] = {
    [LIMBER_EYE_ESTIMATED] = "estimate",
    [LIMBER_EYE_FROM_BONES] = "eye bones",
    [LIMBER_EYE_FROM_OFFSET] = "VRM offset",
    [LIMBER_EYE_FROM_CAMERA] = "camera bone",
    [LIMBER_EYE_GIVEN] = "given",
};

static const char *const girth_sources[] = {
    [LIMBER_GIRTH_ESTIMATED] = "estimate",
    [LIMBER_GIRTH_FROM_MESH] = "mesh",
    [LIMBER_GIRTH_GIVEN] = "given",
};

static float length_at(const limber_rig_info *info, size_t index) {
    return *(const float *)((const char *)info + lengths[index].offset);
}

// NULL for a bone that is not mapped.
static const char *node_name(const limber_rig *rig, limber_bone bone) {
    limber_node node = {.size = sizeof node};
    int32_t index = limber_rig_get_bone_node(rig, bone);
    if (index == LIMBER_NONE || limber_rig_get_node(rig, index, &node) != LIMBER_OK)
        return NULL;
    return node.name ? node.name : "";
}

static void print_bones(const limber_rig *rig) {
    int missing_fingers = 0;
    puts("Bones");
    for (limber_bone bone = 0; limber_bone_name(bone); bone++) {
        const char *node = node_name(rig, bone);
        if (!node && bone >= LIMBER_BONE_LEFT_THUMB_METACARPAL) {
            missing_fingers++;
            continue;
        }
        printf("  %-25s", limber_bone_name(bone));
        if (node && !*node)
            printf("(node %d, which has no name)", limber_rig_get_bone_node(rig, bone));
        print_text(stdout, node ? node : "(none)", 0);
        putchar('\n');
    }
    if (missing_fingers)
        printf("  %d finger bones are not mapped.\n", missing_fingers);
}

static void print_measurements(const limber_rig_info *info) {
    puts("\nMeasurements");
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        char *label = format_text("%s", lengths[i].name);
        for (char *gap = label; (gap = strchr(gap, '_'));)
            *gap = ' ';
        printf("  %-25s%.3f m\n", label, length_at(info, i));
        free(label);
    }
    printf("  %-25s%s\n", "girth from", girth_sources[info->girth_source]);
    printf("  %-25s%.3f m above and %.3f m ahead of the head joint (%s)\n", "eyes", info->eye_offset.y,
           0 - info->eye_offset.z, eye_sources[info->eye_source]);
    printf("  %-25s%ld degrees below level\n", "arms at rest", lroundf(info->arm_drop / DEGREES));
    printf("  %-25s%s\n", "facing", facings[info->facing]);
    printf("  %-25s%g m\n", "unit", info->metres_per_unit);
}

static void print_nodes(const limber_rig *rig) {
    limber_node node = {.size = sizeof node};
    for (int32_t i = 0; limber_rig_get_node(rig, i, &node) == LIMBER_OK; i++) {
        print_text(stdout, node.name, 0);
        putchar('\n');
    }
}

static void print_report(const limber_rig *rig, const clip_report *clips) {
    limber_rig_info info = rig_info_of(rig);
    print_bones(rig);
    print_measurements(&info);
    print_clips(clips);
    puts(info.note_count ? "\nNotes" : "\nNothing is doubtful.");
    for (uint32_t i = 0; i < info.note_count; i++) {
        fputs("  ", stdout);
        print_text(stdout, limber_rig_get_note(rig, i), 0);
        putchar('\n');
    }
}

static void print_json(const limber_rig *rig, const clip_report *clips) {
    limber_rig_info info = rig_info_of(rig);
    fputs("{\n  \"bones\": {", stdout);
    for (limber_bone bone = 0; limber_bone_name(bone); bone++) {
        const char *node = node_name(rig, bone);
        if (node) {
            printf("%s\n    \"%s\": ", bone == LIMBER_BONE_HIPS ? "" : ",", limber_bone_name(bone));
            print_json_string(stdout, node);
        }
    }
    puts("\n  },");
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        printf("  \"%s\": %g,\n", lengths[i].name, length_at(&info, i));
    printf("  \"girth_source\": \"%s\",\n", girth_sources[info.girth_source]);
    printf("  \"eye_offset\": [%g, %g, %g],\n", info.eye_offset.x, info.eye_offset.y, info.eye_offset.z);
    printf("  \"eye_source\": \"%s\",\n  \"arm_drop\": %g,\n", eye_sources[info.eye_source], info.arm_drop);
    printf("  \"facing\": \"%s\",\n  \"metres_per_unit\": %g,\n", facings[info.facing], info.metres_per_unit);
    print_clips_json(clips);
    printf("  \"node_count\": %u,\n  \"notes\": [", info.node_count);
    for (uint32_t i = 0; i < info.note_count; i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        print_json_string(stdout, limber_rig_get_note(rig, i));
    }
    puts(info.note_count ? "\n  ]\n}" : "]\n}");
}

static int run(const arguments *arguments) {
    limber_avatar *avatar = load_avatar(arguments->operands[0], arguments);
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    clip_report clips = option_given(arguments, &nodes_option) ? (clip_report){0} : read_clips(avatar);
    if (!clips.bank)
        print_nodes(rig);
    else if (option_given(arguments, &map_option))
        print_state_map(clips.bank);
    else if (option_given(arguments, &json_option))
        print_json(rig, &clips);
    else
        print_report(rig, &clips);
    free_clips(&clips);
    limber_avatar_destroy(avatar);
    return EXIT_SUCCESS;
}

const command rig_command = {
    .name = "rig",
    .usage = "AVATAR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Explain how an avatar's skeleton is mapped and measured, and list its clips.",
    .details = "The notes say what was guessed or is doubtful. Every command that reads a skeleton takes the same\n"
               "options to correct it.",
    .example = "knight.glb --bone chest=Spine2 --units cm",
    .options = (const option *const[]){&json_option, &map_option, &nodes_option, RIG_OPTIONS, NULL},
    .run = run,
};
