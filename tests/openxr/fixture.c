#include "openxr/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

limber_source *source;
static char log_path[] = "/tmp/limber-validation-XXXXXX";

void prepare(void) {
    load_dance(&fake.stage);
    close(mkstemp(log_path));
    setenv("XR_RUNTIME_JSON", FAKE_MANIFEST, 1);
    setenv("XR_LOADER_DEBUG", "none", 1);
    setenv("XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_core_validation", 1);
    setenv("XR_CORE_VALIDATION_EXPORT_TYPE", "text", 1);
    setenv("XR_CORE_VALIDATION_FILE_NAME", log_path, 1);
}

const char *take_complaints(void) {
    static char text[4096];
    FILE *file = fopen(log_path, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file)
        (void)fclose(file);
    unlink(log_path);
    return text;
}

void finish(void) {
    limber_source_destroy(source);
    source = NULL;
    cr_assert_str_empty(take_complaints());
    cr_assert_eq(fake.handles, 0);
}

void open_source(void) {
    limber_source_destroy(source);
    assert_ok(limber_openxr_open(NULL, &source, &error));
}

const limber_input *read_at(double time) {
    const limber_input *input = NULL;
    fake.stage.time = time;
    assert_ok(limber_source_read(source, time, &input, &error));
    return input;
}

void assert_shows_stage(const limber_input *input, double time) {
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!fake.stage.has[role])
            continue;
        bool is_hand = role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
        transform truth = is_hand ? stage_hand(&fake.stage, role - LIMBER_ROLE_LEFT_HAND, LIMBER_HAND_POSE_GRIP, time)
                                  : stage_pose(&fake.stage, role, time);
        limber_device device = device_with(input, role);
        cr_assert_eq(device.flags, 0);
        assert_at(device.pose, truth);
    }
}
