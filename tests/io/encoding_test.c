// Each text format, as Windows editors and spreadsheets save it.
#include "io/frames.h"

#include "limber/settings.h"
#include "util/text_file.h"
#include "util/unicode.h"

#define MARK "\xef\xbb\xbf"

enum { WAYS = 3 };

static span saved(const char *text, int way) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-8", "CP1252"};
    buffer whole = scratch();
    lb_buffer_append_text(&whole, way < WAYS ? MARK : "");
    lb_buffer_append_text(&whole, replace(text, "\n", "\r\n"));
    return encoded(as_text(&whole), encodings[way]);
}

static const char *decoded(span bytes) {
    buffer room = scratch(), text = scratch();
    assert_ok(lb_decode(&bytes, &room, &error));
    lb_buffer_append(&text, bytes);
    return as_text(&text);
}

Test(encoding, every_character_survives_and_damage_is_marked) {
    const char *text = "a é € 首 \xf0\x9f\x92\x83 z";
    cr_assert_str_eq(decoded(encoded(text_of(MARK "%s", text), "UTF-16BE")), text_of(MARK "%s", text));
    cr_assert_str_eq(decoded((span){"\xff\xfe"
                                    "a\0\x3d\xd8z\0y",
                                    9}),
                     MARK "a\xef\xbf\xbdz\xef\xbf\xbd");
    buffer again = scratch();
    lb_append_utf16(&again, span_of_text(text), TEXT_UTF16_LE);
    cr_assert(again.size == 24 && memcmp(again.bytes, encoded(text, "UTF-16LE").bytes, again.size) == 0);
}

static const char *in_code_page(const char *text, const char *code_page) {
    span bytes = encoded(text, code_page);
    return text_of("%.*s", (int)bytes.size, bytes.bytes);
}

Test(encoding, a_code_pages_names_keep_their_bytes) {
    const char *const names[] = {in_code_page("Hüfte", "CP1252"), in_code_page("kręgosłup", "CP1250"),
                                 in_code_page("腰", "SHIFT_JIS"), in_code_page("Спина", "CP1251")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_has(frames_of(text_of(CSV_HEADER "\n0,%s,1,2,3,0,0,0,1\n", names[i])), names[i]);
        const char *joint = text_of("JOINT Spine %s", names[i]);
        limber_avatar *avatar = load_text(replace(sample_bvh(""), "JOINT Spine", joint));
        assert_has(limber_avatar_get_note(avatar, 0), "not UTF-8");
        buffer written = write_dance(avatar, LIMBER_FORMAT_BVH, (const double[]){0}, 1);
        assert_has(as_text(&written), joint);
        written = write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1);
        const char *name = lb_json_string(find(json_of_glb(written), "nodes/1/name"));
        cr_assert(lb_is_utf8(span_of_text(name)) && strstr(name, "\\x"), "%s", name);
        limber_avatar_destroy(avatar);
    }
}

Test(encoding, what_cannot_be_read_is_refused_with_the_cause) {
    limber_error error;
    limber_avatar *avatar = NULL;
    span text = encoded(sample_bvh(""), "UTF-16LE");
    cr_assert_eq(limber_avatar_load(text.bytes, text.size, NULL, NULL, &avatar, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "UTF-16 with no byte-order mark");

    limber_recording *recording = NULL;
    text = encoded(CSV_HEADER "\n", "UTF-16BE");
    limber_stream_in stream = stream_from(&text);
    cr_assert_eq(limber_recording_open(&stream, NULL, &recording, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "UTF-16 with no byte-order mark");

    limber_prefs *prefs = NULL;
    text = encoded("{}", "UTF-16LE");
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_load(prefs, text.bytes, text.size, NULL, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "UTF-16 with no byte-order mark");
    limber_prefs_destroy(prefs);

    limber_bank *bank = NULL;
    avatar = load_text(sample_bvh(""));
    text = encoded("{\"version\": 1,\n\"states\": {\"walk\": \"Flânerie\"}}", "CP1252");
    cr_assert_eq(limber_bank_create(limber_avatar_get_rig(avatar), NULL, &bank, NULL), LIMBER_OK);
    cr_assert_eq(limber_bank_load_map(bank, text.bytes, text.size, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "line 2: \"walk\": the clip's name is not UTF-8");
    limber_bank_destroy(bank);
    limber_avatar_destroy(avatar);
}

Test(encoding, a_recording_of_many_windows_reads_the_same) {
    buffer text = scratch();
    lb_buffer_append_text(&text, "Répétition\n" CSV_HEADER "\n");
    for (int row = 0; row < 4000; row++)
        lb_buffer_append_text(&text, text_of("%d,Zoë’s €,1,2,3,0,0,0,1\n", row));
    const char *plain = as_text(&text), *frames = frames_of(plain);
    assert_has(frames, "3999: ?Zoë’s € 1 2 3");
    for (int way = 0; way < WAYS; way++)
        cr_assert(strcmp(frames_in(saved(plain, way)), frames) == 0, "way %d", way);
}

Test(encoding, a_bvh_keeps_its_names_and_motion) {
    const char *text =
        replace(sample_bvh("0 96 0 0 0 0 0 0 0\n100 90 200 0 0 0 0 0 0\n"), "JOINT Spine", "JOINT Spine é");
    for (int way = 0; way < WAYS; way++) {
        limber_avatar *avatar = load_bytes(saved(text, way));
        buffer written = write_dance(avatar, LIMBER_FORMAT_BVH, (const double[]){0}, 1);
        assert_has(as_text(&written), "JOINT Spine é\n");
        assert_below(distance(place_in_clip(avatar, 0.5, LIMBER_BONE_HIPS), (vec3){1, 0.9f, 2}), 0.1 * MM);
        limber_avatar_destroy(avatar);
    }
}

Test(encoding, settings_are_read_and_saved_again_as_they_were_encoded) {
    for (int way = 0; way <= WAYS; way++) { // The last is a code page.
        span old = saved("{\"player\": \"Zoë\",\n\"vr.body.yaw.rate\": 6}\n", way);
        limber_prefs *prefs = NULL;
        float rate = 0;
        buffer file = scratch();
        limber_stream_out stream = stream_into(&file);
        assert_ok(limber_prefs_create(NULL, &prefs, &error));
        assert_ok(limber_prefs_load(prefs, old.bytes, old.size, "vr.", &error));
        assert_ok(limber_prefs_get(prefs, "body.yaw.rate", &rate, &error));
        cr_assert_eq(rate, 6);
        assert_ok(limber_prefs_set(prefs, "body.yaw.rate", 7, &error));
        assert_ok(limber_prefs_save(prefs, old.bytes, old.size, "vr.", &stream, &error));
        span start = saved("{\"player\": \"Zoë\",\n\"vr.body.yaw.rate\": 7,\n  \"vr.version\"", way);
        cr_assert(file.size > start.size && memcmp(file.bytes, start.bytes, start.size) == 0, "way %d", way);
        limber_prefs_destroy(prefs);
    }
}

Test(encoding, a_state_map_keeps_its_names) {
    limber_avatar *avatar = load_text(sample_bvh(""));
    for (int way = 0; way < WAYS; way++) {
        span map = saved("{\"version\": 1,\n\"states\": {\"walk\": \"Flânerie\"}}", way);
        limber_bank *bank = NULL;
        assert_ok(limber_bank_create(limber_avatar_get_rig(avatar), NULL, &bank, &error));
        assert_ok(limber_bank_load_map(bank, map.bytes, map.size, &error));
        cr_assert_str_eq(limber_bank_get_state_name(bank, LIMBER_MOVEMENT_WALK), "Flânerie");
        limber_bank_destroy(bank);
    }
    limber_avatar_destroy(avatar);
}

Test(encoding, a_message_holds_nothing_that_a_terminal_would_obey) {
    // NOLINTNEXTLINE(misc-misleading-bidirectional)
    cr_assert_str_eq(lb_excerpt(span_of_text("a\x1b[\xc2\x9b é\xe2\x80\xaez")).text, "a?[?? é???z");
}
