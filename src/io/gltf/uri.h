// The bytes that a glTF's URI stands for.
#ifndef LIMBER_IO_GLTF_URI_H
#define LIMBER_IO_GLTF_URI_H

#include "limber/io.h"
#include "util/bytes.h"

// Decodes a data URI, or asks the resolver, which may be NULL, for a file in or under the .gltf's folder.
limber_status lb_uri_read(const char *uri, const limber_resolver *resolver, buffer *contents, limber_error *error);

// As opposed to a data URI.
bool lb_uri_is_file(const char *uri);

#endif
