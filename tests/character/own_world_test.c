// The adapters on a world that the host made.
#include "character/hosts.h"
#include "character/stage.h"

#include <string.h>

enum { FOOTING = LIMBER_CHARACTER_FOOTING };

static host open_host(void) {
#ifdef HAS_JOLT
    host opened = stage.engine == JOLT ? host_open_jolt() : host_open_bullet();
#else
    host opened = host_open_bullet();
#endif
    stage.scene = opened.scene;

    // Each refusal says what to mend next.
    static const struct {
        uint32_t flag;
        const char *advice;
    } faults[] = {{LIMBER_SOLID_TURNS, "lock its rotation"},
                  {LIMBER_SOLID_FALLS, "gravity off"},
                  {LIMBER_SOLID_RUBS, "friction to 0"},
                  {LIMBER_SOLID_DAMPED, "damping to 0"}};
    limber_character_options options = {
        sizeof options, LIMBER_CHARACTER_DRIVE_FLOATING, opened.body, {0, 0, 0}, 0, NULL, NULL};
    limber_error error;
    for (int i = 0; i < 4; i++) {
        cr_assert_neq(limber_character_create(stage.scene->physics, &options, &stage.character, &error), LIMBER_OK);
        cr_assert(strstr(error.message, faults[i].advice), "%s", error.message);
        opened.mend(faults[i].flag);
    }
    if (stage.drive == LIMBER_CHARACTER_DRIVE_KINEMATIC) {
        limber_capsule away = {sizeof away, 1, {0, 50, 0}, {0, 0, 0}, 0.3f, 1};
        stage.scene->physics->drive_capsule(stage.scene->physics->context, opened.body, &away);
        options = (limber_character_options){.size = sizeof options};
    }
    cr_assert_eq(limber_character_create(stage.scene->physics, &options, &stage.character, NULL), LIMBER_OK);
    return opened;
}

SCENE(a_hosts_own_shapes_are_climbed_and_rounded_at_any_pace) {
    host host = open_host();
    static const float pushes[] = {1, 0.3f, 0.05f};
    for (int i = 0; i < 3; i++) {
        spawn((v3){0});
        stick(0, pushes[i]);
        play(3 / pushes[i]);
        cr_expect(stage.seen.always & FOOTING, "%g", pushes[i]);
        assert_near(stage.now.position.y, 1, 1 * MM);
        assert_near(stage.now.position.x, -0.7, 0.15);
        assert_below(stage.now.position.z, -10.4);
    }
    host.close();
}

SCENE(a_hosts_ball_is_rested_on_and_walked_off) {
    host host = open_host();
    spawn((v3){11, 2.5f, 0});
    play(1);
    play(10);
    cr_assert(stage.seen.always & FOOTING);
    assert_below(distance(stage.seen.low, stage.seen.high), 0.1 * MM);
    assert_near(stage.now.slope, asin(1 / 2.32), 0.02);
    stick(-0.5f, 0);
    play(3);
    assert_near(stage.now.position.y, 0, 0.5 * MM);
    host.close();
}
