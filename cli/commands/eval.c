// limber eval: solves motion capture from three points, and scores the result against the capture.
#include "commands/commands.h"
#include "common/system.h"
#include "common/terminal.h"
#include "draw/picture.h"
#include "eval/clip_list.h"
#include "eval/noise.h"
#include "eval/score.h"
#include "files/avatar.h"
#include "take/solver.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define RIGID_RANGE 0.01f // Of any element of a rotation matrix, over a whole clip.

static const option each_option = {.name = "--each", .help = "Print a row for every clip."};
static const option kind_option = {
    .name = "--kind", .value = "KIND", .help = "Only the clips that clips.tsv gives this kind."};
static const option rough_option = {.name = "--rough", .help = "Add sensor noise and a 15 degree grip error."};
static const option seed_option = {.name = "--seed", .value = "NUMBER", .help = "Another draw of that noise."};
static const option draw_option = {
    .name = "--draw", .value = "FILE", .help = "Draw one clip's solved body over the true one, as a PNG or GIF."};

typedef struct row {
    const char *name;
    score score;
} row;

typedef struct table {
    row *rows;
    size_t count;
} table;

// Many captures never move the collarbones, and lifelike shoulders should not count as an error against those.
static bool has_rigid_collarbones(const motion *truth) {
    const vec3 axes[] = {VEC3_RIGHT, VEC3_UP, VEC3_BACK};
    for (size_t element = 0; element < 9; element++) {
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < truth->count; i++) {
            const transform *bones = truth->frames[i].bones;
            float value = vec3_dot(quat_rotate(bones[LIMBER_BONE_UPPER_CHEST].rotation, axes[element / 3]),
                                   quat_rotate(bones[LIMBER_BONE_LEFT_SHOULDER].rotation, axes[element % 3]));
            least = fminf(least, value);
            most = fmaxf(most, value);
        }
        if (most - least >= RIGID_RANGE)
            return false;
    }
    return true;
}

static motion solve_from_three_points(const limber_rig *rig, const motion *truth, const char *name,
                                      const arguments *arguments) {
    solver solver = solver_create(rig);
    solver_set(&solver, "scale.mode", "none");
    solver_configure(&solver, arguments);
    solver_set(&solver, "hands.pose", "wrist");
    if (has_rigid_collarbones(truth))
        solver_set(&solver, "body.shoulder.strength", "0");

    bool is_rough = option_given(arguments, &rough_option);
    noise noise = noise_for(name, option_whole(arguments, &seed_option, 0, 0, INT_MAX));
    motion solved = motion_for(rig);
    for (size_t i = 0; i < truth->count; i++) {
        worn_devices worn;
        const limber_input *input = wear_on_frame(&worn, truth, i);
        if (is_rough)
            add_noise(&noise, &worn);
        solver_update(&solver, input);
        solver_record(&solver, &solved);
    }
    solver_destroy(&solver);
    return solved;
}

static score evaluate(const listed_clip *clip, const arguments *arguments) {
    limber_avatar *performer = load_avatar(clip->path, arguments);
    motion truth = motion_from_clip(performer, clip->path, NULL);
    if (truth.count <= WARM_UP)
        die("%s: has %zu frames, and the first %d are not scored", clip->path, truth.count, WARM_UP);
    motion solved = solve_from_three_points(limber_avatar_get_rig(performer), &truth, clip->name, arguments);
    score result = score_motion(&solved, &truth);
    if (option_given(arguments, &draw_option))
        write_picture(arguments, &draw_option, clip->name, plan_picture(arguments, &draw_option, motion_end(&solved)),
                      &solved, &truth);
    motion_free(&solved);
    motion_free(&truth);
    limber_avatar_destroy(performer);
    return result;
}

// Pools the score into the row of this name, which is added if it is new.
static void add_to_row(table *table, const char *name, const score *score) {
    size_t index = 0;
    while (index < table->count && strcmp(table->rows[index].name, name) != 0)
        index++;
    if (index == table->count) {
        table->rows = grow(table->rows, table->count, sizeof *table->rows);
        table->rows[table->count++] = (row){.name = name};
    }
    score_add(&table->rows[index].score, score);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const row *)a)->name, ((const row *)b)->name);
}

// A clip goes by its path where its name alone could be taken for another row's.
static const char *row_name(const clip_list *list, const listed_clip *clip) {
    for (const listed_clip *other = list->clips; other < list->clips + list->count; other++)
        if ((other != clip && strcmp(other->name, clip->name) == 0) || strcmp(other->kind, clip->name) == 0)
            return clip->path;
    return strcmp(clip->name, "total") == 0 ? clip->path : clip->name;
}

static bool is_chosen(const listed_clip *clip, const arguments *arguments) {
    const char *kind = option_text(arguments, &kind_option);
    return !kind || strcmp(kind, clip->kind) == 0;
}

static void check_choice(const clip_list *list, const arguments *arguments) {
    size_t chosen = 0;
    for (size_t i = 0; i < list->count; i++)
        chosen += is_chosen(&list->clips[i], arguments);
    if (chosen == 0)
        die("no clips.tsv gives any of these clips the kind \"%s\"", option_text(arguments, &kind_option));
    if (chosen > 1 && option_given(arguments, &draw_option))
        die("--draw takes one clip, not %zu", chosen);
}

// Rows for the clips if they are wanted, then for the kinds, then the total.
static table evaluate_all(const clip_list *list, const arguments *arguments) {
    table result = {0}, kinds = {0};
    score total = {0};
    for (const listed_clip *clip = list->clips; clip < list->clips + list->count; clip++) {
        if (!is_chosen(clip, arguments))
            continue;
        score score = evaluate(clip, arguments);
        score_add(&total, &score);
        if (option_given(arguments, &each_option))
            add_to_row(&result, row_name(list, clip), &score);
        if (*clip->kind)
            add_to_row(&kinds, clip->kind, &score);
    }
    if (kinds.count)
        qsort(kinds.rows, kinds.count, sizeof *kinds.rows, by_name);
    for (size_t i = 0; i < kinds.count; i++)
        add_to_row(&result, kinds.rows[i].name, &kinds.rows[i].score);
    free(kinds.rows);
    add_to_row(&result, "total", &total);
    return result;
}

static void print_table(const table *table) {
    int width = 20;
    for (size_t i = 0; i < table->count; i++)
        width = (int)fmax(width, (double)strlen(table->rows[i].name));
    print_text(stdout, "", width);
    for (column column = 0; column < COLUMN_COUNT; column++)
        printf("%8s", column_names[column]);
    for (const row *row = table->rows; row < table->rows + table->count; row++) {
        putchar('\n');
        print_text(stdout, row->name, width);
        for (column column = 0; column < COLUMN_COUNT; column++)
            printf(" %7.2f", score_figure(&row->score, column));
    }
    putchar('\n');
}

static void print_json(const table *table) {
    for (const row *row = table->rows; row < table->rows + table->count; row++) {
        fputs(row == table->rows ? "{\n  " : "},\n  ", stdout);
        print_json_string(stdout, row->name);
        for (column column = 0; column < COLUMN_COUNT; column++)
            printf("%s\"%s\": %.4f", column ? ", " : ": {", column_names[column], score_figure(&row->score, column));
    }
    puts("}\n}");
}

static int run(const arguments *arguments) {
    clip_list list = {0};
    for (size_t i = 0; i < arguments->operand_count; i++)
        clip_list_add(&list, arguments->operands[i]);
    check_choice(&list, arguments);
    table table = evaluate_all(&list, arguments);
    if (option_given(arguments, &json_option))
        print_json(&table);
    else
        print_table(&table);
    free(table.rows);
    clip_list_free(&list);
    return EXIT_SUCCESS;
}

const command eval_command = {
    .name = "eval",
    .usage = "CLIP_OR_FOLDER...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Measure accuracy against motion capture.",
    .details = "Each clip is solved on its own skeleton from its head and wrists alone. The columns are:\n"
               "  all to eye  mean position error, cm      speed   mean velocity error, cm/s\n"
               "  jitter      jerk over the true jerk      skate   foot speed while a true foot is planted, cm/s\n"
               "  slide       foot speed on the floor      height  error of the lowest foot, cm\n"
               "  pops        sudden jumps a minute",
    .example = "mocap/ --each",
    .options = (const option *const[]){&each_option, &kind_option, &rough_option, &seed_option, &set_option,
                                       &json_option, &draw_option, PICTURE_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
