// Files on Windows. Its narrow functions read a path in the host's code page, so only the wide ones are used.
#include "util/disk.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>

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

const char *lb_disk_map(FILE *file, size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number.
    HANDLE mapping = CreateFileMappingW((HANDLE)_get_osfhandle(_fileno(file)), NULL, PAGE_READONLY, 0, 0, NULL);
    if (!mapping)
        return NULL;
    const char *bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    return bytes;
}

void lb_disk_unmap(const char *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

bool lb_disk_is_read_only(const char *path) {
    wchar_t wide[LONGEST_PATH];
    DWORD attributes = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

// The handle is not shared, so a file that can be opened has no living writer.
FILE *lb_disk_create_temporary(const char *path, const char *replaced) {
    (void)replaced; // Permissions come from the folder.
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide))
        return NULL;
    HANDLE handle = CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (file)
        return file;
    if (descriptor < 0)
        CloseHandle(handle);
    else
        _close(descriptor);
    DeleteFileW(wide);
    return NULL;
}

static void remove_file(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide))
        DeleteFileW(wide);
}

// Here rename refuses to replace a file. MoveFileEx does too, if another program has it open.
bool lb_disk_commit(FILE *temporary, const char *path, const char *replaced) {
    if (_commit(_fileno(temporary)) != 0) {
        lb_disk_discard(temporary, path);
        return false;
    }
    wchar_t from[LONGEST_PATH], to[LONGEST_PATH];
    if (fclose(temporary) == 0 && widen(path, from) && widen(replaced, to) &&
        MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    remove_file(path);
    errno = EACCES;
    return false;
}

void lb_disk_discard(FILE *temporary, const char *path) {
    int cause = errno;
    (void)fclose(temporary);
    remove_file(path);
    errno = cause;
}

#endif
