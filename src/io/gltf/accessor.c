// Reads the numbers in a glTF's accessors where they lie.
#include "io/gltf/gltf.h"

#include "base/error.h"

enum { LONGEST_STRIDE = 252 };

const char *lb_gltf_shape_name(gltf_shape shape) {
    static const char *const names[] = {
        [GLTF_SCALAR] = "SCALAR", [GLTF_VEC3] = "VEC3", [GLTF_VEC4] = "VEC4", [GLTF_MAT4] = "MAT4"};
    return names[shape];
}

size_t lb_gltf_component_size(gltf_component component) {
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static limber_status read_component_type(const json *object, gltf_component *component, limber_error *error) {
    uint32_t code = 0;
    lb_json_index(lb_json_get(object, "componentType"), GLTF_FLOAT + 1, &code);
    *component = (gltf_component)code;
    return lb_gltf_component_size(*component) > 0 ? LIMBER_OK
                                                  : FAIL(error, LIMBER_ERROR_FORMAT, "its componentType is unknown");
}

// `object` has a bufferView and perhaps a byteOffset. The elements' component is already set.
static limber_status locate(const gltf *file, const json *object, gltf_shape shape, uint32_t count,
                            gltf_elements *elements, limber_error *error) {
    uint32_t index = 0;
    if (!lb_json_index(lb_json_get(object, "bufferView"), lb_json_count(file->views), &index))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its bufferView is not one of the file's");
    const json *view = lb_json_at(file->views, index);
    span bytes;
    TRY(lb_gltf_view_bytes(file, view, &bytes, error));
    if (!bytes.bytes)
        return FAIL(error, LIMBER_ERROR_FORMAT, "its data is compressed or absent; export the file uncompressed");

    const json *stated_offset = lb_json_get(object, "byteOffset");
    size_t size = (size_t)shape * lb_gltf_component_size(elements->component);
    uint32_t offset = 0;
    uint32_t stride = 0;
    lb_json_index(lb_json_get(view, "byteStride"), LONGEST_STRIDE + 1, &stride);
    elements->stride = stride > size ? stride : size;
    if ((stated_offset && !lb_json_index(stated_offset, bytes.size, &offset)) ||
        offset + (uint64_t)(count - 1) * elements->stride + size > bytes.size)
        return FAIL(error, LIMBER_ERROR_FORMAT, "it runs past the end of bufferViews[%u]", (unsigned)index);
    elements->bytes = bytes.bytes + offset;
    return LIMBER_OK;
}

static limber_status locate_sparse(const gltf *file, const json *sparse, gltf_accessor *accessor, limber_error *error) {
    const json *indices = lb_json_get(sparse, "indices");
    uint32_t count = 0;
    if (!lb_json_index(lb_json_get(sparse, "count"), (size_t)accessor->count + 1, &count) || count == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "its sparse count should be from 1 to its own");
    accessor->sparse_count = count;
    accessor->sparse_values.component = accessor->dense.component;
    TRY(read_component_type(indices, &accessor->sparse_indices.component, error));
    TRY(locate(file, indices, GLTF_SCALAR, count, &accessor->sparse_indices, error));
    return locate(file, lb_json_get(sparse, "values"), accessor->shape, count, &accessor->sparse_values, error);
}

static limber_status describe(const gltf *file, const json *object, gltf_accessor *accessor, limber_error *error) {
    if (!lb_json_is(lb_json_get(object, "type"), lb_gltf_shape_name(accessor->shape)))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its type should be %s", lb_gltf_shape_name(accessor->shape));
    if (!lb_json_index(lb_json_get(object, "count"), UINT32_MAX, &accessor->count) || accessor->count == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "its count should be at least 1");
    accessor->is_normalised = lb_json_is_true(lb_json_get(object, "normalized"));
    TRY(read_component_type(object, &accessor->dense.component, error));
    if (lb_json_get(object, "bufferView"))
        TRY(locate(file, object, accessor->shape, accessor->count, &accessor->dense, error));
    const json *sparse = lb_json_get(object, "sparse");
    return sparse ? locate_sparse(file, sparse, accessor, error) : LIMBER_OK;
}

limber_status lb_gltf_find_accessor(const gltf *file, const json *reference, gltf_shape shape, gltf_accessor *accessor,
                                    limber_error *error) {
    *accessor = (gltf_accessor){.shape = shape};
    uint32_t index = 0;
    if (!lb_json_index(reference, lb_json_count(file->accessors), &index))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its accessor is not one of the file's");
    limber_status status = describe(file, lb_json_at(file->accessors, index), accessor, error);
    if (status != LIMBER_OK)
        lb_error_prefix(error, "accessors[%u]: ", (unsigned)index);
    return status;
}

static float read_component(const char *bytes, gltf_component component, bool is_normalised) {
    if (component == GLTF_FLOAT)
        return load_float(bytes);
    size_t size = lb_gltf_component_size(component);
    float value = (float)load_unsigned(bytes, size);
    float range = (float)((uint64_t)1 << (8 * size));
    if (component != GLTF_BYTE && component != GLTF_SHORT)
        return is_normalised ? value / (range - 1) : value;
    value -= value >= range / 2 ? range : 0;
    return is_normalised ? maxf(value / (range / 2 - 1), -1) : value;
}

// The element's bytes: a sparse one's if it has been replaced, and NULL if it is zero.
static const char *find_element(const gltf_accessor *accessor, uint32_t index) {
    const gltf_elements *indices = &accessor->sparse_indices;
    for (uint32_t low = 0, high = accessor->sparse_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t found =
            load_unsigned(indices->bytes + middle * indices->stride, lb_gltf_component_size(indices->component));
        if (found == index)
            return accessor->sparse_values.bytes + middle * accessor->sparse_values.stride;
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->dense.bytes ? accessor->dense.bytes + index * accessor->dense.stride : NULL;
}

void lb_gltf_read_element(const gltf_accessor *accessor, uint32_t index, float *components) {
    const char *bytes = find_element(accessor, index);
    gltf_component component = accessor->dense.component;
    size_t size = lb_gltf_component_size(component);
    for (size_t i = 0; i < accessor->shape; i++)
        components[i] = bytes ? read_component(bytes + i * size, component, accessor->is_normalised) : 0;
}
