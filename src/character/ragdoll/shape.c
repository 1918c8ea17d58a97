// Fits capsules to a posed avatar. A rig has no mesh, so thickness comes from an adult's proportions.
#include "character/ragdoll/parts.h"

#define ADULT_TORSO 0.65f // Metres from between the thighs to the head joint.
#define ADULT_EYE_HEIGHT 1.61f

// For each kilogram of an adult, in m^2: about a shin's. A true foot spins so easily that, under the body's weight, an
// engine see-saws it through the floor.
#define LEAST_INERTIA 7e-4f

// Shares of the whole mass, rounded from Dempster's measurements. A forearm has its hand.
static const float mass_shares[PART_COUNT] = {
    [PART_PELVIS] = 0.22f,   [PART_CHEST] = 0.277f, [PART_HEAD] = 0.081f,  [PART_UPPER_ARM] = 0.028f,
    [PART_FOREARM] = 0.022f, [PART_THIGH] = 0.1f,   [PART_SHIN] = 0.0465f, [PART_FOOT] = 0.0145f,
};

// A capsule whose tips are at `from` and `to`, in the frame of the bone `along`.
typedef struct capsule {
    limber_bone along;
    vec3 from, to;
    float radius;
} capsule;

static vec3 seen_from(const posed_avatar *avatar, limber_bone bone, vec3 point) {
    return vec3_scale(transform_point(transform_inverse(avatar->bones[bone]), point), 1 / avatar->scale);
}

static vec3 middle_of_pair(const posed_avatar *avatar, limber_bone left) {
    return vec3_middle(avatar->bones[left].position, avatar->bones[limb_bone(left, LIMBER_RIGHT)].position);
}

// From the hips, in the T-pose.
static vec3 rest_place(const rest_body *rest, limber_bone bone) {
    vec3 place = VEC3_ZERO;
    for (; bone != LIMBER_NONE; bone = limber_bone_parent(bone))
        place = vec3_add(place, rest->offset[bone]);
    return place;
}

// The torso bends at whichever of its joints is nearest the waist.
static limber_bone find_waist(const rest_body *rest) {
    float waist =
        lerp(rest_place(rest, LIMBER_BONE_LEFT_UPPER_LEG).y, rest_place(rest, LIMBER_BONE_LEFT_UPPER_ARM).y, 0.4f);
    limber_bone best = LIMBER_BONE_SPINE;
    for (limber_bone bone = LIMBER_BONE_CHEST; bone <= LIMBER_BONE_UPPER_CHEST; bone++)
        if (rest->has[bone] && fabsf(rest_place(rest, bone).y - waist) < fabsf(rest_place(rest, best).y - waist))
            best = bone;
    return best;
}

static void place_part(part_set *set, const posed_avatar *avatar, int32_t index, int32_t parent, limber_bone bone,
                       capsule shape) {
    vec3 axis = vec3_sub(shape.to, shape.from);
    // A capsule has no direction, so the turn from +Y need never be over a right angle.
    quat turn = quat_between(VEC3_UP, vec3_normalize(vec3_scale(axis, copysignf(1, axis.y))));
    transform in_bone = {vec3_scale(vec3_middle(shape.from, shape.to), avatar->scale), turn};
    limber_ragdoll_part *part = &set->parts[index];
    *part = (limber_ragdoll_part){
        .size = sizeof *part,
        .bone = bone,
        .parent = parent,
        .place = transform_mul(avatar->bones[shape.along], in_bone),
        .radius = shape.radius * avatar->scale,
        .cylinder = maxf(vec3_length(axis) - 2 * shape.radius, 0.2f * shape.radius) * avatar->scale,
    };
    part->place.rotation = quat_normalize(part->place.rotation);
    set->bone_in_part[index] = transform_mul(transform_inverse(part->place), avatar->bones[bone]);
}

// The pelvis and the chest lie across the body, so that it comes to rest on its back or front and does not roll on.
static capsule crosswise(limber_bone along, vec3 centre, float half_width, float radius) {
    vec3 half = {half_width, 0, 0};
    return (capsule){along, vec3_sub(centre, half), vec3_add(centre, half), radius};
}

static void shape_trunk(part_set *set, const posed_avatar *avatar, float girth, float head_scale) {
    const rest_body *rest = avatar->rest;
    vec3 crotch = middle_of_pair(avatar, LIMBER_BONE_LEFT_UPPER_LEG);
    vec3 collar = middle_of_pair(avatar, LIMBER_BONE_LEFT_UPPER_ARM);
    limber_bone waist = find_waist(rest);
    vec3 waist_place = avatar->bones[waist].position;

    float half_hips = fabsf(rest_place(rest, LIMBER_BONE_LEFT_UPPER_LEG).x) + 0.08f * girth;
    vec3 pelvis = seen_from(avatar, LIMBER_BONE_HIPS, vec3_lerp(crotch, waist_place, 0.35f));
    place_part(set, avatar, PART_PELVIS, LIMBER_NONE, LIMBER_BONE_HIPS,
               crosswise(LIMBER_BONE_HIPS, pelvis, half_hips, 0.11f * girth));

    float half_chest = fabsf(rest_place(rest, LIMBER_BONE_LEFT_UPPER_ARM).x);
    vec3 chest = seen_from(avatar, LIMBER_BONE_UPPER_CHEST, vec3_lerp(waist_place, collar, 0.65f));
    place_part(set, avatar, PART_CHEST, PART_PELVIS, waist,
               crosswise(LIMBER_BONE_UPPER_CHEST, chest, half_chest, 0.115f * girth));

    // The eyes tell a big head from a small one.
    float radius = head_scale * maxf(maxf(1.3f * rest->eye.y, -rest->eye.z), 0.095f * girth);
    vec3 centre = {0, 0.7f * radius, -0.15f * radius};
    vec3 half = {0, 1.15f * radius, 0};
    place_part(set, avatar, PART_HEAD, PART_CHEST, rest->has[LIMBER_BONE_NECK] ? LIMBER_BONE_NECK : LIMBER_BONE_HEAD,
               (capsule){LIMBER_BONE_HEAD, vec3_sub(centre, half), vec3_add(centre, half), radius});
}

// From a bone's joint. Each tip passes its joint a little, which fills a bent elbow or knee.
static capsule lengthwise(limber_bone along, vec3 direction, float length, float radius) {
    radius = minf(radius, 0.45f * length);
    return (capsule){along, vec3_scale(direction, -radius / 2), vec3_scale(direction, length + radius / 2), radius};
}

// The forearm reaches as far as a half-closed hand, so the hand's own bones play no part.
static void shape_arm(part_set *set, const posed_avatar *avatar, limber_side side, float girth) {
    limber_bone upper = limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side);
    limb_shape arm = avatar->rest->arm[side];
    vec3 out = {side_sign(side), 0, 0};
    place_part(set, avatar, PART_UPPER_ARM + side, PART_CHEST, upper, lengthwise(upper, out, arm.upper, 0.05f * girth));
    place_part(set, avatar, PART_FOREARM + side, PART_UPPER_ARM + side, upper + 1,
               lengthwise(upper + 1, out, 1.45f * arm.lower, 0.042f * girth));
}

static void shape_leg(part_set *set, const posed_avatar *avatar, limber_side side, float girth) {
    limber_bone upper = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    limb_shape leg = avatar->rest->leg[side];
    const foot_shape *foot = &avatar->rest->foot[side];
    bool has_feet = set->count > PART_FOOT;
    place_part(set, avatar, PART_THIGH + side, PART_PELVIS, upper,
               lengthwise(upper, VEC3_DOWN, leg.upper, 0.075f * girth));

    capsule shin = lengthwise(upper + 1, VEC3_DOWN, leg.lower, 0.055f * girth);
    shin.to.y = has_feet ? -leg.lower : foot->heel.y - leg.lower;
    place_part(set, avatar, PART_SHIN + side, PART_THIGH + side, upper + 1, shin);

    vec3 lift = {0, minf(0.04f * girth, 0.3f * vec3_distance(foot->heel, foot->toe)), 0};
    if (has_feet)
        place_part(set, avatar, PART_FOOT + side, PART_SHIN + side, upper + 2,
                   (capsule){upper + 2, vec3_add(foot->heel, lift), vec3_add(foot->toe, lift), lift.y});
}

// As a solid cylinder's, but never under `least`.
static vec3 inertia_of(const limber_ragdoll_part *part, float least) {
    float along = part->mass * square(part->radius) / 2;
    float across = along / 2 + part->mass * square(part->cylinder + 2 * part->radius) / 12;
    return (vec3){maxf(across, least), maxf(along, least), maxf(across, least)};
}

static void assign_masses(part_set *set, const camera_prefs *prefs) {
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t left = i < PART_UPPER_ARM ? i : i - (i - PART_UPPER_ARM) % SIDE_COUNT;
        float carried = left == PART_SHIN && set->count <= PART_FOOT ? mass_shares[PART_FOOT] : 0;
        limber_ragdoll_part *part = &set->parts[i];
        part->mass = prefs->ragdoll_mass * (mass_shares[left] + carried);
        part->inertia = inertia_of(part, LEAST_INERTIA * prefs->ragdoll_mass * square(set->size));
        part->damping = prefs->ragdoll_damping;
        part->friction = prefs->ragdoll_friction;
    }
}

void lb_parts_shape(part_set *set, const posed_avatar *avatar, const camera_prefs *prefs) {
    const rest_body *rest = avatar->rest;
    float torso = rest_place(rest, LIMBER_BONE_HEAD).y - rest_place(rest, LIMBER_BONE_LEFT_UPPER_LEG).y;
    float size = maxf(torso / ADULT_TORSO, rest->eye_height / ADULT_EYE_HEIGHT);
    float girth = size * prefs->ragdoll_thickness;
    set->size = size * avatar->scale;
    set->count = prefs->ragdoll_feet ? PART_COUNT : PART_FOOT;
    shape_trunk(set, avatar, girth, prefs->ragdoll_head);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        shape_arm(set, avatar, side, girth);
        shape_leg(set, avatar, side, girth);
    }
    assign_masses(set, prefs);
}
