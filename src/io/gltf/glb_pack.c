#include "io/gltf/glb_pack.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/usage.h"
#include "util/text_file.h"

// Where one of the file's buffers has gone.
typedef struct new_place {
    uint32_t buffer;
    size_t offset;
    size_t viewed_size; // Up to the end of its last view.
} new_place;

// ---- Buffers ----

// `view` may also be an extension, which may or may not point into a buffer as a view does.
static void measure_view(const gltf *file, const json *view, new_place *places) {
    uint32_t index = 0;
    span bytes;
    if (lb_gltf_view_bytes(file, view, &bytes, NULL) != LIMBER_OK || bytes.size == 0)
        return;
    lb_json_index(lb_json_get(view, "buffer"), file->buffer_count, &index);
    size_t end = (size_t)(bytes.bytes - file->buffers[index].data.bytes) + bytes.size;
    places[index].viewed_size = end > places[index].viewed_size ? end : places[index].viewed_size;
}

static void measure_views(const gltf *file, new_place *places) {
    for (uint32_t i = 0; i < lb_json_count(file->views); i++) {
        const json *view = lb_json_at(file->views, i), *extensions = lb_json_get(view, "extensions");
        measure_view(file, view, places);
        for (uint32_t k = 0; k < lb_json_count(extensions); k++)
            measure_view(file, lb_json_at(extensions, k), places);
    }
}

// A buffer with no data, which stands for compressed data once it is unpacked, stays a buffer of its own. One from
// another file gets room for its views, filled with zeros.
static void pack_buffers(glb_builder *glb, const gltf *file, new_place *places) {
    const json *buffers = gltf_part(file, "buffers");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < file->buffer_count; i++) {
        if (file->buffers[i].data.size == 0) {
            places[i].buffer = ++kept;
            lb_json_put_source(&glb->other_buffers, NULL, lb_json_at(buffers, i)->source);
            continue;
        }
        lb_buffer_align(&glb->binary, 0);
        places[i].offset = glb->binary.size;
        if (file->buffers[i].is_external)
            lb_buffer_extend(&glb->binary, places[i].viewed_size);
        else
            lb_buffer_append(&glb->binary, file->buffers[i].data);
    }
}

// Each byte is copied once, however many ranges hold it.
static void copy_used_bytes(glb_builder *glb, const gltf *file, const gltf_usage *usage, const new_place *places) {
    size_t copied = 0; // The end of the last copy, in the binary chunk.
    for (size_t i = 0; i < usage->range_count && !glb->binary.failed; i++) {
        buffer_range range = usage->ranges[i];
        size_t offset = places[range.buffer].offset, end = offset + range.end;
        size_t start = offset + range.start > copied ? offset + range.start : copied;
        if (start < end) {
            memcpy(glb->binary.bytes + start, file->buffers[range.buffer].data.bytes + (start - offset), end - start);
            copied = end;
        }
    }
}

// ---- Views ----

// Writes the items of a view, or of an extension that points into a buffer as a view does, but not its extensions.
static void write_moved_items(buffer *to, const gltf *file, const json *view, const new_place *places) {
    uint32_t index = 0;
    uint32_t offset = 0;
    lb_json_index(lb_json_get(view, "buffer"), file->buffer_count, &index);
    lb_json_index(lb_json_get(view, "byteOffset"), UINT32_MAX, &offset);
    lb_json_put_whole(to, "buffer", places[index].buffer);
    lb_json_put_whole(to, "byteOffset", places[index].offset + offset);
    lb_json_copy_items(to, view, (const char *const[]){"buffer", "byteOffset", "extensions", NULL});
}

static void write_view_extensions(buffer *to, const gltf *file, const json *extensions, const new_place *places) {
    lb_json_begin_object(to, "extensions");
    for (const json *extension = extensions->items; extension < extensions->items + extensions->count; extension++) {
        span bytes;
        if (lb_gltf_view_bytes(file, extension, &bytes, NULL) == LIMBER_OK) {
            lb_json_begin_object(to, extension->key);
            write_moved_items(to, file, extension, places);
            lb_json_end_object(to);
        } else {
            lb_json_put_source(to, extension->key, extension->source);
        }
    }
    lb_json_end_object(to);
}

static void pack_views(glb_builder *glb, const gltf *file, const new_place *places) {
    for (; glb->view_count < lb_json_count(file->views); glb->view_count++) {
        const json *view = lb_json_at(file->views, glb->view_count);
        const json *extensions = lb_json_get(view, "extensions");
        lb_json_begin_object(&glb->views, NULL);
        write_moved_items(&glb->views, file, view, places);
        if (extensions && extensions->type == JSON_OBJECT)
            write_view_extensions(&glb->views, file, extensions, places);
        lb_json_end_object(&glb->views);
    }
}

// ---- Images ----

// One white pixel. It takes the place of an image that is left out, so that the others keep their indices.
static const char BLANK_PNG[] = "\x89PNG\r\n\x1a\n"
                                "\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55"
                                "\0\0\0\x0aIDAT\x78\x9c\x63\xf8\x0f\0\x01\x01\x01\0\xb1\x38\xf6\x14"
                                "\0\0\0\0IEND\xae\x42\x60\x82";

static void add_image(glb_builder *glb, const json *object, const char *media_type, span data) {
    size_t offset = 0;
    lb_json_begin_object(&glb->json, NULL);
    lb_json_copy_items(&glb->json, object, (const char *const[]){"uri", "mimeType", "bufferView", NULL});
    lb_json_put_string(&glb->json, "mimeType", media_type);
    lb_json_put_whole(&glb->json, "bufferView", lb_glb_add_view(glb, data.size, GLTF_NO_TARGET, &offset));
    lb_json_end_object(&glb->json);
    if (!glb->binary.failed)
        memcpy(glb->binary.bytes + offset, data.bytes, data.size);
}

// One that is in a view has been packed with its buffer, and one that is missing stays a reference.
static void pack_image(glb_builder *glb, const json *object, const gltf_resource *image, bool is_used) {
    bool is_left_out = image->is_external && (image->media_type ? !is_used : image->view != NULL);
    if (is_left_out)
        add_image(glb, object, "image/png", (span){BLANK_PNG, sizeof BLANK_PNG - 1});
    else if (image->media_type && !image->view)
        add_image(glb, object, image->media_type, image->data);
    else
        lb_json_put_source(&glb->json, NULL, object->source);
}

static void pack_images(glb_builder *glb, const gltf *file, const gltf_usage *usage) {
    const json *images = gltf_part(file, "images");
    if (file->image_count == 0)
        return;
    lb_json_begin_array(&glb->json, "images");
    for (uint32_t i = 0; i < file->image_count; i++)
        pack_image(glb, lb_json_at(images, i), &file->images[i], usage->is_image_used[i]);
    lb_json_end_array(&glb->json);
}

// The endings that the glTF specification gives to a buffer's file.
static bool is_buffer_name(span name) {
    return span_has_ending(name, ".bin") || span_has_ending(name, ".glbin") || span_has_ending(name, ".glbuf");
}

// Any bytes pass for vertices, so a stranger's .gltf could otherwise carry a document beside it into the output.
static limber_status check_buffer_names(const gltf *file, const gltf_usage *usage, limber_error *error) {
    const json *buffers = gltf_part(file, "buffers");
    for (size_t i = 0; i < usage->range_count; i++) {
        uint32_t index = usage->ranges[i].buffer;
        if (!file->buffers[index].is_external)
            continue;
        span uri = span_of_text(lb_json_string(lb_json_get(lb_json_at(buffers, index), "uri")));
        excerpt shown = lb_excerpt(uri);
        if (!is_buffer_name(uri))
            return FAIL(error, LIMBER_ERROR_FORMAT,
                        "buffers[%u]: \"%s\" would be copied into the output, but is not a .bin file; if it is the "
                        "model's own data, give it and its uri that ending",
                        (unsigned)index, shown.text);
    }
    return LIMBER_OK;
}

static limber_status pack(glb_builder *glb, const gltf *file, const gltf_usage *usage, limber_error *error) {
    TRY(check_buffer_names(file, usage, error));
    new_place *places = lb_allocate(glb->json.allocator, file->buffer_count, sizeof *places);
    if (!places)
        return FAIL_MEMORY(error);
    measure_views(file, places);
    pack_buffers(glb, file, places);
    copy_used_bytes(glb, file, usage, places);
    pack_views(glb, file, places);
    lb_free(glb->json.allocator, places);
    lb_json_copy_items(&glb->accessors, file->accessors, NULL);
    glb->accessor_count = lb_json_count(file->accessors);
    pack_images(glb, file, usage);
    return LIMBER_OK;
}

limber_status lb_glb_pack(glb_builder *glb, const gltf *file, limber_error *error) {
    gltf_usage usage;
    limber_status status = lb_gltf_find_usage(file, glb->json.allocator, &usage, error);
    if (status == LIMBER_OK)
        status = pack(glb, file, &usage, error);
    lb_gltf_usage_free(&usage, glb->json.allocator);
    return status;
}
