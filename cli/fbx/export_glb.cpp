#include "fbx/export_glb.h"

#include <assimp/Exporter.hpp>
#include <cstdio>

limber_status export_glb(const aiScene *scene, const limber_stream_out *stream, limber_error *error) {
    Assimp::ExportProperties properties;
    properties.SetPropertyBool("GLTF2_TARGETNAMES_EXP", true);
    properties.SetPropertyBool("GLTF2_NODE_IN_TRS", true);
    Assimp::Exporter exporter;
    const aiExportDataBlob *blob = exporter.ExportToBlob(scene, "glb2", 0, &properties);
    if (blob != nullptr && stream->write(stream->context, blob->data, blob->size) == 0)
        return LIMBER_OK;
    std::snprintf(error->message, sizeof error->message, "Assimp cannot convert it to glTF: %s",
                  exporter.GetErrorString());
    return LIMBER_ERROR_FORMAT;
}
