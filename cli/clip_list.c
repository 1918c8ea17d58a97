// The clips that a command line names: files, and folders of them.
#include "clip_list.h"

#include "system.h"
#include "terminal.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define FIELD_ENDS "\t\r\n"

static void add_file(clip_list *list, const char *path) {
    const char *name = file_name(path), *dot = strrchr(name, '.');
    list->clips = grow(list->clips, list->count, sizeof *list->clips);
    list->clips[list->count++] = (listed_clip){
        .path = format_text("%s", path),
        .name = format_text("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name),
        .kind = format_text("%s", ""),
    };
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const listed_clip *)a)->path, ((const listed_clip *)b)->path);
}

static void add_folder(clip_list *list, const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries)
        die("%s: cannot open: %s", folder, strerror(errno));
    size_t first = list->count;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.' || !has_extension(entry->d_name, ".bvh"))
            continue;
        char *path = format_text("%s/%s", folder, entry->d_name);
        add_file(list, path);
        free(path);
    }
    closedir(entries);
    if (list->count == first)
        die("%s: has no .bvh files", folder);
    qsort(list->clips + first, list->count - first, sizeof *list->clips, compare_paths);
}

// Where a field of a tab-separated line begins. NULL past the line's last.
static const char *field_of(const char *line, size_t index) {
    for (; index > 0; index--) {
        line += strcspn(line, FIELD_ENDS);
        if (*line++ != '\t')
            return NULL;
    }
    return line;
}

static bool field_is(const char *field, const char *text) {
    return field && strcspn(field, FIELD_ENDS) == strlen(text) && strncasecmp(field, text, strlen(text)) == 0;
}

static size_t find_column(const char *path, const char *header, const char *name) {
    for (size_t index = 0; field_of(header, index); index++)
        if (field_is(field_of(header, index), name))
            return index;
    die("%s: line 1: there is no column \"%s\"", path, name);
}

static void read_kinds(const char *path, listed_clip *clips, size_t count) {
    char *table = read_text_file(path);
    size_t name_column = find_column(path, table, "clip"), kind_column = find_column(path, table, "kind");
    for (const char *line = table; (line = strchr(line, '\n'));) {
        line++;
        const char *name = field_of(line, name_column), *kind = field_of(line, kind_column);
        for (listed_clip *clip = clips; kind && clip < clips + count; clip++) {
            if (field_is(name, clip->name) || field_is(name, file_name(clip->path))) {
                free(clip->kind);
                clip->kind = format_text("%.*s", (int)strcspn(kind, FIELD_ENDS), kind);
            }
        }
    }
    free(table);
}

void clip_list_add(clip_list *list, const char *path) {
    size_t first = list->count;
    if (is_folder(path))
        add_folder(list, path);
    else
        add_file(list, path);

    const char *added = list->clips[first].path;
    char *index = format_text("%.*sclips.tsv", (int)(file_name(added) - added), added);
    if (access(index, F_OK) == 0)
        read_kinds(index, list->clips + first, list->count - first);
    free(index);
}

void clip_list_free(clip_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->clips[i].path);
        free(list->clips[i].name);
        free(list->clips[i].kind);
    }
    free(list->clips);
}
