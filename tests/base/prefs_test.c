#include "base/prefs/animate.h"
#include "base/prefs/body.h"
#include "base/prefs/camera.h"
#include "base/prefs/character.h"
#include "base/prefs/net.h"
#include "base/text.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

static limber_prefs *prefs;
static limber_error error;

static void create(void) {
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
}

static void destroy(void) {
    limber_prefs_destroy(prefs);
}

TestSuite(prefs, .init = create, .fini = destroy);

Test(prefs, every_default_is_in_range_and_reads_back) {
    limber_pref_info info = {.size = sizeof info};
    uint32_t count = 0;
    for (; limber_prefs_describe(count, &info) == LIMBER_OK; count++) {
        float value = NAN;
        cr_assert_eq(limber_prefs_get(prefs, info.name, &value, NULL), LIMBER_OK);
        cr_assert_eq(value, info.default_value);
        cr_assert_eq(limber_prefs_set(prefs, info.name, value, &error), LIMBER_OK, "%s", error.message);
    }
    cr_assert_eq(count * sizeof(float), sizeof(preferences) + sizeof(animate_prefs) + sizeof(character_prefs) +
                                            sizeof(camera_prefs) + sizeof(net_prefs));
}

Test(prefs, text_sets_numbers_and_choices) {
    cr_assert_eq(limber_prefs_set_text(prefs, "body.yaw.rate", "1.5e1", NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, "hands.pose", "Wrist", NULL), LIMBER_OK);
    cr_assert_eq(lb_prefs_values(prefs).yaw_rate, 15);
    cr_assert_eq(lb_prefs_values(prefs).hand_pose, HAND_POSE_WRIST);
}

Test(prefs, an_unknown_name_is_refused_with_the_nearest) {
    cr_assert_eq(limber_prefs_set(prefs, "body.yaw.treshold", 1, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "\"body.yaw.threshold\""), "%s", error.message);
}

Test(prefs, a_bad_value_is_refused_with_the_range_and_changes_nothing) {
    cr_assert_eq(limber_prefs_set(prefs, "body.yaw.rate", -1, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "0 to 100 rad/s"), "%s", error.message);
    cr_assert_eq(limber_prefs_set(prefs, "body.yaw.rate", NAN, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_prefs_set_text(prefs, "body.yaw.rate", "3x", NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_prefs_set(prefs, "hands.pose", 0.5f, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_prefs_set_text(prefs, "hands.pose", "raw", &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "grip|palm|wrist"), "%s", error.message);
    cr_assert_eq(lb_prefs_values(prefs).yaw_rate, 3);
}

Test(text, numbers_read_as_the_compiler_reads_them) {
    const struct {
        const char *text;
        double value;
    } good[] = {{"0", 0},
                {"-.5", -.5},
                {"+3.", 3},
                {"0.016667", 0.016667},
                {"1E-3", 1e-3},
                {"0e999", 0},
                {"1700000000.123456", 1700000000.123456},
                {"1e999", INFINITY}};
    double number = 0;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++)
        cr_assert(lb_text_to_number(good[i].text, strlen(good[i].text), &number) && number == good[i].value, "%s",
                  good[i].text);
    const char *bad[] = {"", "-", ".", "1e", "1.2.3", "1 ", "0x10"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert_not(lb_text_to_number(bad[i], strlen(bad[i]), &number), "%s", bad[i]);
}
