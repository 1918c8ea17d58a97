// An animator, and a character, a camera and a ragdoll on the host's own physics.
#include "client.h"

static uint32_t probe_step(void *height_of_step, const limber_vec3 *from, float depth, float *height,
                           limber_vec3 *normal) {
    *height = *(float *)height_of_step;
    *normal = (limber_vec3){0, 1, 0};
    return from->y >= *height && from->y - depth <= *height;
}

static void use_animator(const limber_rig *rig) {
    limber_clip *clip = performed_clip(rig);
    limber_bank *bank = NULL;
    limber_retarget_options retarget;
    limber_retarget_options_init(&retarget, sizeof retarget);
    retarget.root_motion = LIMBER_ROOT_MOTION_REMOVE;
    MUST(limber_bank_create(rig, NULL, &bank, &error));
    MUST(limber_bank_add_clip(bank, "sway", clip, &retarget, &error));

    limber_animator_options options;
    limber_animator_options_init(&options, sizeof options);
    limber_animator *animator = NULL;
    MUST(limber_animator_create(bank, &options, &animator, &error));
    limber_play_options play;
    limber_play_options_init(&play, sizeof play);
    play.ending = LIMBER_ENDING_HOLD;
    MUST(limber_animator_play(animator, LIMBER_LAYER_BASE, "sway", &play, &error));

    float step = 0.1f;
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = 1.0f / RATE;
    input.probe_ground = probe_step;
    input.probe_context = &step;
    for (int frame = 0; frame < 3 * RATE; frame++)
        MUST(limber_animator_update(animator, &input, &error));
    const limber_pose *pose = limber_animator_get_pose(animator);
    EXPECT(place_of(rig, pose, LIMBER_BONE_LEFT_HAND).y < place_of(rig, pose, LIMBER_BONE_RIGHT_HAND).y - 0.1f);
    EXPECT(place_of(rig, pose, LIMBER_BONE_RIGHT_FOOT).y > step + 0.03f);
    limber_animator_report report = {.size = sizeof report};
    limber_layer_report layer = {.size = sizeof layer};
    limber_animator_get_report(animator, &report);
    limber_animator_get_layer_report(animator, LIMBER_LAYER_BASE, &layer);
    EXPECT(report.clip_share > 0.99f && layer.clip == limber_bank_find_clip(bank, "sway"));
    limber_animator_destroy(animator);
    limber_bank_destroy(bank);
    limber_clip_destroy(clip);
}

// ---- A world that is a floor at y = 0 ----

enum { FLOOR = 7 };

static float clearance(const limber_query *query) {
    return query->from.y - query->radius - query->cylinder / 2;
}

static uint32_t touch_floor(const limber_query *query, float distance, limber_hit *hit) {
    hit->distance = distance;
    hit->point =
        (limber_vec3){query->from.x + distance * query->direction.x, 0, query->from.z + distance * query->direction.z};
    hit->normal = (limber_vec3){0, 1, 0};
    hit->solid = FLOOR;
    hit->kind = LIMBER_SOLID_KIND_STATIC;
    return (query->kinds & LIMBER_SOLID_KIND_STATIC) != 0;
}

static uint32_t sweep(void *context, const limber_query *query, limber_hit *hit) {
    (void)context;
    float distance = fmaxf(clearance(query), 0) / fmaxf(-query->direction.y, 1e-9f);
    return query->direction.y < 0 && distance <= query->distance && touch_floor(query, distance, hit);
}

// The floor is two triangles, and both are touched.
static uint32_t overlap(void *context, const limber_query *query, limber_hit *hits, uint32_t capacity) {
    (void)context;
    uint32_t count = 0;
    while (clearance(query) < 0 && count < 2 && count < capacity && touch_floor(query, clearance(query), &hits[count]))
        count++;
    return count;
}

static void use_character(void) {
    limber_physics physics = {.size = sizeof physics, .cast_ray = sweep, .sweep = sweep, .overlap = overlap};
    limber_character_options options;
    limber_camera_options camera_options;
    limber_character_options_init(&options, sizeof options);
    limber_camera_options_init(&camera_options, sizeof camera_options);
    options.position.y = -0.05f;
    limber_character *character = NULL;
    limber_camera *camera = NULL;
    MUST(limber_character_create(&physics, &options, &character, &error));
    MUST(limber_camera_create(&physics, &camera_options, &camera, &error));

    const limber_candidate foes[2] = {{.size = sizeof *foes, .position = {0, 1, -500}, .id = 1},
                                      {.size = sizeof *foes, .position = {0, 1, -10}, .id = 2}};
    limber_character_report report = {.size = sizeof report};
    uint32_t events = 0;
    for (int frame = 0; frame < 2 * RATE; frame++) {
        limber_character_input input = {.size = sizeof input, .move_y = 1, .candidate_count = 2, .candidates = foes};
        input.buttons = frame == 5 ? LIMBER_BUTTON_JUMP | LIMBER_BUTTON_LOCK : 0;
        MUST(limber_camera_steer(camera, &input, &error));
        MUST(limber_character_update(character, &input, 1.0f / RATE, &error));
        limber_character_get_report(character, &report);
        events |= report.events;
        limber_camera_input watched;
        limber_camera_input_init(&watched, sizeof watched);
        watched.seconds = 1.0f / RATE;
        watched.character_count = 2;
        watched.characters = (limber_character_report[]){report, report};
        MUST(limber_camera_update(camera, &watched, &error));
    }
    EXPECT(events & LIMBER_CHARACTER_EVENT_JUMPED && events & LIMBER_CHARACTER_EVENT_LANDED);
    EXPECT(report.flags & LIMBER_CHARACTER_GROUNDED && report.ground == FLOOR && report.lock == 2);
    EXPECT(report.position.z < -2 && fabsf(report.position.y) < 0.05f && report.movement != LIMBER_MOVEMENT_IDLE);
    limber_camera_view view = {.size = sizeof view};
    limber_camera_get_view(camera, &view);
    EXPECT(view.is_active && view.distance > 1 && view.pose.position.z > report.position.z);

    MUST(limber_character_place(character, (limber_vec3){3, 0, 4}, 0, &error));
    limber_character_get_report(character, &report);
    EXPECT(apart(report.position, (limber_vec3){3, 0, 4}) < 0.05f);
    limber_camera_destroy(camera);
    limber_character_destroy(character);
}

// ---- An engine in which each part of a ragdoll is at once a metre to the right ----

typedef struct heap {
    limber_transform places[32];
    uint32_t count;
} heap;

static int32_t build(void *context, const limber_ragdoll_part *parts, uint32_t count) {
    heap *heap = context;
    for (heap->count = 0; heap->count < count; heap->count++) {
        const limber_ragdoll_part *part = &parts[heap->count];
        EXPECT(part->parent < (int32_t)heap->count && part->mass > 0 && part->radius > 0 && part->joint.twist >= 0);
        heap->places[heap->count] = part->place;
        heap->places[heap->count].position.x += 1;
    }
    return 0;
}

static void locate(void *context, uint32_t part, limber_transform *place) {
    *place = ((heap *)context)->places[part];
}

static void take_away(void *context) {
    ((heap *)context)->count = 0;
}

static void use_ragdoll(const limber_rig *rig) {
    heap heap = {0};
    limber_ragdoll_physics physics = {
        .size = sizeof physics, .context = &heap, .build = build, .locate = locate, .remove = take_away};
    limber_ragdoll_options options;
    limber_ragdoll_input input;
    limber_ragdoll_options_init(&options, sizeof options);
    limber_ragdoll_input_init(&input, sizeof input);
    input.seconds = 1.0f / RATE;
    limber_ragdoll *ragdoll = NULL;
    MUST(limber_ragdoll_create(rig, &physics, &options, &ragdoll, &error));
    MUST(limber_ragdoll_start(ragdoll, &input, &error));
    MUST(limber_ragdoll_update(ragdoll, &input, &error));
    limber_ragdoll_report report = {.size = sizeof report};
    limber_ragdoll_get_report(ragdoll, &report);
    EXPECT(report.state == LIMBER_RAGDOLL_LIMP && heap.count > 10);
    EXPECT(fabsf(limber_pose_get_hips(limber_ragdoll_get_pose(ragdoll)).x - 1) < 0.05f);
    limber_ragdoll_destroy(ragdoll);
    EXPECT(heap.count == 0);
}

void use_game(const limber_rig *rig) {
    use_animator(rig);
    use_character();
    use_ragdoll(rig);
}
