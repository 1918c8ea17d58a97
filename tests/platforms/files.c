// The library's files on each platform: names in UTF-8, and a save that happens wholly or not at all.
// Usage: files FOLDER, which files_test.sh has laid out and looks at afterwards.
#include <limber/limber.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "Zoë 踊り 💃"
#define PREFERENCE "body.yaw.threshold"

#define EXPECT(condition)                                                                 \
    do {                                                                                  \
        if (!(condition)) {                                                               \
            printf("line %d: %s. Last error: %s\n", __LINE__, #condition, error.message); \
            exit(EXIT_FAILURE);                                                           \
        }                                                                                 \
    } while (0)

static limber_error error;
static limber_prefs *prefs;
static const char *folder;

// Valid until the next call.
static const char *path_of(const char *name) {
    static char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static limber_status save(const char *name, float value) {
    EXPECT(limber_prefs_set(prefs, PREFERENCE, value, &error) == LIMBER_OK);
    return limber_prefs_save_file(prefs, path_of(name), "vr.", &error);
}

static float load(const char *name) {
    float value = 0;
    EXPECT(limber_prefs_set(prefs, PREFERENCE, 1, &error) == LIMBER_OK);
    EXPECT(limber_prefs_load_file(prefs, path_of(name), "vr.", &error) == LIMBER_OK);
    EXPECT(limber_prefs_get(prefs, PREFERENCE, &value, &error) == LIMBER_OK);
    return value;
}

int main(int count, char **words) {
    EXPECT(count == 2);
    folder = words[1];
    EXPECT(limber_prefs_create(NULL, &prefs, &error) == LIMBER_OK);

    limber_avatar *avatar = NULL;
    EXPECT(limber_avatar_load_file(path_of(NAME "/" NAME ".bvh"), NULL, &avatar, &error) == LIMBER_OK);
    limber_avatar_destroy(avatar);
    EXPECT(limber_avatar_load_file(path_of(NAME ".vrm"), NULL, &avatar, &error) == LIMBER_ERROR_IO);
    EXPECT(strstr(error.message, NAME ".vrm: "));

    EXPECT(save(NAME "/new " NAME ".json", 0.5f) == LIMBER_OK && load(NAME "/new " NAME ".json") == 0.5f);
    EXPECT(save(NAME "/old.json", 0.25f) == LIMBER_OK && load(NAME "/old.json") == 0.25f);
    EXPECT(save(NAME, 0.5f) == LIMBER_ERROR_IO);
#ifndef __wasi__ // It has no permissions.
    EXPECT(save("locked.json", 0.5f) == LIMBER_ERROR_IO && strstr(error.message, "read-only"));
#endif
    EXPECT(save("absent/new.json", 0.5f) == LIMBER_ERROR_IO);

    // While the file is held open, Windows refuses the save and elsewhere it goes through. Neither touches old bytes.
    char start[16] = "";
    FILE *held = fopen(path_of("held.json"), "rb");
    EXPECT(held);
    limber_status status = save("held.json", 0.5f);
    EXPECT(fread(start, 1, sizeof start, held) == 2 && strcmp(start, "{}") == 0 && fclose(held) == 0);
#ifdef _WIN32
    EXPECT(status == LIMBER_ERROR_IO && load("held.json") == 1);
    EXPECT(save("broken \xFF.json", 0.5f) == LIMBER_ERROR_IO);
#else
    EXPECT(status == LIMBER_OK && load("held.json") == 0.5f);
#endif

    limber_prefs_destroy(prefs);
    return EXIT_SUCCESS;
}
