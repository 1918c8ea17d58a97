// A slow temporary file, as the program's outputs are, on a file system that has unnamed files and as on one that has
// none.
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include "cli/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

#ifdef O_TMPFILE
static const int unnamed_flag = O_TMPFILE;
static bool has_unnamed_files;
#undef O_TMPFILE
#define O_TMPFILE (has_unnamed_files ? unnamed_flag : 0) // Without it, opening the folder fails.
#endif

#include "util/disk_posix.c" // NOLINT(bugprone-suspicious-include)

SCRATCH_SUITE(temporary);

static temporary_file temporary;

// NULL on failure.
static FILE *create_temporary(void) {
    temporary = (temporary_file){.path = "out.tmp", .target = "out", .is_slow = true};
    return lb_disk_create_temporary(&temporary) ? temporary.file : NULL;
}

// Returns once the child has written, and stopped itself.
static pid_t start_writer(void) {
    pid_t process = fork();
    if (process == 0) {
        FILE *file = create_temporary();
        if (file && fputs("half", file) >= 0 && fflush(file) == 0)
            (void)raise(SIGSTOP);
        _exit(1);
    }
    int status = 0;
    cr_assert(waitpid(process, &status, WUNTRACED) == process && WIFSTOPPED(status));
    return process;
}

static void kill_writer(pid_t process) {
    cr_assert(kill(process, SIGKILL) == 0 && waitpid(process, NULL, 0) == process);
}

static void assert_next_writer_leaves_only_its_output(void) {
    FILE *file = create_temporary();
    cr_assert(file && fputs("whole", file) >= 0 && fflush(file) == 0 && lb_disk_commit(&temporary));
    cr_assert_eq(count_files(), 1);
    write_file("../expected", "whole");
    cr_assert(same_files("out", "../expected"));
}

Test(temporary, a_named_file_is_spared_while_its_writer_lives_and_cleared_after) {
    pid_t writer = start_writer();
    bool is_refused = !create_temporary() && errno == EBUSY;
    kill_writer(writer);
    cr_assert(is_refused && count_files() == 1);
    assert_next_writer_leaves_only_its_output();
}

Test(temporary, a_named_file_is_removed_by_what_an_interruption_calls) {
    FILE *file = create_temporary();
    cr_assert(file && count_files() == 1);
    lb_disk_abandon(&temporary);
    cr_assert_eq(count_files(), 0);
    (void)fclose(file);
}

#ifdef O_TMPFILE
Test(temporary, an_unnamed_file_dies_with_its_writer) {
    has_unnamed_files = true;
    kill_writer(start_writer());
    cr_assert_eq(count_files(), 0);
    write_file("out.tmp", "left between the link and the rename");
    assert_next_writer_leaves_only_its_output();
}
#endif
