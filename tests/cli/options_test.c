// The flags that place an avatar's eyes and floor, and settings files through limber prefs.
#include "cli/harness.h"

#include <stdlib.h>

SCRATCH_SUITE(options);

Test(options, the_eyes_and_the_height_can_be_given) {
    write_stroll("take.csv", (stroll){.rate = 60});
    succeeds("solve", "take.csv", "-o", "a.glb");
    assert_near(json_number(succeeds("rig", "a.glb", "--json", "--bone", "Camera=jaw"), "eye_height"), 1.555, MM);
    assert_near(json_number(succeeds("rig", "a.glb", "--json", "--eye-offset", "0,0.1,-0.1"), "eye_height"), 1.645, MM);
    assert_near(json_number(succeeds("rig", "a.glb", "--json", "--avatar-height", "1.7"), "hips_height"), 1.05, MM);
    assert_holds(succeeds("rig", "a.glb", "--bone", "camera=jaw", "--twist", "none"), "(camera bone)");
    refuses("three numbers", "rig", "a.glb", "--eye-offset", "0,0.1");
    refuses("the height must be from", "rig", "a.glb", "--avatar-height", "170");
    refuses("Nowhere", "rig", "a.glb", "--bone", "camera=Nowhere");
}

Test(options, saving_one_preference_keeps_the_files_others) {
    succeeds("prefs", "--set", "body.yaw.rate=5", "--save", "game.json", "--prefix", "client.vr.");
    succeeds("prefs", "--set", "hands.pose=palm", "--save", "game.json", "--prefix", "client.vr.");
    const char *listed = succeeds("prefs", "--json", "--settings", "game.json", "--prefix", "client.vr.");
    assert_holds(listed, "\"unit\": \"rad/s\", \"value\": 5, \"default\": 3, \"minimum\": 0, \"maximum\": 100,");
    assert_holds(listed,
                 "\"unit\": \"\", \"value\": \"palm\", \"default\": \"grip\", \"choices\": [\"grip\", \"palm\"");
    refuses("this file needs the prefix \"client.vr.\"", "prefs", "--settings", "game.json");
}

Test(options, an_unknown_name_is_a_note_in_a_file_and_an_error_in_set) {
    write_stroll("take.csv", USUAL_STROLL);
    write_file("mine.json", "{\"version\": 1, \"body.tail\": 2, \"scale.blend\": 1, \"hands.pose\": \"wrist\"}");
    outcome solved = limber("solve", "take.csv", "--settings=mine.json", "-o", "a.bvh");
    cr_assert_eq(solved.status, 0);
    assert_holds(solved.err, "Line 1 has no effect: there is no preference \"body.tail\"");
    succeeds("solve", "take.csv", "--hand-pose=wrist", "-o", "b.bvh");
    cr_assert(same_files("a.bvh", "b.bvh"));
    refuses("there is no preference", "solve", "take.csv", "--set=body.tail=2", "-o", "b.bvh");
    refuses("there is no preference", "prefs", "--set=body.tail=2", "--save=mine.json");
    cr_assert_eq(limber("prefs", "--unset=scale.blend", "--set=hands.pose=palm", "--save=mine.json").status, 0);
    char *saved = read_file("mine.json", NULL);
    cr_assert_str_eq(saved, "{\"version\": 1, \"body.tail\": 2, \"hands.pose\": \"palm\"}");
    free(saved);
}
