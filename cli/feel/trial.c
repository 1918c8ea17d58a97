#include "feel/trial.h"

#include "common/terminal.h"

static limber_solid add_piece(trial *trial, limber_piece piece) {
    piece.size = sizeof piece;
    limber_solid solid = trial->scene->add(trial->scene->context, &piece);
    if (!solid)
        die("the physics engine could not build the course");
    return solid;
}

void trial_clear(trial *trial) {
    limber_character_destroy(trial->character);
    trial->character = NULL;
    trial->scene->clear(trial->scene->context);
}

limber_solid trial_add_box(trial *trial, limber_solid_kind kind, transform top, vec3 extent) {
    top.position = transform_point(top, (vec3){0, -extent.y / 2, 0});
    return add_piece(trial, (limber_piece){.type = LIMBER_PIECE_BOX, .kind = kind, .pose = top, .extent = extent});
}

void trial_lay_floor(trial *trial) {
    trial_clear(trial);
    trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (transform){.rotation.w = 1},
                  (vec3){2 * trial->room, 2, 2 * trial->room});
}

void trial_enter(trial *trial, vec3 position) {
    limber_character_options options;
    limber_character_options_init(&options, sizeof options);
    options.drive = trial->drive;
    options.position = position;
    options.prefs = trial->prefs;
    if (trial->drive == LIMBER_CHARACTER_DRIVE_FLOATING) // The character sizes and places it.
        options.solid = add_piece(trial, (limber_piece){.type = LIMBER_PIECE_CAPSULE,
                                                        .kind = LIMBER_SOLID_KIND_DYNAMIC,
                                                        .pose = {position, {0, 0, 0, 1}},
                                                        .extent = {1, 2, 1},
                                                        .mass = 70});
    limber_error error;
    require(limber_character_create(trial->scene->physics, &options, &trial->character, &error), NULL, &error);
    trial->input = (limber_character_input){.size = sizeof trial->input};
    trial->report.size = sizeof trial->report;
    limber_character_get_report(trial->character, &trial->report);
}

uint32_t trial_play(trial *trial, float seconds) {
    uint32_t events = 0;
    long frames = lroundf(seconds * FRAME_RATE);
    do {
        limber_error error;
        trial->scene->step(trial->scene->context, 1.0f / FRAME_RATE);
        require(limber_character_update(trial->character, &trial->input, 1.0f / FRAME_RATE, &error), NULL, &error);
        limber_character_get_report(trial->character, &trial->report);
        events |= trial->report.events;
    } while (--frames > 0);
    return events;
}
