// A .gltf on a disk reads the files beside it, and nothing else.
#define _XOPEN_SOURCE 700

#include "io/hardship.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME "my café"

static char top[] = "/tmp/limber-folder-XXXXXX";

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s", path);
}

static void set_up(void) {
    cr_assert(mkdtemp(top) && chdir(top) == 0);
    cr_assert(!mkdir(HOME, 0700) && !mkdir(HOME "/sub", 0700) && !mkdir(HOME " 2", 0700));
    put("secret.png", "\x89PNG SECRET");
    put(HOME " 2/secret.png", "\x89PNG SECRET");
    put(HOME "/sub/頭 1.png", "\x89PNG mine");
    put(HOME "/sub/頭 1.bin", "\x89PNG mine");
    cr_assert(!symlink("sub/頭 1.bin", HOME "/in.bin"));
    cr_assert(!symlink("sub/頭 1.png", HOME "/in") && !symlink("../secret.png", HOME "/out"));
    cr_assert(!symlink("..", HOME "/up") && !symlink("../" HOME " 2/secret.png", HOME "/twin"));
    cr_assert(!symlink("loop", HOME "/loop") && !symlink("/dev/zero", HOME "/zero") && !symlink(HOME, "shortcut"));
    cr_assert(!mkfifo(HOME "/pipe", 0600));
}

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *place) {
    (void)found, (void)kind, (void)place;
    return remove(path);
}

static void tear_down(void) {
    nftw(top, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

TestSuite(folder, .init = set_up, .fini = tear_down, .timeout = 120);

// Saves an avatar that uses the URI through "buffers" or "images". Gives the message, or else the data in its GLB.
static const char *outcome_at(const char *path, const char *list, const char *uri) {
    skeleton body = small_body();
    const char *use =
        strcmp(list, "images") == 0
            ? "\"extensions\":{\"a\":{\"thumbnailImage\":0}}"
            : "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"animations\":[{\"samplers\":[{\"output\":0}]}],"
              "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"SCALAR\",\"count\":9}]";
    put(path, sample_gltf(&body, false, text_of(",\"%s\":[{\"uri\":\"%s\"}],%s", list, uri, use)));
    limber_avatar *avatar = NULL;
    limber_error error;
    if (limber_avatar_load_file(path, NULL, &avatar, &error) != LIMBER_OK)
        return text_of("%s", error.message);
    buffer file = write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1);
    limber_avatar_destroy(avatar);
    for (size_t i = 0; i < file.size; i++)
        if (span_starts_with(span_after(span_of_buffer(&file), i), "\x89PNG "))
            return text_of("%.4s", file.bytes + i + 5);
    return "left out";
}

Test(folder, files_inside_are_read_by_any_way_to_the_folder) {
    const char *const uris[] = {"sub/頭 1.bin", "./sub//%E9%A0%AD%201.bin", "sub\\\\頭 1.bin", "in.bin"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        cr_assert_str_eq(outcome_at(HOME "/a.gltf", "buffers", uris[i]), "mine");
        cr_assert_str_eq(outcome_at(text_of("%s/shortcut/a.gltf", top), "images", uris[i]), "mine");
    }
    cr_assert_eq(chdir(HOME), 0);
    cr_assert_str_eq(outcome_at("a.gltf", "buffers", "in.bin"), "mine");
}

Test(folder, nothing_outside_is_read_nor_anything_that_is_not_a_file) {
    const char *const cases[][2] = {
        {"../secret.png", "is outside"},
        {"sub/..%2F..%2fsecret.png", "is outside"},
        {"%2e%2e%5Csecret.png", "is outside"},
        {text_of("%s/secret.png", top), "is outside"},
        {"\\\\\\\\server\\\\share", "is outside"},
        {"c%3A/secret.png", "is outside"},
        {"%252e%252e/secret.png", "could not be read"},
        {"out", "\"out\" could not be read: a link leads outside the avatar's folder"},
        {"up/secret.png", "a link leads outside"},
        {"twin", "a link leads outside"},
        {"loop", "could not be read"},
        {"pipe", "not an ordinary file"},
        {"zero", "not an ordinary file"},
        {"sub", "not an ordinary file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_has(outcome_at(HOME "/a.gltf", "buffers", cases[i][0]), cases[i][1]);
        cr_assert_str_eq(outcome_at(HOME "/a.gltf", "images", cases[i][0]), "left out");
    }
}

static limber_status load_path(span path, const limber_allocator *allocator, limber_error *error) {
    limber_rig_options options = {.size = sizeof options, .allocator = allocator};
    limber_avatar *avatar = NULL;
    limber_status status = limber_avatar_load_file(path.bytes, &options, &avatar, error);
    limber_avatar_destroy(avatar);
    return status;
}

Test(folder, any_allocation_may_fail) {
    cr_assert_str_eq(outcome_at(HOME "/a.gltf", "images", "in"), "mine");
    starve(load_path, span_of_text(HOME "/a.gltf"));
}
