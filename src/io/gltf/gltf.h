// Reading glTF 2.0, as text or as GLB.
#ifndef LIMBER_IO_GLTF_GLTF_H
#define LIMBER_IO_GLTF_GLTF_H

#include "io/avatar/skeleton.h"
#include "rig/notes.h"
#include "util/json.h"

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    GLB_JSON_CHUNK = 0x4e4f534a,
    GLB_BINARY_CHUNK = 0x004e4942,
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
};

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

// The value is the number of components.
typedef enum gltf_shape { GLTF_SCALAR = 1, GLTF_VEC3 = 3, GLTF_VEC4 = 4, GLTF_MAT4 = 16 } gltf_shape;

// A buffer's or an image's bytes. There are none for a compressed buffer's fallback, or an image that is missing.
typedef struct gltf_resource {
    span data;
    buffer storage;         // Holds them, unless they are in the GLB or a buffer view.
    bool is_external;       // They are from another file.
    const json *view;       // That an image is in, or NULL.
    const char *media_type; // Of an image. NULL if the bytes are not known to be one.
} gltf_resource;

typedef struct gltf {
    span mapped; // The file, if it is mapped into memory.
    json_document document;
    const json *nodes, *accessors, *views;
    gltf_resource *buffers, *images;
    uint32_t buffer_count, image_count;
    size_t resource_bytes; // Of their storage.
    rig_notes notes;       // On the images that are missing. A BVH avatar keeps its notes here too.
} gltf;

bool lb_is_gltf(span bytes);

// The bytes and the allocator must outlive the file, which is to be freed even if this fails.
limber_status lb_gltf_open(gltf *file, span bytes, const limber_resolver *resolver, const limber_allocator *allocator,
                           limber_error *error);
void lb_gltf_free(gltf *file, const limber_allocator *allocator);

// One of the root's items, such as "skins".
static inline const json *gltf_part(const gltf *file, const char *key) {
    return lb_json_get(file->document.root, key);
}

// The bytes of a buffer view, or of an extension's object that has the same fields. Empty if its buffer has none.
limber_status lb_gltf_view_bytes(const gltf *file, const json *view, span *bytes, limber_error *error);

// ---- Accessors ----

// Elements in a buffer view. Without `bytes` they are all zero.
typedef struct gltf_elements {
    const char *bytes;
    size_t stride;
    gltf_component component;
} gltf_elements;

typedef struct gltf_accessor {
    gltf_shape shape;
    bool is_normalised;
    uint32_t count, sparse_count;
    gltf_elements dense, sparse_indices, sparse_values;
} gltf_accessor;

const char *lb_gltf_shape_name(gltf_shape shape);

// 0 if there is no such component.
size_t lb_gltf_component_size(gltf_component component);

// `reference` holds the accessor's index. Checks that it has this shape, and that all its elements are there.
limber_status lb_gltf_find_accessor(const gltf *file, const json *reference, gltf_shape shape, gltf_accessor *accessor,
                                    limber_error *error);
void lb_gltf_read_element(const gltf_accessor *accessor, uint32_t index, float *components);

// ---- Skeletons and clips ----

limber_status lb_gltf_read_skeleton(const gltf *file, const limber_allocator *allocator, skeleton *bones,
                                    limber_error *error);

// Makes the bind pose the skeleton's other pose, if the nodes are not in it and it is one of the same skeleton.
limber_status lb_gltf_read_bind_pose(const gltf *file, const limber_allocator *allocator, skeleton *bones,
                                     limber_error *error);

limber_status lb_gltf_measure_clip(const gltf *file, const json *animation, const limber_rig *rig, double *duration,
                                   limber_error *error);

// Within the ranges, adds a key wherever one of the animation's channels has one, and wherever else a blend would stray
// from it. Fails if that takes more than `work_allowed`.
limber_status lb_gltf_read_clip(const gltf *file, const json *animation, const skeleton *bones, const limber_rig *rig,
                                time_ranges ranges, double work_allowed, limber_clip *clip, limber_error *error);

// For a failure of that.
#define FAIL_WORK(error) \
    FAIL(error, LIMBER_ERROR_FORMAT, "channels: they ask for more keys than a file of this size may")

#endif
