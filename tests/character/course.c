#include "character/course.h"

#include <math.h>
#include <stdlib.h>

typedef limber_vec3 v3;

// ---- Pieces ----

limber_quat turn_about(limber_vec3 axis, float degrees) {
    float half = degrees * 3.14159265f / 360, s = sinf(half);
    return (limber_quat){axis.x * s, axis.y * s, axis.z * s, cosf(half)};
}

limber_vec3 turn_point(limber_quat turn, limber_vec3 point) {
    limber_quat q = turn;
    v3 p = point, t = {2 * (q.y * p.z - q.z * p.y), 2 * (q.z * p.x - q.x * p.z), 2 * (q.x * p.y - q.y * p.x)};
    return (v3){p.x + q.w * t.x + q.y * t.z - q.z * t.y, p.y + q.w * t.y + q.z * t.x - q.x * t.z,
                p.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

limber_piece piece_between(limber_piece_type type, limber_solid_kind kind, limber_vec3 low, limber_vec3 high) {
    return (limber_piece){
        .size = sizeof(limber_piece),
        .type = type,
        .kind = kind,
        .pose = {{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2}, {0, 0, 0, 1}},
        .extent = {high.x - low.x, high.y - low.y, high.z - low.z},
        .mass = 20,
    };
}

limber_solid piece_add_at(const limber_scene *scene, limber_piece piece, limber_transform place) {
    v3 centre = turn_point(place.rotation, piece.pose.position);
    piece.pose.position = (v3){centre.x + place.position.x, centre.y + place.position.y, centre.z + place.position.z};
    piece.pose.rotation = place.rotation;
    return scene->add(scene->context, &piece);
}

limber_solid piece_add_terrain(const limber_scene *scene, limber_vec3 centre, float width, uint32_t cells,
                               float bumps) {
    static const uint32_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    limber_piece mesh = piece_between(LIMBER_PIECE_MESH, LIMBER_SOLID_KIND_STATIC, centre, centre);
    mesh.triangle_count = 2 * cells * cells;
    v3 *vertices = calloc(mesh.triangle_count, 3 * sizeof *vertices);
    if (!vertices)
        return 0;
    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t column = i / 6 % cells + corners[i % 6][0], row = i / 6 / cells + corners[i % 6][1];
        float x = (float)column / (float)cells, z = (float)row / (float)cells;
        float height = fabsf(sinf(3 * 3.14159265f * x) * sinf(2 * 3.14159265f * z));
        vertices[i] = (v3){(x - 0.5f) * width, bumps * height, (z - 0.5f) * width};
    }
    mesh.vertices = vertices;
    limber_solid solid = scene->add(scene->context, &mesh);
    free(vertices);
    return solid;
}

limber_solid piece_add_capsule(const limber_scene *scene, limber_character_drive drive) {
    limber_solid_kind kind =
        drive == LIMBER_CHARACTER_DRIVE_FLOATING ? LIMBER_SOLID_KIND_DYNAMIC : LIMBER_SOLID_KIND_KINEMATIC;
    limber_piece body = piece_between(LIMBER_PIECE_CAPSULE, kind, (v3){-0.32f, 0, -0.32f}, (v3){0.32f, 1.6f, 0.32f});
    body.mass = 70;
    return scene->add(scene->context, &body);
}

// ---- The course ----

static limber_solid add(const limber_scene *scene, limber_piece_type type, limber_solid_kind kind, v3 low, v3 high) {
    limber_piece piece = piece_between(type, kind, low, high);
    return scene->add(scene->context, &piece);
}

static void add_block(const limber_scene *scene, v3 low, v3 high) {
    add(scene, LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_STATIC, low, high);
}

static void add_turned(const limber_scene *scene, v3 low, v3 high, v3 at, v3 axis, float degrees) {
    piece_add_at(scene, piece_between(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_STATIC, low, high),
                 (limber_transform){at, turn_about(axis, degrees)});
}

static void add_yard(const limber_scene *scene) {
    const float r = COURSE_REACH;
    add_block(scene, (v3){-r, -4, -r}, (v3){r, 0, 8});
    add_block(scene, (v3){-r, -4, 8}, (v3){8, 0, r});
    add_block(scene, (v3){8, -4, 8}, (v3){r, -COURSE_DEPTH, r});
    limber_piece pool = piece_between(LIMBER_PIECE_WATER, 0, (v3){8, -4, 8}, (v3){r, -0.2f, r});
    pool.wave_height = 0.08f;
    pool.wave_length = 4;
    pool.wave_period = 3;
    scene->add(scene->context, &pool);

    // The walls and the lid are thin, to be easy to tunnel through.
    for (int side = 0; side < 4; side++)
        add_turned(scene, (v3){-r - 1, -4, r}, (v3){r + 1, 12, r + 0.02f}, (v3){0}, (v3){0, 1, 0}, 90 * (float)side);
    add_block(scene, (v3){-r - 1, 12, -r - 1}, (v3){r + 1, 12.02f, r + 1});
}

static void add_obstacles(const limber_scene *scene) {
    for (int i = 0; i < 10; i++)
        add_block(scene, (v3){2, 0, -9}, (v3){5, 0.2f * (float)(i + 1), -3 - 0.3f * (float)i});
    add_block(scene, (v3){5, 0, -9}, (v3){8, 3, -6});
    add(scene, LIMBER_PIECE_LADDER, 0, (v3){5.4f, 0, -6}, (v3){8, 3, -6});
    static const float slopes[] = {15, 30, 50, 60, 75};
    for (int i = 0; i < 5; i++)
        add_turned(scene, (v3){0, -1, -4}, (v3){2, 0, 0}, (v3){-12 + 2 * (float)i, 0, -4}, (v3){1, 0, 0}, slopes[i]);

    // A trough of two steep faces, a sharp corner, a low roof, a kerb, a rail and a pillar.
    add_turned(scene, (v3){0, -0.2f, 0}, (v3){2, 0, 4}, (v3){11, 0, -12}, (v3){0, 0, 1}, 65);
    add_turned(scene, (v3){-2, -0.2f, 0}, (v3){0, 0, 4}, (v3){11, 0, -12}, (v3){0, 0, 1}, -65);
    add_turned(scene, (v3){0, 0, 0}, (v3){4, 2.5f, 0.1f}, (v3){-6, 0, 1}, (v3){0, 1, 0}, 165);
    add_turned(scene, (v3){0, 0, 0}, (v3){4, 2.5f, 0.1f}, (v3){-6, 0, 1}, (v3){0, 1, 0}, 195);
    add_block(scene, (v3){2, 1.2f, 3}, (v3){5, 1.4f, 6});
    add_block(scene, (v3){-3, 0, 2}, (v3){-1, 0.33f, 4});
    add_block(scene, (v3){-1, 0, -8}, (v3){-0.95f, 0.9f, -4});
    add_turned(scene, (v3){0, 0, 0}, (v3){0.4f, 5, 0.4f}, (v3){3, 0, 0}, (v3){0, 1, 0}, 30);
    piece_add_terrain(scene, (v3){-9, 0, 10}, 9, 18, 1.2f);
}

course course_build(const limber_scene *scene) {
    add_yard(scene);
    add_obstacles(scene);
    for (int i = 0; i < 3; i++)
        add(scene, LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_DYNAMIC, (v3){6, 0, (float)i * 1.5f},
            (v3){6.8f, 0.3f + 0.3f * (float)i, (float)i * 1.5f + 0.8f});
    limber_solid turntable =
        add(scene, LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){9, -0.1f, -3}, (v3){13, 0.2f, 1});
    scene->set_velocity(scene->context, turntable, &(v3){0}, &(v3){0, 1, 0});

    // The lift is a pillar that rises from the floor, so nothing can be crushed under it.
    return (course){
        .scene = scene,
        .lift = add(scene, LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-2, -3.5f, -13}, (v3){1, 0.1f, -10}),
        .ferry = add(scene, LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-2, 0, 10}, (v3){0, 0.3f, 12}),
    };
}

void course_step(course *course, float seconds) {
    const limber_scene *scene = course->scene;
    float way = fmod(course->time + (double)seconds / 2, 6) < 3 ? 1.0f : -1.0f;
    scene->set_velocity(scene->context, course->lift, &(v3){0, way, 0}, &(v3){0});
    scene->set_velocity(scene->context, course->ferry, &(v3){2 * way, 0, 0}, &(v3){0});
    scene->step(scene->context, seconds);
    course->time += (double)seconds;
}

void course_enable_everything(limber_prefs *prefs) {
    static const struct {
        const char *name;
        float value;
    } settings[] = {
        {"character.jump.coyote", 0.1f}, {"character.jump.buffer", 0.1f}, {"character.jump.release_cut", 0.5f},
        {"character.jump.count", 2},     {"character.wall.slide", 2},     {"character.wall.jump.away", 4},
        {"character.wall.jump.up", 4},   {"character.mantle.height", 1},  {"character.crouch.height", 1},
        {"character.dash.speed", 25},    {"character.dash.cooldown", 1},
    };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        limber_prefs_set(prefs, settings[i].name, settings[i].value, NULL);
}

// ---- The player ----

static float chance(random_player *player) {
    player->seed = player->seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(player->seed >> 40U) / (1 << 24);
}

const limber_character_input *random_player_next(random_player *player) {
    limber_character_input *input = &player->input;
    if (player->frames_left-- == 0) {
        player->frames_left = (uint32_t)(5 + 100 * chance(player));
        *input = (limber_character_input){.size = sizeof *input};
        input->view_yaw = 6.2831853f * chance(player);
        input->move_x = chance(player) < 0.3f ? 2 * chance(player) - 1 : 0;
        input->move_y = chance(player) < 0.7f ? 1 : 2 * chance(player) - 1;
        if (chance(player) < 0.1f)
            input->move_x = input->move_y = 0;
        input->buttons |= chance(player) < 0.3f ? LIMBER_BUTTON_SPRINT : 0;
        input->buttons |= chance(player) < 0.15f ? LIMBER_BUTTON_CROUCH | LIMBER_BUTTON_DIVE : 0;
        input->buttons |= chance(player) < 0.15f ? LIMBER_BUTTON_DASH : 0;
    }
    if (chance(player) < (input->buttons & LIMBER_BUTTON_JUMP ? 0.1f : 0.02f))
        input->buttons ^= LIMBER_BUTTON_JUMP;
    return input;
}
