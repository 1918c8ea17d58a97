// A stage for little scenes: one engine, one character, a player's hands, and a record of what was seen.
#ifndef LIMBER_TESTS_STAGE_H
#define LIMBER_TESTS_STAGE_H

#include "character/course.h"
#include "support/check.h"

#include <math.h>

typedef limber_vec3 v3;
typedef enum engine { BULLET, JOLT } engine;

// What the frames of the last `play` showed.
typedef struct seen {
    uint32_t events, ever, always; // The last two are flags.
    v3 low, high;                  // Bounds of the soles.
} seen;

typedef struct stage_state {
    const limber_scene *scene;
    engine engine;
    limber_character_drive drive;
    limber_prefs *prefs;
    limber_character *character;
    limber_character_input input;
    limber_character_report now;
    float frame;    // Seconds. A sixtieth unless a scene changes it.
    bool is_hollow; // Blocks are made of triangles, as most games' are.
    seen seen;
} stage_state;

extern stage_state stage;

void stage_open(engine engine, limber_character_drive drive);
void stage_close(void);

#define ON(suite, engine, drive, name)       \
    Test(suite, name, .fini = stage_close) { \
        stage_open(engine, drive);           \
        name();                              \
    }

// A test on both drives of both engines.
#define SCENE(name)                                                      \
    static void name(void);                                              \
    ON(bullet_kinematic, BULLET, LIMBER_CHARACTER_DRIVE_KINEMATIC, name) \
    ON(bullet_floating, BULLET, LIMBER_CHARACTER_DRIVE_FLOATING, name)   \
    ON(jolt_kinematic, JOLT, LIMBER_CHARACTER_DRIVE_KINEMATIC, name)     \
    ON(jolt_floating, JOLT, LIMBER_CHARACTER_DRIVE_FLOATING, name)       \
    static void name(void)

// ---- Building ----

// Empties the scene and lets go of the controls. Preferences stay.
void strike(void);

// Sets the preference "character.NAME".
void prefer(const char *name, float value);

limber_solid add_piece(limber_piece_type type, limber_solid_kind kind, v3 low, v3 high);
limber_solid add_block(v3 low, v3 high);
limber_solid add_turned(v3 low, v3 high, limber_quat turn); // About the origin.
limber_solid add_floor(void);                               // At 0, and 200 m wide.
limber_solid add_ledge(float height);                       // From z = -2 onward.
limber_solid add_slope(float degrees);                      // Through the origin, and rising toward -Z.
void set_motion(limber_solid solid, v3 velocity, v3 spin);

// Makes the character, or else moves it. It faces -Z.
void spawn(v3 soles);

// ---- Playing ----

void stick(float x, float y);
void hold(uint32_t buttons);
void frame(void); // Adds to what was seen.
void play(float seconds);
void tap(uint32_t button); // Holds it for one frame, which starts a new record.

// Plays until all these flags are set, and returns how long that took. Fails after 10 s.
float play_until(uint32_t flags);
float play_while(uint32_t flags);

// Jumps with the button held until landing, and returns the greatest rise in the air.
float jump_height(void);

bool has(uint32_t flags);
bool saw(uint32_t events);
double level_speed(void); // Measured from the positions, over the next frame.

#endif
