// limber rig, and the options that correct a skeleton.
#include "cli/harness.h"

#include <stdio.h>
#include <stdlib.h>

SCRATCH_SUITE(rig);

// The mannequin as BVH, with its left toes' joint renamed.
static void write_skeleton(const char *toes_name) {
    write_stroll("take.csv", (stroll){.rate = 60});
    succeeds("solve", "take.csv", "-o", "a.bvh");
    char *text = read_file("a.bvh", NULL);
    const char *name = strstr(text, "leftToes");
    FILE *file = fopen("a.bvh", "w");
    (void)fprintf(file, "%.*s%s%s", (int)(name - text), text, toes_name, name + strlen("leftToes"));
    cr_assert_eq(fclose(file), 0);
    free(text);
}

Test(rig, reports_the_mapping_and_measurements) {
    limber_rig *mannequin = NULL;
    limber_rig_info info = {.size = sizeof info};
    cr_assert_eq(limber_rig_create_mannequin(NULL, &mannequin, NULL), LIMBER_OK);
    limber_rig_get_info(mannequin, &info);
    limber_rig_destroy(mannequin);

    write_skeleton("Toe.L");
    const char *json = succeeds("rig", "a.bvh", "--json");
    assert_holds(json, "\"leftToes\": \"Toe.L\"");
    assert_near(json_number(json, "eye_height"), info.eye_height, 5 * MM);
    assert_near(json_number(json, "arm_span"), info.arm_span, MM);
    assert_holds(succeeds("rig", "a.bvh"), "leftToes                 Toe.L\n");
}

Test(rig, options_correct_the_skeleton) {
    write_skeleton("leftToes");
    double span = json_number(succeeds("rig", "a.bvh", "--json"), "arm_span");
    assert_near(json_number(succeeds("rig", "a.bvh", "--json", "--units", "ft"), "arm_span"), span * 0.3048, MM);
    assert_near(json_number(succeeds("rig", "a.bvh", "--json", "--units", "2"), "arm_span"), span * 2, MM);
    assert_holds(succeeds("rig", "a.bvh", "--json", "--facing", "-Z"), "\"facing\": \"-z\"");
    assert_holds(succeeds("rig", "a.bvh", "--bone", "leftToes="), "leftToes                 (none)");
    refuses("no bone \"tail\"", "rig", "a.bvh", "--bone", "tail=Tail");
    refuses("Nowhere", "rig", "a.bvh", "--bone", "head=Nowhere");
    refuses("--units must be", "rig", "a.bvh", "--units", "furlong");
    refuses("--facing must be one of", "rig", "a.bvh", "--facing", "up");
}

Test(rig, names_from_the_file_stay_text) {
    write_skeleton("a\"\\\xC2\x9B\xE8\xB6\xB3");
    const char *bone = "--bone=leftToes=a\"\\\xC2\x9B\xE8\xB6\xB3";
    assert_holds(succeeds("rig", "a.bvh", bone), "a\"\\\\xc2\\x9b\xE8\xB6\xB3\n");
    assert_holds(succeeds("rig", "a.bvh", bone, "--json"), "\"a\\\"\\\\\\u009b\xE8\xB6\xB3\"");
}

Test(rig, refuses_an_avatar_without_elbows) {
    refuses("leftLowerArm", "rig", shared_file("data/avatars/kenney_soldier.glb"));
}
