// What a glTF may ask for. Each is far above what exporters write, and docs/formats.md lists them.
#ifndef LIMBER_IO_GLTF_LIMITS_H
#define LIMBER_IO_GLTF_LIMITS_H

enum {
    MOST_ANIMATIONS = 4096,
    MOST_RESOURCE_BYTES = 1 << 30, // Of all the files and data URIs that it refers to, each as often as it does.

    // Objects are searched, and numbers read, each time that they are referred to.
    MOST_GLTF_MEMBERS = 256,
    LONGEST_GLTF_NUMBER = 400, // Characters.

    // Channels may share keys, so a few bytes could ask for any amount of work. The unit is one channel at one time.
    FREE_CLIP_WORK = 20000000,
    CLIP_WORK_PER_BYTE = 64,
};

#endif
