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

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr): it comes as a number.
}

const char *lb_disk_map(FILE *file, size_t size) {
    HANDLE mapping = CreateFileMappingW(handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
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

// Unlocking pages that are not locked takes them out of the working set.
void lb_disk_release(const char *bytes, size_t size) {
    if (size > 0)
        VirtualUnlock((void *)bytes, size);
}

bool lb_disk_is_read_only(const char *path) {
    wchar_t wide[LONGEST_PATH];
    DWORD attributes = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

bool lb_disk_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

// Here rename refuses to replace a file. MoveFileEx does too, if another program has it open.
bool lb_disk_rename(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    errno = EACCES;
    return widen(from, wide_from) && widen(to, wide_to) &&
           MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

// ---- Temporary files ----

// The system then deletes it when its handle closes, however the process ends.
static void set_deletion(HANDLE file, bool is_wanted) {
    FILE_DISPOSITION_INFO disposition = {is_wanted};
    SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

// The handle is not shared, so a file that can be opened has no living writer. Permissions come from the folder.
bool lb_disk_create_temporary(temporary_file *temporary) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(temporary->path, wide))
        return false;
    HANDLE handle = CreateFileW(wide, GENERIC_WRITE | DELETE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        DWORD cause = GetLastError();
        errno = cause == ERROR_PATH_NOT_FOUND ? ENOENT : cause == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
        return false;
    }
    set_deletion(handle, true);
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    temporary->file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!temporary->file)
        _close(descriptor);
    return temporary->file != NULL;
}

bool lb_disk_commit(temporary_file *temporary) {
    if (!lb_disk_sync(temporary->file)) {
        lb_disk_discard(temporary);
        return false;
    }
    set_deletion(handle_of(temporary->file), false);
    if (fclose(temporary->file) == 0 && lb_disk_rename(temporary->path, temporary->target))
        return true;
    wchar_t wide[LONGEST_PATH];
    if (widen(temporary->path, wide))
        DeleteFileW(wide);
    return false;
}

void lb_disk_discard(temporary_file *temporary) {
    int cause = errno;
    (void)fclose(temporary->file);
    errno = cause;
}

void lb_disk_abandon(temporary_file *temporary) {
    (void)temporary;
}

#endif
