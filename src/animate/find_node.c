// Finds the node that a person means by a name.
#include "limber/attach.h"

#include "base/error.h"
#include "base/text.h"
#include "rig/rig_data.h"

// From the worst to the best.
typedef enum name_fit { FITS_NOT, FITS_AFTER_PREFIX, FITS_AS_BONE, FITS_LOOSELY, FITS_EXACTLY } name_fit;

static bool is_punctuation(char c) {
    return c != '\0' && strchr(" _-.:|/", c);
}

static bool spell_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        while (is_punctuation(*a))
            a++;
        while (is_punctuation(*b))
            b++;
        if (lower_case(*a) != lower_case(*b))
            return false;
        if (!*a)
            return true;
    }
}

// A prefix ends with punctuation or, since some loaders strip that, before a capital.
static bool ends_with_words(const char *name, const char *words) {
    for (const char *at = name; at[0] && at[1]; at++) {
        bool starts_word = is_punctuation(at[0]) || (lower_case(at[0]) == at[0] && lower_case(at[1]) != at[1]);
        if (starts_word && spell_alike(at + 1, words))
            return true;
    }
    return false;
}

static const char *without_namespace(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            name = at + 1;
    return name;
}

static limber_bone bone_at(const limber_rig *rig, int32_t node) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (limber_rig_get_bone_node(rig, bone) == node)
            return bone;
    return LIMBER_NONE;
}

static name_fit fit_of(const char *own, limber_bone bone, const char *asked) {
    const char *bare = without_namespace(asked);
    if (strcmp(own, asked) == 0)
        return FITS_EXACTLY;
    if (spell_alike(bare, ""))
        return FITS_NOT;
    if (spell_alike(without_namespace(own), bare))
        return FITS_LOOSELY;
    if (bone != LIMBER_NONE && spell_alike(limber_bone_name(bone), bare))
        return FITS_AS_BONE;
    return ends_with_words(own, bare) ? FITS_AFTER_PREFIX : FITS_NOT;
}

static bool moves_with_a_bone(const limber_rig *rig, int32_t node) {
    while (node != LIMBER_NONE && bone_at(rig, node) == LIMBER_NONE)
        node = rig->nodes[node].parent;
    return node != LIMBER_NONE;
}

// A mesh named "Head" beside the skeleton loses to any joint that fits, and a helper loses a tie with a bone.
static int rank_of(const limber_rig *rig, int32_t node, const char *name) {
    limber_bone bone = bone_at(rig, node);
    name_fit fit = fit_of(rig->nodes[node].name, bone, name);
    if (fit == FITS_NOT)
        return 0;
    return 100 * moves_with_a_bone(rig, node) + 2 * (int)fit + (bone != LIMBER_NONE);
}

limber_status limber_rig_find_node(const limber_rig *rig, const char *name, int32_t *node, limber_error *error) {
    *node = LIMBER_NONE;
    if (!rig || !name || !*name)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "finding a node needs a rig and a name");
    int32_t best = LIMBER_NONE;
    int32_t rival = LIMBER_NONE;
    int best_rank = 0;
    for (int32_t i = 0, count = (int32_t)rig->info.node_count; i < count; i++) {
        int rank = rank_of(rig, i, name);
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
            rival = LIMBER_NONE;
        } else if (rank > 0 && rank == best_rank && strcmp(rig->nodes[i].name, rig->nodes[best].name) != 0) {
            rival = i;
        }
    }
    if (best == LIMBER_NONE)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "no node or bone is named \"%.100s\"", name);
    if (rival != LIMBER_NONE)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "\"%.100s\" could be \"%.100s\" or \"%.100s\"", name,
                    rig->nodes[best].name, rig->nodes[rival].name);
    *node = best;
    return LIMBER_OK;
}
