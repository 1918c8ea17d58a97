// A "hand" here is a frame at the wrist with -Z along the straightened fingers and +Y toward the thumb.
#include "io/bsor/saber.h"

#include "track/grip.h"
#include "track/input.h"

// The left wrist, in metres, on a saber with the game's usual settings. Its blade lies along the fingers.
#define WRIST_ON_OCULUS_SABER ((vec3){-0.03f, 0, 0.075f})
#define WRIST_ON_STEAM_SABER ((vec3){-0.03f, -0.08f, 0.15f})

// Valve's left hand on OpenVR's raw pose.
#define WRIST_ON_RAW_POSE ((vec3){-0.034f, 0.0365f, 0.165f})
#define FINGERS_PITCH_ON_RAW_POSE (-40 * DEGREES)

#define LONGEST_SABER_OFFSET 0.5f // Metres from its controller.

#define GENTLEST_FLICK 400.0f    // Radians a second squared. Gentler turns are partly the elbow's.
#define SHARPEST_FLICK 3000.0f   // Beyond this, or the next, it is a fault of the tracking.
#define MOST_ACCELERATION 500.0f // Metres a second squared.
#define RIDGE 0.01f              // For each sample. It settles the direction that flicks about one axis leave open.

// Seconds of flicking at which the fit begins to count, at which it counts wholly, and at which it is at its best.
#define FEWEST_FLICK_SECONDS 0.5f
#define ENOUGH_FLICK_SECONDS 2.0f
#define AMPLE_FLICK_SECONDS 90.0f

// Metres by which the fit may be out, with enough flicks and with ample. It overrules the file from there to twice
// that.
#define ROUGH_FIT_ERROR 0.04f
#define BEST_FIT_ERROR 0.015f

// Metres from the file's wrist. Between the two, the fit passes from a player's offset to the elbow of a stiff wrist.
#define LONGEST_CORRECTION 0.2f
#define NEAREST_ELBOW 0.25f

static vec3 second_difference(vec3 before, vec3 now, vec3 after, float interval) {
    return vec3_scale(vec3_sub(vec3_sub(after, now), vec3_sub(now, before)), 1 / square(interval));
}

// A point r of the saber accelerates by origin + r.x axes[0] + r.y axes[1] + r.z axes[2].
void lb_flicks_add(flicks *flicks, transform before, transform now, transform after, float interval) {
    quat a = before.rotation, b = now.rotation, c = after.rotation;
    vec3 origin = second_difference(before.position, now.position, after.position, interval);
    vec3 axes[] = {second_difference(quat_right(a), quat_right(b), quat_right(c), interval),
                   second_difference(quat_up(a), quat_up(b), quat_up(c), interval),
                   second_difference(quat_back(a), quat_back(b), quat_back(c), interval)};
    float sharpness = (vec3_dot(axes[0], axes[0]) + vec3_dot(axes[1], axes[1]) + vec3_dot(axes[2], axes[2])) / 2;
    // A controller that the cameras have lost goes on turning in one place.
    bool is_frozen =
        vec3_distance(before.position, now.position) == 0 || vec3_distance(now.position, after.position) == 0;
    if (is_frozen || !(sharpness > square(GENTLEST_FLICK) && sharpness < square(SHARPEST_FLICK) &&
                       vec3_length(origin) < MOST_ACCELERATION))
        return;

    // Each sample has the same weight, so that no fault of the tracking counts for much.
    vec3 projected[4];
    for (int i = 0; i < 4; i++) {
        vec3 v = i < 3 ? axes[i] : vec3_scale(origin, -1);
        projected[i] = (vec3){vec3_dot(axes[0], v), vec3_dot(axes[1], v), vec3_dot(axes[2], v)};
    }
    for (int i = 0; i < 3; i++)
        flicks->matrix[i] = vec3_add_scaled(flicks->matrix[i], projected[i], 1 / sharpness);
    flicks->right_side = vec3_add_scaled(flicks->right_side, projected[3], 1 / sharpness);
    flicks->count++;
    flicks->seconds += interval;
}

// From this wrist to where the flicks have it, by Cramer's rule. There must have been a flick.
static vec3 find_misfit(const flicks *flicks, vec3 wrist) {
    const vec3 *m = flicks->matrix;
    vec3 b = vec3_sub(flicks->right_side, (vec3){vec3_dot(m[0], wrist), vec3_dot(m[1], wrist), vec3_dot(m[2], wrist)});
    float ridge = RIDGE * flicks->count;
    vec3 x = vec3_add_scaled(m[0], VEC3_RIGHT, ridge);
    vec3 y = vec3_add_scaled(m[1], VEC3_UP, ridge);
    vec3 z = vec3_add_scaled(m[2], VEC3_BACK, ridge);
    vec3 solved = {vec3_dot(b, vec3_cross(y, z)), vec3_dot(b, vec3_cross(z, x)), vec3_dot(b, vec3_cross(x, y))};
    return vec3_scale(solved, 1 / vec3_dot(x, vec3_cross(y, z)));
}

static transform grip_on_hand(limber_side side) {
    preferences defaults = lb_prefs_values(NULL);
    vec3 fist = {defaults.grip_depth, 0, -defaults.grip_distance};
    return lb_on_side((transform){fist, quat_about(VEC3_RIGHT, defaults.grip_angle)}, side);
}

static transform usual_hand(saber_runtime runtime, limber_side side) {
    bool is_steam = runtime == SABER_OPENVR || runtime == SABER_OPENXR_STEAM;
    return lb_on_side((transform){is_steam ? WRIST_ON_STEAM_SABER : WRIST_ON_OCULUS_SABER, QUAT_IDENTITY}, side);
}

// The hand by the saber's offset from its controller, whose pose is OpenVR's raw one or OpenXR's grip. False if the
// offset was left unset, or is from Oculus's own pose, whose place in the hand is not known.
static bool find_offset_hand(saber_runtime runtime, const transform *saber, limber_side side, transform *hand) {
    if (!saber || runtime == SABER_OCULUS || !is_rotation(saber->rotation))
        return false;
    transform offset = {saber->position, quat_normalize(saber->rotation)};
    float distance = vec3_length(offset.position);
    if (!(distance < LONGEST_SABER_OFFSET) || (distance == 0 && fabsf(offset.rotation.w) == 1))
        return false;
    transform on_raw_pose = {WRIST_ON_RAW_POSE, quat_about(VEC3_RIGHT, FINGERS_PITCH_ON_RAW_POSE)};
    transform on_controller =
        runtime == SABER_OPENVR ? lb_on_side(on_raw_pose, side) : transform_inverse(grip_on_hand(side));
    *hand = transform_mul(transform_inverse(offset), on_controller);
    return true;
}

saber_hold lb_saber_hold(saber_runtime runtime, const transform *on_controller, const flicks *flicks,
                         limber_side side) {
    float trust = smoothstep(flicks->seconds, FEWEST_FLICK_SECONDS, ENOUGH_FLICK_SECONDS);
    float error =
        lerp(ROUGH_FIT_ERROR, BEST_FIT_ERROR, ramp(flicks->seconds, ENOUGH_FLICK_SECONDS, AMPLE_FLICK_SECONDS));
    transform hand = usual_hand(runtime, side), by_offset;
    vec3 misfit = trust > 0 ? find_misfit(flicks, hand.position) : VEC3_ZERO;
    if (find_offset_hand(runtime, on_controller, side, &by_offset)) {
        vec3 its_misfit = trust > 0 ? find_misfit(flicks, by_offset.position) : VEC3_ZERO;
        if (trust * (vec3_length(its_misfit) - vec3_length(misfit)) < error) {
            hand = by_offset;
            misfit = its_misfit;
        }
    }
    float distance = vec3_length(misfit);
    float share =
        trust * smoothstep(distance, error, 2 * error) * smoothstep(distance, NEAREST_ELBOW, LONGEST_CORRECTION);
    hand.position = vec3_add_scaled(hand.position, misfit, share);
    return (saber_hold){transform_mul(hand, grip_on_hand(side)), share * distance};
}
