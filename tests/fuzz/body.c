// A host's calls on a body, with wild values. A twin gets the same calls, but is updated in a batch, and is taken back
// by restoring a state: the two must give the same bits. A sender watches, and a receiver must take all that it sends.
#include "fuzz/fuzz.h"

#include "rig/pose.h"

#include <stdlib.h>

enum { SINGLE, BATCHED, FILLER, REMOTE, BODY_COUNT };

typedef struct game {
    limber_body *bodies[BODY_COUNT];
    limber_prefs *prefs;
    limber_sender *sender;
    limber_receiver *receiver;
    host host;
} game;

static void send(game *game, const limber_input *input) {
    MUST(limber_sender_update(game->sender, input, &why));
    char packet[LIMBER_PACKET_CAPACITY];
    size_t size = 0;
    double now = game->host.frame / 90.0;
    while (ACCEPTS(limber_sender_take_packet(game->sender, packet, sizeof packet, &size, &why))) {
        MUST(limber_receiver_give_packet(game->receiver, packet, size, now, &why));
        MUST(limber_receiver_update(game->receiver, now, &why));
        check_body(mannequin(), game->bodies[REMOTE]);
    }
}

static void update(game *game, span *data, uint32_t lanes) {
    const limber_input *input = draw_input(data, &game->host);
    limber_input plain = dancer_input(game->host.frame, 3);
    const limber_body_job jobs[] = {{.size = sizeof *jobs, .body = game->bodies[FILLER], .input = &plain},
                                    {.size = sizeof *jobs, .body = game->bodies[BATCHED], .input = input}};
    bool is_taken = ACCEPTS(limber_body_update(game->bodies[SINGLE], input, &why));
    CHECK(ACCEPTS(limber_batch_update(jobs, COUNT_OF(jobs), lanes, &why)) == is_taken);
    CHECK(is_same_pose(limber_body_get_pose(game->bodies[SINGLE]), limber_body_get_pose(game->bodies[BATCHED])) ||
          !is_taken);
    check_body(mannequin(), game->bodies[SINGLE]);
    if (is_taken)
        send(game, input);
}

static void set_controls(game *game, span *data) {
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    limber_pose base;
    limber_seat seat = {.size = sizeof seat};
    uint32_t bits = draw(data, 1);
    controls.locomotion = bits / 4 % 2;
    for (uint32_t side = 0; side < 2; side++)
        controls.owns_hand[side] = bits >> side & 1U;
    if (bits & 8U) {
        dancer_pose((int)draw(data, 1) * 8, &base);
        limber_bone bone = (limber_bone)(draw(data, 1) % LIMBER_BONE_COUNT);
        limber_transform changed = draw_transform(data, (limber_transform){{0, 1, 0}, {0, 0, 0, 1}});
        limber_pose_set_hips(&base, changed.position);
        limber_pose_set_rotation(&base, bone, changed.rotation);
        controls.base = &base;
        float *weights[] = {&controls.head_weight,   &controls.spine_weight,  &controls.hips_weight,
                            &controls.arm_weight[0], &controls.arm_weight[1], &controls.leg_weight[0],
                            &controls.leg_weight[1]};
        for (size_t i = 0; i < COUNT_OF(weights); i++)
            *weights[i] = clamp(draw_float(data, 1, 2), 0, 1);
    }
    if (bits & 16U) {
        seat.hips = draw_transform(data, (limber_transform){{0, 0.5f, 0}, {0, 0, 0, 1}});
        for (uint32_t side = 0; side < 2; side++) {
            seat.has_foot[side] = bits >> (5 + side) & 1U;
            seat.foot[side] = draw_transform(data, UNMOVED);
        }
        controls.seat = &seat;
    }
    for (int i = SINGLE; i <= BATCHED; i++)
        ACCEPTS(limber_body_set_controls(game->bodies[i], &controls, &why));
}

// The twin plays a frame of its own, and is put back. A damaged state is refused.
static void roll_back(game *game, span *data) {
    size_t size = limber_body_get_state_size();
    unsigned char *state = malloc(size);
    limber_body *twin = game->bodies[BATCHED];
    MUST(limber_body_save_state(twin, state, size, &why));
    host aside = game->host;
    ACCEPTS(limber_body_update(twin, draw_input(data, &aside), &why));
    MUST(limber_body_restore_state(twin, state, size, &why));
    state[draw(data, 2) % size] ^= 1U;
    CHECK(!ACCEPTS(limber_body_restore_state(twin, state, size, &why)));
    free(state);
}

static void look_inside(const limber_body *body) {
    limber_mark mark = {.size = sizeof mark};
    for (uint32_t i = 0; limber_body_get_mark(body, i, &mark) == LIMBER_OK; i++)
        CHECK(is_finite_vector(mark.from) && is_finite_vector(mark.to));
    for (limber_role role = -1; role <= LIMBER_ROLE_COUNT; role++) {
        limber_role_report report = {.size = sizeof report};
        limber_transform target = UNMOVED;
        limber_body_get_role_report(body, role, &report);
        limber_body_blend_target(body, role, 1, &target);
        CHECK(is_finite_vector(report.target.position) && is_finite_vector(target.position));
    }
    char text[512];
    ACCEPTS(limber_body_measure_grip(body, LIMBER_LEFT, &UNMOVED, text, sizeof text, &why));
}

static void call(game *game, span *data) {
    static const char *const prefixes[] = {"body.", "track.", "hands.", ""};
    uint32_t bits = draw(data, 1), choice = bits / 16;
    limber_body *single = game->bodies[SINGLE], *twin = game->bodies[BATCHED];
    switch (bits % 16) {
    case 8:
        draw_pref(data, game->prefs, prefixes[choice % COUNT_OF(prefixes)]);
        limber_body_set_prefs(single, game->prefs);
        limber_body_set_prefs(twin, game->prefs);
        limber_sender_set_prefs(game->sender, game->prefs);
        break;
    case 9:
        set_controls(game, data);
        break;
    case 10:
        limber_body_set_calibration(single, choice < 12 ? dancer_calibration() : NULL);
        limber_body_set_calibration(twin, choice < 12 ? dancer_calibration() : NULL);
        break;
    case 11:
        roll_back(game, data);
        break;
    case 12:
        ACCEPTS(limber_body_update_late(single, draw_input(data, &game->host), &why));
        check_body(mannequin(), single);
        break;
    case 13:
        draw_input(data, &game->host);
        ACCEPTS(limber_body_update_targets(single, &game->host.input, &why));
        ACCEPTS(limber_body_update_targets(twin, &game->host.input, &why));
        break;
    case 14:
        look_inside(single);
        break;
    case 15:
        for (int i = SINGLE; i <= BATCHED; i++)
            choice % 2 ? limber_body_reset(game->bodies[i]) : limber_body_set_rig(game->bodies[i], mannequin());
        break;
    default:
        update(game, data, choice % 2 ? 4 : 8);
    }
}

void fuzz_body(span data) {
    game game = {.host = draw_host(&data)};
    for (int i = 0; i < BODY_COUNT; i++)
        MUST(limber_body_create(mannequin(), NULL, &game.bodies[i], &why));
    MUST(limber_prefs_create(NULL, &game.prefs, &why));
    MUST(limber_sender_create(game.bodies[SINGLE], NULL, &game.sender, &why));
    MUST(limber_receiver_create(game.bodies[REMOTE], NULL, &game.receiver, &why));
    while (data.size > 0)
        call(&game, &data);
    for (int frame = 0; frame < 2; frame++)
        update(&game, &data, 8);
    limber_receiver_destroy(game.receiver);
    limber_sender_destroy(game.sender);
    limber_prefs_destroy(game.prefs);
    for (int i = 0; i < BODY_COUNT; i++)
        limber_body_destroy(game.bodies[i]);
}
