// The motion prior: a network that has learned how people move, from the devices that they would have worn.
//
// It ticks at a fixed rate, whatever the frames do. It knows the user, and not the avatar: its lengths are those of a
// person whose head joint stands at PRIOR_HEAD_HEIGHT. Unless marked, directions are in room space's axes.
#ifndef LIMBER_BODY_ESTIMATE_PRIOR_H
#define LIMBER_BODY_ESTIMATE_PRIOR_H

#include "body/estimate/network.h"
#include "body/figure.h"
#include "body/observation.h"
#include "body/targets.h"

#define TICK_RATE 30.0f // A second.
#define PRIOR_HEAD_HEIGHT 1.53f

enum { POSTURE_COUNT = LIMBER_POSTURE_SUPINE + 1, PATH_AVERAGES = 2 };

// The devices at one instant. Places are from the floor under the user's head joint.
typedef struct prior_sample {
    struct sampled_joint {
        vec3 place, up;
        vec3 along; // A hand's fingers, or any other bone's back.
        float weight;
    } joint[LIMBER_ROLE_COUNT];
    vec3 gaze;  // The head's heading_of.
    vec3 moved; // How far that floor point has gone since the last tick.
} prior_sample;

// The nearest that a person comes to the avatar, with the user's own arms.
typedef struct proportions {
    float leg, pelvis_height, arm;
    float shoulder_width; // From the middle.
    float shoulder_drop;  // From the head joint.
} proportions;

// What the inputs of a tick remember of earlier ones.
typedef struct prior_history {
    prior_sample last;
    vec3 velocity[LIMBER_ROLE_COUNT];
    vec3 path_lead[PATH_AVERAGES]; // Of the head, over where it has been.
    vec3 gaze, slow_gaze;          // Averages.
    vec3 heading;                  // The first of those at length 1, which the inputs and outputs are relative to.
    struct descent {
        vec3 strayed;  // Of the head, along the floor, from where it last rested at its full height.
        vec3 farthest; // The longest that has been since it stood,
        float deepest; // and the most that it has dropped.
        bool has_stood;
    } descent;
} prior_history;

// One tick's outputs. Rotations have the sign of the last tick's, so that predictions can be mixed value by value.
typedef struct prediction {
    spine_goal torso;
    float firmness;               // Of the pelvis's rotation: 1, or less while the network is changing its mind.
    float posture[POSTURE_COUNT]; // Logits, as are the familiarity and the contacts.
    float familiarity;
    struct predicted_side {
        vec3 collar, elbow, wrist; // As an arm_target's.
        vec3 ankle;                // From the hip joint, but its y is the foot's clearance.
        vec3 knee;                 // Its pole vector.
        quat foot;
        vec3 landing;
        float contact, least_bend;
    } side[SIDE_COUNT];
} prediction;

typedef union prediction_values {
    prediction named;
    float value[sizeof(prediction) / sizeof(float)];
} prediction_values;

// What the last frame was given.
typedef struct retarget_memory {
    limber_posture posture;
    float on_feet;
    quat head, pelvis, chest, foot[SIDE_COUNT];
} retarget_memory;

typedef struct prior_memory {
    bool is_running;    // If not, the rest means nothing.
    float phase;        // Ticks since the last, 0 to 1.
    float kneeling_for; // Seconds for which that has been the likeliest posture.
    bool insists;       // The network is being told that the user is on their feet.
    retarget_memory given;
    float floor, floor_lead[2]; // The ground's height, and that high-passed once and twice.
    vec3 nod_pivot;             // The figure's, as the head last turned it.
    prior_sample last_frame;    // A tick's sample lies between two frames'.
    prior_history history;
    lstm_memory lstm;
    prediction_values predictions[3]; // Of the last ticks, from the oldest.
} prior_memory;

// A frame of the prior, which pauses so that many bodies can share a pass over the network's weights.
typedef struct prior_frame {
    const observation *seen;
    const figure *figure;
    prior_memory *memory;
    proportions user;
    limber_posture forced;
    bool is_starting;
    bool has_tick; // The caller must run it before the frame is finished.
    network_tick tick;
} prior_frame;

// `velocity` is the targets'.
void lb_prior_begin(const observation *seen, const figure *figure, vec3 velocity, prior_memory *memory,
                    prior_frame *frame);

// Fills all of the targets but the yaw, facing and velocity, which must be there. Returns how sure it is of them, from
// 0 to 1.
float lb_prior_finish(prior_frame *frame, targets *targets);

// ---- Its steps ----

// The avatar's metres in one of the prior's.
static inline float prior_unit(const figure *figure) {
    return (figure->head.y + figure->nod_pivot.y) / PRIOR_HEAD_HEIGHT;
}

proportions lb_prior_proportions(const observation *seen, const figure *figure);

// Starts a history with a user who has always been as this sample has them.
void lb_prior_start_history(const prior_sample *sample, prior_history *history);
void lb_prior_describe(const prior_sample *sample, proportions user, limber_posture forced, prior_history *history,
                       network_input *input);

void lb_prior_read(const network_output *output, vec3 heading, const prediction *last, prediction *predicted);

// Carries the user's pose onto the avatar. `seconds` have passed since it last did.
void lb_prior_retarget(const prediction *predicted, const observation *seen, const figure *figure, proportions user,
                       float seconds, retarget_memory *memory, targets *targets);

#endif
