#include "classes.h"

enum { USAGE_DEFAULT = 6, NOTIFICATION_POSTINITIALIZE = 0 }; // Godot's PROPERTY_USAGE_DEFAULT, and Object's.

// Room for a value of any type that a method takes or returns. Zeros are the default of each.
typedef union value {
    godot_transform transform;
    void *pointers[2];
} value;

static uint32_t count_parameters(const method *called) {
    uint32_t count = 0;
    while (count < MOST_ARGUMENTS && called->parameters[count].name)
        count++;
    return count;
}

static void call_with_pointers(void *context, void *self, const GDExtensionConstTypePtr *given, void *result) {
    ((const method *)context)->call(self, given, result);
}

static GDExtensionCallError check_call(const method *called, const GDExtensionConstVariantPtr *given,
                                       GDExtensionInt given_count) {
    int32_t count = (int32_t)count_parameters(called);
    if (given_count < count)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, count};
    if (given_count > count)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, count};
    for (int32_t i = 0; i < count; i++) {
        GDExtensionVariantType type = called->parameters[i].type;
        if (!godot.variant_can_convert_strict(godot.variant_get_type(given[i]), type))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void call_with_variants(void *context, void *self, const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *called = context;
    *error = check_call(called, given, count);
    if (error->error != GDEXTENSION_CALL_OK)
        return;
    value values[MOST_ARGUMENTS] = {0}, returned = {0};
    const void *pointers[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < count; i++) {
        godot.get_variant_to_type_constructor(called->parameters[i].type)(&values[i], (void *)given[i]);
        pointers[i] = &values[i];
    }
    called->call(self, pointers, &returned);
    for (int i = 0; i < count; i++)
        destroy_value(called->parameters[i].type, &values[i]);
    if (called->result != TYPE(NIL)) {
        godot.get_variant_from_type_constructor(called->result)(result, &returned);
        destroy_value(called->result, &returned);
    }
}

GDExtensionPropertyInfo property_create(const char *name, GDExtensionVariantType type, uint32_t hint,
                                        const char *hint_text) {
    godot_name *names = allocate(2, sizeof *names);
    godot_string *hint_string = allocate(1, sizeof *hint_string);
    names[0] = name_create(name);
    names[1] = name_create("");
    *hint_string = string_create(hint_text);
    return (GDExtensionPropertyInfo){type, &names[0], &names[1], hint, hint_string, USAGE_DEFAULT};
}

void property_destroy(GDExtensionPropertyInfo *info) {
    name_destroy(info->name);
    name_destroy(info->class_name);
    string_destroy(info->hint_string);
    release(info->name);
    release(info->hint_string);
}

static void register_method(const godot_name *class_name, const method *added) {
    uint32_t count = count_parameters(added);
    GDExtensionPropertyInfo result = property_create("", added->result, 0, ""), parameters[MOST_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = property_create(added->parameters[i].name, added->parameters[i].type, 0, "");
    godot_name name = name_create(added->name);
    GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = (void *)added,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value = added->result != TYPE(NIL),
        .return_value_info = &result,
        .argument_count = count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
    };
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    name_destroy(&name);
    property_destroy(&result);
    for (uint32_t i = 0; i < count; i++)
        property_destroy(&parameters[i]);
}

static GDExtensionObjectPtr create_instance(void *context, GDExtensionBool notifies) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const class_table *table = context;
    godot_name name = name_create(table->name), parent = name_create(table->parent);
    instance *made = allocate(1, table->size);
    *made = (instance){table, godot.classdb_construct_object2(&parent)};
    if (table->start)
        table->start(made);
    godot.object_set_instance(made->object, &name, made);
    godot.object_set_instance_binding(made->object, godot.library, made, &no_callbacks);
    name_destroy(&name);
    name_destroy(&parent);
    if (notifies) {
        const void *given[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(GDExtensionBool){false}};
        godot.object_method_bind_ptrcall(find_method("Object", "notification", 4023243586), made->object, given, NULL);
    }
    return made->object;
}

static void free_instance(void *context, void *self) {
    ((const class_table *)context)->finish(self);
    release(self);
}

void *instance_of(GDExtensionObjectPtr object, const class_table *table) {
    instance *found = object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
    return found && found->table == table ? found : NULL;
}

void class_register(const class_table *table) {
    godot_name name = name_create(table->name), parent = name_create(table->parent);
    GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                          .create_instance_func = create_instance,
                                          .free_instance_func = free_instance,
                                          .class_userdata = (void *)table};
    godot.classdb_register_extension_class5(godot.library, &name, &parent, &info);
    for (const method *const *list = table->methods; *list; list++)
        for (const method *added = *list; added->name; added++)
            register_method(&name, added);
    name_destroy(&name);
    name_destroy(&parent);
}

void class_unregister(const class_table *table) {
    godot_name name = name_create(table->name);
    godot.classdb_unregister_extension_class(godot.library, &name);
    name_destroy(&name);
}
