// Runs the real program, in a scratch folder that each test has to itself.
#include "cli/harness.h"

#include <dirent.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/limber-test-XXXXXX";
static char *last_out, *last_err;

// The program's output is caught one folder up, where count_files does not see it.
void enter_scratch(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0 && mkdir("work", 0700) == 0 && chdir("work") == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void leave_scratch(void) {
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

pid_t start_program(const char *const *words) {
    pid_t process = fork();
    if (process == 0) {
        if (freopen("../out", "w", stdout) && freopen("../err", "w", stderr))
            execv(words[0], (char *const *)words);
        _exit(127);
    }
    cr_assert(process > 0);
    return process;
}

outcome finish_program(pid_t process) {
    int status = 0;
    cr_assert_eq(waitpid(process, &status, 0), process);
    free(last_out);
    free(last_err);
    last_out = read_file("../out", NULL);
    last_err = read_file("../err", NULL);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), last_out, last_err};
}

outcome run_program(const char *const *words) {
    return finish_program(start_program(words));
}

const char *expect_success(outcome outcome) {
    cr_assert(outcome.status == 0 && !*outcome.err, "exit status %d, and: %s", outcome.status, outcome.err);
    return outcome.out;
}

void expect_refusal(outcome outcome, const char *message) {
    cr_assert_eq(outcome.status, 2, "exit status %d, expecting \"%s\", and: %s", outcome.status, message, outcome.err);
    assert_holds(outcome.err, message);
}

char *read_file(const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) {
        cr_assert_fail("cannot open %s", path);
        abort();
    }
    char *bytes = calloc((size_t)status.st_size + 1, 1);
    size_t count = fread(bytes, 1, (size_t)status.st_size, file);
    (void)fclose(file);
    if (size)
        *size = count;
    return bytes;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

bool same_files(const char *a, const char *b) {
    size_t a_size = 0, b_size = 0;
    char *a_bytes = read_file(a, &a_size), *b_bytes = read_file(b, &b_size);
    bool same = a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
    free(a_bytes);
    free(b_bytes);
    return same;
}

int count_files(void) {
    DIR *folder = opendir(".");
    int count = -2;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

double number_after(const char *json, const char *const *keys) {
    for (; *keys; keys++) {
        char quoted[128];
        int length = snprintf(quoted, sizeof quoted, "\"%s\":", *keys);
        assert_holds(json, quoted);
        json = strstr(json, quoted) + length;
    }
    char *end = NULL;
    double number = strtod(json, &end);
    return end > json ? number : NAN;
}

void write_stroll(const char *path, stroll stroll) {
    FILE *file = fopen(path, "w");
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw,tracked\n", file);
    for (int frame = 0; frame <= lround(stroll.seconds * stroll.rate); frame++) {
        double time = (double)frame / stroll.rate, x = stroll.shift, z = -0.5 * time, wave = 0.1 * sin(3 * time);
        (void)fprintf(file, "%f,head,%f,1.55,%f,0,0,0,1,%d\n", time, x, z, frame >= stroll.headless_frames);
        (void)fprintf(file, "%f,left_hand,%f,%f,%f,0,0,0,1,1\n", time, x - 0.25, 1.15 + wave, z - 0.2);
        (void)fprintf(file, "%f,right_hand,%f,%f,%f,0,0,0,1,1\n", time, x + 0.25, 1.15 - wave, z - 0.2);
    }
    cr_assert_eq(fclose(file), 0);
}
