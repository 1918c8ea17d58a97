// A readable figure for one frame of any humanoid's motion.
//
// Sizes here are metres on an adult, and grow and shrink with the avatar.
#include "draw/figure.h"

#define ADULT_LEG_AND_TORSO 1.45f
#define LIMB_PRECEDENCE 0.03f // Keeps a limb that is level with the torso from flickering behind it.

typedef struct builder {
    figure figure;
    const motion *motion;
    const transform *bones;
    float scale;
} builder;

static void add(builder *builder, solid solid) {
    builder->figure.solids[builder->figure.count++] = solid;
}

// A ball at an offset from a joint, in the bone's canonical axes.
static ball on(const builder *builder, limber_bone bone, vec3 offset, float radius) {
    return (ball){transform_point(builder->bones[bone], vec3_scale(offset, builder->scale)), radius * builder->scale};
}

static ball at(const builder *builder, limber_bone bone, float radius) {
    return on(builder, bone, (vec3){0, 0, 0}, radius);
}

static void add_limb(builder *builder, colour colour, limber_bone from, float thick, limber_bone to, float thin) {
    add(builder, (solid){.colour = colour,
                         .balls = {at(builder, from, thick), at(builder, to, thin)},
                         .precedence = LIMB_PRECEDENCE * builder->scale});
}

// A pelvis, a waist and a rib cage, each between two cross-sections of a pair of balls.
static void add_torso(builder *builder) {
    const transform *bones = builder->bones;
    float scale = builder->scale;
    vec3 seat =
        vec3_lerp(bones[LIMBER_BONE_LEFT_UPPER_LEG].position, bones[LIMBER_BONE_RIGHT_UPPER_LEG].position, 0.5f);
    vec3 collar =
        vec3_lerp(bones[LIMBER_BONE_LEFT_UPPER_ARM].position, bones[LIMBER_BONE_RIGHT_UPPER_ARM].position, 0.5f);
    vec3 waist = vec3_lerp(bones[LIMBER_BONE_SPINE].position, bones[LIMBER_BONE_CHEST].position, 0.5f);
    vec3 ribs = vec3_lerp(bones[LIMBER_BONE_CHEST].position, collar, 0.3f);
    float hips = builder->motion->body.hip_width / 2, shoulders = builder->motion->body.shoulder_width / 2;
    const struct {
        transform place;
        float half_width, radius;
    } sections[] = {
        {{seat, bones[LIMBER_BONE_HIPS].rotation}, 0.8f * hips, 0.082f * scale},
        {{waist, bones[LIMBER_BONE_SPINE].rotation}, 0.5f * hips, 0.068f * scale},
        {{ribs, bones[LIMBER_BONE_CHEST].rotation}, 0.28f * shoulders, 0.080f * scale},
        {{vec3_lerp(ribs, collar, 0.7f), bones[LIMBER_BONE_UPPER_CHEST].rotation}, 0.42f * shoulders, 0.088f * scale},
    };
    for (size_t i = 0; i < 3; i++) {
        solid part = {.colour = TORSO_COLOUR, .is_seamless = true};
        for (size_t corner = 0; corner < 4; corner++) {
            size_t end = i + corner / 2;
            vec3 across = {corner % 2 ? sections[end].half_width : -sections[end].half_width, 0, 0};
            part.balls[corner] = (ball){transform_point(sections[end].place, across), sections[end].radius};
        }
        add(builder, part);
    }
    // A badge and a buckle show which way the chest and the hips face.
    for (size_t i = 0; i < 4; i += 3)
        add(builder, (solid){.colour = WHITE,
                             .balls = {{transform_point(sections[i].place, (vec3){0, 0, -sections[i].radius}),
                                        0.016f * scale}}});
}

// Built back from the eyes, so that the visor is where the headset should be.
static void add_head(builder *builder) {
    transform head = builder->bones[LIMBER_BONE_HEAD];
    vec3 eye_offset = builder->motion->body.eye_offset;
    transform eyes = {transform_point(head, eye_offset), head.rotation};
    float r = fmaxf(0.09f * builder->scale, 0.75f * vec3_length(eye_offset));
    ball skull = {transform_point(eyes, (vec3){0, 0.2f * r, 0.95f * r}), r};
    ball chin = {transform_point(eyes, (vec3){0, -0.75f * r, 0.5f * r}), 0.45f * r};
    add(builder, (solid){.colour = SKIN_COLOUR, .balls = {skull, chin}, .precedence = 0.2f * r});
    add(builder, (solid){.colour = SKIN_COLOUR,
                         .balls = {at(builder, LIMBER_BONE_NECK, 0.036f), at(builder, LIMBER_BONE_HEAD, 0.032f)}});
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * r;
        add(builder, (solid){.colour = INK,
                             .balls = {{transform_point(eyes, (vec3){0, 0, 0.05f * r}), 0.24f * r},
                                       {transform_point(eyes, (vec3){0.6f * x, 0, 0.1f * r}), 0.24f * r},
                                       {transform_point(eyes, (vec3){0.8f * x, 0, 0.55f * r}), 0.16f * r}},
                             .precedence = 0.2f * r});
    }
}

// A mitten with a thumb, pale on the palm's side.
static void add_hand(builder *builder, limber_side side) {
    limber_bone hand = bone_on(side, LIMBER_BONE_LEFT_HAND);
    float out = side == LIMBER_LEFT ? -1.0f : 1.0f;
    for (int is_palm = 0; is_palm <= 1; is_palm++) {
        float y = is_palm ? -0.007f : 0.004f;
        add(builder, (solid){.colour = is_palm ? SKIN_COLOUR : side_colour(side),
                             .balls = {on(builder, hand, (vec3){0.015f * out, y, 0}, 0.017f),
                                       on(builder, hand, (vec3){0.07f * out, y, -0.028f}, 0.013f),
                                       on(builder, hand, (vec3){0.07f * out, y, 0.028f}, 0.013f),
                                       on(builder, hand, (vec3){0.155f * out, y, -0.014f}, 0.010f),
                                       on(builder, hand, (vec3){0.14f * out, y, 0.018f}, 0.010f)}});
    }
    add(builder, (solid){.colour = side_colour(side),
                         .balls = {on(builder, hand, (vec3){0.03f * out, -0.004f, -0.02f}, 0.014f),
                                   on(builder, hand, (vec3){0.075f * out, -0.015f, -0.07f}, 0.010f)}});
}

// Where a point that is `ahead` of the ankle on the resting sole has been carried by a bone.
static vec3 sole_point(const builder *builder, limber_bone foot, limber_bone carrier, float ahead) {
    const transform *rest = builder->motion->rest.bones;
    vec3 place = transform_point(rest[foot], (vec3){0, 0, -ahead});
    place.y = 0;
    vec3 offset = quat_rotate(quat_inverse(rest[carrier].rotation), vec3_sub(place, rest[carrier].position));
    return transform_point(builder->bones[carrier], offset);
}

// A ball that rests on the sole, `across` from its middle line.
static ball over_sole(const builder *builder, limber_bone carrier, vec3 place, float across, float radius) {
    return (ball){transform_point((transform){place, builder->bones[carrier].rotation}, (vec3){across, radius, 0}),
                  radius};
}

static void add_foot(builder *builder, limber_side side) {
    const motion *motion = builder->motion;
    limber_bone foot = bone_on(side, LIMBER_BONE_LEFT_FOOT), toes = bone_on(side, LIMBER_BONE_LEFT_TOES);
    float size = motion->body.foot_length, heel = -0.25f * size, toe = 0.75f * size, ball_ahead = 0.5f * size;
    if (motion->has_position[toes]) {
        vec3 to_toes = vec3_sub(motion->rest.bones[toes].position, motion->rest.bones[foot].position);
        ball_ahead = fminf(hypotf(to_toes.x, to_toes.z), 0.6f * size);
    }
    float r = 0.018f * builder->scale;
    sole sole = {sole_point(builder, foot, foot, heel + r), sole_point(builder, foot, foot, ball_ahead),
                 sole_point(builder, foot, toes, toe - r), 2.3f * r};
    builder->figure.soles[side] = sole;

    colour shoe = mix_colours(side_colour(side), INK, 0.25);
    add(builder, (solid){.colour = shoe,
                         .balls = {at(builder, foot, 0.032f), over_sole(builder, foot, sole.heel, -0.7f * r, r),
                                   over_sole(builder, foot, sole.heel, 0.7f * r, r),
                                   over_sole(builder, foot, sole.ball, -1.3f * r, r),
                                   over_sole(builder, foot, sole.ball, 1.3f * r, r)}});
    add(builder, (solid){.colour = mix_colours(side_colour(side), WHITE, 0.5),
                         .balls = {over_sole(builder, toes, sole.ball, -1.3f * r, r),
                                   over_sole(builder, toes, sole.ball, 1.3f * r, r),
                                   over_sole(builder, toes, sole.toe, 0, 0.8f * r)}});
}

static void add_side(builder *builder, limber_side side) {
    colour skin = side_colour(side);
    limber_bone arm = bone_on(side, LIMBER_BONE_LEFT_UPPER_ARM), elbow = bone_on(side, LIMBER_BONE_LEFT_LOWER_ARM);
    limber_bone thigh = bone_on(side, LIMBER_BONE_LEFT_UPPER_LEG), knee = bone_on(side, LIMBER_BONE_LEFT_LOWER_LEG);
    add(builder, (solid){.colour = TORSO_COLOUR,
                         .balls = {at(builder, LIMBER_BONE_NECK, 0.034f), at(builder, arm, 0.040f)},
                         .is_seamless = true});
    add_limb(builder, skin, arm, 0.046f, elbow, 0.033f);
    add_limb(builder, skin, elbow, 0.034f, bone_on(side, LIMBER_BONE_LEFT_HAND), 0.021f);
    add_limb(builder, skin, thigh, 0.070f, knee, 0.046f);
    add_limb(builder, skin, knee, 0.047f, bone_on(side, LIMBER_BONE_LEFT_FOOT), 0.028f);
    // The kneecap shows which way a straight leg is turned.
    add(builder, (solid){.colour = mix_colours(skin, WHITE, 0.5),
                         .balls = {on(builder, knee, (vec3){0, 0, -0.036f}, 0.018f)},
                         .precedence = LIMB_PRECEDENCE * builder->scale});
    add_hand(builder, side);
    add_foot(builder, side);
}

figure shape_figure(const motion *motion, const frame *frame) {
    const limber_rig_info *body = &motion->body;
    float stature = body->upper_leg_length + body->lower_leg_length + body->torso_length;
    builder builder = {.motion = motion, .bones = frame->bones, .scale = stature / ADULT_LEG_AND_TORSO};
    add_torso(&builder);
    add_head(&builder);
    add_side(&builder, LIMBER_LEFT);
    add_side(&builder, LIMBER_RIGHT);
    return builder.figure;
}
