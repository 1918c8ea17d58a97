// What the engines' adapters share: water and ladders, which no engine has, and the tables of callbacks.
#ifndef LIMBER_ADAPTERS_ADAPTER_HPP
#define LIMBER_ADAPTERS_ADAPTER_HPP

#include "limber/physics.h"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <new>
#include <vector>

namespace limber {

constexpr float gravity = 9.81F;

// A capsule that meets a surface at a flatter angle than this, in radians, is not heading into it.
constexpr float grazing = 1e-3F;

inline float within(float x, float reach) {
    return std::fmax(-reach, std::fmin(x, reach));
}

// Results go to callers whose structs may be shorter or longer than ours.
template <typename Sized> void deliver(Sized *to, const Sized &from) {
    const uint32_t size = to->size;
    std::memcpy(to, &from, size < sizeof from ? size : sizeof from);
    to->size = size;
}

template <typename Sized> Sized receive(const Sized *from) {
    Sized to{};
    std::memcpy(&to, from, from->size < sizeof to ? from->size : sizeof to);
    return to;
}

inline limber_status fail(limber_error *error, limber_status status, const char *message) {
    if (error != nullptr) {
        error->status = status;
        (void)std::snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

// The deepest overlaps so far, in the caller's array.
class Overlaps {
  public:
    Overlaps(limber_hit *hits, uint32_t capacity) : hits(hits), capacity(capacity) {
    }

    void add(const limber_hit &hit) {
        if (used < capacity) {
            deliver(at(used++), hit);
            return;
        }
        uint32_t shallowest = 0;
        for (uint32_t i = 1; i < used; i++)
            shallowest = at(i)->distance > at(shallowest)->distance ? i : shallowest;
        if (used > 0 && hit.distance < at(shallowest)->distance)
            deliver(at(shallowest), hit);
    }

    [[nodiscard]] uint32_t count() const {
        return used;
    }

  private:
    limber_hit *at(uint32_t index) {
        return reinterpret_cast<limber_hit *>(reinterpret_cast<char *>(hits) + size_t{index} * hits->size);
    }

    limber_hit *hits;
    uint32_t capacity, used = 0;
};

class Zones {
  public:
    void add(const limber_piece &piece) {
        (piece.type == LIMBER_PIECE_WATER ? waters : ladders).push_back(piece);
    }

    void advance(float seconds) {
        time += seconds;
    }

    bool find_water(limber_vec3 point, float &height) const {
        bool found = false;
        for (const limber_piece &water : waters) {
            const limber_vec3 &centre = water.pose.position;
            if (std::fabs(point.x - centre.x) > water.extent.x / 2 ||
                std::fabs(point.z - centre.z) > water.extent.z / 2 || point.y < centre.y - water.extent.y / 2)
                continue;
            float surface = centre.y + water.extent.y / 2;
            if (water.wave_height != 0 && water.wave_length > 0 && water.wave_period > 0) {
                const double turns = point.x / water.wave_length - time / water.wave_period;
                surface += water.wave_height * static_cast<float>(std::sin(6.283185307179586 * turns));
            }
            height = found ? std::fmax(height, surface) : surface;
            found = true;
        }
        return found;
    }

    bool find_ladder(limber_vec3 point, float reach, limber_ladder &ladder) const {
        bool found = false;
        for (const limber_piece &piece : ladders) {
            const limber_vec3 &centre = piece.pose.position;
            const limber_quat &q = piece.pose.rotation;
            const limber_vec3 normal = {2 * q.w * q.y, 0, 1 - 2 * q.y * q.y};
            const limber_vec3 offset = {point.x - centre.x, point.y - centre.y, point.z - centre.z};
            const float across = offset.x * normal.z - offset.z * normal.x;
            const float distance =
                std::hypot(across - within(across, piece.extent.x / 2), offset.y - within(offset.y, piece.extent.y / 2),
                           offset.x * normal.x + offset.z * normal.z);
            if (distance > reach)
                continue;
            const limber_vec3 foot = {centre.x, centre.y - piece.extent.y / 2, centre.z};
            ladder = {sizeof ladder, foot, normal, piece.extent.y, piece.extent.x, 0, 0};
            reach = distance;
            found = true;
        }
        return found;
    }

  private:
    std::vector<limber_piece> waters, ladders;
    double time = 0;
};

// Presents an engine's class as C callbacks.
template <typename Engine> class Adapter {
  public:
    template <typename World> explicit Adapter(World *world) : engine(world) {
    }

    [[nodiscard]] const Engine &get_engine() const {
        return engine;
    }

    [[nodiscard]] const limber_scene *get_scene() const {
        return &scene;
    }

  private:
    static Adapter &self(void *context) {
        return *static_cast<Adapter *>(context);
    }

    template <typename Sized> static uint32_t deliver_if(bool found, Sized *to, const Sized &from) {
        if (found)
            deliver(to, from);
        return found ? 1 : 0;
    }

    static uint32_t cast_ray(void *context, const limber_query *query, limber_hit *hit) {
        limber_hit found{};
        return deliver_if(self(context).engine.cast_ray(*query, found), hit, found);
    }

    static uint32_t sweep(void *context, const limber_query *query, limber_hit *hit) {
        limber_hit found{};
        return deliver_if(self(context).engine.sweep(*query, found), hit, found);
    }

    static uint32_t overlap(void *context, const limber_query *query, limber_hit *hits, uint32_t capacity) {
        Overlaps found(hits, capacity);
        self(context).engine.overlap(*query, found);
        return found.count();
    }

    static uint32_t get_solid(void *context, limber_solid solid, limber_solid_info *state) {
        limber_solid_info found{};
        return deliver_if(self(context).engine.get_solid(solid, found), state, found);
    }

    static void drive_capsule(void *context, limber_solid solid, const limber_capsule *capsule) {
        self(context).engine.drive_capsule(solid, *capsule);
    }

    static uint32_t find_water(void *context, const limber_vec3 *point, float *height) {
        float surface = 0;
        const bool found = self(context).zones.find_water(*point, surface);
        *height = surface;
        return found ? 1 : 0;
    }

    static uint32_t find_ladder(void *context, const limber_vec3 *point, float reach, limber_ladder *ladder) {
        limber_ladder found{};
        return deliver_if(self(context).zones.find_ladder(*point, reach, found), ladder, found);
    }

    static bool is_sound(const limber_piece &piece) {
        const limber_vec3 &extent = piece.extent;
        if (piece.type == LIMBER_PIECE_MESH)
            return piece.kind == LIMBER_SOLID_KIND_STATIC && piece.triangle_count > 0 && piece.vertices != nullptr;
        const bool has_mass = piece.kind == LIMBER_SOLID_KIND_DYNAMIC && piece.mass > 0;
        const bool has_kind =
            piece.kind == LIMBER_SOLID_KIND_STATIC || piece.kind == LIMBER_SOLID_KIND_KINEMATIC || has_mass;
        const bool is_known = piece.type == LIMBER_PIECE_BOX || piece.type == LIMBER_PIECE_CAPSULE;
        return is_known && has_kind && extent.x > 0 && extent.y > 0 && extent.z > 0;
    }

    static limber_solid add(void *context, const limber_piece *given) {
        const limber_piece piece = receive(given);
        try {
            if (piece.type != LIMBER_PIECE_WATER && piece.type != LIMBER_PIECE_LADDER)
                return is_sound(piece) ? self(context).engine.add(piece) : 0;
            self(context).zones.add(piece);
            return ~limber_solid{0};
        } catch (const std::bad_alloc &) {
            return 0;
        }
    }

    static void set_velocity(void *context, limber_solid solid, const limber_vec3 *velocity, const limber_vec3 *spin) {
        self(context).engine.set_velocity(solid, *velocity, *spin);
    }

    // Neither engine is stable over steps much longer than a sixtieth of a second.
    static void step(void *context, float seconds) {
        if (!(seconds > 0))
            return;
        const int count = 1 + static_cast<int>(std::fmin(seconds * 59, 1000.0F));
        for (int i = 0; i < count; i++)
            self(context).engine.step(seconds / static_cast<float>(count));
        self(context).zones.advance(seconds);
    }

    static void clear(void *context) {
        self(context).engine.clear();
        self(context).zones = {};
    }

    Engine engine;
    Zones zones;
    limber_physics physics = {sizeof physics, this,          cast_ray,   sweep,      overlap,
                              get_solid,      drive_capsule, find_water, find_ladder};
    limber_scene scene = {sizeof scene, this, &physics, add, set_velocity, step, clear};
};

} // namespace limber

#endif
