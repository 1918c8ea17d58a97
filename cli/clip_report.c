#include "clip_report.h"

#include "system.h"
#include "terminal.h"

#include <math.h>
#include <stdlib.h>

limber_bank *read_clips(const limber_avatar *avatar) {
    limber_bank *bank = NULL;
    limber_error error;
    require(limber_bank_create(limber_avatar_get_rig(avatar), NULL, &bank, &error), NULL, &error);
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(avatar); i++) {
        const char *name = limber_avatar_get_clip_name(avatar, i);
        limber_clip *clip = NULL;
        if (limber_avatar_read_clip(avatar, i, &clip, &error) || limber_bank_add_clip(bank, name, clip, NULL, &error)) {
            char *warning = format_text("limber: the clip \"%s\" cannot be read: %s", name, error.message);
            print_text(stderr, warning, 0);
            fputc('\n', stderr);
            free(warning);
        }
        limber_clip_destroy(clip);
    }
    require(limber_bank_suggest_map(bank, &error), NULL, &error);
    return bank;
}

void print_clip(const char *name, const limber_clip *clip) {
    limber_clip_info info = {.size = sizeof info};
    limber_clip_get_info(clip, &info);
    fputs("  ", stdout);
    print_text(stdout, name, 32);
    printf(" %6.2f s%s", info.duration, info.is_loop ? ", loops" : "");
    if (info.stride_count)
        printf(", strides at %.2f m/s", hypotf(info.velocity.x, info.velocity.z));
    putchar('\n');
}

void print_clips(const limber_bank *bank) {
    if (!limber_bank_get_clip(bank, 0))
        return;
    puts("\nClips");
    for (int32_t i = 0; limber_bank_get_clip(bank, i); i++)
        print_clip(limber_bank_get_clip_name(bank, i), limber_bank_get_clip(bank, i));
    puts("\nSuggested state map, which --map prints as a file");
    for (limber_movement movement = 0; limber_movement_name(movement); movement++) {
        const char *played = limber_bank_get_clip_name(bank, limber_bank_get_state_clip(bank, movement));
        printf("  %-25s", limber_movement_name(movement));
        print_text(stdout, played ? played : "(none)", 0);
        puts(played && !limber_bank_get_state_name(bank, movement) ? " (by falling back)" : "");
    }
}

static void print_map(const limber_bank *bank, const char *indent) {
    printf("{\n%s  \"version\": 1,\n%s  \"states\": {", indent, indent);
    for (limber_movement movement = 0; limber_movement_name(movement); movement++) {
        const char *name = limber_bank_get_state_name(bank, movement);
        printf("%s\n%s    \"%s\": ", movement ? "," : "", indent, limber_movement_name(movement));
        if (name)
            print_json_string(stdout, name);
        else
            fputs("null", stdout);
    }
    printf("\n%s  }\n%s}", indent, indent);
}

void print_state_map(const limber_bank *bank) {
    print_map(bank, "");
    putchar('\n');
}

void print_clips_json(const limber_bank *bank) {
    fputs("  \"clips\": [", stdout);
    for (int32_t i = 0; limber_bank_get_clip(bank, i); i++) {
        limber_clip_info info = {.size = sizeof info};
        limber_clip_get_info(limber_bank_get_clip(bank, i), &info);
        printf("%s\n    {\"name\": ", i ? "," : "");
        print_json_string(stdout, limber_bank_get_clip_name(bank, i));
        printf(", \"duration\": %g, \"loops\": %s, \"strides\": %u, \"speed\": %g}", info.duration,
               info.is_loop ? "true" : "false", info.stride_count, hypotf(info.velocity.x, info.velocity.z));
    }
    printf("%s],\n  \"state_map\": ", limber_bank_get_clip(bank, 0) ? "\n  " : "");
    print_map(bank, "  ");
    puts(",");
}
