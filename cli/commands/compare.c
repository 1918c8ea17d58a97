// limber compare: how far apart two solves of one recording are, joint by joint.
#include "commands/commands.h"
#include "common/statistics.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/bones_json.h"

#include <stdlib.h>

enum { EXIT_BEYOND_TOLERANCE = 1 };
enum { BY_MEAN, BY_P95, BY_WORST };

static const option tolerance_option = {
    .name = "--tolerance", .value = "CM", .help = "Exit with 1 if any joint's position error is larger."};
static const option by_option = {
    .name = "--by", .value = "mean|p95|worst", .help = "Which figure the tolerance holds. Default: mean."};

// In centimetres and degrees.
typedef struct row {
    const char *name;
    statistics position, rotation;
    bool has_rotation;
} row;

typedef struct comparison {
    size_t frames;
    double seconds;
    row joints[BODY_BONES], all;
    size_t joint_count;
} comparison;

typedef struct verdict {
    double tolerance; // Infinite if none was given.
    const row *farthest;
    double error;
} verdict;

static motion read_solve(const char *path, const arguments *rig_options) {
    if (has_extension(path, ".json"))
        return bones_json_read(path);
    limber_avatar *avatar = load_avatar(path, rig_options);
    motion read = motion_as_solved(avatar, path, NULL);
    limber_avatar_destroy(avatar);
    return read;
}

// `other` at each of the times of `timing` that it lasts until.
static motion resample(const motion *other, const motion *timing) {
    const double rounding = 0.001;
    motion resampled = {0};
    for (size_t i = 0; i < timing->count && timing->frames[i].time <= motion_end(other) + rounding; i++)
        *motion_add(&resampled, 0) = motion_between(other, timing->frames[i].time);
    return resampled;
}

// The solve with more frames is the one to interpolate, so the order of the two does not matter.
static comparison compare(const motion *a, const motion *b) {
    const motion *coarse = a->count <= b->count ? a : b;
    motion fine = resample(coarse == a ? b : a, coarse);
    size_t frames = fine.count, rotated_count = 0;
    comparison result = {.frames = frames, .seconds = motion_end(&fine), .all.name = "all"};
    double *distances = allocate(frames * BODY_BONES, sizeof(double));
    double *angles = allocate(frames * BODY_BONES, sizeof(double));
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (!a->has_position[bone] || !b->has_position[bone])
            continue;
        double *own_distances = distances + frames * result.joint_count, *own_angles = angles + frames * rotated_count;
        for (size_t i = 0; i < frames; i++) {
            transform one = coarse->frames[i].bones[bone], other = fine.frames[i].bones[bone];
            own_distances[i] = 100 * vec3_distance(one.position, other.position);
            own_angles[i] = quat_angle_between(one.rotation, other.rotation) / DEGREES;
        }
        bool has_rotation = a->has_rotation[bone] && b->has_rotation[bone];
        result.joints[result.joint_count++] =
            (row){limber_bone_name(bone), sum_up(own_distances, frames), sum_up(own_angles, frames), has_rotation};
        rotated_count += has_rotation;
    }
    if (result.joint_count)
        result.all.position = sum_up(distances, frames * result.joint_count);
    result.all.has_rotation = rotated_count > 0;
    if (result.all.has_rotation)
        result.all.rotation = sum_up(angles, frames * rotated_count);
    free(angles);
    free(distances);
    motion_free(&fine);
    return result;
}

static verdict judge(const comparison *comparison, const arguments *arguments) {
    verdict result = {option_number(arguments, &tolerance_option, INFINITY, 0, 1e6), comparison->joints, 0};
    int by = option_choice(arguments, &by_option, BY_MEAN);
    for (const row *joint = comparison->joints; joint < comparison->joints + comparison->joint_count; joint++) {
        const statistics *position = &joint->position;
        const double figures[] = {[BY_MEAN] = position->mean, [BY_P95] = position->p95, [BY_WORST] = position->worst};
        if (figures[by] > result.error) {
            result.farthest = joint;
            result.error = figures[by];
        }
    }
    return result;
}

static bool is_within(const verdict *verdict) {
    return verdict->error <= verdict->tolerance;
}

static void print_row(const row *row) {
    printf("%-16s %7.2f %7.2f %7.2f", row->name, row->position.mean, row->position.p95, row->position.worst);
    if (row->has_rotation)
        printf("   %7.2f %7.2f %7.2f", row->rotation.mean, row->rotation.p95, row->rotation.worst);
    putchar('\n');
}

static void print_table(const comparison *comparison, const verdict *verdict) {
    printf("%-16s %23s   %23s\n", "", "position, cm", "rotation, degrees");
    printf("%-16s %7s %7s %7s   %7s %7s %7s\n", "joint", "mean", "p95", "worst", "mean", "p95", "worst");
    for (size_t i = 0; i < comparison->joint_count; i++)
        print_row(&comparison->joints[i]);
    print_row(&comparison->all);
    printf("\nCompared %zu frames over %.2f s.\n", comparison->frames, comparison->seconds);
    if (isfinite(verdict->tolerance))
        printf("%s the tolerance of %g cm: the farthest joint is %s, at %.2f cm.\n",
               is_within(verdict) ? "Within" : "Beyond", verdict->tolerance, verdict->farthest->name, verdict->error);
}

static void print_json_statistics(const char *name, const statistics *figures) {
    printf("\"%s\": {\"mean\": %.4f, \"p95\": %.4f, \"worst\": %.4f}", name, figures->mean, figures->p95,
           figures->worst);
}

static void print_json_row(const char *before, const row *row) {
    printf("%s\"%s\": {", before, row->name);
    print_json_statistics("position_cm", &row->position);
    if (row->has_rotation) {
        fputs(", ", stdout);
        print_json_statistics("rotation_degrees", &row->rotation);
    }
    putchar('}');
}

static void print_json(const comparison *comparison, const verdict *verdict) {
    printf("{\n  \"frames\": %zu,\n  \"seconds\": %.6f,\n", comparison->frames, comparison->seconds);
    if (isfinite(verdict->tolerance))
        printf("  \"tolerance_cm\": %g,\n  \"within\": %s,\n", verdict->tolerance,
               is_within(verdict) ? "true" : "false");
    for (size_t i = 0; i < comparison->joint_count; i++)
        print_json_row(i ? ",\n    " : "  \"joints\": {\n    ", &comparison->joints[i]);
    print_json_row("\n  },\n  ", &comparison->all);
    puts("\n}");
}

static int run(const arguments *arguments) {
    const char *a_path = arguments->operands[0], *b_path = arguments->operands[1];
    motion a = read_solve(a_path, NULL), b = read_solve(b_path, arguments);
    double a_end = motion_end(&a), b_end = motion_end(&b);
    if (fabs(a_end - b_end) > 0.1 + 0.05 * fmax(a_end, b_end))
        die("%s lasts %.2f s and %s lasts %.2f s, so they are not solves of the same recording", a_path, a_end, b_path,
            b_end);
    comparison comparison = compare(&a, &b);
    if (comparison.joint_count == 0)
        die("%s and %s have no bone in common", a_path, b_path);

    verdict verdict = judge(&comparison, arguments);
    if (option_given(arguments, &json_option))
        print_json(&comparison, &verdict);
    else
        print_table(&comparison, &verdict);
    motion_free(&b);
    motion_free(&a);
    return is_within(&verdict) ? EXIT_SUCCESS : EXIT_BEYOND_TOLERANCE;
}

const command compare_command = {
    .name = "compare",
    .usage = "A B",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Compare two solves of the same recording, joint by joint.",
    .details = "Each is a BVH, GLB, VRM or VRMA file, or a .json of solved bones such as `limber solve` writes.\n"
               "They are matched by humanoid bone and by time. --facing, --bone and --units describe B.\n"
               "The exit status is 0 within the tolerance, 1 beyond it, and 2 for bad input.",
    .example = "ours.bvh theirs.json --tolerance 5",
    .options = (const option *const[]){&tolerance_option, &by_option, &json_option, RIG_OPTIONS, NULL},
    .run = run,
};
