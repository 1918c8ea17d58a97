// The command line itself, the small commands, and the pages that must keep in step with the code.
#include "cli/harness.h"

#include <stdio.h>
#include <stdlib.h>

SCRATCH_SUITE(usage);

// The commands are those that the program itself lists.
Test(usage, every_command_has_help_with_an_example_whose_options_it_takes) {
    char *overview = strdup(succeeds("--help"));
    int count = 0;
    for (char *line = strstr(overview, "Commands:\n") + strlen("Commands:\n"); *line == ' '; count++) {
        char name[16], heading[64], example[256];
        cr_assert_eq(sscanf(line, "%15s", name), 1);
        line = strchr(line, '\n') + 1;
        (void)snprintf(heading, sizeof heading, "Example:\n  limber %s ", name);
        assert_holds(succeeds("help", name), heading);
        const char *help = succeeds(name, "--help");
        assert_holds(help, heading);
        (void)snprintf(example, sizeof example, "%s", strstr(help, heading) + strlen(heading));
        const char *words[16] = {PROGRAM, name, "--help"};
        size_t length = 3;
        for (char *word = strtok(example, " \n"); word && length < 15; word = strtok(NULL, " \n"))
            words[length++] = word;
        cr_assert_gt(length, 3, "%s", name);
        expect_success(run_program(words));
    }
    cr_assert_geq(count, 9);
    free(overview);
    cr_assert_str_eq(succeeds("--version"), "limber " LIMBER_VERSION "\n");
}

Test(usage, slips_get_a_helpful_message) {
    expect_refusal(run_program((const char *const[]){PROGRAM, NULL}), "Usage:");
    refuses("did you mean \"solve\"", "slove");
    refuses("`limber --help` lists them", "frobnicate");
    refuses("did you mean --avatar", "solve", "--avtar", "a.vrm");
    refuses("`limber rig --help`", "rig", "--frames=3");
    refuses("--avatar needs a value", "solve", "a.csv", "--avatar");
    refuses("--json takes no value", "prefs", "--json=yes");
    refuses("compare needs A B", "compare", "a.bvh");
    refuses("did not expect \"b.vrm\"", "rig", "a.vrm", "b.vrm");
    refuses("--rounds must be a number from 1", "bench", "--rounds", "many");
}

Test(usage, two_dashes_end_the_options) {
    refuses("--json", "rig", "--", "--json");
}

Test(usage, messages_escape_what_a_terminal_would_obey) {
    refuses("a\\x1b[2J\\xc2\\x9b\\xff \xC3\xA9.csv", "solve", "a\033[2J\xC2\x9B\xFF \xC3\xA9.csv", "-o", "a.bvh");
}

Test(usage, prefs_lists_the_whole_table) {
    static const char *const forms[] = {"--", "--json", "--markdown"};
    for (size_t form = 0; form < 3; form++) {
        const char *listed = succeeds("prefs", forms[form]);
        limber_pref_info info = {.size = sizeof info};
        for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++)
            assert_holds(listed, info.name);
    }
    assert_holds(succeeds("prefs"), "hands.pose = grip (grip, palm, wrist, aim)");
}

Test(usage, the_page_of_preferences_is_current) {
    char *page = read_file(SOURCE_FOLDER "/docs/preferences.md", NULL);
    cr_assert(strcmp(page, succeeds("prefs", "--markdown")) == 0, "docs/preferences.md is stale: run `make docs`");
    free(page);
}

Test(usage, the_readme_shows_the_first_example_whole_in_25_lines) {
    char *readme = read_file(SOURCE_FOLDER "/README.md", NULL);
    char *example = read_file(SOURCE_FOLDER "/examples/first_pose.c", NULL);
    cr_assert(strstr(readme, example), "README.md does not match examples/first_pose.c");
    int lines = 0;
    for (const char *c = example; *c; c++)
        lines += *c == '\n';
    cr_assert_leq(lines, 25);
    free(example);
    free(readme);
}

Test(usage, bench_reports_in_nanoseconds_and_yards) {
    const char *json = succeeds("bench", "--json", "--rounds=1");
    assert_near(json_number(json, "yards"), json_number(json, "single_ns") / json_number(json, "yard_ns"), 0.1);
    assert_holds(json, "\"p99_ns\"");
    write_stroll("take.csv", USUAL_STROLL);
    assert_holds(succeeds("bench", "take.csv", "--rounds=1"), "over 121 frames");
}
