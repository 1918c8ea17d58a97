#include "character/stage.h"

#include "limber/bullet.h"
#ifdef HAS_JOLT
#include "limber/jolt.h"
#endif

#include <stdio.h>

stage_state stage;
static limber_bullet *bullet;
static limber_error error;

#ifdef HAS_JOLT
static limber_jolt *jolt;

static const limber_scene *open_jolt(void) {
    cr_assert_eq(limber_jolt_create(NULL, &jolt, &error), LIMBER_OK, "%s", error.message);
    return limber_jolt_get_scene(jolt);
}

static void close_jolt(void) {
    limber_jolt_destroy(jolt);
}
#else
static const limber_scene *open_jolt(void) {
    cr_skip_test("Jolt was not found: scripts/jolt.sh installs it");
    return NULL;
}

static void close_jolt(void) {
}
#endif

void stage_open(engine engine, limber_character_drive drive) {
    if (engine == BULLET)
        cr_assert_eq(limber_bullet_create(NULL, &bullet, &error), LIMBER_OK, "%s", error.message);
    stage = (stage_state){
        .scene = engine == BULLET ? limber_bullet_get_scene(bullet) : open_jolt(),
        .engine = engine,
        .drive = drive,
        .input = {.size = sizeof stage.input},
        .now = {.size = sizeof stage.now},
        .frame = 1.0f / 60,
    };
    cr_assert_eq(limber_prefs_create(NULL, &stage.prefs, NULL), LIMBER_OK);
}

void stage_close(void) {
    limber_character_destroy(stage.character);
    limber_prefs_destroy(stage.prefs);
    limber_bullet_destroy(bullet);
    close_jolt();
}

// ---- Building ----

void strike(void) {
    limber_character_destroy(stage.character);
    stage.character = NULL;
    stage.input = (limber_character_input){.size = sizeof stage.input};
    stage.scene->clear(stage.scene->context);
}

void prefer(const char *name, float value) {
    char whole[64];
    (void)snprintf(whole, sizeof whole, "character.%s", name);
    cr_assert_eq(limber_prefs_set(stage.prefs, whole, value, &error), LIMBER_OK, "%s", error.message);
    if (stage.character)
        limber_character_set_prefs(stage.character, stage.prefs);
}

limber_solid add_piece(limber_piece_type type, limber_solid_kind kind, v3 low, v3 high) {
    limber_piece piece = piece_between(type, kind, low, high);
    return stage.scene->add(stage.scene->context, &piece);
}

limber_solid add_block(v3 low, v3 high) {
    return add_turned(low, high, (limber_quat){0, 0, 0, 1});
}

limber_solid add_turned(v3 low, v3 high, limber_quat turn) {
    // Each digit is a corner, whose bits say which of x, y and z are high.
    static const char corners[] = "046062137175015054267273023031457476";
    limber_piece piece = piece_between(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_STATIC, low, high);
    v3 vertices[36], size = piece.extent;
    for (int i = 0; i < 36; i++)
        vertices[i] = (v3){size.x * (corners[i] & 1 ? 0.5f : -0.5f), size.y * (corners[i] & 2 ? 0.5f : -0.5f),
                           size.z * (corners[i] & 4 ? 0.5f : -0.5f)};
    piece.type = stage.is_hollow ? LIMBER_PIECE_MESH : LIMBER_PIECE_BOX;
    piece.triangle_count = 12;
    piece.vertices = vertices;
    return piece_add_at(stage.scene, piece, (limber_transform){.rotation = turn});
}

limber_solid add_floor(void) {
    return add_block((v3){-100, -1, -100}, (v3){100, 0, 100});
}

limber_solid add_ledge(float height) {
    return add_block((v3){-20, -5, -30}, (v3){20, height, -2});
}

limber_solid add_slope(float degrees) {
    return add_turned((v3){-40, -1, -20}, (v3){40, 0, 20}, turn_about((v3){1, 0, 0}, degrees));
}

void set_motion(limber_solid solid, v3 velocity, v3 spin) {
    stage.scene->set_velocity(stage.scene->context, solid, &velocity, &spin);
}

static void forget(void) {
    stage.seen = (seen){.always = UINT32_MAX, .low = stage.now.position, .high = stage.now.position};
}

void spawn(v3 soles) {
    limber_character_options options;
    limber_character_options_init(&options, sizeof options);
    options.drive = stage.drive;
    options.position = soles;
    options.prefs = stage.prefs;
    if (!stage.character && stage.drive == LIMBER_CHARACTER_DRIVE_FLOATING)
        options.solid = piece_add_capsule(stage.scene, stage.drive);
    limber_status status = stage.character
                               ? limber_character_place(stage.character, soles, 0, &error)
                               : limber_character_create(stage.scene->physics, &options, &stage.character, &error);
    cr_assert_eq(status, LIMBER_OK, "%s", error.message);
    limber_character_get_report(stage.character, &stage.now);
    forget();
}

// ---- Playing ----

void stick(float x, float y) {
    stage.input.move_x = x;
    stage.input.move_y = y;
}

void hold(uint32_t buttons) {
    stage.input.buttons = buttons;
}

void frame(void) {
    stage.scene->step(stage.scene->context, stage.frame);
    if (limber_character_update(stage.character, &stage.input, stage.frame, &error) != LIMBER_OK)
        cr_assert_fail("%s", error.message);
    limber_character_get_report(stage.character, &stage.now);
    v3 at = stage.now.position;
    if (!isfinite(at.x + at.y + at.z))
        cr_assert_fail("the position is not finite");
    seen *seen = &stage.seen;
    seen->events |= stage.now.events;
    seen->ever |= stage.now.flags;
    seen->always &= stage.now.flags;
    seen->low = (v3){fminf(seen->low.x, at.x), fminf(seen->low.y, at.y), fminf(seen->low.z, at.z)};
    seen->high = (v3){fmaxf(seen->high.x, at.x), fmaxf(seen->high.y, at.y), fmaxf(seen->high.z, at.z)};
}

void play(float seconds) {
    forget();
    for (long left = lroundf(seconds / stage.frame); left > 0; left--)
        frame();
}

void tap(uint32_t button) {
    stage.input.buttons |= button;
    play(stage.frame);
    stage.input.buttons &= ~button;
}

static float play_to(uint32_t flags, bool is_set) {
    forget();
    float seconds = 0;
    do {
        frame();
        seconds += stage.frame;
        if (seconds > 10)
            cr_assert_fail("flags %#x never became %d: it is at %g %g %g", flags, is_set, (double)stage.now.position.x,
                           (double)stage.now.position.y, (double)stage.now.position.z);
    } while (has(flags) != is_set);
    return seconds;
}

float play_until(uint32_t flags) {
    return play_to(flags, true);
}

float play_while(uint32_t flags) {
    return play_to(flags, false);
}

float jump_height(void) {
    float start = stage.now.position.y;
    stage.input.buttons |= LIMBER_BUTTON_JUMP;
    float apex = start;
    for (play(stage.frame); !has(LIMBER_CHARACTER_FOOTING); frame()) {
        apex = fmaxf(apex, stage.now.position.y);
        assert_above(stage.now.position.y, start - 100);
    }
    stage.input.buttons &= ~(uint32_t)LIMBER_BUTTON_JUMP;
    frame();
    return apex - start;
}

bool has(uint32_t flags) {
    return (stage.now.flags & flags) == flags;
}

bool saw(uint32_t events) {
    return (stage.seen.events & events) == events;
}

double level_speed(void) {
    v3 from = stage.now.position;
    frame();
    return hypotf(stage.now.position.x - from.x, stage.now.position.z - from.z) / stage.frame;
}
