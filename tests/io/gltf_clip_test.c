#include "io/files.h"

static const float TIMES[] = {1, 3};

// One channel on the hips, with keys at TIMES. The values' data starts at the third float.
static const char *animated(const char *path, const char *interpolation, const void *values, size_t size,
                            const char *accessor) {
    buffer data = scratch();
    lb_buffer_append_floats(&data, TIMES, COUNT_OF(TIMES));
    lb_buffer_append(&data, (span){values, size});
    skeleton body = small_body();
    return sample_gltf(&body, false,
                       text_of("%s,\"accessors\":[%s,%s],\"animations\":[{"
                               "\"samplers\":[{\"input\":0,\"output\":1,\"interpolation\":\"%s\"}],"
                               "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"%s\"}}]}]",
                               embedded_data(data.bytes, data.size), float_accessor("SCALAR", 0, 2), accessor,
                               interpolation, path));
}

static const char *sliding(const char *interpolation) {
    const float places[] = {0, 1, 0, 4, 1, 0};
    return animated("translation", interpolation, places, sizeof places, float_accessor("VEC3", 2, 2));
}

static vec3 place_at(const char *text, double time, limber_bone bone) {
    limber_avatar *avatar = load_text(text);
    vec3 place = place_in_clip(avatar, time, bone);
    limber_avatar_destroy(avatar);
    return place;
}

static double hips_x(const char *text, double time) {
    return place_at(text, time, LIMBER_BONE_HIPS).x;
}

Test(gltf_clip, linear_keys_blend_and_hold_at_the_ends) {
    assert_near(hips_x(sliding("LINEAR"), 0), 0, 0.01 * MM);
    assert_near(hips_x(sliding("LINEAR"), 1.5), 1, 0.01 * MM);
    assert_near(hips_x(sliding("LINEAR"), 9), 4, 0.01 * MM);
}

Test(gltf_clip, step_keys_hold_until_the_next) {
    assert_near(hips_x(sliding("STEP"), 2.999), 0, 0.01 * MM);
    assert_near(hips_x(sliding("STEP"), 3), 4, 0.01 * MM);
}

Test(gltf_clip, cubic_keys_follow_their_tangents) {
    const float keys[] = {9, 9, 9, 0, 1, 0, 0.5f, 0, 0, 1.1f, 0, 0, 1.4f, 1, 0, 9, 9, 9};
    const char *text = animated("translation", "CUBICSPLINE", keys, sizeof keys, float_accessor("VEC3", 2, 6));
    for (int i = 0; i <= 20; i++) {
        double t = i / 10.0;
        assert_near(hips_x(text, 1 + t), 0.5 * t + 0.05 * t * t * t, 0.5 * MM);
    }
}

Test(gltf_clip, normalised_rotations_turn_at_a_steady_rate) {
    const int16_t keys[] = {0, 0, 0, 32767, 0, -28377, 0, 16384}; // To 120 degrees clockwise.
    const char *accessor = replace(float_accessor("VEC4", 2, 2), "5126", "5122,\"normalized\":true");
    const char *text = animated("rotation", "LINEAR", keys, sizeof keys, accessor);
    vec3 hand = place_at(text, 1.5, LIMBER_BONE_LEFT_HAND);
    vec3 elbow = place_at(text, 1.5, LIMBER_BONE_LEFT_LOWER_ARM);
    assert_near(atan2f(hand.z - elbow.z, hand.x - elbow.x) / DEGREES, 30, 0.01);
}

Test(gltf_clip, sparse_values_replace_zeros) {
    const struct {
        uint32_t index;
        float place[3];
    } data = {1, {4, 1, 0}};
    const char *accessor = "{\"componentType\":5126,\"count\":2,\"type\":\"VEC3\",\"sparse\":{\"count\":1,"
                           "\"indices\":{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5125},"
                           "\"values\":{\"bufferView\":0,\"byteOffset\":12}}}";
    const char *text = animated("translation", "LINEAR", &data, sizeof data, accessor);
    assert_below(distance(place_at(text, 2, LIMBER_BONE_HIPS), (vec3){2, 0.5f, 0}), 0.01 * MM);
}

Test(gltf_clip, an_animation_of_other_things_is_the_nodes_own_pose) {
    vec3 hips =
        place_at(replace(sliding("LINEAR"), "\"path\":\"translation", "\"path\":\"weights"), 2, LIMBER_BONE_HIPS);
    assert_below(distance(hips, small_body().joints[LIMBER_BONE_HIPS].position), 0.01 * MM);
}

Test(gltf_clip, damage_is_refused_with_its_place) {
    const char *const cases[][3] = {
        {"\"node\":0", "\"node\":22", "animations[0].channels[0]: its node is not one"},
        {"\"sampler\":0", "\"sampler\":1", "its sampler is not one"},
        {"\"output\":1", "\"output\":2", "its accessor is not one"},
        {"\"output\":1", "\"output\":0", "accessors[0]: its type should be VEC3"},
        {"\"byteOffset\":8", "\"byteOffset\":12", "accessors[1]: it runs past the end of bufferViews[0]"},
        {"\"byteOffset\":0", "\"byteOffset\":4", "the time of key 1 does not rise"},
        {"LINEAR", "CUBICSPLINE", "it has 2 times but 2 values"},
        {"LINEAR", "BOUNCY", "its interpolation"},
        {"\"uri\"", "\"name\"", "compressed or absent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(refusal_of(replace(sliding("LINEAR"), cases[i][0], cases[i][1])), cases[i][2]);
}
