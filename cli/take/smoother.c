// Each pose is replaced by a parabola that is fitted to its neighbours in time by weighted least squares. That is a
// Savitzky-Golay filter for uneven times: it keeps the height of a swing or a jump, which an average would flatten.
#include "take/smoother.h"

#include "common/system.h"

#include <stdlib.h>
#include <string.h>

// The window's half width, in periods of the cutoff. The filter passes half the power at the cutoff.
#define HALF_WINDOW_PERIODS 0.7

// A step between two samples that exceeds a distance plus a speed is a recentring or a glitch, which stays sharp.
#define JUMP_DISTANCE 0.03f // Metres.
#define JUMP_SPEED 10.0f    // Metres a second.
#define JUMP_ANGLE 0.1f     // Radians.
#define JUMP_TURN_RATE 40.0f

enum {
    FEWEST_SAMPLES = 4, // A parabola passes through three exactly.
    MOST_FRAMES = 1024, // On each side. It bounds the work for a recording whose clock hardly runs.
    RING_SIZE = 2 * MOST_FRAMES + 1,
    FINGER_JOINTS = 2 * LIMBER_HAND_JOINT_COUNT,
};

const option smooth_option = {
    .name = "--smooth", .value = "HZ", .help = "Remove tracker noise above this frequency, with no lag. Try 8."};

// A copy of an input that owns all that it points at.
typedef struct held_input {
    limber_input input;
    limber_device *devices;
    limber_fingers fingers[2];
    transform joints[2][LIMBER_HAND_JOINT_COUNT];
} held_input;

struct smoother {
    double half_window; // Seconds.
    held_input ring[RING_SIZE];
    size_t read_count, next; // Frames from the start of the recording.
    bool has_ended;
    held_input smoothed;
};

static void release(held_input *held) {
    for (uint32_t i = 0; i < held->input.device_count; i++)
        free((char *)held->devices[i].name);
    free(held->devices);
}

static void hold(held_input *held, const limber_input *input) {
    release(held);
    held->input = *input;
    held->input.devices = held->devices = allocate(input->device_count, sizeof *held->devices);
    for (uint32_t i = 0; i < input->device_count; i++) {
        held->devices[i] = input->devices[i];
        if (input->devices[i].name)
            held->devices[i].name = format_text("%s", input->devices[i].name);
    }
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        if (!input->fingers[side])
            continue;
        held->fingers[side] = *input->fingers[side];
        held->input.fingers[side] = &held->fingers[side];
        if (input->fingers[side]->joints)
            held->fingers[side].joints =
                memcpy(held->joints[side], input->fingers[side]->joints, sizeof held->joints[side]);
    }
}

// ---- Following one pose through the frames ----

// A device, or else one of the FINGER_JOINTS.
typedef struct channel {
    const limber_device *device;
    int joint;
} channel;

typedef struct sample {
    double time;
    transform pose;
} sample;

typedef enum presence { ABSENT, LOST, TRACKED } presence;

static bool is_same_device(const limber_device *a, const limber_device *b) {
    bool is_same_kind = !((a->flags ^ b->flags) & LIMBER_DEVICE_JOINT);
    return a->role == b->role && is_same_kind && strcmp(a->name ? a->name : "", b->name ? b->name : "") == 0;
}

static presence find_sample(const limber_input *input, channel channel, sample *found) {
    if (channel.device) {
        const limber_device *device = input->devices, *end = device + input->device_count;
        while (device < end && !is_same_device(device, channel.device))
            device++;
        if (device == end)
            return ABSENT;
        if (device->flags != channel.device->flags && (device->flags ^ channel.device->flags) != LIMBER_DEVICE_TIMED)
            return LOST;
        *found = (sample){device->flags & LIMBER_DEVICE_TIMED ? device->time : input->time, device->pose};
    } else {
        const limber_fingers *hand = input->fingers[channel.joint / LIMBER_HAND_JOINT_COUNT];
        if (!hand || !hand->joints)
            return ABSENT;
        *found = (sample){input->time, hand->joints[channel.joint % LIMBER_HAND_JOINT_COUNT]};
    }
    quat q = found->pose.rotation;
    bool is_valid = isfinite(vec3_length(found->pose.position)) && fabsf(sqrtf(quat_dot(q, q)) - 1) < 0.1f;
    return is_valid ? TRACKED : LOST;
}

static bool is_jump(sample a, sample b) {
    float seconds = (float)fabs(b.time - a.time);
    return vec3_distance(a.pose.position, b.pose.position) > JUMP_DISTANCE + JUMP_SPEED * seconds ||
           quat_angle_between(a.pose.rotation, b.pose.rotation) > JUMP_ANGLE + JUMP_TURN_RATE * seconds;
}

// ---- Fitting ----

enum { COMPONENTS = 7 };

// The normal equations of y = a + b u + c u^2, where u is time in half windows and y is a change from the middle pose.
typedef struct parabola_fit {
    int count;
    double powers[5];              // The sums of w u^k.
    double moments[COMPONENTS][3]; // The sums of w u^k y.
} parabola_fit;

static void add_sample(parabola_fit *fit, double u, transform middle, transform pose) {
    vec3 shift = vec3_sub(pose.position, middle.position);
    quat a = middle.rotation, b = quat_align(pose.rotation, a);
    const double y[COMPONENTS] = {shift.x, shift.y, shift.z, b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
    double term = (1 - u * u) * (1 - u * u); // The biweight kernel.
    fit->count++;
    for (int k = 0; k < 5; k++) {
        fit->powers[k] += term;
        for (int i = 0; k < 3 && i < COMPONENTS; i++)
            fit->moments[i][k] += term * y[i];
        term *= u;
    }
}

// Solves for `a` by Cramer's rule.
static transform fitted_pose(const parabola_fit *fit, transform middle) {
    const double *s = fit->powers;
    const double cofactors[3] = {s[2] * s[4] - s[3] * s[3], s[2] * s[3] - s[1] * s[4], s[1] * s[3] - s[2] * s[2]};
    double determinant = s[0] * cofactors[0] + s[1] * cofactors[1] + s[2] * cofactors[2];
    if (fit->count < FEWEST_SAMPLES || !(determinant > 1e-12))
        return middle;
    float a[COMPONENTS] = {0};
    for (int i = 0; i < COMPONENTS; i++)
        for (int k = 0; k < 3; k++)
            a[i] += (float)(cofactors[k] * fit->moments[i][k] / determinant);
    quat q = middle.rotation;
    return (transform){vec3_add(middle.position, (vec3){a[0], a[1], a[2]}),
                       quat_normalize((quat){q.x + a[3], q.y + a[4], q.z + a[5], q.w + a[6]})};
}

static const limber_input *input_at(const smoother *smoother, size_t frame) {
    return &smoother->ring[frame % RING_SIZE].input;
}

// Adds the samples on one side of the next frame, up to a loss or a jump. `direction` is 1 or -1.
static void add_side(parabola_fit *fit, const smoother *smoother, channel channel, sample middle, int direction) {
    size_t available = direction > 0 ? smoother->read_count - 1 - smoother->next : smoother->next;
    sample last = middle;
    for (size_t i = 1; i <= available && i <= MOST_FRAMES; i++) {
        const limber_input *input = input_at(smoother, direction > 0 ? smoother->next + i : smoother->next - i);
        sample own = {.time = input->time};
        presence state = find_sample(input, channel, &own);
        double u = (own.time - middle.time) / smoother->half_window;
        if (state == LOST || !(fabs(u) < 1) || (state == TRACKED && is_jump(last, own)))
            return;
        if (state == TRACKED) {
            add_sample(fit, u, middle.pose, own.pose);
            last = own;
        }
    }
}

static void smooth_pose(const smoother *smoother, channel channel, transform *pose) {
    sample middle;
    if (find_sample(input_at(smoother, smoother->next), channel, &middle) != TRACKED)
        return;
    parabola_fit fit = {0};
    add_sample(&fit, 0, middle.pose, middle.pose);
    add_side(&fit, smoother, channel, middle, -1);
    add_side(&fit, smoother, channel, middle, 1);
    *pose = fitted_pose(&fit, middle.pose);
}

// ---- The filter ----

smoother *smoother_create(const arguments *arguments) {
    if (!option_given(arguments, &smooth_option))
        return NULL;
    smoother *created = allocate(1, sizeof *created);
    created->half_window = HALF_WINDOW_PERIODS / option_number(arguments, &smooth_option, 0, 1, 100);
    return created;
}

void smoother_destroy(smoother *smoother) {
    if (!smoother)
        return;
    for (size_t i = 0; i < RING_SIZE; i++)
        release(&smoother->ring[i]);
    release(&smoother->smoothed);
    free(smoother);
}

static bool has_window(const smoother *smoother) {
    size_t held = smoother->read_count - smoother->next;
    return held > MOST_FRAMES ||
           (held > 0 && input_at(smoother, smoother->read_count - 1)->time - input_at(smoother, smoother->next)->time >=
                            smoother->half_window);
}

const limber_input *smoother_read(smoother *smoother, tracking *tracking) {
    while (!smoother->has_ended && !has_window(smoother)) {
        const limber_input *input = tracking_read(tracking);
        smoother->has_ended = !input;
        if (input)
            hold(&smoother->ring[smoother->read_count++ % RING_SIZE], input);
    }
    if (smoother->next == smoother->read_count)
        return NULL;
    held_input *out = &smoother->smoothed;
    hold(out, input_at(smoother, smoother->next));
    for (limber_device *device = out->devices; device < out->devices + out->input.device_count; device++)
        if (!(device->flags & LIMBER_DEVICE_LOST))
            smooth_pose(smoother, (channel){.device = device}, &device->pose);
    for (int joint = 0; joint < FINGER_JOINTS; joint++)
        smooth_pose(smoother, (channel){.joint = joint},
                    &out->joints[joint / LIMBER_HAND_JOINT_COUNT][joint % LIMBER_HAND_JOINT_COUNT]);
    smoother->next++;
    return &out->input;
}
