// Checks a file with a row for each device against the convention that its layout states. That convention holds unless
// no person could have moved so. Then a log's checks tell the option, or it is asked for.
#include "io/csv/preview.h"

#include "base/error.h"

enum { LEAST_FRAMES = 3, LEAST_RISES = 8 }; // That show anything of space, and of time.

// Metres.
#define TOO_HIGH 3.0f            // For eyes, from the floor, even on a chair or in a jump.
#define TOO_FAR 10.0f            // For a controller that was put down, from the head.
#define TOO_DEEP 0.15f           // For a device, under a floor that was set by hand.
#define LOWEST_RAISED_EYES 0.1f  // Of someone who lies prone and looks ahead.
#define LOWEST_SITTING_EYES 0.5f // Of a child on the floor.
#define LEAST_WORN_MOVE 0.001f   // Of a worn headset, from one sample to the next.
#define MOST_FRAME_MOVE 0.1f     // Of the head in one frame, at a headset's rate.

#define LEAST_UPRIGHT 0.7f   // The height of the head's up axis.
#define LEAST_Z_UPRIGHT 0.2f // Under this, a fit to Blender's axes may be that of a deep stoop in the stated ones.
#define MOST_SWERVE 0.7f     // At a headset's rate, a move differs from the last by less than this share of it.

// The lead in score at which Unity's axes are suspected. The mirror images of 1,960 captured clips lead by 0.26 at
// most, and those of excerpts of up to 3 s by 0.69.
#define MIRROR_LEAD 0.7f

// The lead at which Z is suspected to be up, as it seems for someone who lies down, and at which other axes are taken.
#define CLEAR_LEAD 1.75f

static transform pose_in(const device_table *table, const sample *frame, limber_role role) {
    return lb_pose_from_log(frame->poses[role], table->devices, &table->options);
}

// ---- Length ----

static bool is_beyond_metres(const sample *frame, float floor_height) {
    vec3 eyes = frame->poses[LIMBER_ROLE_HEAD].position;
    float nearest = INFINITY;
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role <= LIMBER_ROLE_RIGHT_HAND; role++)
        if (frame->has[role])
            nearest = minf(nearest, vec3_distance(frame->poses[role].position, eyes));
    return fabsf(eyes.y - floor_height) > TOO_HIGH ? nearest > MOST_REACH : nearest > TOO_FAR && nearest < INFINITY;
}

// A short reach in centimetres is a long one in inches. Then only a height that inches cannot reach tells them apart.
static bool could_be_inches(const device_table *table, const preview *seen) {
    float hands = (float)(seen->hands[LIMBER_LEFT] + seen->hands[LIMBER_RIGHT]), highest = 0;
    for (uint32_t i = 0; i < seen->sample_count; i++)
        highest = maxf(highest, pose_in(table, &seen->samples[i], LIMBER_ROLE_HEAD).position.y);
    return seen->reach * lb_metres_in(LIMBER_LENGTH_UNIT_INCHES) < MOST_REACH * hands && highest < LOWEST_EYES;
}

static limber_status ask_for_length(limber_error *error) {
    return FAIL(
        error, LIMBER_ERROR_FORMAT,
        "the positions are too large for a person in metres: give the option length_unit (m, cm, mm, in or ft)");
}

static limber_status settle_length(device_table *table, const preview *seen, limber_error *error) {
    limber_recording_options *options = &table->options;
    uint32_t beyond = 0;
    for (uint32_t i = 0; i < seen->sample_count; i++)
        beyond += is_beyond_metres(&seen->samples[i], options->has_floor ? options->floor : 0);
    if (options->length_unit || 2 * beyond <= seen->sample_count)
        return LIMBER_OK;
    options->length_unit = lb_detect_length_unit(seen, options->handedness);
    return options->length_unit ? LIMBER_OK : ask_for_length(error);
}

// ---- Time ----

// Steps of about a second are a slow logger's, unless the head moves as little and as smoothly as from frame to frame.
static limber_status settle_time(device_table *table, const preview *seen, limber_error *error) {
    limber_recording_options *options = &table->options;
    limber_time_unit told = lb_detect_time_unit(seen);
    bool is_dense = seen->swerve < MOST_SWERVE * seen->travel &&
                    seen->travel * lb_metres_in(options->length_unit) < MOST_FRAME_MOVE * (float)seen->heads;
    bool may_be_seconds = told == LIMBER_TIME_UNIT_SECONDS || (2 * seen->slow_steps >= seen->rises && !is_dense);
    if (options->time_unit || seen->rises < LEAST_RISES || may_be_seconds)
        return LIMBER_OK;
    options->time_unit = told;
    return told ? LIMBER_OK
                : FAIL(error, LIMBER_ERROR_FORMAT,
                       "the times are too far apart for a headset's in seconds: give the option time_unit (s, ms, us, "
                       "ns or ticks), or if they count frames, divide them by the rate");
}

// ---- Axes ----

// Any lead will do for Z if the head is upright and yet too low on Y for a sitter, while Z has it at a person's height.
static float suspect_lead(const limber_recording_options *options, const preview *seen, limber_handedness rival) {
    if (rival == LIMBER_HANDEDNESS_LEFT)
        return MIRROR_LEAD;
    float metres = lb_metres_in(options->length_unit), floor_height = options->has_floor ? options->floor : 0;
    float on_y = lb_mean_eye_height(seen, LIMBER_HANDEDNESS_RIGHT) * metres - floor_height;
    float on_z = lb_mean_eye_height(seen, LIMBER_HANDEDNESS_UNREAL) * metres - floor_height;
    bool is_upright = seen->as[LIMBER_HANDEDNESS_RIGHT].upright > LEAST_UPRIGHT * (float)seen->heads;
    return is_upright && on_y < LOWEST_SITTING_EYES && on_z >= LOWEST_EYES && on_z <= HIGHEST_EYES ? 0 : CLEAR_LEAD;
}

static limber_status settle_axes(device_table *table, const preview *seen, limber_error *error) {
    limber_recording_options *options = &table->options;
    if (options->handedness)
        return lb_check_w_last(table, seen, options->handedness, error);
    float stated = lb_axes_score(lb_fit_axes(table, seen, LIMBER_HANDEDNESS_RIGHT, false)), lead = 0;
    limber_handedness rival = LIMBER_HANDEDNESS_RIGHT;
    static const limber_handedness others[] = {LIMBER_HANDEDNESS_LEFT, LIMBER_HANDEDNESS_UNREAL, HANDEDNESS_BLENDER};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        axes_fit fit = lb_fit_axes(table, seen, others[i], false);
        float its_lead = lb_axes_score(fit) - stated;
        bool may_stoop = others[i] == HANDEDNESS_BLENDER && fit.upright < LEAST_Z_UPRIGHT;
        if (!may_stoop && its_lead > maxf(lead, suspect_lead(options, seen, others[i]))) {
            rival = others[i];
            lead = its_lead;
        }
    }
    if (rival == LIMBER_HANDEDNESS_RIGHT)
        return lb_check_w_last(table, seen, LIMBER_HANDEDNESS_RIGHT, error);
    TRY(lb_check_w_last(table, seen, LIMBER_HANDEDNESS_DETECT, error));
    if (rival == HANDEDNESS_BLENDER)
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "the head and hands move as if Z were up, as in Blender: write each position as x,z,-y and each "
                    "quaternion as x,z,-y,w. If Y is up, give the option handedness (right, or left for Unity)");
    options->handedness =
        lb_detect_handedness(seen, options->length_unit ? options->length_unit : LIMBER_LENGTH_UNIT_METRES);
    if (options->handedness == rival && lead > CLEAR_LEAD)
        return LIMBER_OK;
    return FAIL(
        error, LIMBER_ERROR_FORMAT,
        "%s: give the option handedness (right for OpenXR, OpenVR and the Oculus SDK, left for Unity, or unreal)",
        rival == LIMBER_HANDEDNESS_UNREAL ? "the head and hands move as if Z were up, as in Unreal"
                                          : "the head and hands move as if +Z were forward, as in Unity");
}

// ---- The floor ----

// A headset that stands on the floor is as low and as upright, but is still.
static bool is_worn_at_the_floor(transform head, vec3 last) {
    return head.position.y < LOWEST_RAISED_EYES && quat_up(head.rotation).y > LEAST_UPRIGHT &&
           head.position.y != last.y && vec3_distance(head.position, last) > LEAST_WORN_MOVE;
}

// A controller may fly off under the floor while its user stands.
static bool is_under_the_floor(const device_table *table, const sample *frame) {
    bool is_under = false;
    for (limber_role role = LIMBER_ROLE_HEAD; role < PREVIEWED_ROLES; role++)
        is_under |= frame->has[role] && pose_in(table, frame, role).position.y < -TOO_DEEP;
    return is_under && pose_in(table, frame, LIMBER_ROLE_HEAD).position.y < LOWEST_EYES;
}

// Someone who starts low, with the origin at their eyes, is under the floor only until they rise.
static limber_status check_floor(const device_table *table, const preview *seen, limber_error *error) {
    enum { ONE_LOW_IN = 8 };
    uint32_t low = 0, high = 0;
    vec3 last = pose_in(table, seen->samples, LIMBER_ROLE_HEAD).position;
    for (const sample *frame = seen->samples; frame < seen->samples + seen->sample_count; frame++) {
        transform head = pose_in(table, frame, LIMBER_ROLE_HEAD);
        low += is_under_the_floor(table, frame) || is_worn_at_the_floor(head, last);
        high += head.position.y > TOO_HIGH;
        last = head.position;
    }
    bool is_low = ONE_LOW_IN * low > seen->sample_count;
    if (table->options.has_floor || !(is_low || 2 * high > seen->sample_count))
        return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_FORMAT,
                "the user is %s a floor at 0: give the option floor (its height in metres, such as -1.6 if the origin "
                "is at the eyes)",
                is_low ? "partly under" : "far above");
}

limber_status lb_check_convention(device_table *table, const preview *seen, limber_error *error) {
    const limber_recording_options given = table->options, *told = &table->options;
    if (seen->heads >= LEAST_FRAMES) {
        TRY(settle_length(table, seen, error));
        TRY(settle_axes(table, seen, error));
        if (told->length_unit != given.length_unit && could_be_inches(table, seen))
            return ask_for_length(error);
        TRY(check_floor(table, seen, error));
    }
    TRY(settle_time(table, seen, error));
    if (told->length_unit != given.length_unit || told->time_unit != given.time_unit ||
        told->handedness != given.handedness)
        lb_note_the_reading(table, "The recording");
    return LIMBER_OK;
}
