// One libFuzzer program for every target: `fuzz --target=NAME [libFuzzer's options]`, `fuzz --list` or
// `fuzz --seeds=FOLDER`.
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#define LIST_TARGET(name) {#name, fuzz_##name},
static const struct {
    const char *name;
    void (*run)(span data);
} targets[] = {TARGETS(LIST_TARGET)};

static void (*run)(span data);

static const char *value_of(const char *argument, const char *option) {
    return strncmp(argument, option, strlen(option)) == 0 ? argument + strlen(option) : NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    const char *first = *count > 1 ? (*arguments)[1] : "";
    const char *name = value_of(first, "--target="), *folder = value_of(first, "--seeds=");
    if (folder) {
        write_seeds(folder);
        exit(EXIT_SUCCESS);
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (!name)
            puts(targets[i].name);
        else if (strcmp(name, targets[i].name) == 0)
            run = targets[i].run;
    }
    if (!name)
        exit(EXIT_SUCCESS);
    CHECK(run != NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run((span){(const char *)bytes, size});
    return 0;
}
