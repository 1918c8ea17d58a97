#define _XOPEN_SOURCE 700 // For mkdtemp and symlink.

#include "io/files.h"
#include "limber/settings.h"
#include "util/file.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define HOST_FILE                                                                                        \
    "{\r\n\t\"version\": 7, // The game's.\r\n\t\"url\": \"a//b /*\",\r\n\t\"client\": {\r\n"            \
    "\t\t\"volume\": 1.50,\r\n\t\t\"vr\": {\r\n\t\t\t\"body\": {\"yaw.rate\": 9} // Brisk.\r\n\t\t}\r\n" \
    "\t},\r\n\t\"client.vrx\": [1, {}], \"client.vr.later\": 2, \"client.vr.hands.pose\": \"palm\"\r\n}\r\n"

static limber_prefs *prefs;

static void create(void) {
    assert_ok(limber_prefs_create(scratch().allocator, &prefs, &error));
}

TestSuite(settings, .init = create);

static float value_of(const char *name) {
    float value = NAN;
    assert_ok(limber_prefs_get(prefs, name, &value, &error));
    return value;
}

static void load(const char *text, const char *prefix) {
    assert_ok(limber_prefs_load(prefs, text, strlen(text), prefix, &error));
}

static const char *saved_into(const char *old, const char *prefix) {
    buffer text = scratch();
    limber_stream_out stream = stream_into(&text);
    assert_ok(limber_prefs_save(prefs, old, old ? strlen(old) : 0, prefix, &stream, &error));
    return as_text(&text);
}

static const char *refusal(const char *text, const char *prefix) {
    const char *before = saved_into(NULL, NULL);
    limber_error error = {0};
    limber_status status = limber_prefs_load(prefs, text, strlen(text), prefix, &error);
    cr_assert_eq(status, strstr(error.message, "newer") ? LIMBER_ERROR_VERSION : LIMBER_ERROR_FORMAT, "%s", text);
    cr_assert_eq(error.status, status);
    cr_assert_str_eq(saved_into(NULL, NULL), before);
    return text_of("%s", error.message);
}

// The degrees that the hips have turned a second after the head turned 70.
static double hips_turn(void) {
    limber_rig *rig = NULL;
    limber_body *body = NULL;
    assert_ok(limber_rig_create_mannequin(NULL, &rig, &error));
    assert_ok(limber_body_create(rig, NULL, &body, &error));
    limber_body_set_prefs(body, prefs);
    for (int frame = 0; frame < 90; frame++) {
        quat gaze = quat_about(VEC3_UP, ramp((float)frame, 0, 20) * 70 * DEGREES);
        limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, gaze}};
        limber_input input = {.size = sizeof input, .device_count = 1, .devices = &head, .time = frame / 90.0};
        assert_ok(limber_body_update(body, &input, &error));
    }
    double turn = degrees_between(limber_body_get_pose(body)->rotation[LIMBER_BONE_HIPS], QUAT_IDENTITY);
    limber_body_destroy(body);
    limber_rig_destroy(rig);
    return turn;
}

Test(settings, a_loaded_file_changes_the_pose) {
    load("{\"body.yaw.threshold\": 3}", NULL);
    double lazy = hips_turn();
    load("{\"client\": {\"vr.body.yaw.threshold\": 0}}", "client.vr.");
    assert_above(hips_turn(), lazy + 30);
}

Test(settings, every_value_comes_back_to_the_bit) {
    dice dice = {5};
    limber_pref_info info = {.size = sizeof info};
    limber_prefs *loaded = NULL;
    assert_ok(limber_prefs_create(scratch().allocator, &loaded, &error));
    for (int round = 0; round < 20; round++) {
        for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++) {
            float value = round == 0   ? info.minimum
                          : round == 1 ? info.maximum
                                       : roll(&dice, info.minimum, info.maximum);
            assert_ok(
                limber_prefs_set(prefs, info.name, info.type == LIMBER_PREF_NUMBER ? value : roundf(value), &error));
        }
        const char *prefix = round % 2 ? "my \"mod\"/" : NULL, *text = saved_into(NULL, prefix);
        assert_ok(limber_prefs_load(loaded, text, strlen(text), prefix, &error));
        for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++) {
            float value = NAN;
            cr_assert(limber_prefs_get(loaded, info.name, &value, NULL) == LIMBER_OK && value == value_of(info.name));
        }
    }
    assert_has(saved_into(NULL, NULL), "{\n  \"version\": 1,\n  \"");
}

Test(settings, a_file_may_be_written_as_people_write) {
    static const char *const texts[] = {
        "{\"body.yaw.rate\": 1.5, \"body.hints\": false}",
        "{\"body\": {\"yaw\": {\"rate\": 1.5}, \"hints\": 0}, \"version\": \"1\"}",
        "\xef\xbb\xbf{\r\n\"body.yaw\": {\"rate\": \" 1,5\"},\r\n\"body.hints\": \"Off\",\r\n}\r\n",
        "// Mine.\n{\"body.yaw.rate\": 8, /* \"x\": 1, */ \"body.hints\": false, \"body.yaw.rate\": 15e-1} // End",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        load("{\"body.yaw.rate\": 7, \"body.hints\": true, \"scale.blend\": 1}", NULL);
        load(texts[i], NULL);
        cr_assert(value_of("body.yaw.rate") == 1.5f && value_of("body.hints") == 0, "%s", texts[i]);
        cr_assert_eq(value_of("scale.blend"), 1);
    }
}

Test(settings, a_failed_load_names_the_cause_and_changes_nothing) {
    assert_has(refusal("{\"later\": 9,\n\"client\": {\"vr.body.yaw.rate\": 1}}", NULL),
               "line 2: there is no preference \"client.vr.body.yaw.rate\"; this file needs the prefix \"client.vr.\"");
    assert_has(refusal("{\"format\": \"limber-calibration\", \"version\": 1}", NULL), "not a settings file");
    assert_has(refusal("{\"asset\": {\"version\": \"2.0\"}}", NULL), "a glTF model");
    assert_has(refusal("{\"later\": 1,\n\"body.yaw.rate\": -1}", NULL), "line 2: body.yaw.rate must be");
    assert_has(refusal("{\"a.body.hints\": 0, \"a.body.yaw.rate\": 101}", "a"), "from 0 to 100 rad/s");
    assert_has(refusal("{\"body.yaw.rate\": [1]}", NULL), "must be a number");
    assert_has(refusal("{\"body.yaw.rate\": null}", NULL), "must be a number");
    assert_has(refusal("{\"hands.pose\": \"raw\"}", NULL), "grip|palm|wrist|aim");
    assert_has(refusal("{\"body.yaw.rate\": 9, \"version\": 2}", NULL), "version 2, from a newer Limber");
    assert_has(refusal("{\"version\": \"one\"}", NULL), "whole number");
    assert_has(refusal("{\"body.yaw.rate\": 9} /* ", NULL), "line 1");
    assert_has(refusal("[1]", NULL), "JSON object");
    assert_has(refusal(text_of("{\"%0999d\": {\"%0999d\": 1}}", 0, 0), NULL), "there is no preference");
    for (int size = 1; size < (int)strlen(HOST_FILE) - 2; size++)
        assert_has(refusal(text_of("%.*s", size, HOST_FILE), "client.vr."), "line");
}

Test(settings, only_what_was_set_is_saved_even_if_it_is_the_default) {
    cr_assert_str_eq(saved_into(NULL, NULL), "{\n  \"version\": 1\n}\n");
    assert_ok(limber_prefs_set(prefs, "body.yaw.rate", 4, &error));
    assert_ok(limber_prefs_set(prefs, "scale.blend", value_of("scale.blend"), &error));
    cr_assert_str_eq(saved_into(NULL, NULL),
                     "{\n  \"version\": 1,\n  \"scale.blend\": 0.5,\n  \"body.yaw.rate\": 4\n}\n");
    load("{\"scale.blend\": 1}", NULL);
    assert_ok(limber_prefs_unset(prefs, "scale.blend", &error));
    cr_assert(value_of("scale.blend") == 0.5f && !limber_prefs_is_set(prefs, "scale.blend"));
    cr_assert_str_eq(saved_into(NULL, NULL), "{\n  \"version\": 1,\n  \"body.yaw.rate\": 4\n}\n");
    cr_assert_eq(limber_prefs_unset(prefs, "scale.bled", NULL), LIMBER_ERROR_ARGUMENT);
}

// With ' for a quote. Only body.yaw.rate is set.
Test(settings, what_is_not_set_leaves_the_file_and_strict_json_stays_strict) {
    static const char *const pairs[][2] = {
        {"{'version': 1, 'scale.blend': 1, 'body.yaw.rate': 6}", "{'version': 1, 'body.yaw.rate': 6}"},
        {"{'version':1,'body.yaw.rate':6,'scale.blend':1,'body.hints':0}", "{'version':1,'body.yaw.rate':6}"},
        {"{\r\n 'version': 1,\r\n 'scale.blend'\r\n : 1,\r\n 'body.yaw.rate': 6, // A.\r\n\r\n 'body.hints': 0\r\n}",
         "{\r\n 'version': 1,\r\n 'body.yaw.rate': 6 // A.\r\n\r\n}"},
        {"{'scale': {'blend': 1, 'mode': 'none'}, 'version': 1, 'body.yaw.rate': 6}",
         "{'scale': {}, 'version': 1, 'body.yaw.rate': 6}"},
        {"{\n  'scale.blend': 1 // Mine.\n}", "{\n   // Mine.\n  'version': 1,\n  'body.yaw.rate': 6\n}"},
    };
    load("{\"body.yaw.rate\": 6}", NULL);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        cr_assert_str_eq(saved_into(replace(pairs[i][0], "'", "\""), NULL), replace(pairs[i][1], "'", "\""));
    cr_assert_null(strstr(saved_into("{\"\\\"m\\\"/scale.blend\": 1}", "\"m\"/"), "blend"));
}

Test(settings, an_unknown_name_is_noted_and_kept_and_the_rest_works) {
    load("{\"body.yaw.rate\": 9,\r\n\"body.yaw.treshold\": 1,\r\n\"face\": {\"a\\\"b\": [1, \"x\"]}}", NULL);
    cr_assert_eq(value_of("body.yaw.rate"), 9);
    cr_assert_str_eq(limber_prefs_get_note(prefs, 0), "Line 2 has no effect: there is no preference "
                                                      "\"body.yaw.treshold\"; the nearest is \"body.yaw.threshold\".");
    assert_has(limber_prefs_get_note(prefs, 1), "Line 3 ");
    cr_assert_null(limber_prefs_get_note(prefs, 2));
    load("{\"body.yaw.treshold\": 2}", NULL);
    cr_assert(limber_prefs_get_note(prefs, 0) && !limber_prefs_get_note(prefs, 1));
    const char *text = saved_into(NULL, NULL);
    cr_assert_str_eq(text, "{\n  \"version\": 1,\n  \"body.yaw.rate\": 9,\n  \"body.yaw.treshold\": 2,\n"
                           "  \"face.a\\\"b\": [1, \"x\"]\n}\n");
    cr_assert_str_eq(saved_into(text, NULL), text);
}

Test(settings, saving_into_a_hosts_file_keeps_all_of_its_text) {
    load(HOST_FILE, "client.vr");
    cr_assert(value_of("body.yaw.rate") == 9 && value_of("hands.pose") == 1);
    load("{\"body.yaw.rate\": 4.5, \"hands.pose\": \"wrist\", \"scale.blend\": 0.25}", NULL);
    const char *text = saved_into(HOST_FILE, "client.vr.");
    const char *added = strstr(text, "\r\n\t\t\t\"version\": 1,\r\n"), *after = strstr(text, "\r\n\t\t}");
    cr_assert(added && after, "%s", text);
    cr_assert_str_eq(text_of("%.*s%s", (int)(added - text), text, after),
                     replace(replace(HOST_FILE, "9}", "4.5},"), "palm", "wrist"));
    cr_assert_str_eq(saved_into(text, "client.vr."), text);
    create();
    load(text, "client.vr.");
    cr_assert(value_of("body.yaw.rate") == 4.5f && value_of("scale.blend") == 0.25f);
}

Test(settings, any_layout_can_be_saved_into) {
    static const char *const texts[] = {"",           "\xef\xbb\xbf",        "// Soon",
                                        "{}",         "{\"a\":1}",           "{\"a\":1,}",
                                        "{ // Hm\n}", "{\"a\": {\"b\": 1}}", "{\"a\": {\"b\": {}}}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        load("{\"body.yaw.rate\": 6}", NULL);
        const char *text = saved_into(texts[i], "a.b.");
        create();
        load(text, "a.b.");
        cr_assert_eq(value_of("body.yaw.rate"), 6, "%s", text);
    }
    assert_has(saved_into("{\"later.name\": 1}", NULL), "\"later.name\": 1,");
}

static const char *contents_of(const char *path) {
    buffer text = scratch();
    assert_ok(lb_file_read(path, &text, &error));
    return as_text(&text);
}

Test(settings, a_file_is_replaced_whole_or_not_at_all) {
    char folder[] = "/tmp/limber-XXXXXX";
    cr_assert_not_null(mkdtemp(folder));
    const char *path = text_of("%s/game.json", folder), *link = text_of("%s/link.json", folder);
    limber_error failure;
    cr_assert_eq(limber_prefs_load_file(prefs, path, NULL, &failure), LIMBER_ERROR_IO);
    assert_has(failure.message, "game.json: ");

    load("{\"body.yaw.rate\": 3}", NULL);
    assert_ok(limber_prefs_save_file(prefs, path, "one.", &error));
    cr_assert(chmod(path, 0600) == 0 && symlink(path, link) == 0);
    load("{\"body.yaw.rate\": 6}", NULL);
    assert_ok(limber_prefs_save_file(prefs, link, "two.", &error));
    struct stat found;
    cr_assert(stat(path, &found) == 0 && (found.st_mode & 0777U) == 0600);
    assert_ok(limber_prefs_load_file(prefs, path, "one.", &error));
    cr_assert_eq(value_of("body.yaw.rate"), 3);
    assert_ok(limber_prefs_load_file(prefs, path, "two.", &error));
    cr_assert_eq(value_of("body.yaw.rate"), 6);

    static const char *const kept[] = {"{\"volume\": ", "{\"version\": 2}",
                                       "{\"scale.blend\": 1, \"hands.pose\": \"paw\"}",
                                       "{\"format\": \"limber-calibration\"}"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_ok(lb_file_replace(path, span_of_text(kept[i]), &error));
        cr_assert_eq(limber_prefs_save_file(prefs, path, NULL, NULL),
                     i == 1 ? LIMBER_ERROR_VERSION : LIMBER_ERROR_FORMAT);
        cr_assert_str_eq(contents_of(path), kept[i]);
    }
    assert_ok(lb_file_replace(path, span_of_text("{}"), &error));
    cr_assert_eq(chmod(path, 0444), 0);
    cr_assert_eq(limber_prefs_save_file(prefs, link, NULL, &failure), LIMBER_ERROR_IO);
    assert_has(failure.message, "read-only");
    cr_assert_str_eq(contents_of(path), "{}");
    cr_assert(unlink(path) == 0 && unlink(link) == 0 && rmdir(folder) == 0);
}

// Saves many times. A size limit, if there is one, kills it in the middle of the first.
static pid_t start_saving(const char *path, rlim_t size_limit) {
    pid_t process = fork();
    if (process != 0)
        return process;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (size_limit)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_limit, size_limit});
    for (int i = 0; i < 20; i++)
        if (limber_prefs_save_file(prefs, path, NULL, NULL) != LIMBER_OK)
            _exit(EXIT_FAILURE);
    _exit(EXIT_SUCCESS);
}

Test(settings, saves_clear_what_a_killed_one_left_and_take_turns) {
    char folder[] = "/tmp/limber-XXXXXX";
    cr_assert_not_null(mkdtemp(folder));
    const char *path = text_of("%s/game.json", folder);
    int status = 0;
    cr_assert(waitpid(start_saving(path, 4), &status, 0) > 0 && WIFSIGNALED(status));
    cr_assert_str_eq(contents_of(text_of("%s.limber-tmp", path)), "{\n  ");
    pid_t savers[4];
    for (size_t i = 0; i < COUNT_OF(savers); i++)
        savers[i] = start_saving(path, 0);
    for (size_t i = 0; i < COUNT_OF(savers); i++)
        cr_assert(waitpid(savers[i], &status, 0) > 0 && status == 0);
    cr_assert_str_eq(contents_of(path), saved_into(NULL, NULL));
    cr_assert(unlink(path) == 0 && rmdir(folder) == 0);
}

static void *resize_until(void *context, void *block, size_t size) {
    if (size == 0)
        free(block);
    return size == 0 || (*(int *)context)-- == 0 ? NULL : realloc(block, size);
}

Test(settings, running_out_of_memory_changes_nothing) {
    limber_status status = LIMBER_ERROR_MEMORY;
    for (int allowed = 1; status != LIMBER_OK; allowed++) {
        int left = allowed;
        assert_ok(limber_prefs_create(&(limber_allocator){resize_until, &left}, &prefs, &error));
        status = limber_prefs_load(prefs, HOST_FILE, strlen(HOST_FILE), "client.vr.", NULL);
        cr_assert_eq(value_of("body.yaw.rate"), status == LIMBER_OK ? 9 : 3);
        buffer text = scratch();
        limber_stream_out stream = stream_into(&text);
        if (status == LIMBER_OK)
            status = limber_prefs_save(prefs, HOST_FILE, strlen(HOST_FILE), "client.vr.", &stream, NULL);
        cr_assert_eq(status, left < 0 ? LIMBER_ERROR_MEMORY : LIMBER_OK);
        cr_assert_eq(text.size > 0, status == LIMBER_OK);
        limber_prefs_destroy(prefs);
    }
}
