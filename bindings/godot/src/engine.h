// Godot's C interface, and the few of its value types that the extension handles.
#ifndef LIMBER_GODOT_ENGINE_H
#define LIMBER_GODOT_ENGINE_H

#include "limber/base.h"

#include <gdextension_interface.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// The layouts are those of a 64-bit engine with single precision. Vector3 and Quaternion match Limber's types.
typedef struct godot_string {
    void *data;
} godot_string;

typedef struct godot_name { // A StringName.
    void *data;
} godot_name;

typedef struct godot_transform {
    limber_vec3 basis[3], origin;
} godot_transform;

#define ENGINE_FUNCTIONS(X)                                                                              \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                     \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                                 \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                      \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group)       \
    X(ClassdbRegisterExtensionClassPropertyIndexed, classdb_register_extension_class_property_indexed)   \
    X(ClassdbRegisterExtensionClassPropertySubgroup, classdb_register_extension_class_property_subgroup) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                               \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                  \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                      \
    X(MemFree2, mem_free2)                                                                               \
    X(MemRealloc2, mem_realloc2)                                                                         \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                             \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                               \
    X(ObjectSetInstance, object_set_instance)                                                            \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                             \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                    \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                         \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                       \
    X(PackedStringArrayOperatorIndexConst, packed_string_array_operator_index_const)                     \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)                   \
    X(PrintError, print_error)                                                                           \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                       \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                           \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                               \
    X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                        \
    X(VariantGetPtrConstructor, variant_get_ptr_constructor)                                             \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                               \
    X(VariantGetType, variant_get_type)

typedef struct engine_interface {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceGetProcAddress get_proc_address;
#define DECLARE(type, name) GDExtensionInterface##type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
} engine_interface;

extern engine_interface godot;

// Takes memory from Godot, so that its monitors count Limber's too.
extern const limber_allocator godot_allocator;

// False if the engine lacks a function.
bool engine_load(GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library);

// One of the interface's functions by name, to be cast to its type.
typedef void (*any_function)(void);
any_function find_function(const char *name);

// The memory is zeroed. Like Godot itself, this treats running out of memory as fatal.
void *allocate(size_t count, size_t size);
void release(void *block);

// Destroys a value of any type that needs it.
void destroy_value(GDExtensionVariantType type, void *value);

godot_name name_create(const char *text);
void name_destroy(godot_name *name);
godot_string string_create(const char *text);
void string_destroy(godot_string *string);

// Replaces the text of a string that exists, such as a method's result. NULL is the empty text.
void string_assign(godot_string *string, const char *text);

// Sets a result to the error's message, or to the empty text for LIMBER_OK. Returns whether it was LIMBER_OK.
bool string_report(godot_string *string, limber_status status, const limber_error *error);

// A copy in UTF-8, to be released.
char *string_to_text(const godot_string *string);

size_t array_size(GDExtensionVariantType type, const void *array);

// NULL if the PackedByteArray is empty.
const uint8_t *bytes_read(const void *array, size_t *count);
void bytes_append(void *array, const void *bytes, size_t count);

// `scale` may be NULL.
limber_transform transform_from_godot(const godot_transform *transform, limber_vec3 *scale);
godot_transform transform_to_godot(limber_transform transform);

// `hash` identifies the method's signature. `godot --dump-extension-api` lists it, and later engines keep it valid.
GDExtensionMethodBindPtr find_method(const char *class_name, const char *method_name, GDExtensionInt hash);

#endif
