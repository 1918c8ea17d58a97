// The flags that place an avatar's eyes and floor, and settings files through limber prefs.
#include "cli/harness.h"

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
    refuses("game.json: line 2: there is no preference", "prefs", "--settings", "game.json");
}
