// limber retarget, and the clips in limber rig and limber bench.
#include "cli/harness.h"

#include <unistd.h>

SCRATCH_SUITE(retarget);

// "library.glb" is the mannequin with the clips "walk" and "idle".
static void write_library(void) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "walk.bvh");
    write_stroll("take.csv", (stroll){.rate = 60, .seconds = 0.5});
    succeeds("solve", "take.csv", "-o", "idle.bvh");
    succeeds("retarget", "walk.bvh", "-o", "one.glb");
    succeeds("retarget", "idle.bvh", "--avatar", "one.glb", "-o", "library.glb");
}

Test(retarget, one_clip_a_named_one_or_all) {
    write_library();
    const char *json = succeeds("rig", "library.glb", "--json");
    assert_near(json_number(json, "clips", "duration"), 2, 1e-3);
    assert_holds(json, "{\"name\": \"idle\", \"duration\": 0.5");

    succeeds("retarget", "library.glb", "--clip", "IDLE", "-o", "named.vrma");
    assert_holds(succeeds("rig", "named.vrma", "--json"), "{\"name\": \"idle\", \"duration\": 0.5");
    succeeds("retarget", "library.glb", "--avatar", "one.glb", "-o", "all.glb");
    assert_holds(succeeds("rig", "all.glb"), "  walk (2)  ");
    succeeds("retarget", "library.glb", "--all", "-o", "each.bvh");
    cr_assert(access("each-1-walk.bvh", F_OK) == 0 && access("each-2-idle.bvh", F_OK) == 0);
}

Test(retarget, every_format_holds_the_same_motion) {
    write_library();
    succeeds("retarget", "walk.bvh", "-o", "a.bvh");
    succeeds("retarget", "walk.bvh", "-o", "a.vrma");
    succeeds("compare", "a.bvh", "one.glb", "--tolerance=0.001");
    succeeds("compare", "a.vrma", "one.glb", "--tolerance=0.001");
    succeeds("retarget", "walk.bvh", "--root", "extract", "-o", "rooted.glb");
    succeeds("compare", "rooted.glb", "one.glb", "--tolerance=0.001");
    succeeds("retarget", "walk.bvh", "--avatar", "a.bvh", "--root", "extract", "-o", "bare.glb");
    succeeds("compare", "bare.glb", "one.glb", "--tolerance=0.1");
    succeeds("retarget", "walk.bvh", "--root", "remove", "-o", "still.bvh");
    cr_assert_eq(limber("compare", "still.bvh", "one.glb", "--tolerance=0.1").status, 1);
}

Test(retarget, mistakes_are_named_and_leave_no_file) {
    write_library();
    int files = count_files();
    refuses("did you mean \"walk\"", "retarget", "library.glb", "--clip", "wlak", "-o", "a.glb");
    refuses("has 2 clips", "retarget", "library.glb", "-o", "a.bvh");
    refuses("not both", "retarget", "library.glb", "--all", "--clip", "walk", "-o", "a.glb");
    refuses("must end in", "retarget", "walk.bvh", "-o", "a.fbx");
    refuses("needs an output", "retarget", "walk.bvh");
    refuses("also an input", "retarget", "walk.bvh", "-o", "walk.bvh");
    refuses("only a GLB", "retarget", "walk.bvh", "--root", "extract", "-o", "a.bvh");
    cr_assert_eq(count_files(), files);
    refuses("no motion", "retarget", shared_file("data/avatars/ue_male.glb"), "-o", "a.glb");
}

Test(retarget, a_part_of_a_clip_is_the_same_motion) {
    write_library();
    succeeds("retarget", "walk.bvh", "--from=0.5", "--to=1.5", "-o", "part.glb");
    assert_near(json_number(succeeds("rig", "part.glb", "--json"), "clips", "duration"), 1, 0.02);
    succeeds("retarget", "walk.bvh", "--to=2.1", "-o", "whole.glb");
    succeeds("compare", "whole.glb", "one.glb", "--tolerance=0.001");
    refuses("lasts 2.00 s", "retarget", "walk.bvh", "--from=3", "-o", "a.glb");
}

Test(retarget, skeleton_options_are_refused_where_there_is_no_file_to_describe) {
    write_library();
    refuses("--avatar-height describes", "solve", "take.csv", "--avatar-height=1.2", "-o", "a.glb");
    refuses("--units describes", "bench", "--units=cm");
    succeeds("solve", "take.csv", "--avatar=one.glb", "--avatar-height=1.2", "-o", "a.glb");
    succeeds("retarget", "walk.bvh", "--units=m", "-o", "a.glb");
}

Test(retarget, rig_suggests_a_map_that_the_library_reads) {
    write_library();
    assert_holds(succeeds("rig", "library.glb"), "  sneak                    walk (by falling back)\n");
    assert_holds(succeeds("rig", "library.glb", "--nodes"), "\nrightHand\n");
    write_file("map.json", succeeds("rig", "library.glb", "--map"));
    limber_rig *rig = NULL;
    limber_bank *bank = NULL;
    cr_assert_eq(limber_rig_create_mannequin(NULL, &rig, NULL), LIMBER_OK);
    cr_assert_eq(limber_bank_create(rig, NULL, &bank, NULL), LIMBER_OK);
    cr_assert_eq(limber_bank_load_map_file(bank, "map.json", NULL), LIMBER_OK);
    cr_assert_str_eq(limber_bank_get_state_name(bank, LIMBER_MOVEMENT_IDLE), "idle");
    cr_assert_null(limber_bank_get_state_name(bank, LIMBER_MOVEMENT_SWIM));
    limber_bank_destroy(bank);
    limber_rig_destroy(rig);
}

Test(retarget, bench_times_a_batch_as_asked) {
    const char *json = succeeds("bench", "--json", "--rounds=1", "--bodies=13", "--threads=2", "--lanes=1");
    cr_assert(json_number(json, "bodies") == 13 && json_number(json, "threads") == 2 &&
              json_number(json, "lanes") == 1);
    cr_assert(json_number(json, "single_ns") > 0 && json_number(json, "low_batch_ns") > 0);
    cr_assert(json_number(json, "batch_ns") > 0 && json_number(json, "batch_p99_ns") >= json_number(json, "batch_ns"));
}

Test(retarget, bench_samples_a_clip_without_allocating) {
    const char *json = succeeds("bench", "--json", "--rounds=1");
    cr_assert_eq(json_number(json, "clip_bones"), 53);
    cr_assert_eq(json_number(json, "clip_allocations"), 0);
    assert_near(json_number(json, "clip_yards"), json_number(json, "clip_ns") / json_number(json, "yard_ns"), 0.02);
}
