#include "live/platform.h"

#include <signal.h>
#include <stdlib.h>

enum { USUAL_WIDTH = 80 };

static volatile sig_atomic_t is_stopping;

static void request_stop(int signal_number) {
    is_stopping = 1;
    signal(signal_number, SIG_DFL);
}

static void catch_signal(int signal_number) {
    if (signal(signal_number, request_stop) == SIG_IGN)
        signal(signal_number, SIG_IGN); // As under nohup.
}

bool stop_is_requested(void) {
    return is_stopping;
}

#ifdef _WIN32

#include <windows.h>

void catch_stop_requests(void) {
    catch_signal(SIGINT);
    catch_signal(SIGBREAK);
}

// Sleep alone is good only to 16 ms.
void sleep_for(double seconds) {
    enum { HIGH_RESOLUTION = 2 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = (LONGLONG)(-1e7 * seconds)};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(1000 * seconds) + 1);
    if (timer)
        CloseHandle(timer);
}

int terminal_width(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen;
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode) || !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return 0;
    return GetConsoleScreenBufferInfo(console, &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1
                                                        : USUAL_WIDTH;
}

void set_default_variable(const char *name, const char *value) {
    if (!getenv(name))
        _putenv_s(name, value);
}

#else

#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

void catch_stop_requests(void) {
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
}

void sleep_for(double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
    nanosleep(&span, NULL);
}

int terminal_width(void) {
    struct winsize size;
    if (!isatty(STDERR_FILENO))
        return 0;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

void set_default_variable(const char *name, const char *value) {
    setenv(name, value, 0);
}

#endif
