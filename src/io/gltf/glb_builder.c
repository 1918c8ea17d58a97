#include "io/gltf/glb_builder.h"

#include "base/error.h"
#include "io/stream.h"

glb_builder lb_glb_begin(const limber_allocator *allocator) {
    buffer empty = {.allocator = allocator};
    glb_builder glb = {empty, empty, empty, 0, empty, empty, empty, 0, 0};
    lb_json_begin_object(&glb.json, NULL);
    return glb;
}

void lb_glb_free(glb_builder *glb) {
    lb_buffer_free(&glb->json);
    lb_buffer_free(&glb->binary);
    lb_buffer_free(&glb->borrowed);
    lb_buffer_free(&glb->accessors);
    lb_buffer_free(&glb->views);
    lb_buffer_free(&glb->other_buffers);
}

static uint32_t describe_view(glb_builder *glb, size_t offset, size_t size, gltf_target target) {
    lb_json_begin_object(&glb->views, NULL);
    lb_json_put_whole(&glb->views, "buffer", 0);
    lb_json_put_whole(&glb->views, "byteOffset", offset);
    lb_json_put_whole(&glb->views, "byteLength", size);
    if (target != GLTF_NO_TARGET)
        lb_json_put_whole(&glb->views, "target", target);
    lb_json_end_object(&glb->views);
    return glb->view_count++;
}

uint32_t lb_glb_add_view(glb_builder *glb, size_t size, gltf_target target, size_t *offset) {
    lb_buffer_align(&glb->binary, 0);
    *offset = glb->binary.size;
    lb_buffer_extend(&glb->binary, size);
    return describe_view(glb, *offset, size, target);
}

static size_t size_of(const accessor_plan *plan) {
    return (size_t)plan->count * plan->shape * lb_gltf_component_size(plan->component);
}

static uint32_t describe_accessor(glb_builder *glb, const accessor_plan *plan, uint32_t view) {
    buffer *to = &glb->accessors;
    lb_json_begin_object(to, NULL);
    lb_json_put_whole(to, "bufferView", view);
    lb_json_put_whole(to, "componentType", plan->component);
    lb_json_put_whole(to, "count", plan->count);
    lb_json_put_string(to, "type", lb_gltf_shape_name(plan->shape));
    if (plan->least) {
        lb_json_put_floats(to, "min", plan->least, plan->shape);
        lb_json_put_floats(to, "max", plan->most, plan->shape);
    }
    lb_json_end_object(to);
    return glb->accessor_count++;
}

uint32_t lb_glb_add_accessor(glb_builder *glb, const accessor_plan *plan, size_t *offset) {
    return describe_accessor(glb, plan, lb_glb_add_view(glb, size_of(plan), plan->target, offset));
}

static uint64_t binary_size(const glb_builder *glb) {
    return glb->binary.size + glb->borrowed_size;
}

uint32_t lb_glb_borrow_accessor(glb_builder *glb, const accessor_plan *plan, const char *floats) {
    lb_buffer_align(&glb->binary, 0);
    span data = {floats, size_of(plan)};
    uint32_t view = describe_view(glb, (size_t)binary_size(glb), data.size, plan->target);
    lb_buffer_append(&glb->borrowed, (span){(const char *)&data, sizeof data});
    glb->borrowed_size += data.size;
    return describe_accessor(glb, plan, view);
}

static void put_items(buffer *to, const buffer *items) {
    if (items->size > 0)
        lb_json_put_source(to, NULL, span_of_buffer(items));
    to->failed |= items->failed;
}

// glTF allows no empty list.
static void put_list(buffer *to, const char *key, const buffer *items) {
    if (items->size == 0 && !items->failed)
        return;
    lb_json_begin_array(to, key);
    put_items(to, items);
    lb_json_end_array(to);
}

static void close_json(glb_builder *glb) {
    buffer *to = &glb->json;
    put_list(to, "accessors", &glb->accessors);
    put_list(to, "bufferViews", &glb->views);
    if (binary_size(glb) > 0 || glb->other_buffers.size > 0 || glb->other_buffers.failed) {
        lb_json_begin_array(to, "buffers");
        lb_json_begin_object(to, NULL);
        lb_json_put_whole(to, "byteLength", (size_t)binary_size(glb));
        lb_json_end_object(to);
        put_items(to, &glb->other_buffers);
        lb_json_end_array(to);
    }
    lb_json_end_object(to);
}

static limber_status write_chunks(glb_builder *glb, buffer *header, const limber_stream_out *stream,
                                  limber_error *error) {
    lb_buffer_append_unsigned(header, (uint32_t)glb->json.size, 4);
    lb_buffer_append_unsigned(header, GLB_JSON_CHUNK, 4);
    TRY(lb_buffer_flush(header, stream, error));
    TRY(lb_buffer_flush(&glb->json, stream, error));
    lb_buffer_append_unsigned(header, (uint32_t)binary_size(glb), 4);
    lb_buffer_append_unsigned(header, GLB_BINARY_CHUNK, 4);
    TRY(lb_buffer_flush(header, stream, error));
    TRY(lb_buffer_flush(&glb->binary, stream, error));
    for (size_t at = 0; at < glb->borrowed.size; at += sizeof(span)) {
        span data;
        memcpy(&data, glb->borrowed.bytes + at, sizeof data);
        TRY(lb_stream_write(stream, data, error));
    }
    return LIMBER_OK;
}

limber_status lb_glb_finish(glb_builder *glb, const limber_stream_out *stream, limber_error *error) {
    close_json(glb);
    lb_buffer_align(&glb->json, ' ');
    lb_buffer_align(&glb->binary, 0);
    if (glb->json.failed || glb->binary.failed || glb->borrowed.failed)
        return FAIL_MEMORY(error);
    uint64_t size = glb->json.size + binary_size(glb) + (GLB_HEADER_BYTES + 2 * GLB_CHUNK_HEADER_BYTES);
    if (size > UINT32_MAX)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the motion is too long for a GLB file, which holds at most 4 GB");

    buffer header = {.allocator = glb->json.allocator};
    lb_buffer_append_unsigned(&header, GLB_MAGIC, 4);
    lb_buffer_append_unsigned(&header, GLB_VERSION, 4);
    lb_buffer_append_unsigned(&header, (uint32_t)size, 4);
    limber_status status = write_chunks(glb, &header, stream, error);
    lb_buffer_free(&header);
    return status;
}
