// Finds which of a glTF's images and bytes its model uses, so that no more of a neighbouring file is copied.
#ifndef LIMBER_IO_GLTF_USAGE_H
#define LIMBER_IO_GLTF_USAGE_H

#include "io/gltf/gltf.h"

typedef struct buffer_range {
    uint32_t buffer;
    size_t start, end; // Bytes, within the buffer's data.
} buffer_range;

typedef struct gltf_usage {
    bool *is_image_used;
    buffer_range *ranges; // Sorted by buffer and then by start. They may overlap.
    size_t range_count;
} gltf_usage;

// Follows references from the nodes, skins and animations, and from a VRM's materials and thumbnail. The usage is to be
// freed even if this fails.
limber_status lb_gltf_find_usage(const gltf *file, const limber_allocator *allocator, gltf_usage *usage,
                                 limber_error *error);
void lb_gltf_usage_free(gltf_usage *usage, const limber_allocator *allocator);

#endif
