// The program on Linux and macOS.
#include "os/os.h"

#include "common/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
static void (*volatile clean_up_at_stop)(void);
static sigset_t mask_before_hold;

void prepare_terminal(void) {
}

void restore_terminal(void) {
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

typedef struct job {
    void (*task)(void *context);
    void *context;
    pthread_t thread;
} job;

static void *run_job(void *context) {
    const job *job = context;
    job->task(job->context);
    return NULL;
}

bool run_in_threads(void (*task)(void *context), void *const *contexts, size_t count) {
    job jobs[MOST_THREADS];
    size_t started = 1;
    for (; started < count; started++) {
        job *next = &jobs[started];
        *next = (job){.task = task, .context = contexts[started]};
        if (pthread_create(&next->thread, NULL, run_job, next) != 0)
            break;
    }
    task(contexts[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(jobs[i].thread, NULL);
    return started == count;
}

// The handler is reset on entry, so the signal then ends the program as it would have.
static void stop(int signal_number) {
    clean_up_at_stop();
    raise(signal_number);
}

void clean_up_when_stopped(void (*clean_up)(void)) {
    clean_up_at_stop = clean_up;
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue; // As under nohup.
        action.sa_handler = stop;
        action.sa_flags = (int)SA_RESETHAND;
        sigaction(stops[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // Past a size limit, let the write fail instead.
}

void hold_stops(void) {
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaddset(&held, stops[i]);
    pthread_sigmask(SIG_BLOCK, &held, &mask_before_hold);
    signal(SIGXFSZ, SIG_IGN);
}

void release_stops(void) {
    pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
}

bool is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
