// Assimp reads the FBX and writes the GLB. In between, this does what it leaves undone: it applies the file's unit and
// axes, folds the pivots, gives all meshes one bind space, and looks for textures that have moved with the file.
#include "fbx/convert.h"

#include "common/system.h"
#include "common/terminal.h"
#include "fbx/export_glb.h"
#include "fbx/pivots.h"
#include "util/file.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <math.h>
#include <stdlib.h>

#define METRES_PER_CENTIMETRE 0.01f // An FBX states its unit in centimetres.

typedef struct aiMatrix4x4 matrix;
typedef struct aiVector3D vector;

static const struct aiScene *import(const char *path) {
    buffer bytes = {.allocator = &heap};
    limber_error error;
    require(lb_file_read(path, &bytes, &error), path, &error);
    if (bytes.size == 0)
        die("%s: the file is empty", path);
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    unsigned steps = aiProcess_Triangulate | aiProcess_LimitBoneWeights;
    const struct aiScene *scene =
        aiImportFileFromMemoryWithProperties(bytes.bytes, (unsigned)bytes.size, steps, "fbx", properties);
    aiReleasePropertyStore(properties);
    lb_buffer_free(&bytes);
    if (!scene || !scene->mRootNode)
        die("%s: cannot be read as FBX: %s", path, aiGetErrorString());
    return scene;
}

// ---- Unit and axes ----

static float read_setting(const struct aiScene *scene, const char *name, float fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        struct aiMetadataEntry entry = settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) == 0 && entry.mType == AI_INT32)
            return (float)*(const int32_t *)entry.mData;
        if (strcmp(settings->mKeys[i].data, name) == 0 && entry.mType == AI_FLOAT)
            return *(const float *)entry.mData;
    }
    return fallback;
}

static vector read_axis(const struct aiScene *scene, const char *name, const char *sign_name, float fallback) {
    float axis = read_setting(scene, name, fallback), sign = copysignf(1, read_setting(scene, sign_name, 1));
    return (vector){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

// Takes the file's up to +Y and its front to +Z, as glTF has them.
static matrix to_gltf_space(const struct aiScene *scene, const char *path, float metres_per_unit) {
    vector y = read_axis(scene, "UpAxis", "UpAxisSign", 1), z = read_axis(scene, "FrontAxis", "FrontAxisSign", 2), x;
    aiVector3CrossProduct(&x, &y, &z);
    if (aiVector3Length(&x) == 0)
        die("%s: its UpAxis and FrontAxis are not two different axes", path);
    float k = metres_per_unit > 0 ? metres_per_unit : METRES_PER_CENTIMETRE * read_setting(scene, "UnitScaleFactor", 1);
    if (!(k > 0 && isfinite(k)))
        die("%s: its UnitScaleFactor is not above 0; give --units", path);
    return (matrix){k * x.x, k * x.y, k * x.z, 0, k * y.x, k * y.y, k * y.z, 0,
                    k * z.x, k * z.y, k * z.z, 0, 0,       0,       0,       1};
}

// ---- Skins ----

static void move_vertices(vector *positions, vector *normals, unsigned count, const matrix *by) {
    struct aiMatrix3x3 for_normals;
    aiMatrix3FromMatrix4(&for_normals, by);
    aiMatrix3Inverse(&for_normals);
    aiTransposeMatrix3(&for_normals);
    for (unsigned i = 0; positions && i < count; i++)
        aiTransformVecByMatrix4(&positions[i], by);
    for (unsigned i = 0; normals && i < count; i++) {
        aiTransformVecByMatrix3(&normals[i], &for_normals);
        aiVector3NormalizeSafe(&normals[i]);
    }
}

static void bind_in_world(struct aiMesh *mesh, matrix world) {
    move_vertices(mesh->mVertices, mesh->mNormals, mesh->mNumVertices, &world);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        move_vertices(shape->mVertices, shape->mNormals, shape->mNumVertices, &world);
    }
    aiMatrix4Inverse(&world);
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        aiMultiplyMatrix4(&mesh->mBones[i]->mOffsetMatrix, &world);
}

// Each FBX mesh is bound in its own node's space, but Assimp writes one skin for them all. So all are bound in the
// world's. `is_done` is by mesh.
// NOLINTNEXTLINE(misc-no-recursion): Assimp has recursed as deep to make the tree.
static void bind_skins(const struct aiScene *scene, const struct aiNode *node, matrix world, bool *is_done) {
    aiMultiplyMatrix4(&world, &node->mTransformation);
    for (const unsigned *index = node->mMeshes; index && index < node->mMeshes + node->mNumMeshes; index++) {
        if (scene->mMeshes[*index]->mNumBones > 0 && !is_done[*index])
            bind_in_world(scene->mMeshes[*index], world);
        is_done[*index] = true;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        bind_skins(scene, node->mChildren[i], world, is_done);
}

// ---- Textures ----

// An FBX names a texture by its path on the author's machine. This gives the longest ending of that path that is a
// file under the FBX's own folder, or else the bare name.
static const char *find_texture(const char *fbx_path, const char *stated) {
    for (const char *ending = stated, *separator;; ending = separator + 1) {
        char *path = format_text("%.*s%s", (int)(lb_file_name(fbx_path) - fbx_path), fbx_path, ending);
        bool is_there = *ending != '/' && !strstr(ending, "..") && file_exists(path);
        free(path);
        separator = strchr(ending, '/');
        if (is_there || !separator)
            return ending;
    }
}

// A string property is its length in four bytes, and then its text with a NUL.
static void find_textures(const struct aiMaterial *material, const char *fbx_path) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mType != aiPTI_String || strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) != 0)
            continue;
        char *stated = property->mData + sizeof(uint32_t);
        for (char *c = stated; (c = strchr(c, '\\'));)
            *c = '/';
        const char *found = find_texture(fbx_path, stated);
        uint32_t length = (uint32_t)strlen(found);
        memmove(stated, found, (size_t)length + 1);
        memcpy(property->mData, &length, sizeof length);
        material->mProperties[i]->mDataLength = length + 1 + (unsigned)sizeof length;
    }
}

// Assimp takes an embedded image's type from its name, which need not say.
static void name_image_type(struct aiTexture *image) {
    span bytes = {(const char *)image->pcData, image->mHeight == 0 ? image->mWidth : 0};
    if (span_starts_with(bytes, "\x89PNG") || span_starts_with(bytes, "\xff\xd8\xff"))
        memcpy(image->achFormatHint, bytes.bytes[1] == 'P' ? "png" : "jpg", sizeof "png");
}

// ---- The whole ----

static int32_t append_bytes(void *glb, const void *bytes, size_t count) {
    lb_buffer_append(glb, (span){bytes, count});
    return 0;
}

buffer convert_fbx(const char *path, float metres_per_unit) {
    const struct aiScene *imported = import(path);
    folded_scene folded = fold_pivots(imported);
    struct aiScene *scene = &folded.scene;
    scene->mRootNode->mTransformation = to_gltf_space(scene, path, metres_per_unit);
    scene->mNumCameras = scene->mNumLights = 0;
    scene->mMetaData = NULL;

    bool *is_done = allocate(scene->mNumMeshes, sizeof *is_done);
    matrix identity;
    aiIdentityMatrix4(&identity);
    bind_skins(scene, scene->mRootNode, identity, is_done);
    free(is_done);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        find_textures(scene->mMaterials[i], path);
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        name_image_type(scene->mTextures[i]);

    buffer glb = {.allocator = &heap};
    limber_error error = {0};
    require(export_glb(scene, &(limber_stream_out){append_bytes, &glb}, &error), path, &error);
    folded_scene_free(&folded);
    aiReleaseImport(imported);
    return glb;
}
