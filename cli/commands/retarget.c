// limber retarget: one avatar's clips on another.
#include "commands/commands.h"
#include "common/output.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/clip_report.h"
#include "files/export_options.h"
#include "files/motion.h"
#include "util/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const option output_option = {
    .name = "--output", .alias = "-o", .value = "FILE", .help = "A .glb, .vrm, .vrma or .bvh file to write."};
static const option clip_option = {.name = "--clip", .value = "NAME", .help = "A clip to convert. Repeatable."};
static const option all_option = {
    .name = "--all", .help = "Convert every clip, which is the default for a GLB. Otherwise each gets a file."};
static const option root_option = { // In the order of limber_root_motion.
    .name = "--root",
    .value = "keep|remove|extract",
    .help = "Leave the travel in the hips (the default), drop it, or move it to the node above them."};
static const option limbs_option = { // In the order of limber_limbs.
    .name = "--limbs",
    .value = "parallel|rest",
    .help = "Point limbs as the source's do (the default), or turn each from its own rest."};
static const option feet_option = {
    .name = "--feet", .value = "free|planted", .help = "Whether legs bend to keep the feet planted. Default: planted."};

typedef struct job {
    const arguments *arguments;
    const char *path;
    limber_avatar *source, *avatar;
    limber_format format;
    limber_retarget_options options;
    limber_writer_options export;
    uint32_t *clips;
    size_t count;
} job;

static limber_format format_of(const char *path) {
    if (!path)
        die("retarget needs an output, as in `limber retarget %s`", retarget_command.example);
    limber_format format = 0;
    if (!find_format(path, &format))
        die("%s: the output's name must end in .glb, .vrm, .vrma or .bvh", path);
    return format;
}

static limber_retarget_options options_of(const arguments *arguments) {
    const char *avatar = option_text(arguments, &avatar_option);
    bool is_vrma_on_vrm = has_extension(arguments->operands[0], ".vrma") && avatar && has_extension(avatar, ".vrm");
    limber_retarget_options options;
    limber_retarget_options_init(&options, sizeof options);
    options.root_motion = option_choice(arguments, &root_option, options.root_motion);
    options.limbs = option_choice(arguments, &limbs_option, is_vrma_on_vrm ? LIMBER_LIMBS_FROM_REST : options.limbs);
    options.plants_feet = (uint32_t)option_choice(arguments, &feet_option, !is_vrma_on_vrm);
    return options;
}

// ---- Choosing clips ----

// LIMBER_NONE if there is none.
static int32_t find_clip(const limber_avatar *avatar, const char *name) {
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(avatar); i++)
        if (strcasecmp(name, limber_avatar_get_clip_name(avatar, i)) == 0)
            return (int32_t)i;
    return LIMBER_NONE;
}

static uint32_t require_clip(const job *job, const char *name) {
    int32_t found = find_clip(job->source, name);
    if (found != LIMBER_NONE)
        return (uint32_t)found;
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(job->source); i++)
        if (is_slip(name, limber_avatar_get_clip_name(job->source, i)))
            die("%s: has no clip \"%s\"; did you mean \"%s\"?", job->path, name,
                limber_avatar_get_clip_name(job->source, i));
    die("%s: has no clip \"%s\"; `limber rig` lists them", job->path, name);
}

static void choose_clips(job *job) {
    uint32_t count = limber_avatar_get_clip_count(job->source);
    bool is_named = option_given(job->arguments, &clip_option), is_all = option_given(job->arguments, &all_option);
    if (count == 0)
        die("%s: has a skeleton but no motion", job->path);
    if (is_named && is_all)
        die("give --clip or --all, not both");
    if (count > 1 && !is_named && !is_all && job->format != LIMBER_FORMAT_GLB)
        die("%s: has %u clips, and a BVH or VRMA file holds one; choose with --clip NAME, or give --all for a file "
            "each",
            job->path, count);
    bool *is_chosen = allocate(count, sizeof *is_chosen);
    size_t cursor = 0;
    for (const char *name; (name = option_next(job->arguments, &clip_option, &cursor));)
        is_chosen[require_clip(job, name)] = true;
    job->clips = allocate(count, sizeof *job->clips);
    for (uint32_t i = 0; i < count; i++)
        if (is_chosen[i] || !is_named)
            job->clips[job->count++] = i;
    free(is_chosen);
}

// A file's only clip, if it has no name, takes the file's. A player finds clips by name, so none may repeat one of
// the avatar's own.
static char *name_in_output(const job *job, uint32_t index) {
    const char *own = limber_avatar_get_clip_name(job->source, index), *file = lb_file_name(job->path);
    const char *dot = strrchr(file, '.');
    bool takes_the_files = limber_avatar_get_clip_count(job->source) == 1 && strcmp(own, "Clip 1") == 0 && dot > file;
    char *stem = takes_the_files ? format_text("%.*s", (int)(dot - file), file) : format_text("%s", own);
    char *name = format_text("%s", stem);
    for (int number = 2; job->format == LIMBER_FORMAT_GLB && find_clip(job->avatar, name) != LIMBER_NONE; number++) {
        free(name);
        name = format_text("%s (%d)", stem, number);
    }
    free(stem);
    return name;
}

// ---- Converting ----

// Destroys `clip`.
static limber_clip *retarget(const job *job, limber_clip *clip, const limber_retarget_options *options) {
    limber_clip *made = NULL;
    limber_error error;
    require(limber_clip_retarget(clip, limber_avatar_get_rig(job->avatar), options, &made, &error), job->path, &error);
    limber_clip_destroy(clip);
    return made;
}

// The keys from --from to --to of a retargeted clip, which it destroys.
static limber_clip *trim(const job *job, limber_clip *clip, const char *name) {
    double origin = limber_clip_get_key_time(clip, 0), start = 0;
    limber_clip *part = NULL;
    limber_pose *pose = create_pose();
    limber_error error;
    require(limber_clip_create(limber_avatar_get_rig(job->avatar), NULL, &part, &error), job->path, &error);
    for (uint32_t key = 0; key < limber_clip_get_key_count(clip); key++) {
        double time = limber_clip_get_key_time(clip, key);
        if (time - origin < job->export.from - TIME_SLACK || time - origin > job->export.to + TIME_SLACK)
            continue;
        start = limber_clip_get_key_count(part) == 0 ? time : start;
        limber_clip_sample(clip, time, pose);
        require(limber_clip_add_key(part, time - start, pose, &error), job->path, &error);
    }
    if (limber_clip_get_key_count(part) == 0)
        die("%s: \"%s\" lasts %.2f s, and has no key between --from and --to", job->path, name,
            limber_clip_get_key_time(clip, UINT32_MAX) - origin);
    limber_pose_destroy(pose);
    limber_clip_destroy(clip);
    return part;
}

static limber_clip *convert(const job *job, uint32_t index) {
    limber_clip *clip = NULL;
    limber_error error;
    require(limber_avatar_read_clip(job->source, index, &clip, &error), job->path, &error);
    if (!option_given(job->arguments, &start_option) && !option_given(job->arguments, &end_option))
        return retarget(job, clip, &job->options);
    // Only the whole clip shows where its floor is, and only the part shows its own travel.
    limber_retarget_options whole = job->options, part = job->options;
    whole.root_motion = LIMBER_ROOT_MOTION_KEEP;
    part.plants_feet = 0;
    clip = trim(job, retarget(job, clip, &whole), limber_avatar_get_clip_name(job->source, index));
    return retarget(job, clip, &part);
}

// ---- Writing ----

static void add_clip(const job *job, uint32_t index, limber_writer *writer, const char *path) {
    limber_clip *made = convert(job, index);
    limber_error error;
    char *name = name_in_output(job, index);
    require(limber_writer_add_clip(writer, name, made, &error), path, &error);
    print_clip(name, made);
    free(name);
    limber_clip_destroy(made);
}

static void write_clips(const job *job, const arguments *arguments, const uint32_t *clips, size_t count) {
    output output = output_open(arguments, &output_option);
    limber_stream_out stream = output_stream(&output);
    limber_writer *writer = NULL;
    limber_error error;
    require(limber_writer_create(job->avatar, job->format, &stream, &writer, &error), output.path, &error);
    limber_writer_options options = job->export;
    options.from = options.has_end = 0; // The clips are cut already.
    require(limber_writer_set_options(writer, &options, &error), output.path, &error);
    for (size_t i = 0; i < count; i++)
        add_clip(job, clips[i], writer, output.path);
    require(limber_writer_finish(writer, &error), output.path, &error);
    limber_writer_destroy(writer);
    output_finish(&output);
    print_written(output.path);
}

// "out.bvh" becomes "out-3-Walk.bvh". The number keeps apart names that differ only in what a file's name cannot hold.
static char *path_of_clip(const char *path, uint32_t index, const char *name) {
    char *safe = format_text("%.100s", name);
    size_t length = strlen(safe);
    while (length > 0 && is_utf8_continuation(name[length]))
        safe[--length] = '\0';
    for (char *c = safe; *c; c++)
        if ((unsigned char)*c <= ' ' || strchr("/\\:*?\"<>|\x7f", *c))
            *c = '_';
    const char *dot = strrchr(path, '.');
    char *own = format_text("%.*s-%u-%s%s", (int)(dot - path), path, index + 1, safe, dot);
    free(safe);
    return own;
}

static void write_a_file_each(const job *job) {
    arguments renamed = *job->arguments;
    renamed.options = allocate(renamed.option_count + 1, sizeof *renamed.options);
    memcpy(renamed.options, job->arguments->options, renamed.option_count++ * sizeof *renamed.options);
    for (size_t i = 0; i < job->count; i++) {
        char *path = path_of_clip(option_text(job->arguments, &output_option), job->clips[i],
                                  limber_avatar_get_clip_name(job->source, job->clips[i]));
        renamed.options[renamed.option_count - 1] = (given_option){&output_option, path};
        write_clips(job, &renamed, &job->clips[i], 1);
        free(path);
    }
    free(renamed.options);
}

static int run(const arguments *arguments) {
    job job = {.arguments = arguments, .path = arguments->operands[0], .options = options_of(arguments)};
    job.format = format_of(option_text(arguments, &output_option));
    job.export = read_export_options(arguments, option_text(arguments, &output_option));
    job.source = load_avatar(job.path, performer_options(arguments));
    job.avatar = load_chosen_avatar(arguments);
    choose_clips(&job);
    if (job.count == 1 || job.format == LIMBER_FORMAT_GLB)
        write_clips(&job, arguments, job.clips, job.count);
    else
        write_a_file_each(&job);
    free(job.clips);
    limber_avatar_destroy(job.avatar);
    limber_avatar_destroy(job.source);
    return EXIT_SUCCESS;
}

const command retarget_command = {
    .name = "retarget",
    .usage = "CLIP -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Put a file's clips on another avatar.",
    .details =
        "CLIP is a BVH, FBX, VRMA, GLB, glTF or VRM file. A GLB output is the avatar itself with the clips added.\n"
        "A .vrma on a .vrm is played as VRM players do, which is --limbs rest --feet free.\n"
        "The options that correct a skeleton describe the --avatar, or without one the CLIP.",
    .example = "library.glb --clip Walk --avatar robot.vrm -o walk.vrma",
    .options = (const option *const[]){&output_option, &avatar_option, &clip_option, &all_option, &root_option,
                                       &limbs_option, &feet_option, EXPORT_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
