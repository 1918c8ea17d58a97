#include "fbx/pivots.h"

#include "common/system.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdlib.h>

typedef struct aiNode node;
typedef struct aiNodeAnim channel;
typedef struct aiAnimation animation;
typedef struct aiMatrix4x4 matrix;

#define HELPER_MARK "_$AssimpFbx$_" // In a helper's name, between the node's and the part's.

static const matrix IDENTITY = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};

// The scene takes over the block.
static void *adopt(folded_scene *folded, void *block) {
    folded->blocks = grow(folded->blocks, folded->block_count, sizeof *folded->blocks);
    return folded->blocks[folded->block_count++] = block;
}

static void *own(folded_scene *folded, size_t count, size_t size) {
    return adopt(folded, allocate(count, size));
}

static bool is_helper(const node *part) {
    return part && strstr(part->mName.data, HELPER_MARK);
}

// The parts of a node's transform are itself and the helpers right above it. This gives the next, or NULL.
static const node *next_part(const node *part) {
    return is_helper(part->mParent) ? part->mParent : NULL;
}

// ---- Playing one channel ----

static const channel *find_channel(const animation *played, const node *part) {
    for (unsigned i = 0; played && i < played->mNumChannels; i++)
        if (strcmp(played->mChannels[i]->mNodeName.data, part->mName.data) == 0)
            return played->mChannels[i];
    return NULL;
}

// Both kinds of key begin with their time.
static double time_of(const void *keys, size_t key_size, unsigned index) {
    return *(const double *)(const void *)((const char *)keys + index * key_size);
}

// The keys on each side of `time`, and how far it is from the first to the second. There is at least one key.
static float bracket(const void *keys, size_t key_size, unsigned count, double time, unsigned pair[2]) {
    pair[0] = 0;
    pair[1] = count - 1;
    while (pair[1] - pair[0] > 1) {
        unsigned middle = pair[0] + (pair[1] - pair[0]) / 2;
        pair[time < time_of(keys, key_size, middle)] = middle;
    }
    double start = time_of(keys, key_size, pair[0]), gap = time_of(keys, key_size, pair[1]) - start;
    return gap > 0 ? (float)fmin(fmax((time - start) / gap, 0), 1) : 0;
}

static struct aiVector3D vector_at(const struct aiVectorKey *keys, unsigned count, double time) {
    unsigned pair[2];
    float t = bracket(keys, sizeof *keys, count, time, pair);
    struct aiVector3D a = keys[pair[0]].mValue, b = keys[pair[1]].mValue;
    return (struct aiVector3D){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

// `turn_after` goes between the rotation and the scale.
static matrix matrix_at(const channel *played, double time, const matrix *turn_after) {
    unsigned pair[2];
    const struct aiQuatKey *turns = played->mRotationKeys;
    float t = bracket(turns, sizeof *turns, played->mNumRotationKeys, time, pair);
    struct aiQuaternion rotation;
    aiQuaternionInterpolate(&rotation, &turns[pair[0]].mValue, &turns[pair[1]].mValue, t);
    aiQuaternionNormalize(&rotation);
    struct aiVector3D position = vector_at(played->mPositionKeys, played->mNumPositionKeys, time);
    struct aiVector3D scale = vector_at(played->mScalingKeys, played->mNumScalingKeys, time);
    matrix rigid, scaling;
    aiMatrix4FromScalingQuaternionPosition(&rigid, &(struct aiVector3D){1, 1, 1}, &rotation, &position);
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&rigid, turn_after);
    aiMultiplyMatrix4(&rigid, &scaling);
    return rigid;
}

static bool has_keys(const channel *played) {
    return played && played->mNumPositionKeys > 0 && played->mNumRotationKeys > 0 && played->mNumScalingKeys > 0;
}

// ---- Folding ----

// Assimp keys a node itself only with its whole transform. There it multiplies by the post-rotation, where FBX divides
// by it as the helper does. This undoes the one and does the other.
static matrix post_rotation_fix(const node *real) {
    matrix fix = IDENTITY;
    for (const node *part = next_part(real); part; part = next_part(part)) {
        if (strstr(part->mName.data, HELPER_MARK "PostRotation")) {
            fix = part->mTransformation;
            aiMultiplyMatrix4(&fix, &part->mTransformation);
        }
    }
    return fix;
}

// `played` is NULL for the rest pose.
static matrix local_at(const node *real, const animation *played, double time) {
    if (has_keys(find_channel(played, real))) {
        matrix fix = post_rotation_fix(real);
        return matrix_at(find_channel(played, real), time, &fix);
    }
    matrix local = IDENTITY;
    for (const node *part = real; part; part = next_part(part)) {
        const channel *keys = find_channel(played, part);
        matrix product = has_keys(keys) ? matrix_at(keys, time, &IDENTITY) : part->mTransformation;
        aiMultiplyMatrix4(&product, &local);
        local = product;
    }
    return local;
}

typedef struct key_times {
    double *items;
    size_t count;
} key_times;

static void add_times(key_times *times, const void *keys, size_t key_size, unsigned count) {
    for (unsigned i = 0; count > 1 && i < count; i++) { // A lone key is a constant, whose time means nothing.
        times->items = grow(times->items, times->count, sizeof *times->items);
        times->items[times->count++] = time_of(keys, key_size, i);
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Wherever any part of the node changes, or else one time of 0.
static key_times times_of(const node *real, const animation *played) {
    key_times times = {0};
    for (const node *part = real; part; part = next_part(part)) {
        const channel *keys = find_channel(played, part);
        if (has_keys(keys)) {
            add_times(&times, keys->mPositionKeys, sizeof *keys->mPositionKeys, keys->mNumPositionKeys);
            add_times(&times, keys->mRotationKeys, sizeof *keys->mRotationKeys, keys->mNumRotationKeys);
            add_times(&times, keys->mScalingKeys, sizeof *keys->mScalingKeys, keys->mNumScalingKeys);
        }
    }
    if (times.count == 0)
        return (key_times){allocate(1, sizeof(double)), 1};
    qsort(times.items, times.count, sizeof *times.items, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < times.count; i++)
        if (times.items[i] > times.items[kept - 1])
            times.items[kept++] = times.items[i];
    times.count = kept;
    return times;
}

static bool is_keyed(const node *real, const animation *played) {
    for (const node *part = real; part; part = next_part(part))
        if (has_keys(find_channel(played, part)))
            return true;
    return false;
}

static void fold_channel(folded_scene *folded, const node *real, const animation *played, animation *made) {
    if (!is_keyed(real, played))
        return;
    key_times times = times_of(real, played);
    channel *keys = made->mChannels[made->mNumChannels++] = own(folded, 1, sizeof *keys);
    keys->mNodeName = real->mName;
    keys->mNumPositionKeys = keys->mNumRotationKeys = keys->mNumScalingKeys = (unsigned)times.count;
    keys->mPositionKeys = own(folded, times.count, sizeof *keys->mPositionKeys);
    keys->mRotationKeys = own(folded, times.count, sizeof *keys->mRotationKeys);
    keys->mScalingKeys = own(folded, times.count, sizeof *keys->mScalingKeys);
    for (size_t i = 0; i < times.count; i++) {
        matrix local = local_at(real, played, times.items[i]);
        keys->mPositionKeys[i].mTime = keys->mRotationKeys[i].mTime = keys->mScalingKeys[i].mTime = times.items[i];
        aiDecomposeMatrix(&local, &keys->mScalingKeys[i].mValue, &keys->mRotationKeys[i].mValue,
                          &keys->mPositionKeys[i].mValue);
        aiQuaternionNormalize(&keys->mRotationKeys[i].mValue);
    }
    free(times.items);
}

// glTF has no times below 0.
static void start_at_zero(const animation *made) {
    double start = INFINITY;
    for (unsigned i = 0; i < made->mNumChannels; i++)
        if (made->mChannels[i]->mNumPositionKeys > 1)
            start = fmin(start, made->mChannels[i]->mPositionKeys[0].mTime);
    for (unsigned i = 0; i < made->mNumChannels; i++) {
        const channel *keys = made->mChannels[i];
        for (unsigned k = 0; keys->mNumPositionKeys > 1 && k < keys->mNumPositionKeys; k++)
            keys->mRotationKeys[k].mTime = keys->mScalingKeys[k].mTime = keys->mPositionKeys[k].mTime -= start;
    }
}

// A node, and its copy.
typedef struct node_pair {
    const node *imported;
    node *made;
} node_pair;

// `parent` is NULL for the root.
static node *copy_node(folded_scene *folded, const node *from, node *parent) {
    node *made = own(folded, 1, sizeof *made);
    *made = (node){.mName = from->mName,
                   .mTransformation = local_at(from, NULL, 0),
                   .mParent = parent,
                   .mNumMeshes = from->mNumMeshes,
                   .mMeshes = from->mMeshes};
    if (parent) {
        parent->mChildren = grow(parent->mChildren, parent->mNumChildren, sizeof(node *));
        parent->mChildren[parent->mNumChildren++] = made;
    }
    return made;
}

// Lists every node, parents first. A helper's `made` is that of the real node above it.
static node_pair *copy_nodes(folded_scene *folded, const node *root, size_t *count) {
    node_pair *pairs = grow(NULL, 0, sizeof *pairs);
    pairs[0] = (node_pair){root, copy_node(folded, root, NULL)};
    *count = 1;
    for (size_t i = 0; i < *count; i++) {
        node_pair parent = pairs[i];
        for (unsigned k = 0; k < parent.imported->mNumChildren; k++) {
            const node *child = parent.imported->mChildren[k];
            pairs = grow(pairs, *count, sizeof *pairs);
            pairs[(*count)++] =
                (node_pair){child, is_helper(child) ? parent.made : copy_node(folded, child, parent.made)};
        }
    }
    for (size_t i = 0; i < *count; i++)
        if (!is_helper(pairs[i].imported))
            adopt(folded, pairs[i].made->mChildren);
    return pairs;
}

folded_scene fold_pivots(const struct aiScene *imported) {
    folded_scene folded = {.scene = *imported};
    size_t count = 0;
    node_pair *pairs = copy_nodes(&folded, imported->mRootNode, &count);
    folded.scene.mRootNode = pairs[0].made;
    folded.scene.mNumAnimations = 0;
    folded.scene.mAnimations = own(&folded, imported->mNumAnimations, sizeof(animation *));
    for (unsigned i = 0; i < imported->mNumAnimations; i++) {
        const animation *played = imported->mAnimations[i];
        animation *made = own(&folded, 1, sizeof *made);
        *made = (animation){.mName = played->mName,
                            .mDuration = played->mDuration,
                            .mTicksPerSecond = played->mTicksPerSecond,
                            .mChannels = own(&folded, count, sizeof(channel *))};
        for (size_t k = 0; k < count; k++)
            if (!is_helper(pairs[k].imported))
                fold_channel(&folded, pairs[k].imported, played, made);
        start_at_zero(made);
        if (made->mNumChannels > 0)
            folded.scene.mAnimations[folded.scene.mNumAnimations++] = made;
    }
    free(pairs);
    return folded;
}

void folded_scene_free(folded_scene *folded) {
    for (size_t i = 0; i < folded->block_count; i++)
        free(folded->blocks[i]);
    free(folded->blocks);
}
