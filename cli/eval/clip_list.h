// The clips that a command line names: files, and folders of them.
#ifndef LIMBER_CLI_EVAL_CLIP_LIST_H
#define LIMBER_CLI_EVAL_CLIP_LIST_H

#include <stddef.h>

typedef struct listed_clip {
    char *path;
    char *name; // The file's, less its extension.
    char *kind; // From the clips.tsv beside it. Empty if that gives none.
} listed_clip;

typedef struct clip_list {
    listed_clip *clips;
    size_t count;
} clip_list;

// Adds a file, or a folder's BVH files in order of name.
void clip_list_add(clip_list *list, const char *path);
void clip_list_free(clip_list *list);

#endif
