// Opens a glTF or GLB file: its JSON, its buffers and its images.
#include "io/gltf/gltf.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/limits.h"
#include "io/gltf/uri.h"
#include "util/text_file.h"

typedef struct chunks {
    span json, binary;
} chunks;

static bool is_glb(span bytes) {
    return bytes.size >= 4 && load_unsigned(bytes.bytes, 4) == GLB_MAGIC;
}

bool lb_is_gltf(span bytes) {
    return is_glb(bytes) || span_starts_with(lb_trim(lb_skip_byte_order_mark(bytes)), "{");
}

static limber_status refuse_cut_short(span bytes, size_t needed, limber_error *error) {
    return FAIL(error, LIMBER_ERROR_FORMAT, "byte %zu: the file is cut short; it should have at least %zu bytes",
                bytes.size, needed);
}

static limber_status split_glb(span bytes, chunks *found, limber_error *error) {
    if (bytes.size < GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES)
        return refuse_cut_short(bytes, GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES, error);
    uint32_t version = load_unsigned(bytes.bytes + 4, 4);
    size_t end = load_unsigned(bytes.bytes + 8, 4);
    if (version != GLB_VERSION)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is GLB version %u; Limber reads version 2", (unsigned)version);
    if (end > bytes.size)
        return refuse_cut_short(bytes, end, error);
    for (size_t at = GLB_HEADER_BYTES; at + GLB_CHUNK_HEADER_BYTES <= end;) {
        span chunk = {bytes.bytes + at + GLB_CHUNK_HEADER_BYTES, load_unsigned(bytes.bytes + at, 4)};
        uint32_t type = load_unsigned(bytes.bytes + at + 4, 4);
        if (chunk.size > bytes.size - at - GLB_CHUNK_HEADER_BYTES)
            return FAIL(error, LIMBER_ERROR_FORMAT, "byte %zu: a chunk runs past the end of the file", at);
        if (type == GLB_JSON_CHUNK && !found->json.bytes)
            found->json = chunk;
        else if (type == GLB_BINARY_CHUNK && !found->binary.bytes)
            found->binary = chunk;
        at += GLB_CHUNK_HEADER_BYTES + chunk.size;
    }
    return found->json.bytes ? LIMBER_OK : FAIL(error, LIMBER_ERROR_FORMAT, "the GLB has no JSON chunk");
}

// What is in "extras", or inside an extension, is the exporter's own, and is read once at most.
// NOLINTNEXTLINE(misc-no-recursion): JSON's nesting is limited.
static bool is_within_limits(const json *value, bool is_searched) {
    if (value->type == JSON_NUMBER)
        return value->source.size <= LONGEST_GLTF_NUMBER;
    if (value->type == JSON_OBJECT && value->count > MOST_GLTF_MEMBERS)
        return false;
    for (uint32_t i = 0; is_searched && i < lb_json_count(value); i++) {
        const char *key = value->items[i].key ? value->items[i].key : "";
        if (strcmp(key, "extras") != 0 && !is_within_limits(&value->items[i], strcmp(key, "extensions") != 0))
            return false;
    }
    return true;
}

static limber_status check_outline(const gltf *file, limber_error *error) {
    static const char *const lists[] = {"nodes",       "skins",   "animations", "accessors",
                                        "bufferViews", "buffers", "images"};
    const char *version = lb_json_string(lb_json_get(gltf_part(file, "asset"), "version"));
    if (!version || !span_starts_with(span_of_text(version), "2."))
        return FAIL(error, LIMBER_ERROR_FORMAT, "asset.version: this is not glTF 2");
    if (!is_within_limits(file->document.root, true))
        return FAIL(error, LIMBER_ERROR_FORMAT, "an object has over %d members, or a number over %d characters",
                    MOST_GLTF_MEMBERS, LONGEST_GLTF_NUMBER);
    if (lb_json_count(gltf_part(file, "animations")) > MOST_ANIMATIONS)
        return FAIL(error, LIMBER_ERROR_FORMAT, "animations: there are over %d", MOST_ANIMATIONS);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const json *list = gltf_part(file, lists[i]);
        if (list && list->type != JSON_ARRAY)
            return FAIL(error, LIMBER_ERROR_FORMAT, "%s: this should be an array", lists[i]);
        for (uint32_t k = 0; k < lb_json_count(list); k++)
            if (lb_json_at(list, k)->type != JSON_OBJECT)
                return FAIL(error, LIMBER_ERROR_FORMAT, "%s[%u]: this should be an object", lists[i], (unsigned)k);
    }
    return LIMBER_OK;
}

static bool is_too_large(const gltf *file) {
    return file->resource_bytes > MOST_RESOURCE_BYTES;
}

static limber_status read_resource(gltf *file, const json *object, const limber_resolver *resolver,
                                   const limber_allocator *allocator, gltf_resource *resource, limber_error *error) {
    const char *uri = lb_json_string(lb_json_get(object, "uri"));
    resource->storage.allocator = allocator;
    resource->is_external = uri && lb_uri_is_file(uri);
    if (uri)
        TRY(lb_uri_read(uri, resolver, &resource->storage, error));
    resource->data = span_of_buffer(&resource->storage);
    file->resource_bytes += resource->data.size;
    return is_too_large(file) ? FAIL(error, LIMBER_ERROR_FORMAT, "the buffers and images come to over 1 GB")
                              : LIMBER_OK;
}

static limber_status read_buffers(gltf *file, span binary_chunk, const limber_resolver *resolver,
                                  const limber_allocator *allocator, limber_error *error) {
    const json *buffers = gltf_part(file, "buffers");
    file->buffers = lb_allocate(allocator, lb_json_count(buffers), sizeof *file->buffers);
    if (!file->buffers)
        return FAIL_MEMORY(error);
    file->buffer_count = lb_json_count(buffers);
    for (uint32_t i = 0; i < file->buffer_count; i++) {
        const json *object = lb_json_at(buffers, i);
        limber_status status = read_resource(file, object, resolver, allocator, &file->buffers[i], error);
        bool has_uri = lb_json_get(object, "uri");
        if (i == 0 && !has_uri)
            file->buffers[i].data = binary_chunk;
        if (status == LIMBER_OK && has_uri && file->buffers[i].data.size == 0)
            status = FAIL(error, LIMBER_ERROR_FORMAT, "it is empty");
        if (status != LIMBER_OK) {
            lb_error_prefix(error, "buffers[%u]: ", (unsigned)i);
            return status;
        }
    }
    return LIMBER_OK;
}

// By the first bytes. The image's own "mimeType" is trusted only for data that the avatar's file holds itself.
static const char *media_type_of(const json *object, const gltf_resource *image) {
    static const struct {
        size_t offset;
        const char *signature, *type;
    } kinds[] = {
        {0, "\x89PNG", "image/png"},     {0, "\xff\xd8\xff", "image/jpeg"}, {8, "WEBP", "image/webp"},
        {0, "\xabKTX 20", "image/ktx2"}, {4, "ftypavif", "image/avif"},     {0, "DDS |", "image/vnd-ms.dds"},
    };
    span data = image->data;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (data.size > kinds[i].offset && span_starts_with(span_after(data, kinds[i].offset), kinds[i].signature))
            return kinds[i].type;
    return data.size > 0 && !image->is_external ? lb_json_string(lb_json_get(object, "mimeType")) : NULL;
}

static void find_image_in_view(const gltf *file, const json *object, gltf_resource *image) {
    uint32_t index = 0;
    if (lb_json_get(object, "uri") ||
        !lb_json_index(lb_json_get(object, "bufferView"), lb_json_count(file->views), &index))
        return;
    image->view = lb_json_at(file->views, index);
    (void)lb_gltf_view_bytes(file, image->view, &image->data, NULL);
    lb_json_index(lb_json_get(image->view, "buffer"), file->buffer_count, &index);
    image->is_external = file->buffers[index].is_external;
}

// The skeleton needs no image, so one that cannot be had is left as a reference.
static limber_status read_images(gltf *file, const limber_resolver *resolver, const limber_allocator *allocator,
                                 limber_error *error) {
    const json *images = gltf_part(file, "images");
    file->images = lb_allocate(allocator, lb_json_count(images), sizeof *file->images);
    if (!file->images)
        return FAIL_MEMORY(error);
    file->image_count = lb_json_count(images);
    for (uint32_t i = 0; i < file->image_count; i++) {
        const json *object = lb_json_at(images, i);
        const char *uri = lb_json_string(lb_json_get(object, "uri"));
        gltf_resource *image = &file->images[i];
        limber_error cause;
        limber_status status = read_resource(file, object, resolver, allocator, image, &cause);
        if (status == LIMBER_ERROR_MEMORY || is_too_large(file))
            return FAIL(error, status, "%s", cause.message);
        find_image_in_view(file, object, image);
        image->media_type = media_type_of(object, image);
        if (status != LIMBER_OK)
            lb_note(&file->notes, "A texture is missing: images[%u]: %s.", (unsigned)i, cause.message);
        else if (image->is_external && !image->media_type)
            lb_note(&file->notes, "A texture is missing: images[%u]: \"%s\" is not PNG, JPEG, WebP, KTX2, AVIF or DDS.",
                    (unsigned)i, lb_excerpt(span_of_text(uri ? uri : "bufferView")).text);
    }
    return LIMBER_OK;
}

limber_status lb_gltf_view_bytes(const gltf *file, const json *view, span *bytes, limber_error *error) {
    const json *stated_offset = lb_json_get(view, "byteOffset");
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    if (!lb_json_index(lb_json_get(view, "buffer"), file->buffer_count, &index))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its buffer is not one of the file's %u", (unsigned)file->buffer_count);
    if ((stated_offset && !lb_json_index(stated_offset, UINT32_MAX, &offset)) ||
        !lb_json_index(lb_json_get(view, "byteLength"), UINT32_MAX, &length))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its byteOffset and byteLength should be whole numbers");
    span data = file->buffers[index].data;
    if (data.size > 0 && (uint64_t)offset + length > data.size)
        return FAIL(error, LIMBER_ERROR_FORMAT, "it runs past the %zu bytes of buffers[%u], which may be cut short",
                    data.size, (unsigned)index);
    *bytes = data.size > 0 ? (span){data.bytes + offset, length} : (span){0};
    return LIMBER_OK;
}

static limber_status check_views(const gltf *file, limber_error *error) {
    for (uint32_t i = 0; i < lb_json_count(file->views); i++) {
        span bytes;
        if (lb_gltf_view_bytes(file, lb_json_at(file->views, i), &bytes, error) != LIMBER_OK) {
            lb_error_prefix(error, "bufferViews[%u]: ", (unsigned)i);
            return LIMBER_ERROR_FORMAT;
        }
    }
    return LIMBER_OK;
}

limber_status lb_gltf_open(gltf *file, span bytes, const limber_resolver *resolver, const limber_allocator *allocator,
                           limber_error *error) {
    *file = (gltf){0};
    chunks found = {0};
    if (is_glb(bytes))
        TRY(split_glb(bytes, &found, error));
    else
        found.json = bytes;
    TRY(lb_json_parse(found.json, allocator, &file->document, error));
    TRY(check_outline(file, error));
    file->nodes = gltf_part(file, "nodes");
    file->accessors = gltf_part(file, "accessors");
    file->views = gltf_part(file, "bufferViews");
    TRY(read_buffers(file, found.binary, resolver, allocator, error));
    TRY(check_views(file, error));
    return read_images(file, resolver, allocator, error);
}

static void free_resources(gltf_resource *resources, uint32_t count, const limber_allocator *allocator) {
    for (uint32_t i = 0; i < count; i++)
        lb_buffer_free(&resources[i].storage);
    lb_free(allocator, resources);
}

void lb_gltf_free(gltf *file, const limber_allocator *allocator) {
    free_resources(file->buffers, file->buffer_count, allocator);
    free_resources(file->images, file->image_count, allocator);
    lb_json_free(&file->document, allocator);
}
