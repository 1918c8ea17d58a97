// Clips made in code, and a scene that plays them. What cannot be done fails the test.
#ifndef LIMBER_TESTS_ANIMATE_FIXTURE_H
#define LIMBER_TESTS_ANIMATE_FIXTURE_H

#include "limber/animator.h"
#include "rig/pose.h"
#include "support/skeleton.h"

#define assert_refused(call, part)                                                                       \
    do {                                                                                                 \
        limber_error error = {0};                                                                        \
        cr_assert_neq(call, LIMBER_OK);                                                                  \
        cr_assert_not_null(strstr(error.message, part), "\"%s\" is not in \"%s\"", part, error.message); \
    } while (0)

#define FRAME (1.0f / 90)
#define WALK_SPEED 1.0f
#define RUN_SPEED 2.4f

// Rigs and clips from here last as long as the test, and need no freeing.
const limber_rig *rig_of(const skeleton *body);
const limber_rig *mannequin(void);

// Legs of 0.4 m with a low knee, under wide hips and on long feet.
skeleton stubby_body(void);

// The mannequin going along -Z with flat feet that do not slip, and hips that swivel.
typedef struct gait {
    float speed, period;
    float stance;      // The share of the time for which a foot is down.
    float first_phase; // 0 has the left foot coming down.
    int strides;
    bool travels;
} gait;

#define WALK ((gait){.speed = WALK_SPEED, .period = 1, .stance = 0.6f, .strides = 1})
#define RUN ((gait){.speed = RUN_SPEED, .period = 0.7f, .stance = 0.4f, .first_phase = 0.3f, .strides = 2})

const limber_clip *gait_clip(gait gait);
bool is_down(gait gait, double time, limber_side side);

// The mannequin stands, while one bone turns steadily about Y between two angles.
const limber_clip *turning_clip(limber_bone bone, float from_degrees, float to_degrees, float seconds);

limber_retarget_options retarget_options(limber_root_motion root_motion, bool plants_feet);
const limber_clip *retargeted(const limber_clip *clip, const limber_rig *rig, const limber_retarget_options *options);
limber_clip_info clip_info(const limber_clip *clip);
limber_pose pose_at(const limber_clip *clip, double time);
transform locate(const limber_rig *rig, const limber_pose *pose, limber_bone bone);

// The widest angle between a bone of one pose and of the other, in degrees.
double widest_turn(const limber_pose *a, const limber_pose *b);

typedef struct scene {
    const limber_rig *rig;
    limber_bank *bank;
    limber_animator *animator;
    limber_animator_input input;
    limber_pose pose, before; // Of the last frame and the one before it.
    limber_animator_report report;
    limber_layer_report layers[2];
    int allocations;
} scene;

// Its bank is empty. There is one scene in a test.
scene *open_scene(const limber_rig *rig);

// The bank has "idle", "walk" and "run", each mapped to its state.
scene *open_walking_scene(void);
void add_clip(scene *scene, const char *name, const limber_clip *clip);
void play(scene *scene, limber_layer layer, const char *name, limber_ending ending);
void set_pref(scene *scene, const char *name, float value);

// Moves the placement by the velocity, and updates.
void step(scene *scene);

// Returns the widest turn of a bone in one frame, in degrees.
double run_for(scene *scene, float seconds);

#endif
