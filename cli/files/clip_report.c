#include "files/clip_report.h"

#include "common/system.h"
#include "common/terminal.h"

#include <math.h>
#include <stdlib.h>

// Seconds. A longer clip is a take, not a cycle for a state map, and is listed by its length without being read.
#define LONGEST_MEASURED 600.0

// The bank's stand-in for a long clip is its first key.
static limber_status add_clip(clip_report *report, const limber_avatar *avatar, uint32_t index, limber_error *error) {
    double duration = 0;
    limber_clip *clip = NULL;
    limber_status status = limber_avatar_measure_clip(avatar, index, &duration, error);
    limber_time_range range = {0, duration > LONGEST_MEASURED ? 0 : INFINITY};
    if (status == LIMBER_OK)
        status = limber_avatar_read_clip_ranges(avatar, index, &range, 1, &clip, error);
    if (status == LIMBER_OK)
        status = limber_bank_add_clip(report->bank, limber_avatar_get_clip_name(avatar, index), clip, NULL, error);
    if (status == LIMBER_OK)
        report->durations[report->count++] = duration;
    limber_clip_destroy(clip);
    return status;
}

clip_report read_clips(const limber_avatar *avatar) {
    clip_report report = {.durations = allocate(limber_avatar_get_clip_count(avatar), sizeof(double))};
    limber_error error;
    require(limber_bank_create(limber_avatar_get_rig(avatar), NULL, &report.bank, &error), NULL, &error);
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(avatar); i++) {
        if (add_clip(&report, avatar, i, &error) == LIMBER_OK)
            continue;
        char *warning =
            format_text("the clip \"%s\" cannot be read: %s", limber_avatar_get_clip_name(avatar, i), error.message);
        print_note("limber", warning);
        free(warning);
    }
    require(limber_bank_suggest_map(report.bank, &error), NULL, &error);
    return report;
}

void free_clips(clip_report *report) {
    limber_bank_destroy(report->bank);
    free(report->durations);
}

static limber_clip_info info_of(const limber_clip *clip) {
    limber_clip_info info = {.size = sizeof info};
    limber_clip_get_info(clip, &info);
    return info;
}

static void print_measures(const char *name, limber_clip_info info) {
    fputs("  ", stdout);
    print_text(stdout, name, 32);
    printf(" %6.2f s%s", info.duration, info.is_loop ? ", loops" : "");
    if (info.stride_count)
        printf(", strides at %.2f m/s", hypotf(info.velocity.x, info.velocity.z));
    putchar('\n');
}

void print_clip(const char *name, const limber_clip *clip) {
    print_measures(name, info_of(clip));
}

void print_clips(const clip_report *report) {
    const limber_bank *bank = report->bank;
    if (!limber_bank_get_clip(bank, 0))
        return;
    puts("\nClips");
    for (int32_t i = 0; limber_bank_get_clip(bank, i); i++)
        print_measures(limber_bank_get_clip_name(bank, i),
                       report->durations[i] > LONGEST_MEASURED
                           ? (limber_clip_info){.duration = (float)report->durations[i]}
                           : info_of(limber_bank_get_clip(bank, i)));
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

void print_clips_json(const clip_report *report) {
    const limber_bank *bank = report->bank;
    fputs("  \"clips\": [", stdout);
    for (int32_t i = 0; limber_bank_get_clip(bank, i); i++) {
        limber_clip_info info = info_of(limber_bank_get_clip(bank, i));
        printf("%s\n    {\"name\": ", i ? "," : "");
        print_json_string(stdout, limber_bank_get_clip_name(bank, i));
        if (report->durations[i] > LONGEST_MEASURED)
            printf(", \"duration\": %g, \"loops\": null, \"strides\": null, \"speed\": null}", report->durations[i]);
        else
            printf(", \"duration\": %g, \"loops\": %s, \"strides\": %u, \"speed\": %g}", info.duration,
                   info.is_loop ? "true" : "false", info.stride_count, hypotf(info.velocity.x, info.velocity.z));
    }
    printf("%s],\n  \"state_map\": ", limber_bank_get_clip(bank, 0) ? "\n  " : "");
    print_map(bank, "  ");
    puts(",");
}
