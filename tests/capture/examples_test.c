// The examples that take a file. Each fails by itself if its outcome is wrong.
#include "capture/tape.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int exit_status_of(const char *program, const char *file) {
    char *const words[] = {(char *)program, (char *)file, NULL}, *const environment[] = {NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    int status = 0;
    cr_assert_eq(posix_spawn(&process, program, &quiet, NULL, words, environment), 0);
    cr_assert_eq(waitpid(process, &status, 0), process);
    posix_spawn_file_actions_destroy(&quiet);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

Test(examples, the_saber_game_holds_its_hilts_through_real_replays) {
    cr_assert_eq(exit_status_of(SABER_GAME, shared_file("data/recordings/beatsaber_short.bsor")), 0);
    cr_assert_eq(exit_status_of(SABER_GAME, shared_file("data/recordings/beatsaber_expert.bsor")), 0);
}

Test(examples, the_engine_loop_records_a_capture_that_plays) {
    char path[] = "/tmp/limber-engine-loop-XXXXXX";
    cr_assert_eq(close(mkstemp(path)), 0);
    int status = exit_status_of(ENGINE_LOOP, path);
    tape tape = tape_load(path);
    unlink(path);
    ending end = tape_play_all(&tape, NULL);
    cr_assert(status == 0 && end.report.update_count > 1000 && end.report.difference_count == 0);
    cr_assert_str_empty(end.notes);
    free(tape.bytes);
}
