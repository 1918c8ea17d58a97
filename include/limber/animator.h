// The animator: movement states and named clips go in, and a whole pose comes out.
#ifndef LIMBER_ANIMATOR_H
#define LIMBER_ANIMATOR_H

#include "limber/animate.h"
#include "limber/movement.h"

// ---- Banks ----

// Named clips for one rig, and the map from movement states to those names. Names are compared in any letter case.
// Any number of animators and threads may share a bank, and it may grow whenever none of them is in a call.
typedef struct limber_bank limber_bank;

// The rig must outlive the bank.
LIMBER_API limber_status limber_bank_create(const limber_rig *rig, const limber_allocator *allocator,
                                            limber_bank **bank, limber_error *error);
LIMBER_API void limber_bank_destroy(limber_bank *bank);

// Retargets a copy of any avatar's clip, with the bank's allocator. A name that is taken is refused.
LIMBER_API limber_status limber_bank_add_clip(limber_bank *bank, const char *name, const limber_clip *clip,
                                              const limber_retarget_options *options, limber_error *error);

// Clips are numbered from 0 as they are added. LIMBER_NONE if there is none of that name.
LIMBER_API int32_t limber_bank_find_clip(const limber_bank *bank, const char *name);

// Both give NULL past the last, and what they give belongs to the bank.
LIMBER_API const char *limber_bank_get_clip_name(const limber_bank *bank, int32_t index);
LIMBER_API const limber_clip *limber_bank_get_clip(const limber_bank *bank, int32_t index);

// Maps a state to a name, whose clip may be added later, or with NULL to nothing. `speed` is the metres a second that
// the clip covers on this rig: 0 plays it at its own pace whatever the ground speed, and below 0 has it measured.
LIMBER_API limber_status limber_bank_map_state(limber_bank *bank, limber_movement movement, const char *name,
                                               float speed, limber_error *error);

// Maps each unmapped state to the clip whose name suits it best, if any does.
LIMBER_API limber_status limber_bank_suggest_map(limber_bank *bank, limber_error *error);

// The name that a state is mapped to, or NULL.
LIMBER_API const char *limber_bank_get_state_name(const limber_bank *bank, limber_movement movement);

// The clip that plays for a state now, after falling back. LIMBER_NONE if the input's `fallback` pose is shown.
LIMBER_API int32_t limber_bank_get_state_clip(const limber_bank *bank, limber_movement movement);

// ---- Animators ----

// One avatar's playback. Use each from one thread at a time.
typedef struct limber_animator limber_animator;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_animator_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults.
    const limber_allocator *allocator;
} limber_animator_options;

typedef int32_t limber_layer;
enum {
    LIMBER_LAYER_BASE = 0,  // The whole body. It follows the movement state whenever it has no clip of the host's.
    LIMBER_LAYER_UPPER = 1, // One bone and all that hang from it.
};

typedef int32_t limber_ending;
enum {
    LIMBER_ENDING_CLEAR = 0, // Plays once, and fades back to what lies under it.
    LIMBER_ENDING_HOLD = 1,  // Plays once, and keeps its last pose.
    LIMBER_ENDING_LOOP = 2,
};

// Wherever these are taken, NULL means the defaults.
typedef struct limber_play_options {
    uint32_t size;
    limber_ending ending; // Default: clear.
    float speed;          // Below 0 plays it backward, from its end. Default: 1.
    float fade;           // Seconds, in and out. Default: -1, for the preference "animate.crossfade".
    limber_bone bone;     // Where the upper layer begins. Default: the spine.
    // 1 gives that bone, if it is in the spine, the facing that it has in the clip, so that a punch goes where it was
    // aimed whatever the hips are doing. 0 lets it ride on the hips. Default: 1.
    uint32_t keeps_aim;
} limber_play_options;

// The parts that look. With several, each makes up for what the one before it left.
enum { LIMBER_LOOK_CHEST = 1 << 0, LIMBER_LOOK_HEAD = 1 << 1, LIMBER_LOOK_EYES = 1 << 2 };

// Asks the host's world for the first ground in the `depth` metres straight down from `from`. Sets its height and its
// normal and returns 1, or returns 0.
typedef uint32_t (*limber_ground_probe)(void *context, const limber_vec3 *from, float depth, float *height,
                                        limber_vec3 *normal);

// One frame. Places are in the pose's space: the host's world, at the avatar's scale.
typedef struct limber_animator_input {
    uint32_t size;
    float seconds; // Since the last update.
    limber_movement movement;
    limber_transform placement; // The point between the soles, and the way that the avatar faces: identity is -Z.
    limber_vec3 velocity;       // Over the ground that it stands on. Strides match it.

    uint32_t look_parts; // LIMBER_LOOK_ flags, or 0 to look at nothing.
    limber_vec3 look_target;
    limber_vec3 look_forward; // The axis that is to point at it, in the part's canonical axes. Default: -Z.

    // What shows when the movement state has no clip, such as a desktop body's pose. NULL for the rest pose.
    const limber_pose *fallback;

    limber_ground_probe probe_ground; // NULL leaves the feet as the clips have them.
    void *probe_context;

    // How far above the placement the water's surface is for a floating swimmer: a character report's `waterline`. The
    // swim state then holds the posed head just above that. 0 leaves the body as high as the clip has it.
    float waterline;
} limber_animator_input;

// What the last update did.
typedef struct limber_animator_report {
    uint32_t size;
    float clip_share;        // How much of the base layer is clips. Below 1, the input's `fallback` is in use.
    float look_engagement;   // From 0, let go, to 1.
    float stride_phase;      // From 0 to 1, and 0 as the left foot passes the right.
    limber_vec3 root_motion; // How far the base layer's clips would have carried the placement.
} limber_animator_report;

// What the last update did with one layer.
typedef struct limber_layer_report {
    uint32_t size;
    int32_t clip;        // The bank's clip that is playing or fading in, or LIMBER_NONE.
    float time;          // Seconds since its start.
    int32_t finished;    // The clip that reached its end in this update and does not loop, or LIMBER_NONE.
    uint32_t is_waiting; // 1 while the clip last asked for is not in the bank.
} limber_layer_report;

LIMBER_API void limber_animator_options_init(limber_animator_options *options, size_t size);
LIMBER_API void limber_play_options_init(limber_play_options *options, size_t size);
LIMBER_API void limber_animator_input_init(limber_animator_input *input, size_t size);

// The bank must outlive the animator. This is the animator's only allocation.
LIMBER_API limber_status limber_animator_create(const limber_bank *bank, const limber_animator_options *options,
                                                limber_animator **animator, limber_error *error);
LIMBER_API void limber_animator_destroy(limber_animator *animator);
LIMBER_API void limber_animator_set_prefs(limber_animator *animator, const limber_prefs *prefs);

// Forgets all history, as if the animator were new.
LIMBER_API void limber_animator_reset(limber_animator *animator);

// A state is all that an animator remembers, but not its preferences. It is for rollback within one run, and any
// animator of the same bank takes it.
LIMBER_API size_t limber_animator_get_state_size(void);
LIMBER_API limber_status limber_animator_save_state(const limber_animator *animator, void *state, size_t size,
                                                    limber_error *error);
LIMBER_API limber_status limber_animator_restore_state(limber_animator *animator, const void *state, size_t size,
                                                       limber_error *error);

// Fades to a clip at the next update or, if it is not in the bank yet, at the first update after it is added. Asking
// again for the loop that is playing only changes its speed.
LIMBER_API limber_status limber_animator_play(limber_animator *animator, limber_layer layer, const char *name,
                                              const limber_play_options *options, limber_error *error);

// Fades out the layer's clip, and forgets one that it is waiting for.
LIMBER_API void limber_animator_stop(limber_animator *animator, limber_layer layer);

// Fails, changing nothing, on a value that is out of range or not finite.
LIMBER_API limber_status limber_animator_update(limber_animator *animator, const limber_animator_input *input,
                                                limber_error *error);

// The pose of the last update. It belongs to the animator, and its address never changes.
LIMBER_API const limber_pose *limber_animator_get_pose(const limber_animator *animator);
LIMBER_API void limber_animator_get_report(const limber_animator *animator, limber_animator_report *report);
LIMBER_API void limber_animator_get_layer_report(const limber_animator *animator, limber_layer layer,
                                                 limber_layer_report *report);

#endif
