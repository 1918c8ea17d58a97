// Each text format, as Windows editors and spreadsheets save it.
#include "io/frames.h"

#include "limber/settings.h"
#include "util/text_file.h"
#include "util/unicode.h"

#define MARK "\xef\xbb\xbf"

enum { WIDE_WAYS = 4, WAYS };

static span saved(const char *text, int way) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-16LE", "UTF-16BE", "CP1252"};
    buffer whole = scratch();
    lb_buffer_append_text(&whole, way < 2 ? MARK : "");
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
    cr_assert_str_eq(decoded(encoded(text, "UTF-16BE")), text);
    cr_assert_str_eq(decoded(encoded("Œuvre – “déjà” 5€", "CP1252")), "Œuvre – “déjà” 5€");
    cr_assert_str_eq(decoded((span){"a\0\x3d\xd8z\0y", 7}), "a\xef\xbf\xbdz\xef\xbf\xbd");
    buffer again = scratch();
    lb_append_utf16(&again, span_of_text(text), TEXT_UTF16_LE);
    cr_assert(again.size == 24 && memcmp(again.bytes, encoded(text, "UTF-16LE").bytes, again.size) == 0);
}

Test(encoding, utf8_and_other_code_pages_are_left_as_they_are) {
    const span texts[] = {span_of_text("Zoë"), encoded("センター 左腕", "SHIFT_JIS"), encoded("Голова", "CP1251")};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_assert(strlen(decoded(texts[i])) == texts[i].size);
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
    for (int way = 0; way < WAYS; way++) {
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
