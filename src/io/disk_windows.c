// Files on Windows. Its narrow functions read a path in the host's code page, so only the wide ones are used.
#include "io/disk.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

// Opens anything, even a folder or a file that another program holds, but only to ask about it.
static HANDLE look_at(const wchar_t *path) {
    return CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

disk_entry lb_disk_find(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide))
        return DISK_UNKNOWN;
    HANDLE entry = look_at(wide);
    if (entry == INVALID_HANDLE_VALUE) {
        DWORD cause = GetLastError();
        return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? DISK_ABSENT : DISK_UNKNOWN;
    }
    bool is_file = GetFileType(entry) == FILE_TYPE_DISK && !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_DIRECTORY);
    CloseHandle(entry);
    return is_file ? DISK_FILE : DISK_OTHER;
}

const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]) {
    wchar_t wide[LONGEST_PATH];
    HANDLE entry = widen(path, wide) ? look_at(wide) : INVALID_HANDLE_VALUE;
    if (entry == INVALID_HANDLE_VALUE)
        return path;
    DWORD length = GetFinalPathNameByHandleW(entry, wide, LONGEST_PATH, 0);
    CloseHandle(entry);
    bool is_found = length > 0 && length < LONGEST_PATH &&
                    WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, room, LONGEST_PATH, NULL, NULL);
    return is_found ? room : path;
}

FILE *lb_disk_open(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

uint64_t lb_disk_size(FILE *file) {
    int64_t size = _filelengthi64(_fileno(file));
    return size > 0 ? (uint64_t)size : 0;
}

// The old C library that MinGW uses knows no "x" in a mode.
FILE *lb_disk_create(const char *path, const char *replaced) {
    (void)replaced; // Permissions come from the folder.
    wchar_t wide[LONGEST_PATH];
    int descriptor =
        widen(path, wide) ? _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE) : -1;
    if (descriptor < 0)
        return NULL;
    FILE *file = _fdopen(descriptor, "wb");
    if (!file) {
        _close(descriptor);
        DeleteFileW(wide);
    }
    return file;
}

bool lb_disk_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

// Here rename refuses to replace a file. This does too, if the file is read-only or another program has it open.
bool lb_disk_move_over(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    errno = EACCES;
    return widen(from, wide_from) && widen(to, wide_to) &&
           MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

void lb_disk_remove(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide))
        DeleteFileW(wide);
}

#endif
