#include "io/glb_pack.h"

#include "base/error.h"
#include "base/memory.h"

// Where one of the file's buffers has gone.
typedef struct new_place {
    uint32_t buffer;
    size_t offset;
} new_place;

// A buffer with no data, which stands for compressed data once it is unpacked, stays a buffer of its own.
static void pack_buffers(glb_builder *glb, const gltf *file, new_place *places) {
    const json *buffers = gltf_part(file, "buffers");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < file->buffer_count; i++) {
        if (file->buffers[i].data.size == 0) {
            places[i] = (new_place){++kept, 0};
            lb_json_put_source(&glb->other_buffers, NULL, lb_json_at(buffers, i)->source);
        } else {
            lb_buffer_align(&glb->binary, 0);
            places[i] = (new_place){0, glb->binary.size};
            lb_buffer_append(&glb->binary, file->buffers[i].data);
        }
    }
}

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

// NULL if the kind cannot be told from the image's first bytes or from its own "mimeType".
static const char *media_type(const json *image, span data) {
    static const struct {
        size_t offset;
        const char *signature, *type;
    } kinds[] = {
        {0, "\x89PNG", "image/png"},     {0, "\xff\xd8\xff", "image/jpeg"}, {8, "WEBP", "image/webp"},
        {0, "\xabKTX 20", "image/ktx2"}, {4, "ftypavif", "image/avif"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (data.size > kinds[i].offset && span_starts_with(span_after(data, kinds[i].offset), kinds[i].signature))
            return kinds[i].type;
    return data.size > 0 ? lb_json_string(lb_json_get(image, "mimeType")) : NULL;
}

static void pack_image(glb_builder *glb, const json *image, span data) {
    const char *type = media_type(image, data);
    if (!type) {
        lb_json_put_source(&glb->json, NULL, image->source);
        return;
    }
    size_t offset = 0;
    lb_json_begin_object(&glb->json, NULL);
    lb_json_copy_items(&glb->json, image, (const char *const[]){"uri", "mimeType", "bufferView", NULL});
    lb_json_put_string(&glb->json, "mimeType", type);
    lb_json_put_whole(&glb->json, "bufferView", lb_glb_add_view(glb, data.size, GLTF_NO_TARGET, &offset));
    lb_json_end_object(&glb->json);
    if (!glb->binary.failed)
        memcpy(glb->binary.bytes + offset, data.bytes, data.size);
}

static void pack_images(glb_builder *glb, const gltf *file) {
    const json *images = gltf_part(file, "images");
    if (file->image_count == 0)
        return;
    lb_json_begin_array(&glb->json, "images");
    for (uint32_t i = 0; i < file->image_count; i++)
        pack_image(glb, lb_json_at(images, i), file->images[i].data);
    lb_json_end_array(&glb->json);
}

limber_status lb_glb_pack(glb_builder *glb, const gltf *file, limber_error *error) {
    new_place *places = lb_allocate(glb->json.allocator, file->buffer_count, sizeof *places);
    if (!places)
        return FAIL_MEMORY(error);
    pack_buffers(glb, file, places);
    pack_views(glb, file, places);
    lb_free(glb->json.allocator, places);
    lb_json_copy_items(&glb->accessors, file->accessors, NULL);
    glb->accessor_count = lb_json_count(file->accessors);
    pack_images(glb, file);
    return LIMBER_OK;
}
