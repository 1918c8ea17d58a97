#include "net/soften.h"

#include "body/body.h"

#define HARDEST 36.0f // Eye heights a second squared.
#define HALF_LIFE 0.025f
#define NEGLIGIBLE 1e-5f // Eye heights.

// How far a bone's end may be moved, as a share of its length. Where the limb's end is held, any more would only pass
// the jolt on to that.
#define HELD_GIVE 0.25f
#define FREE_GIVE 0.9f

typedef struct softening {
    absorbing by;
    bool is_new;
    float unit;
    transform bone[BODY_BONE_COUNT]; // Room space.
} softening;

// How far to move a joint that is at `place`.
static vec3 give(const softening *job, absorber *state, vec3 place) {
    return vec3_scale(absorb_vec3(state, vec3_scale(place, 1 / job->unit), &job->by, !job->is_new), job->unit);
}

static vec3 give_middle(const softening *job, absorber *state, limber_bone root, float free) {
    vec3 line = vec3_sub(job->bone[root + 1].position, job->bone[root].position);
    vec3 move = give(job, state, line);
    float most = lerp(HELD_GIVE, FREE_GIVE, free) * vec3_length(line);
    return vec3_scale(vec3_normalize(move), soft_limit(vec3_length(move), most));
}

// Measured over the ground, where a planted foot is still whatever the hips do.
static vec3 give_foot(const softening *job, absorber *state, limber_bone bone, vec3 passage, float free) {
    absorber_shift(state, vec3_scale(passage, -1 / job->unit));
    return vec3_scale(give(job, state, job->bone[bone].position), free);
}

// Draws the middle joint toward where both bones would reach it. That is quick for a bent limb, whose end then keeps
// its place, and slow for a straight one, whose middle may stray at no cost.
static vec3 draw_middle(const transform bone[3], const vec3 moves[2]) {
    vec3 root = bone[0].position, middle = vec3_add(bone[1].position, moves[0]),
         end = vec3_add(bone[2].position, moves[1]);
    float upper = vec3_distance(root, bone[1].position), lower = vec3_distance(bone[1].position, bone[2].position);
    middle = vec3_add_scaled(root, vec3_normalize(vec3_sub(middle, root)), upper);
    middle = vec3_add_scaled(end, vec3_normalize(vec3_sub(middle, end)), lower);
    return vec3_sub(middle, bone[1].position);
}

// Aims each bone from `root` at its next joint's new place. The bone after the last keeps its rotation.
static void bend_limb(const softening *job, limber_bone root, vec3 *moves, int count, limber_pose *pose) {
    float moved = 0;
    for (int i = 0; i < count; i++)
        moved += vec3_length(moves[i]);
    if (moved < NEGLIGIBLE * job->unit)
        return;
    const transform *bone = job->bone + root;
    quat parent = job->bone[limber_bone_parent(root)].rotation;
    moves[0] = draw_middle(bone, moves);
    vec3 start_moved = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        vec3 line = vec3_sub(bone[i + 1].position, bone[i].position);
        vec3 wanted = vec3_add(line, vec3_limit(vec3_sub(moves[i], start_moved), FREE_GIVE * vec3_length(line)));
        quat turn = quat_between(vec3_normalize(line), vec3_normalize(wanted));
        quat aimed = quat_mul(turn, bone[i].rotation);
        pose->rotation[root + i] = quat_relative(parent, aimed);
        start_moved = vec3_add(start_moved, vec3_sub(quat_rotate(turn, line), line));
        parent = aimed;
    }
    pose->rotation[root + count] = quat_relative(parent, bone[count].rotation);
}

// A wrist and a tracked foot stay on course, and a limb that is partly the host's is left alone.
static void soften_side(softener *softener, const softening *job, limber_body *body, limber_side side) {
    limber_bone arm = limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side), leg = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    const observation *seen = &body->frame.seen;
    vec3 passage = passage_of(seen, body->frame.targets.on_feet);
    float free = (1 - seen->joint[LIMBER_ROLE_LEFT_FOOT + side].weight) * (1 - seen->pinned);
    vec3 arm_moves[] = {give_middle(job, &softener->elbow[side], arm, 0), VEC3_ZERO};
    vec3 leg_moves[] = {give_middle(job, &softener->knee[side], leg, free),
                        give_foot(job, &softener->ankle[side], leg + 2, passage, free),
                        give_foot(job, &softener->toes[side], leg + 3, passage, free)};
    if (body->controls.arm_weight[side] >= 1 && !body->controls.owns_hand[side])
        bend_limb(job, arm, arm_moves, COUNT_OF(arm_moves), &body->pose);
    if (body->controls.leg_weight[side] >= 1)
        bend_limb(job, leg, leg_moves, free > 0 ? 3 : 2, &body->pose);
}

void lb_soften(softener *softener, limber_body *body, float seconds) {
    if (softener->rig != body->rig)
        *softener = (struct softener){.rig = body->rig};
    softening job = {.by = absorbing_over(HARDEST, HALF_LIFE, seconds),
                     .is_new = softener->frames < 2,
                     .unit = body->rest->eye_height};
    softener->frames += job.is_new;

    // Posed in room space, since a place far out in the world has too few digits to show an acceleration.
    limber_pose in_room = body->pose;
    transform hips = body->frame.solved.spine.bone[LIMBER_BONE_HIPS];
    in_room.hips = hips.position;
    in_room.rotation[LIMBER_BONE_HIPS] = hips.rotation;
    limber_rig_locate_bones(body->rig, &in_room, job.bone, BODY_BONE_COUNT);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        soften_side(softener, &job, body, side);
}
