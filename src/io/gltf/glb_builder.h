// Builds a GLB file: its JSON, and the binary data that the JSON describes.
#ifndef LIMBER_IO_GLTF_GLB_BUILDER_H
#define LIMBER_IO_GLTF_GLB_BUILDER_H

#include "io/gltf/gltf.h"
#include "util/json_write.h"

typedef enum gltf_target { GLTF_NO_TARGET = 0, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 } gltf_target;

typedef struct glb_builder {
    buffer json; // The root object, which is open.
    buffer binary;
    buffer borrowed; // Spans, which follow `binary` in the file.
    uint64_t borrowed_size;
    buffer accessors, views, other_buffers; // The items of those arrays, which are added to the root last.
    uint32_t accessor_count, view_count;
} glb_builder;

typedef struct accessor_plan {
    gltf_shape shape;
    gltf_component component;
    uint32_t count;
    gltf_target target;
    const float *least, *most; // Both, or neither.
} accessor_plan;

glb_builder lb_glb_begin(const limber_allocator *allocator);

// Adds a buffer view of `size` zero bytes, and gives their offset in `binary`. Returns the view's index.
uint32_t lb_glb_add_view(glb_builder *glb, size_t size, gltf_target target, size_t *offset);

// As lb_glb_add_view, with an accessor on the view. Returns the accessor's index.
uint32_t lb_glb_add_accessor(glb_builder *glb, const accessor_plan *plan, size_t *offset);

// Adds an accessor on floats that are not copied, and so must last until the file is finished. Nothing may be added to
// `binary` after this.
uint32_t lb_glb_borrow_accessor(glb_builder *glb, const accessor_plan *plan, const char *floats);

limber_status lb_glb_finish(glb_builder *glb, const limber_stream_out *stream, limber_error *error);
void lb_glb_free(glb_builder *glb);

#endif
