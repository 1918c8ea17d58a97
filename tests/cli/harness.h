// Runs the real program, in a scratch folder that each test has to itself.
#ifndef LIMBER_TESTS_HARNESS_H
#define LIMBER_TESTS_HARNESS_H

#include "support/check.h"

#include <stdbool.h>
#include <sys/types.h>

// As GCC says it.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#endif

#define SCRATCH_SUITE(name) TestSuite(name, .init = enter_scratch, .fini = leave_scratch)

// Each takes the words of a command line after "limber".
#define WORDS(...) ((const char *const[]){PROGRAM, __VA_ARGS__, NULL})
#define limber(...) run_program(WORDS(__VA_ARGS__))
#define succeeds(...) expect_success(limber(__VA_ARGS__))
#define refuses(message, ...) expect_refusal(limber(__VA_ARGS__), message)

#define assert_holds(text, part) cr_assert(strstr(text, part), "\"%s\" is not in:\n%s", part, text)

// The texts last until the next program is run.
typedef struct outcome {
    int status; // 128 plus the signal, if one ended it.
    const char *out, *err;
} outcome;

void enter_scratch(void);
void leave_scratch(void);

pid_t start_program(const char *const *words);
outcome finish_program(pid_t process);
outcome run_program(const char *const *words);

// Returns the standard output.
const char *expect_success(outcome outcome);
void expect_refusal(outcome outcome, const char *message);

// Ended by a NUL. The caller frees it. `size` may be NULL.
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const char *text);
bool same_files(const char *a, const char *b);

// In the scratch folder, hidden ones too.
int count_files(void);

// The number after the last of these keys, each found after the one before.
#define json_number(json, ...) number_after(json, (const char *const[]){__VA_ARGS__, NULL})
double number_after(const char *json, const char *const *keys);

// A CSV of wrist poses from someone who walks ahead at 0.5 m/s and waves, `shift` metres right of the origin.
typedef struct stroll {
    int rate;
    double seconds, shift;
    int headless_frames; // At the start.
} stroll;

#define USUAL_STROLL ((stroll){.rate = 60, .seconds = 2})
void write_stroll(const char *path, stroll stroll);

#endif
