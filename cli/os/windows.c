// The program on Windows. Its manifest makes UTF-8 the code page of arguments and paths, so narrow functions serve.
#include "os/os.h"

#include "common/system.h"

#include <signal.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

// Has the C library expand *.bvh, which no shell here does.
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier): the name is MinGW's.

static UINT old_code_page;
static void (*volatile clean_up_at_stop)(void);

void prepare_terminal(void) {
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void restore_terminal(void) {
    // NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): here a handler runs on a thread of its own.
    SetConsoleOutputCP(old_code_page);
}

double now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

typedef struct job {
    void (*task)(void *context);
    void *context;
    HANDLE thread;
} job;

static DWORD WINAPI run_job(void *context) {
    const job *job = context;
    job->task(job->context);
    return 0;
}

bool run_in_threads(void (*task)(void *context), void *const *contexts, size_t count) {
    job jobs[MOST_THREADS];
    size_t started = 1;
    for (; started < count; started++) {
        job *next = &jobs[started];
        *next = (job){.task = task, .context = contexts[started]};
        next->thread = CreateThread(NULL, 0, run_job, next, 0, NULL);
        if (!next->thread)
            break;
    }
    task(contexts[0]);
    for (size_t i = 1; i < started; i++) {
        WaitForSingleObject(jobs[i].thread, INFINITE);
        CloseHandle(jobs[i].thread);
    }
    return started == count;
}

// The handler is reset on entry, so the signal then ends the program.
static void stop(int signal_number) {
    clean_up_at_stop();
    restore_terminal();
    raise(signal_number);
}

void clean_up_when_stopped(void (*clean_up)(void)) {
    clean_up_at_stop = clean_up;
    signal(SIGINT, stop);
    signal(SIGBREAK, stop);
}

// A handler that is added later is asked first, on a thread of its own, and so keeps the others waiting.
static SRWLOCK hold = SRWLOCK_INIT;

static BOOL WINAPI wait_for_release(DWORD event) {
    (void)event;
    AcquireSRWLockShared(&hold);
    ReleaseSRWLockShared(&hold);
    return FALSE;
}

void hold_stops(void) {
    AcquireSRWLockExclusive(&hold);
    SetConsoleCtrlHandler(wait_for_release, TRUE);
}

void release_stops(void) {
    ReleaseSRWLockExclusive(&hold);
}

// Opens a file only to ask about it.
static HANDLE look_at(const char *path) {
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
}

// Here stat gives every file the same number.
static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return is_known;
}

bool is_same_file(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return identify(path, &a) && identify(other, &b) && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}
