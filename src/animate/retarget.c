// Makes one avatar's clip another's. Only rotations and the hips' position carry over, so proportions never change.
#include "animate/foot_track.h"
#include "animate/pelvis.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"

#define WIDEST_GAP 0.05 // Seconds. Keys that are farther apart get more between them, to hold the feet there too.
#define FILLED_RATE 30
#define LOOP_MISMATCH (12 * DEGREES)

enum { MOST_FILLED_KEYS = 1024 };                 // In one gap.
enum { MOST_FILLED_IN_ALL = 1800 * FILLED_RATE }; // A longer clip is filled more thinly.

static const limber_retarget_options default_options = {.size = sizeof default_options, .plants_feet = 1};

// Two avatars, and all that is constant between them.
typedef struct retarget_map {
    const limber_clip *source;
    double start; // Before this, the source is held as it is then.
    const rest_body *body;
    const limber_pose *rest;
    bool is_from_rest;
    bool copies_flexion; // Either avatar has digitigrade legs, which cannot be parallel to the other's.
    bool scales_by_hips; // By their height at rest, as VRM players do, and not by the legs.
    float scale;
    quat rest_change[LIMBER_BONE_COUNT]; // From the source's resting bone to the new one.
} retarget_map;

void limber_retarget_options_init(limber_retarget_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

// ---- One pose ----

static void chain_rotations(const limber_pose *pose, quat whole[LIMBER_BONE_COUNT]) {
    whole[LIMBER_BONE_HIPS] = pose->rotation[LIMBER_BONE_HIPS];
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++)
        whole[bone] = quat_mul(whole[limber_bone_parent(bone)], pose->rotation[bone]);
}

static retarget_map map_avatars(const limber_clip *source, const limber_clip *made, limber_limbs limbs) {
    retarget_map pair = {
        .source = source, .body = &made->body, .rest = &made->rest, .is_from_rest = limbs == LIMBER_LIMBS_FROM_REST};
    pair.copies_flexion = !pair.is_from_rest && (is_digitigrade(&source->body) || is_digitigrade(&made->body));
    float from_leg = leg_length(&source->body);
    float to_leg = leg_length(&made->body);
    // A rest pose that sits has no height to go by.
    pair.scales_by_hips = pair.is_from_rest && source->rest.hips.y > from_leg / 4 && made->rest.hips.y > to_leg / 4;
    pair.scale = pair.scales_by_hips ? made->rest.hips.y / source->rest.hips.y : to_leg / from_leg;
    quat from[LIMBER_BONE_COUNT];
    quat to[LIMBER_BONE_COUNT];
    chain_rotations(&source->rest, from);
    chain_rotations(&made->rest, to);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        pair.rest_change[bone] = quat_relative(from[bone], to[bone]);
    return pair;
}

// A bone that the new avatar lacks hands its turn on to those below it.
static quat convert_rotation(const retarget_map *pair, const limber_pose *from, limber_bone bone) {
    if (!pair->body->has[bone])
        return QUAT_IDENTITY;
    quat rotation = from->rotation[bone];
    limber_bone above = limber_bone_parent(bone);
    for (; above != LIMBER_NONE && !pair->body->has[above]; above = limber_bone_parent(above))
        rotation = quat_mul(from->rotation[above], rotation);
    if (pair->is_from_rest)
        rotation = quat_mul(rotation, pair->rest_change[bone]);
    if (pair->is_from_rest && above != LIMBER_NONE)
        rotation = quat_relative(pair->rest_change[above], rotation);
    return quat_normalize(rotation);
}

// From the hips to between the thighs' joints, less the ankles' height. It is this that the legs' length scales: the
// hips joint may be anywhere in the pelvis, and a boot may be any height.
static vec3 leg_top(const rest_body *body, quat hips) {
    return vec3_add_scaled(crotch_offset(body, hips), VEC3_DOWN, ankle_height(body) - hock_rise(body));
}

static void convert_pose(const retarget_map *pair, const limber_pose *from, limber_pose *to) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        to->rotation[bone] = convert_rotation(pair, from, bone);
    if (pair->copies_flexion)
        lb_legs_copy_flexion(&pair->source->body, &pair->source->rest, from, pair->body, pair->rest, to);
    to->hips = vec3_scale(from->hips, pair->scale);
    if (pair->scales_by_hips)
        return;
    quat hips = from->rotation[LIMBER_BONE_HIPS];
    vec3 change = vec3_sub(vec3_scale(leg_top(&pair->source->body, hips), pair->scale), leg_top(pair->body, hips));
    to->hips = vec3_add(to->hips, change);
}

// Rests a pelvis on the floor as far as the source's is, and returns how far that is.
static float ground_pelvis(const retarget_map *pair, const limber_pose *from, limber_pose *to) {
    float share = lb_pelvis_contact(&pair->source->body, from);
    float wanted = lb_pelvis_clearance(&pair->source->body, from) * pair->scale;
    to->hips.y += share * (wanted - lb_pelvis_clearance(pair->body, to));
    return share;
}

static void sample_canonical(const retarget_map *pair, double time, limber_pose *pose) {
    const limber_clip *clip = pair->source;
    time = time < pair->start ? pair->start : time;
    limber_clip_sample(clip, time, pose);
    pose->hips = vec3_add(pose->hips, limber_clip_sample_root(clip, time));
    pose_transform(pose, clip->to_canonical);
}

// ---- The whole clip ----

// Many loops stop a key short of their first pose.
static bool is_looping(const limber_clip *clip, double start) {
    limber_pose first;
    limber_pose last;
    limber_pose before;
    limber_clip_sample(clip, start, &first);
    lb_clip_get_key(clip, clip->key_count - 1, &last);
    limber_clip_sample(clip, clip_start(clip) + clip_duration(clip) - 1.0 / FILLED_RATE, &before);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        float step = quat_angle_between(before.rotation[bone], last.rotation[bone]);
        if (quat_angle_between(first.rotation[bone], last.rotation[bone]) > LOOP_MISMATCH + step)
            return false;
    }
    return true;
}

// Returns how many samples there are, and sets their times unless `samples` is NULL.
static size_t list_times(const limber_clip *clip, foot_sample *samples) {
    size_t count = 0;
    double rate = fmin(FILLED_RATE, MOST_FILLED_IN_ALL / clip_duration(clip));
    for (uint32_t key = 0; key < clip->key_count; key++) {
        double time = clip->keys[key].time;
        double gap = limber_clip_get_key_time(clip, key + 1) - time;
        int parts = gap > WIDEST_GAP ? (int)clamp((float)(gap * rate) + 0.99f, 1, MOST_FILLED_KEYS) : 1;
        for (int part = 0; samples && part < parts; part++)
            samples[count + (size_t)part].time = time + gap * part / parts;
        count += (size_t)parts;
    }
    return count;
}

static void locate_feet(const rest_body *body, const limber_pose *pose, sole feet[SIDE_COUNT]) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        feet[side] = lb_legs_locate_sole(body, pose, side);
}

static void locate_source_feet(const retarget_map *pair, const limber_pose *pose, sole feet[SIDE_COUNT]) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        sole foot = lb_legs_locate_source_sole(&pair->source->body, pose, side);
        feet[side] = (sole){vec3_scale(foot.heel, pair->scale), vec3_scale(foot.front, pair->scale)};
    }
}

static limber_status plan_feet(const retarget_map *pair, foot_track *foot_track, const limber_allocator *allocator,
                               limber_error *error) {
    limber_pose from;
    limber_pose to;
    for (foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        sample_canonical(pair, now->time, &from);
        locate_source_feet(pair, &from, now->source);
        memcpy(now->own, now->source, sizeof now->own);
    }
    vec3 ground_velocity = lb_foot_track_find_ground_velocity(foot_track);
    for (foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        sample_canonical(pair, now->time, &from);
        convert_pose(pair, &from, &to);
        ground_pelvis(pair, &from, &to);
        locate_feet(pair->body, &to, now->own);
    }
    return lb_foot_track_plant_feet(foot_track, ground_velocity, allocator, error);
}

// The hips rise and sink with the feet that are down, so that a standing leg keeps the bend that the clip gave it.
static float lift_of(const foot_move moves[SIDE_COUNT]) {
    float sum = moves[0].shift.y * moves[0].share + moves[1].shift.y * moves[1].share;
    return sum / maxf(moves[0].share + moves[1].share, 1);
}

static limber_status add_keys(const retarget_map *pair, foot_track *foot_track, bool plants_feet, limber_clip *made,
                              limber_error *error) {
    for (foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        limber_pose from;
        limber_pose to;
        sample_canonical(pair, now->time, &from);
        convert_pose(pair, &from, &to);
        if (plants_feet) {
            float lift = (1 - ground_pelvis(pair, &from, &to)) * lift_of(now->moves);
            lb_legs_move_feet(pair->body, &to, now->moves, lb_legs_limit_lift(pair->body, &to, now->moves, lift));
        }
        now->hips = to.hips;
        locate_feet(pair->body, &to, now->own);
        TRY(limber_clip_add_key(made, now->time, &to, error));
    }
    return LIMBER_OK;
}

static void apply_root_motion(foot_track *foot_track, limber_root_motion root_motion, limber_clip *made) {
    lb_foot_track_find_root(foot_track);
    made->root_motion = root_motion;
    for (size_t i = 0; i < foot_track->count; i++) {
        vec3 root = foot_track->samples[i].root;
        if (root_motion != LIMBER_ROOT_MOTION_KEEP)
            made->keys[i].hips = vec3_sub(made->keys[i].hips, root);
        made->keys[i].root = root_motion == LIMBER_ROOT_MOTION_REMOVE ? VEC3_ZERO : root;
    }
    made->first.hips = made->keys[0].hips;
}

static limber_status fill_clip(const limber_clip *source, double start, const limber_retarget_options *options,
                               foot_track *foot_track, limber_clip *made, limber_error *error) {
    retarget_map pair = map_avatars(source, made, options->limbs);
    pair.start = start;
    foot_track->leg = leg_length(&made->body);
    foot_track->is_loop = made->is_loop = is_looping(source, start);
    list_times(source, foot_track->samples);
    for (size_t i = 1; i < foot_track->count; i++)
        foot_track->samples[i].seconds =
            maxf((float)(foot_track->samples[i].time - foot_track->samples[i - 1].time), 1e-6f);
    if (options->plants_feet)
        TRY(plan_feet(&pair, foot_track, &made->allocator, error));
    TRY(add_keys(&pair, foot_track, options->plants_feet, made, error));
    made->strides = lb_foot_track_find_strides(foot_track);
    apply_root_motion(foot_track, options->root_motion, made);
    made->is_retargeted = true;
    return LIMBER_OK;
}

limber_status lb_clip_retarget(const limber_clip *clip, uint32_t first_key, const limber_rig *rig,
                               const limber_retarget_options *options, limber_clip **retargeted, limber_error *error) {
    *retargeted = NULL;
    TRY(CHECK_SIZE(options, limber_retarget_options, allocator, error));
    limber_retarget_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    if (!clip || clip->key_count == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no clip to retarget, or it has no keys");
    if (chosen.root_motion < LIMBER_ROOT_MOTION_KEEP || chosen.root_motion > LIMBER_ROOT_MOTION_EXTRACT)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "root_motion cannot be %d", (int)chosen.root_motion);
    if (chosen.limbs != LIMBER_LIMBS_PARALLEL && chosen.limbs != LIMBER_LIMBS_FROM_REST)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "limbs cannot be %d", (int)chosen.limbs);

    limber_clip *made = NULL;
    TRY(limber_clip_create(rig, chosen.allocator, &made, error));
    foot_track foot_track = {.count = list_times(clip, NULL)};
    foot_track.samples = lb_allocate(&made->allocator, foot_track.count, sizeof *foot_track.samples);
    double start = limber_clip_get_key_time(clip, first_key);
    limber_status status =
        foot_track.samples ? fill_clip(clip, start, &chosen, &foot_track, made, error) : FAIL_MEMORY(error);
    lb_free(&made->allocator, foot_track.samples);
    if (status == LIMBER_OK)
        *retargeted = made;
    else
        limber_clip_destroy(made);
    return status;
}

limber_status limber_clip_retarget(const limber_clip *clip, const limber_rig *rig,
                                   const limber_retarget_options *options, limber_clip **retargeted,
                                   limber_error *error) {
    return lb_clip_retarget(clip, 0, rig, options, retargeted, error);
}
