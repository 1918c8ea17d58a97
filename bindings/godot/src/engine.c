#include "engine.h"

#include <stdlib.h>
#include <string.h>

engine_interface godot;

static struct {
    GDExtensionPtrBuiltInMethod get_rotation, get_scale, resize_bytes;
    GDExtensionPtrBuiltInMethod size[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionPtrConstructor basis_from_quaternion;
} builtin;

static GDExtensionPtrBuiltInMethod find_builtin(GDExtensionVariantType type, const char *text, GDExtensionInt hash) {
    godot_name name = name_create(text);
    GDExtensionPtrBuiltInMethod found = godot.variant_get_ptr_builtin_method(type, &name, hash);
    name_destroy(&name);
    return found;
}

any_function find_function(const char *name) {
    return (any_function)godot.get_proc_address(name);
}

bool engine_load(GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library) {
    godot.library = library;
    godot.get_proc_address = get_proc_address;
    bool has_all = true;
#define LOAD(type, name)                                           \
    godot.name = (GDExtensionInterface##type)find_function(#name); \
    has_all &= godot.name != NULL;
    ENGINE_FUNCTIONS(LOAD)
#undef LOAD
    if (!has_all)
        return false;

    builtin.get_rotation = find_builtin(GDEXTENSION_VARIANT_TYPE_BASIS, "get_rotation_quaternion", 4274879941);
    builtin.get_scale = find_builtin(GDEXTENSION_VARIANT_TYPE_BASIS, "get_scale", 1776574132);
    builtin.basis_from_quaternion = godot.variant_get_ptr_constructor(GDEXTENSION_VARIANT_TYPE_BASIS, 2);
    builtin.resize_bytes = find_builtin(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, "resize", 848867239);
    for (int type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY; type < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; type++)
        builtin.size[type] = find_builtin((GDExtensionVariantType)type, "size", 3173160232);
    return true;
}

GDExtensionMethodBindPtr find_method(const char *class_name, const char *method_name, GDExtensionInt hash) {
    godot_name owner = name_create(class_name), name = name_create(method_name);
    GDExtensionMethodBindPtr found = godot.classdb_get_method_bind(&owner, &name, hash);
    name_destroy(&owner);
    name_destroy(&name);
    return found;
}

// ---- Memory ----

static void *resize(void *context, void *block, size_t size) {
    (void)context;
    if (size > 0)
        return godot.mem_realloc2(block, size, false);
    release(block);
    return NULL;
}

const limber_allocator godot_allocator = {resize, NULL};

void *allocate(size_t count, size_t size) {
    size_t bytes = count > 0 ? count * size : 1;
    void *block = resize(NULL, NULL, bytes);
    if (!block)
        abort();
    return memset(block, 0, bytes);
}

void release(void *block) {
    if (block)
        godot.mem_free2(block, false);
}

void destroy_value(GDExtensionVariantType type, void *value) {
    GDExtensionPtrDestructor destructor = godot.variant_get_ptr_destructor(type);
    if (destructor)
        destructor(value);
}

// ---- Text ----

godot_name name_create(const char *text) {
    godot_name name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void name_destroy(godot_name *name) {
    destroy_value(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name);
}

godot_string string_create(const char *text) {
    godot_string string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

void string_destroy(godot_string *string) {
    destroy_value(GDEXTENSION_VARIANT_TYPE_STRING, string);
}

void string_assign(godot_string *string, const char *text) {
    string_destroy(string);
    *string = string_create(text ? text : "");
}

bool string_report(godot_string *string, limber_status status, const limber_error *error) {
    string_assign(string, status == LIMBER_OK ? NULL : error->message);
    return status == LIMBER_OK;
}

char *string_to_text(const godot_string *string) {
    GDExtensionInt length = godot.string_to_utf8_chars(string, NULL, 0);
    char *text = allocate((size_t)length + 1, 1);
    godot.string_to_utf8_chars(string, text, length);
    return text;
}

// ---- Packed arrays ----

size_t array_size(GDExtensionVariantType type, const void *array) {
    int64_t size = 0;
    builtin.size[type]((void *)array, NULL, &size, 0);
    return (size_t)size;
}

const uint8_t *bytes_read(const void *array, size_t *count) {
    *count = array_size(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, array);
    return *count > 0 ? godot.packed_byte_array_operator_index_const(array, 0) : NULL;
}

void bytes_append(void *array, const void *bytes, size_t count) {
    int64_t end = (int64_t)array_size(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, array);
    int64_t size = end + (int64_t)count, failure = 0;
    builtin.resize_bytes(array, (const void *[]){&size}, &failure, 1);
    if (count > 0 && !failure)
        memcpy(godot.packed_byte_array_operator_index(array, end), bytes, count);
}

// ---- Transforms ----

limber_transform transform_from_godot(const godot_transform *transform, limber_vec3 *scale) {
    limber_transform rigid = {.position = transform->origin};
    builtin.get_rotation((void *)transform->basis, NULL, &rigid.rotation, 0);
    if (scale)
        builtin.get_scale((void *)transform->basis, NULL, scale, 0);
    return rigid;
}

godot_transform transform_to_godot(limber_transform transform) {
    godot_transform made = {.origin = transform.position};
    builtin.basis_from_quaternion(made.basis, (const void *[]){&transform.rotation});
    return made;
}
