// The options of limber solve that stand in for a game, each judged by the pose that is written.
#include "cli/solved.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADER "time,device,px,py,pz,qx,qy,qz,qw\n"
#define AS_GIVEN "--hand-pose=wrist", "--scale=none"

SCRATCH_SUITE(host);

// At 60 Hz, with the left hand at `left_x`.
static void write_still(const char *path, double seconds, double head_height, double left_x) {
    FILE *file = fopen(path, "w");
    (void)fputs(HEADER, file);
    for (int frame = 0; frame <= lround(60 * seconds); frame++)
        (void)fprintf(file,
                      "%f,head,0,%f,0,0,0,0,1\n%f,left_hand,%f,1,-0.2,0,0,0,1\n%f,right_hand,0.3,1,-0.1,0,0,0,1\n",
                      frame / 60.0, head_height, frame / 60.0, left_x, frame / 60.0);
    cr_assert_eq(fclose(file), 0);
}

static limber_vec3 place_of(const char *path, int frame, const char *bone) {
    return solved_vector(path, frame, bone, "position");
}

Test(host, a_settings_file_moves_the_camera_and_set_overrules_it) {
    write_still("take.csv", 0.1, 1.6, -0.3);
    write_file("game.json", "\xEF\xBB\xBF{\"volume\": 3, \"vr.scale.mode\": \"none\",\r\n\"vr.body.camera.z\": 2}");
    succeeds("solve", "take.csv", "--settings=game.json", "--prefix=vr.", "-o", "a.json");
    assert_below(distance(place_of("a.json", 3, "camera"), (limber_vec3){0, 1.6f, 2}), MM);
    succeeds("solve", "take.csv", "--set=body.camera.z=1", "--settings=game.json", "--prefix=vr.", "-o", "b.json");
    assert_below(distance(place_of("b.json", 3, "camera"), (limber_vec3){0, 1.6f, 1}), MM);
    succeeds("compare", "a.json", "b.json", "--by=worst", "--tolerance=0.001");
    refuses("game.json: line 1", "solve", "take.csv", "--settings=game.json", "-o", "c.json");
}

Test(host, an_owned_hand_lands_on_its_device_with_its_offset) {
    write_still("take.csv", 0.5, 1.6, -1.2);
    assert_holds(succeeds("solve", "take.csv", AS_GIVEN, "--own-hands=left", "-o", "a.json"),
                 "from its arm in 31 frames");
    assert_holds(succeeds("solve", "take.csv", AS_GIVEN, "--own-hands=both", "-o", "a.bvh"), "or more in 0 frames");
    limber_vec3 wrist = place_of("a.json", 30, "leftHand"),
                offset = solved_vector("a.json", 30, "wrist_offset", "left");
    assert_below(offset.x, -0.2);
    limber_vec3 landed = {wrist.x + offset.x, wrist.y + offset.y, wrist.z + offset.z};
    assert_below(distance(landed, (limber_vec3){-1.2f, 1, -0.2f}), 0.1 * MM);
    succeeds("solve", "take.csv", AS_GIVEN, "--own-hands=right", "-o", "b.json");
    cr_assert_eq(solved_vector("b.json", 30, "wrist_offset", "left").x, 0);
}

Test(host, a_weight_gives_its_region_to_the_base) {
    write_stroll("stroll.csv", USUAL_STROLL);
    write_still("take.csv", 2, 1.6, -0.6);
    succeeds("solve", "stroll.csv", "-o", "base.glb");
    succeeds("solve", "take.csv", "-o", "plain.glb");
    succeeds("solve", "take.csv", "--base=base.glb", "--weight=upper=0", "--weight=upper=1", "--weight=left_arm=0",
             "--weight=right_leg=0.5", "-o", "a.glb");
    const struct {
        limber_bone bone;
        double weight;
    } cases[] = {{LIMBER_BONE_LEFT_LOWER_ARM, 0}, {LIMBER_BONE_RIGHT_LOWER_ARM, 1}, {LIMBER_BONE_RIGHT_LOWER_LEG, 0.5}};
    for (size_t i = 0; i < 3; i++) {
        limber_quat base = solved_rotation("base.glb", 1.5, cases[i].bone);
        double apart = degrees_between(base, solved_rotation("plain.glb", 1.5, cases[i].bone));
        assert_above(apart, 5);
        assert_near(degrees_between(base, solved_rotation("a.glb", 1.5, cases[i].bone)), cases[i].weight * apart, 0.1);
    }
}

static double highest_ankle(const char *path, int first, int last) {
    double highest = 0;
    for (int frame = first; frame <= last; frame += 3)
        highest = fmax(highest, place_of(path, frame, "leftFoot").y);
    return highest;
}

Test(host, locomotion_hands_the_legs_to_the_base_and_back) {
    write_stroll("stroll.csv", USUAL_STROLL);
    write_still("take.csv", 4, 1.6, -0.3);
    succeeds("solve", "stroll.csv", AS_GIVEN, "-o", "walk.glb");
    succeeds("solve", "take.csv", AS_GIVEN, "--base=walk.glb", "--locomotion=0.5,2", "-o", "a.json");
    double standing = highest_ankle("a.json", 0, 27);
    assert_above(highest_ankle("a.json", 70, 120), standing + 0.02);
    assert_below(highest_ankle("a.json", 210, 240), standing + 0.002);
}

Test(host, travel_carries_the_player_on_feet_that_walk) {
    write_still("take.csv", 3, 1.58, -0.3);
    succeeds("solve", "take.csv", AS_GIVEN, "--travel=0,-1", "--locomotion=0.5,2.5", "-o", "a.json");
    assert_below(distance(place_of("a.json", 180, "camera"), (limber_vec3){0, 1.58f, -2}), 0.02);
    int still_frames = 0;
    for (int frame = 60; frame < 140; frame++)
        still_frames += distance(place_of("a.json", frame, "leftToes"), place_of("a.json", frame + 1, "leftToes")) < MM;
    assert_near(still_frames, 40, 20);
}

Test(host, a_seat_pins_the_hips_and_a_foot) {
    write_still("take.csv", 1, 1.15, -0.3);
    succeeds("solve", "take.csv", AS_GIVEN, "--seat=0,0.55,0.1,20", "--footrest=right=0.1,0.3,-0.5", "-o", "a.json");
    assert_below(distance(place_of("a.json", 60, "hips"), (limber_vec3){0, 0.55f, 0.1f}), MM);
    assert_below(distance(place_of("a.json", 60, "rightFoot"), (limber_vec3){0.1f, 0.3f, -0.5f}), MM);
    assert_below(place_of("a.json", 60, "leftFoot").y, 0.12);
    assert_near(solved_vector("a.json", 60, "hips", "rotation").y, sin(10 * M_PI / 180), 0.001);
}

Test(host, desktop_takes_the_place_gaze_and_crouch_from_the_head_and_drops_the_hands) {
    write_file("take.csv", HEADER "0,head,0,1.8,0,0,0,0,1\n0,left_hand,-0.3,2,0,0,0,0,1\n"
                                  "1,head,3,1.8,-2,0,0.7071068,0,0.7071068\n1,left_hand,3,2,-1.7,0,0,0,1\n"
                                  "2,head,3,1.5,-2,0,0.7071068,0,0.7071068\n");
    succeeds("solve", "take.csv", "--desktop", "-o", "a.json");
    assert_near(place_of("a.json", 0, "camera").y, 1.61, 0.01); // The mannequin's own eyes.
    assert_below(place_of("a.json", 0, "leftHand").y, 1);
    limber_vec3 head = place_of("a.json", 2, "head");
    assert_below(distance(head, (limber_vec3){3, 1.545f * 1.5f / 1.8f, -2}), 0.03);
    assert_near(solved_vector("a.json", 2, "head", "rotation").y, 0.7071, 0.001);
}

Test(host, curls_and_splays_reach_the_fingers_that_they_name) {
    write_still("take.csv", 0.1, 1.6, -0.3);
    succeeds("solve", "take.csv", "--curl=left=0,1,0,0,0", "--splay=right=1", "-o", "a.glb");
    const limber_quat straight = {0, 0, 0, 1};
    assert_above(degrees_between(solved_rotation("a.glb", 0, LIMBER_BONE_LEFT_INDEX_INTERMEDIATE), straight), 60);
    assert_below(degrees_between(solved_rotation("a.glb", 0, LIMBER_BONE_LEFT_RING_INTERMEDIATE), straight), 1);
    assert_below(degrees_between(solved_rotation("a.glb", 0, LIMBER_BONE_RIGHT_INDEX_INTERMEDIATE), straight), 1);
    assert_above(degrees_between(solved_rotation("a.glb", 0, LIMBER_BONE_RIGHT_LITTLE_PROXIMAL), straight), 5);
}

Test(host, a_grip_pasted_into_the_settings_puts_the_wrists_on_the_base) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", AS_GIVEN, "-o", "base.glb");
    succeeds("solve", "take.csv", AS_GIVEN, "-o", "base.json");
    write_file("grip.json", strchr(succeeds("solve", "take.csv", "--scale=none", "--base=base.glb", "--grip=1"), '{'));
    succeeds("solve", "take.csv", "--scale=none", "-o", "plain.json");
    succeeds("solve", "take.csv", "--scale=none", "--settings=grip.json", "-o", "gripped.json");
    static const char *const hands[] = {"leftHand", "rightHand"};
    for (size_t i = 0; i < 2; i++) {
        assert_above(distance(place_of("plain.json", 30, hands[i]), place_of("base.json", 30, hands[i])), 0.05);
        assert_below(distance(place_of("gripped.json", 30, hands[i]), place_of("base.json", 30, hands[i])), MM);
    }
}

Test(host, slips_are_refused_with_the_cause) {
    write_still("take.csv", 0.1, 1.6, -0.3);
    succeeds("solve", "take.csv", "-o", "base.bvh");
    static const char *const cases[][2] = {
        {"--weight=arm=0", "no region \"arm\""},      {"--weight=hips=2", "numbers from 0 to 1"},
        {"--weight=hips", "takes REGION=WEIGHT"},     {"--locomotion=2,1", "must end after it begins"},
        {"--seat=0,1", "--seat takes X,Y,Z[,YAW]"},   {"--seat=0,1,0,0,0", "--seat takes X,Y,Z[,YAW]"},
        {"--footrest=left=0,0,0", "needs --seat"},    {"--curl=0,1", "one number or five"},
        {"--curl=both=1", "left or right"},           {"--curl=nan", "numbers from 0 to 1"},
        {"--travel=1,", "--travel takes X,Z"},        {"--own-hands=all", "left|right|both"},
        {"--grip=5", "--grip must be from 0 to 0.1"}, {"--check", "is not a capture"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuses(cases[i][1], "solve", "take.csv", "--base=base.bvh", cases[i][0], "-o", "a.json");
    refuses("--weight needs --base", "solve", "take.csv", "--weight=hips=0", "-o", "a.json");
    refuses("--grip needs --base", "solve", "take.csv", "--grip=0");
    cr_assert_eq(count_files(), 2);
}
