// The clips that a command line names: files, and folders of them.
#include "eval/clip_list.h"

#include "common/system.h"
#include "common/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_file(clip_list *list, const char *path) {
    const char *name = lb_file_name(path), *dot = strrchr(name, '.');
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

// Cuts the next field out of a table's text, without its quotes or the spaces around it. Returns what ended it.
static char take_field(char **text, char delimiter, const char **field) {
    char *at = *text + strspn(*text, " "), *end = at;
    *field = at;
    bool is_quoted = *at == '"';
    for (at += is_quoted; *at && (is_quoted || (*at != delimiter && *at != '\r' && *at != '\n')); at++) {
        if (is_quoted && *at == '"' && at[1] != '"') {
            is_quoted = false;
        } else {
            at += is_quoted && *at == '"';
            *end++ = *at;
        }
    }
    char ending = *at;
    while (end > *field && end[-1] == ' ')
        end--;
    *end = '\0';
    *text = at + (ending != '\0');
    return ending;
}

static void set_kind(listed_clip *clips, size_t count, const char *name, const char *kind) {
    for (listed_clip *clip = clips; clip < clips + count; clip++) {
        if (strcasecmp(name, clip->name) == 0 || strcasecmp(name, lb_file_name(clip->path)) == 0) {
            free(clip->kind);
            clip->kind = format_text("%s", kind);
        }
    }
}

enum { NAME_COLUMN, KIND_COLUMN, COLUMN_COUNT };

// Takes a row, and returns whether it names both columns.
static bool take_header(char **text, char delimiter, size_t columns[COLUMN_COUNT]) {
    columns[NAME_COLUMN] = columns[KIND_COLUMN] = SIZE_MAX;
    const char *field = NULL;
    for (size_t i = 0, goes_on = true; goes_on; i++) {
        goes_on = take_field(text, delimiter, &field) == delimiter;
        if (strcasecmp(field, "clip") == 0 || strcasecmp(field, "kind") == 0)
            columns[strcasecmp(field, "clip") == 0 ? NAME_COLUMN : KIND_COLUMN] = i;
    }
    return columns[NAME_COLUMN] != SIZE_MAX && columns[KIND_COLUMN] != SIZE_MAX;
}

static void read_kinds(const char *path, listed_clip *clips, size_t count) {
    char *table = read_text_file(path).bytes, *rest = table;
    char delimiter = (char)(strchr(table, '\t') ? '\t' : strchr(table, ';') ? ';' : ',');
    size_t columns[COLUMN_COUNT];
    while (!take_header(&rest, delimiter, columns))
        if (!*rest)
            die("%s: there is no header with the columns \"clip\" and \"kind\"", path);
    while (*rest) {
        const char *field = NULL, *name = NULL, *kind = NULL;
        for (size_t i = 0, goes_on = true; goes_on; i++) {
            goes_on = take_field(&rest, delimiter, &field) == delimiter;
            name = i == columns[NAME_COLUMN] ? field : name;
            kind = i == columns[KIND_COLUMN] ? field : kind;
        }
        if (name && kind)
            set_kind(clips, count, name, kind);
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
    char *index = format_text("%.*sclips.tsv", (int)(lb_file_name(added) - added), added);
    if (file_exists(index))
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
