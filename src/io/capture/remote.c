// What a receiver tells a body, in a capture.
#include "io/capture/contents.h"

#include "base/error.h"

// Field 1 is the preferences'.
static const field_row player_fields[] = {
    ROW(2, FIELD_MEASURES, remote_player, eye_height),
    ROW(3, FIELD_MEASURES, remote_player, arm_span),
    ROW(4, FIELD_WORDS, remote_player, worn_above),
    ROW(5, FIELD_MEASURES, remote_player, lift),
    {0},
};

static const field_row state_fields[] = {
    CHOICE_ROW(1, LIMBER_POSTURE_SUPINE + 1, remote_state, posture),
    ROW(2, FIELD_WORDS, remote_state, flown),
    ROW(3, FIELD_WORDS, remote_state, owned_hands),
    ROW(4, FIELD_SWITCHES, remote_state, locomotion),
    {0},
};

void lb_capture_put_remote_player(buffer *to, const remote_player *player) {
    lb_capture_put_prefs(to, &player->prefs);
    lb_fields_put(to, player_fields, player);
}

limber_status lb_capture_get_remote_player(span fields, remote_player *player, limber_error *error) {
    *player = (remote_player){0};
    bool is_valid = lb_fields_get(fields, player_fields, player) && player->eye_height > 0 && player->arm_span > 0 &&
                    player->lift < 1;
    return is_valid ? LIMBER_OK : REFUSE_FIELDS(error, "the remote player");
}

void lb_capture_put_remote_state(buffer *to, const remote_state *state) {
    lb_fields_put(to, state_fields, state);
}

limber_status lb_capture_get_remote_state(span fields, remote_state *state, limber_error *error) {
    *state = (remote_state){0};
    return lb_fields_get(fields, state_fields, state) ? LIMBER_OK : REFUSE_FIELDS(error, "the remote player's state");
}
