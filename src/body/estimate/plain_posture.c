// The posture, by the head's height and by where it went on the way down. Each change must last to be believed, and
// the posture that is held gets the benefit of the doubt.
#include "body/estimate/plain.h"

#include "body/heading.h"

// Heights of the head joint, as shares of standing.
#define LYING_BELOW 0.30f
#define FLOOR_BELOW 0.50f // Sitting on it, or on all fours.
#define KNEEL_BELOW 0.79f
#define CHAIR_BELOW 0.85f
#define STANDING_ABOVE 0.92f
#define HELD_MARGIN 0.04f

// Heights of the pelvis, likewise.
#define CROUCH_BELOW 0.88f
#define HIGH_HIPS 0.72f // Tracked hips above this are on no seat.

// An adult's metres from where the user last stood. A squat keeps the head over the feet, sitting down takes it back,
// and kneeling takes it forward.
#define SAT_BACK 0.2f
#define KNELT_FORWARD 0.25f
#define CREPT_AWAY 0.75f

#define LEVEL_HEAD 0.8f   // The cosine of its tilt. A seated or kneeling user's is about upright, unlike a bow's.
#define RAISED_GAZE 0.45f // The sine of its pitch, beyond which a low head faces the ceiling or the floor.

// Seconds. Getting up is believed at once, but going down must outlast a duck or a reach for the floor.
static const float seconds_to_believe[] = {[LIMBER_POSTURE_KNEELING] = 0.7f,
                                           [LIMBER_POSTURE_SITTING] = 0.3f,
                                           [LIMBER_POSTURE_PRONE] = 0.15f,
                                           [LIMBER_POSTURE_SUPINE] = 0.15f};
#define CHANGE_SECONDS 0.6f
#define RECLINE_RATE 3.5f // Radians a second at which a body on the floor swings round its head.
#define RECLINE_HALF_LIFE 0.1f

static bool is_lying(limber_posture posture) {
    return posture == LIMBER_POSTURE_PRONE || posture == LIMBER_POSTURE_SUPINE;
}

static bool is_on_back(limber_posture posture) {
    return posture == LIMBER_POSTURE_SITTING || posture == LIMBER_POSTURE_SUPINE;
}

limber_posture lb_upright_posture(const figure *figure, float pelvis_height, limber_posture held) {
    float below = CROUCH_BELOW + (held == LIMBER_POSTURE_CROUCHING ? HELD_MARGIN : 0);
    return pelvis_height < below * figure->pelvis.y ? LIMBER_POSTURE_CROUCHING : LIMBER_POSTURE_STANDING;
}

static bool has_high_hips(const plain_frame *frame) {
    const observed_joint *hips = &frame->seen->joint[LIMBER_ROLE_HIPS];
    return hips->weight > 0.5f && hips->pose.position.y - frame->seen->floor > HIGH_HIPS * frame->figure->pelvis.y;
}

// Standing stands for either posture on the feet.
static limber_posture likeliest_posture(const plain_frame *frame, const posture_memory *memory) {
    limber_posture held = memory->current;
    float gaze_up = -quat_back(frame->head.rotation).y;
    float ahead = quat_unrotate(frame->facing, memory->stood_at).z;
    bool is_level = quat_up(frame->head.rotation).y > LEVEL_HEAD;
    if (frame->seen->is_desktop || has_high_hips(frame) || (frame->may_climb && held <= LIMBER_POSTURE_CROUCHING))
        return LIMBER_POSTURE_STANDING;

    if (frame->height < LYING_BELOW + (is_lying(held) ? HELD_MARGIN : 0)) {
        bool faces_up = fabsf(gaze_up) > RAISED_GAZE ? gaze_up > 0 : is_on_back(held);
        return faces_up ? LIMBER_POSTURE_SUPINE : LIMBER_POSTURE_PRONE;
    }
    bool is_down = held > LIMBER_POSTURE_CROUCHING;
    float height = frame->height - (is_down ? HELD_MARGIN : 0);
    if (height < FLOOR_BELOW) {
        bool was_on_knees = is_down && !is_on_back(held);
        bool is_on_knees = fabsf(gaze_up) > RAISED_GAZE ? gaze_up < 0 : was_on_knees;
        return is_on_knees ? LIMBER_POSTURE_KNEELING : LIMBER_POSTURE_SITTING;
    }
    if (is_on_back(held) ? height < CHAIR_BELOW && ahead < 0 : is_level && height < CHAIR_BELOW && ahead < -SAT_BACK)
        return LIMBER_POSTURE_SITTING;
    if (height < KNEEL_BELOW && (is_down ? !is_on_back(held) : is_level && ahead > KNELT_FORWARD))
        return LIMBER_POSTURE_KNEELING;
    return LIMBER_POSTURE_STANDING;
}

static void decide(const plain_frame *frame, posture_memory *memory) {
    const observation *seen = frame->seen;
    memory->stood_at = vec3_add_scaled(memory->stood_at, seen->shift, -1 / frame->figure->size);
    if (frame->height > STANDING_ABOVE || vec3_length(memory->stood_at) > CREPT_AWAY)
        memory->stood_at = VEC3_ZERO;

    bool is_forced = seen->forced_posture != LIMBER_NONE;
    limber_posture likeliest = is_forced ? seen->forced_posture : likeliest_posture(frame, memory);
    memory->candidate_for = likeliest == memory->candidate ? minf(memory->candidate_for + seen->seconds, 1) : 0;
    memory->candidate = likeliest;
    bool stays_on_feet = likeliest <= LIMBER_POSTURE_CROUCHING && memory->current <= LIMBER_POSTURE_CROUCHING;
    bool is_believed = is_forced || seen->is_new || is_lying(memory->current) ||
                       memory->candidate_for >= seconds_to_believe[likeliest];
    if (is_believed && !stays_on_feet)
        memory->current = likeliest;
}

// A lying body runs on from the top of its head. While the head is raised, the posture says which way that is.
vec3 lb_plain_recline(const plain_frame *frame, posture_memory *memory) {
    const float upright = 0.9f, flat = 0.5f; // Cosines of the head's tilt.
    vec3 crown = quat_up(frame->head.rotation);
    vec3 wanted = vec3_lerp(is_on_back(memory->current) ? VEC3_FORWARD : VEC3_BACK, vec3_scale(vec3_flat(crown), -1),
                            smoothstep(crown.y, upright, flat));
    float remaining = wrap_angle(yaw_between(VEC3_FORWARD, quat_rotate(frame->facing, wanted)) - memory->recline);
    // A trunk that hangs from a high head has no length along the floor, so it may turn at once.
    float seconds = frame->seconds / maxf(ramp(frame->height, KNEEL_BELOW, FLOOR_BELOW), 1e-3f);
    float most = RECLINE_RATE * seconds;
    memory->recline =
        wrap_angle(memory->recline + clamp(remaining * (1 - decay(RECLINE_HALF_LIFE, seconds)), -most, most));
    return quat_rotate(quat_relative(frame->facing, quat_from_yaw(memory->recline)), VEC3_FORWARD);
}

static float take_up(float *progress, bool is_held, float seconds) {
    *progress = move_toward(*progress, is_held ? 1 : 0, seconds / CHANGE_SECONDS);
    return smoothstep(*progress, 0, 1);
}

posture_weights lb_plain_posture(const plain_frame *frame, posture_memory *memory) {
    decide(frame, memory);
    float seconds = frame->seen->seconds;
    posture_weights made = {.kneel = take_up(&memory->kneel, memory->current == LIMBER_POSTURE_KNEELING, seconds),
                            .sit = take_up(&memory->sit, memory->current == LIMBER_POSTURE_SITTING, seconds),
                            .lie = take_up(&memory->lie, is_lying(memory->current), seconds)};
    made.upright = maxf(1 - made.kneel - made.sit - made.lie, 0);
    return made;
}
