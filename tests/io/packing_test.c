// A GLB gets what its model uses of the files beside the .gltf, and nothing else of them.
#include "io/files.h"
#include "util/file.h"

#define PNG "\x89PNG"

static int32_t give_file(void *context, const char *path, const void **bytes, size_t *count) {
    static const char *const files[][2] = {{"notes.txt", "PRIVATE, all of it"},
                                           {"photo.png", PNG " PRIVATE"},
                                           {"skin.png", PNG " skin"},
                                           {"mesh.bin", "PRIVATE!vertex-data!PRIVATE"}};
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(path, files[i][0]) == 0) {
            *bytes = files[i][1];
            *count = strlen(files[i][1]);
            return 0;
        }
    }
    return -1;
}

// `more` is items of the root, with apostrophes for quotes. Node 0 has mesh 0.
static limber_avatar *avatar_with(const char *more) {
    skeleton body = small_body();
    const char *text = sample_gltf(&body, false, text_of(",%s", replace(more, "'", "\"")));
    text = replace(text, "\"name\":\"hips\"", "\"name\":\"hips\",\"mesh\":0");
    limber_avatar *avatar = NULL;
    assert_ok(limber_avatar_load(text, strlen(text), &(limber_resolver){give_file, NULL}, NULL, &avatar, &error));
    return avatar;
}

static buffer packed(const char *more) {
    limber_avatar *avatar = avatar_with(more);
    buffer file = write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1);
    limber_avatar_destroy(avatar);
    return file;
}

static bool holds(buffer file, const char *text) {
    for (size_t i = 0; i < file.size; i++)
        if (span_starts_with(span_after(span_of_buffer(&file), i), text))
            return true;
    return false;
}

#define NOTES "'buffers':[{'uri':'notes.txt','byteLength':18}]"
#define NOTES_VIEW NOTES ",'bufferViews':[{'buffer':0,'byteLength':18}]"
#define NOTES_ACCESSOR NOTES_VIEW ",'accessors':[{'bufferView':0,'componentType':5121,'type':'SCALAR','count':18}]"
#define TEXTURE ",'textures':[{'source':0}]"
#define MATERIAL TEXTURE ",'materials':[{'normalTexture':{'index':0}}]"
#define TEXTURED MATERIAL ",'meshes':[{'primitives':[{'material':0}]}]"
#define PHOTO "'images':[{'uri':'photo.png'}]"

Test(packing, no_route_brings_in_a_file_that_the_model_does_not_use) {
    const char *const routes[] = {
        NOTES,
        NOTES_VIEW,
        NOTES_ACCESSOR,
        NOTES_ACCESSOR ",'meshes':[{},{'primitives':[{'attributes':{'POSITION':0}}]}]",
        NOTES_ACCESSOR ",'meshes':[{'extras':{'indices':0}}]",
        NOTES_VIEW ",'extensions':{'MADE_up':{'bufferView':0}}",
        NOTES ",'bufferViews':[{'buffer':0,'byteLength':1,'extensions':{'EXT_meshopt_compression':{'buffer':0,'"
              "byteLength':18}}}]",
        NOTES_VIEW ",'images':[{'bufferView':0,'mimeType':'image/png'}]" TEXTURED,
        "'images':[{'uri':'notes.txt','mimeType':'image/png'}]" TEXTURED,
        "'buffers':[{'uri':'photo.png'}],'bufferViews':[{'buffer':0,'byteLength':12}],'images':[{'bufferView':0}]",
        PHOTO,
        PHOTO TEXTURE,
        PHOTO MATERIAL,
    };
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        cr_assert_not(holds(packed(routes[i]), "PRIVATE"), "%s", routes[i]);
}

static int32_t discard(void *context, const void *bytes, size_t count) {
    (void)context, (void)bytes, (void)count;
    return 0;
}

Test(packing, a_document_that_is_named_as_vertices_is_refused) {
    limber_avatar *avatar = avatar_with(NOTES_ACCESSOR ",'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]");
    limber_error error;
    cr_assert_eq(limber_avatar_write_glb(avatar, &(limber_stream_out){discard, NULL}, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "\"notes.txt\" would be copied into the output");
    limber_avatar_destroy(avatar);
}

#define MESH_BIN "'buffers':[{'uri':'mesh.bin'}],"
#define VERTICES                                                            \
    MESH_BIN "'bufferViews':[{'buffer':0,'byteOffset':4,'byteLength':23}]," \
             "'accessors':[{'bufferView':0,'byteOffset':4,'componentType':5126,'type':'VEC3','count':1}]"
#define VERTEX_VIEW MESH_BIN "'bufferViews':[{'buffer':0,'byteOffset':8,'byteLength':12}]"
#define INDEXED ",'meshes':[{'primitives':[{'indices':0}]}]"

Test(packing, a_buffer_gives_the_bytes_that_are_read_and_no_others) {
    const char *const uses[] = {
        VERTICES INDEXED,
        VERTICES ",'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]",
        VERTICES ",'meshes':[{'primitives':[{'targets':[{'POSITION':0}]}]}]",
        VERTICES ",'animations':[{'samplers':[{'output':0}]}]",
        VERTEX_VIEW ",'meshes':[{'primitives':[{'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}}]}]",
        VERTEX_VIEW ",'accessors':[{'componentType':5126,'type':'VEC3','count':9,'sparse':{'count':1,'values':{'"
                    "bufferView':0}}}]" INDEXED,
        "'buffers':[{'uri':'mesh.bin'},{'byteLength':64}],'accessors':[{'bufferView':0,'count':1}],"
        "'bufferViews':[{'buffer':1,'byteLength':64,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':8,"
        "'byteLength':12}}}]" INDEXED,
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        cr_assert(holds(packed(uses[i]), "vertex-data!") && !holds(packed(uses[i]), "PRIV") &&
                      !holds(packed(uses[i]), "ATE!"),
                  "%s", uses[i]);
    cr_assert(span_starts_with(span_after(view_in_glb(packed(VERTICES INDEXED), 0), 4), "vertex-data!"));
}

Test(packing, textures_of_materials_and_of_a_vrm_are_packed) {
    const char *const uses[] = {
        TEXTURED,
        ",'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'meshes':[{'primitives':[{'material':0}]}],"
        "'materials':[{'extensions':{'VRMC_materials_mtoon':{'matcapTexture':{'index':0}}}}]",
        TEXTURE ",'extensions':{'a':{'materialProperties':[{'textureProperties':{'_SphereAdd':0}}]}}",
        TEXTURE ",'extensions':{'a':{'meta':{'texture':0}}}",
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        buffer file = packed(text_of("'images':[{'uri':'skin.png'},{'uri':'photo.png'}]%s", uses[i]));
        const json *images = find(json_of_glb(file), "images");
        cr_assert(span_starts_with(view_in_glb(file, whole_at(images, "0/bufferView")), PNG " skin"), "%s", uses[i]);
        cr_assert(span_starts_with(view_in_glb(file, whole_at(images, "1/bufferView")), PNG "\r\n"));
    }
}

Test(packing, a_texture_that_is_missing_or_is_no_image_is_named) {
    limber_avatar *avatar = avatar_with("'images':[{'uri':'skin.png'},{'uri':'gone.png'},{'uri':'notes.txt'}]");
    assert_has(limber_avatar_get_note(avatar, 0), "images[1]: \"gone.png\" could not be read");
    assert_has(limber_avatar_get_note(avatar, 1), "images[2]: \"notes.txt\" is not PNG");
    cr_assert_null(limber_avatar_get_note(avatar, 2));
    limber_avatar_destroy(avatar);
}

Test(packing, a_real_gltfs_buffer_comes_through_whole) {
    limber_avatar *avatar = NULL;
    const char *path = shared_file("data/avatars/AnimationLibrary_Godot_Standard.gltf");
    assert_ok(limber_avatar_load_file(path, NULL, &avatar, &error));
    buffer file = write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1);
    buffer own = scratch();
    assert_ok(lb_file_read(shared_file("data/avatars/AnimationLibrary_Godot_Standard.bin"), &own, &error));
    cr_assert_eq(whole_at(json_of_glb(file), "bufferViews/0/byteOffset"), 0);
    cr_assert_arr_eq(view_in_glb(file, 0).bytes, own.bytes, own.size);
    limber_avatar_destroy(avatar);
}
