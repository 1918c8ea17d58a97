#include "io/gltf/usage.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

// The parts before MESHES are used whole. Of the others, an item is used if a used item refers to it.
typedef enum part {
    NODES,
    SKINS,
    ANIMATIONS,
    EXTENSIONS,
    MESHES,
    MATERIALS,
    TEXTURES,
    IMAGES,
    ACCESSORS,
    VIEWS,           // That are used whole, as a compressed mesh's is.
    EXTENSION_VIEWS, // That the root's extensions name, for purposes unknown.
    PART_COUNT
} part;

static const char *const part_names[PART_COUNT] = {"nodes",     "skins",       "animations", "extensions",
                                                   "meshes",    "materials",   "textures",   "images",
                                                   "accessors", "bufferViews", "bufferViews"};

// Every number under `key`, at any depth in an item of `from`, is an index into `to`. Extensions use the same keys as
// the core does, so theirs are found too. A part is complete before it is searched.
static const struct {
    const char *key;
    part from, to;
} references[] = {
    {"mesh", NODES, MESHES},
    {"attributes", NODES, ACCESSORS}, // EXT_mesh_gpu_instancing
    {"inverseBindMatrices", SKINS, ACCESSORS},
    {"input", ANIMATIONS, ACCESSORS},
    {"output", ANIMATIONS, ACCESSORS},
    {"textureProperties", EXTENSIONS, TEXTURES}, // VRM 0.x's materials
    {"texture", EXTENSIONS, TEXTURES},           // VRM 0.x's thumbnail
    {"thumbnailImage", EXTENSIONS, IMAGES},      // VRM 1.0's
    {"specularImages", EXTENSIONS, IMAGES},      // EXT_lights_image_based
    {"bufferView", EXTENSIONS, EXTENSION_VIEWS},
    {"attributes", MESHES, ACCESSORS},
    {"indices", MESHES, ACCESSORS},
    {"targets", MESHES, ACCESSORS},
    {"bufferView", MESHES, VIEWS}, // KHR_draco_mesh_compression
    {"material", MESHES, MATERIALS},
    {"index", MATERIALS, TEXTURES},
    {"source", TEXTURES, IMAGES},
};

typedef struct search {
    const gltf *file;
    const limber_allocator *allocator;
    const json *parts[PART_COUNT];
    bool *is_used[PART_COUNT];
    bool *is_buffer_used;
    gltf_usage *usage;
    size_t capacity;
    bool failed;
} search;

// ---- Items ----

// `key` is NULL once it has been found.
// NOLINTNEXTLINE(misc-no-recursion): JSON's nesting is limited.
static void mark(const json *value, const char *key, bool *is_used, uint32_t count) {
    uint32_t index = 0;
    if (!key && lb_json_index(value, count, &index))
        is_used[index] = true;
    for (uint32_t i = 0; i < lb_json_count(value); i++) {
        const char *own = value->items[i].key ? value->items[i].key : "";
        if (strcmp(own, "extras") != 0)
            mark(&value->items[i], key && strcmp(own, key) != 0 ? key : NULL, is_used, count);
    }
}

static void mark_items(search *found) {
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        part from = references[i].from, to = references[i].to;
        for (uint32_t item = 0; item < lb_json_count(found->parts[from]); item++)
            if (from < MESHES || found->is_used[from][item])
                mark(&found->parts[from]->items[item], references[i].key, found->is_used[to],
                     lb_json_count(found->parts[to]));
    }
}

// ---- Bytes ----

// 0 if it is absent.
static uint32_t whole_of(const json *object, const char *key) {
    uint32_t number = 0;
    lb_json_index(lb_json_get(object, key), UINT32_MAX, &number);
    return number;
}

static void add_range(search *found, const json *view, uint64_t offset, uint64_t size) {
    gltf_usage *usage = found->usage;
    span bytes;
    if (lb_gltf_view_bytes(found->file, view, &bytes, NULL) != LIMBER_OK || offset >= bytes.size)
        return;
    buffer_range *grown =
        lb_grow(found->allocator, usage->ranges, &found->capacity, usage->range_count + 1, sizeof *grown);
    found->failed |= !grown;
    if (!grown)
        return;
    size_t start = whole_of(view, "byteOffset") + (size_t)offset, room = bytes.size - (size_t)offset;
    size_t end = start + (size < room ? (size_t)size : room);
    usage->ranges = grown;
    grown[usage->range_count++] = (buffer_range){whole_of(view, "buffer"), start, end};
    found->is_buffer_used[whole_of(view, "buffer")] = true;
}

// `object` has a bufferView, and perhaps a byteOffset into it.
static void add_elements(search *found, const json *object, uint32_t count, size_t element_size) {
    uint32_t index = 0;
    if (count == 0 || !lb_json_index(lb_json_get(object, "bufferView"), lb_json_count(found->file->views), &index))
        return;
    const json *view = lb_json_at(found->file->views, index);
    uint64_t stride = whole_of(view, "byteStride") > 0 ? whole_of(view, "byteStride") : element_size;
    add_range(found, view, whole_of(object, "byteOffset"), (count - 1) * stride + element_size);
    const json *extensions = lb_json_get(view, "extensions");
    add_range(found, lb_json_get(extensions, "EXT_meshopt_compression"), 0, UINT32_MAX);
    add_range(found, lb_json_get(extensions, "KHR_meshopt_compression"), 0, UINT32_MAX);
}

static size_t component_size_of(const json *object) {
    return lb_gltf_component_size((gltf_component)whole_of(object, "componentType"));
}

// A matrix's columns are padded to four bytes.
static size_t element_size_of(const json *accessor) {
    static const struct {
        const char *name;
        size_t rows, columns;
    } types[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        size_t column = types[i].rows * component_size_of(accessor);
        if (lb_json_is(lb_json_get(accessor, "type"), types[i].name))
            return types[i].columns == 1 ? column : types[i].columns * ((column + 3) / 4 * 4);
    }
    return 0;
}

static void add_accessor(search *found, const json *accessor) {
    const json *sparse = lb_json_get(accessor, "sparse"), *indices = lb_json_get(sparse, "indices");
    add_elements(found, accessor, whole_of(accessor, "count"), element_size_of(accessor));
    add_elements(found, indices, whole_of(sparse, "count"), component_size_of(indices));
    add_elements(found, lb_json_get(sparse, "values"), whole_of(sparse, "count"), element_size_of(accessor));
}

static void add_ranges(search *found) {
    const gltf *file = found->file;
    for (uint32_t i = 0; i < lb_json_count(file->accessors); i++)
        if (found->is_used[ACCESSORS][i])
            add_accessor(found, lb_json_at(file->accessors, i));
    for (uint32_t i = 0; i < file->image_count; i++)
        if (found->is_used[IMAGES][i] && file->images[i].view && file->images[i].media_type)
            add_range(found, file->images[i].view, 0, UINT32_MAX);
    for (uint32_t i = 0; i < lb_json_count(file->views); i++)
        if (found->is_used[VIEWS][i])
            add_range(found, lb_json_at(file->views, i), 0, UINT32_MAX);

    // An extension may keep its data with the model's, but cannot bring in a file by itself.
    for (uint32_t i = 0; i < lb_json_count(file->views); i++)
        if (found->is_used[EXTENSION_VIEWS][i] && found->is_buffer_used[whole_of(lb_json_at(file->views, i), "buffer")])
            add_range(found, lb_json_at(file->views, i), 0, UINT32_MAX);
}

static int compare_ranges(const void *first, const void *second) {
    const buffer_range *a = first, *b = second;
    if (a->buffer != b->buffer)
        return a->buffer < b->buffer ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

limber_status lb_gltf_find_usage(const gltf *file, const limber_allocator *allocator, gltf_usage *usage,
                                 limber_error *error) {
    *usage = (gltf_usage){0};
    search found = {.file = file, .allocator = allocator, .usage = usage};
    found.is_buffer_used = lb_allocate(allocator, file->buffer_count, sizeof(bool));
    found.failed = !found.is_buffer_used;
    for (part each = 0; each < PART_COUNT; each++) {
        found.parts[each] = gltf_part(file, part_names[each]);
        if (each >= MESHES) {
            found.is_used[each] = lb_allocate(allocator, lb_json_count(found.parts[each]), sizeof(bool));
            found.failed |= !found.is_used[each];
        }
    }
    if (!found.failed) {
        mark_items(&found);
        add_ranges(&found);
    }
    if (usage->range_count > 1)
        qsort(usage->ranges, usage->range_count, sizeof *usage->ranges, compare_ranges);
    usage->is_image_used = found.is_used[IMAGES];
    found.is_used[IMAGES] = NULL;
    for (part each = MESHES; each < PART_COUNT; each++)
        lb_free(allocator, found.is_used[each]);
    lb_free(allocator, found.is_buffer_used);
    return found.failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

void lb_gltf_usage_free(gltf_usage *usage, const limber_allocator *allocator) {
    lb_free(allocator, usage->is_image_used);
    lb_free(allocator, usage->ranges);
}
