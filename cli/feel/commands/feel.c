// limber feel: what a character's settings do, measured on a test course.
#include "commands/commands.h"
#include "common/system.h"
#include "common/terminal.h"
#include "feel/measures.h"
#include "files/settings.h"
#include "limber/bullet.h"
#include "take/solver.h"

#ifdef HAS_JOLT
#include "limber/jolt.h"
#endif

#include <stdlib.h>

static const option engine_option = {
    .name = "--engine", .value = "bullet|jolt", .help = "The physics. Default: bullet."};
static const option drive_option = {
    .name = "--drive", .value = "kinematic|floating", .help = "What moves the capsule. Default: kinematic."};

typedef struct row {
    const char *heading; // NULL to go on under the last.
    const char *key, *label;
    float value;
    const char *unit;
} row;

static void print_rows(const row *rows, size_t count) {
    for (const row *row = rows; row < rows + count; row++) {
        if (row->heading)
            printf("%s\n", row->heading);
        if (isnan(row->value))
            printf("  %-44s never ends\n", row->label);
        else
            printf("  %-44s %8.3f%s\n", row->label, row->value, row->unit);
    }
}

static void print_json(const row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%s\"%s\": ", i ? ", " : "{", rows[i].key);
        if (isnan(rows[i].value))
            printf("null");
        else
            printf("%.5f", rows[i].value);
    }
    printf("}\n");
}

static void print_feel(feel feel, bool as_json) {
    const row rows[] = {
        {"Pace", "speed_strolling", "with the stick at 0.4", feel.speed_strolling, " m/s"},
        {NULL, "speed_walking", "with a key, or the whole stick", feel.speed_walking, " m/s"},
        {NULL, "speed_sprinting", "sprinting", feel.speed_sprinting, " m/s"},
        {"Jumps", "jump_standing", "held, from standing", feel.jump_standing, " m"},
        {NULL, "jump_walking", "held, with a key", feel.jump_walking, " m"},
        {NULL, "jump_sprinting", "held, sprinting", feel.jump_sprinting, " m"},
        {NULL, "jump_tapped", "tapped, from standing", feel.jump_tapped, " m"},
        {NULL, "jump_double", "pressed again at the top, from standing", feel.jump_double, " m"},
        {NULL, "air_time", "time in the air, from standing", feel.air_time, " s"},
        {NULL, "jump_length", "length, sprinting", feel.jump_length, " m"},
        {NULL, "coyote_window", "coyote window, after an edge", feel.coyote_window, " s"},
        {NULL, "buffer_window", "buffer window, before a landing", feel.buffer_window, " s"},
        {"Climbing", "highest_step", "highest step", feel.highest_step, " m"},
        {NULL, "highest_ledge", "highest ledge, with one jump", feel.highest_ledge, " m"},
        {"Standing still", "slope_drift", "drift in a minute on 30 degrees", feel.slope_drift, " m"},
        {NULL, "platform_drift", "drift in 10 s on a moving, turning platform", feel.platform_drift, " m"},
        {"Model", "facing", "faces its travel: 1 if so, -1 if backward", feel.facing, ""},
    };
    (as_json ? print_json : print_rows)(rows, COUNT_OF(rows));
}

static limber_prefs *choose_prefs(const arguments *arguments) {
    limber_prefs *prefs = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &prefs, &error), NULL, &error);
    if (arguments->operand_count)
        load_settings_file(prefs, arguments->operands[0], arguments);
    load_settings(prefs, arguments);
    size_t cursor = 0;
    for (const char *pair, *value = NULL; (pair = option_next(arguments, &set_option, &cursor));) {
        char *name = split_pair(&set_option, pair, &value);
        require(limber_prefs_set_text(prefs, name, value, &error), NULL, &error);
        free(name);
    }
    return prefs;
}

static feel measure_on_bullet(trial *trial) {
    limber_bullet *bullet = NULL;
    limber_error error;
    require(limber_bullet_create(NULL, &bullet, &error), NULL, &error);
    trial->scene = limber_bullet_get_scene(bullet);
    feel feel = measure_feel(trial);
    limber_bullet_destroy(bullet);
    return feel;
}

static feel measure_on_jolt(trial *trial) {
#ifdef HAS_JOLT
    limber_jolt *jolt = NULL;
    limber_error error;
    require(limber_jolt_create(NULL, &jolt, &error), NULL, &error);
    trial->scene = limber_jolt_get_scene(jolt);
    feel feel = measure_feel(trial);
    limber_jolt_destroy(jolt);
    return feel;
#else
    (void)trial;
    die("this limber was built without Jolt: run scripts/jolt.sh, and then make");
#endif
}

static int run(const arguments *arguments) {
    bool on_jolt = option_choice(arguments, &engine_option, 0);
    trial trial = {.drive = option_choice(arguments, &drive_option, LIMBER_CHARACTER_DRIVE_KINEMATIC)};
    trial.prefs = choose_prefs(arguments);
    print_feel(on_jolt ? measure_on_jolt(&trial) : measure_on_bullet(&trial), option_given(arguments, &json_option));
    limber_prefs_destroy(trial.prefs);
    return EXIT_SUCCESS;
}

const command feel_command = {
    .name = "feel",
    .usage = "[SETTINGS.json]",
    .most_operands = 1,
    .summary = "Measure what a character's settings do.",
    .details =
        "Drives a character through a test course on a real physics engine, and prints its pace, its jumps, what\n"
        "it can climb and how still it stands. `limber prefs` lists the settings.",
    .example = "platformer.json --set character.jump.count=2",
    .options =
        (const option *const[]){&json_option, &engine_option, &drive_option, &set_option, SETTINGS_OPTIONS, NULL},
    .run = run,
};
