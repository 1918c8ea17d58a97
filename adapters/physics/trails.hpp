// Finds a ragdoll's part that has gone through scenery. In a hard landing the joints can whip one through a mesh,
// whatever the engine's own guards, and the mesh then holds it on the wrong side for good.
#ifndef LIMBER_ADAPTERS_TRAILS_HPP
#define LIMBER_ADAPTERS_TRAILS_HPP

#include "limber/math.h"
#include "limber/ragdoll.h"

#include <array>

namespace limber {

// Follows the two ends of each capsule's cylinder.
class Trails {
  public:
    void start(const limber_ragdoll_part *parts, uint32_t count) {
        for (uint32_t i = 0; i < count; i++) {
            trails[i] = {parts[i], {}, parts[i].parent != LIMBER_NONE};
            trails[i].ends = {end_of(parts[i], parts[i].place, 0), end_of(parts[i], parts[i].place, 1)};
        }
    }

    // Moves `place` back out of any surface that an end has crossed, away from the pelvis, since the last call, and
    // says whether it did. Call it for the parts in order. `cast(from, to, hit)` finds static geometry.
    template <typename Cast> bool follow(uint32_t index, limber_transform &place, Cast cast) {
        Trail &trail = trails[index];
        const limber_ragdoll_part &part = trail.part;
        if (trail.is_new) // The pose may have had it through a floor already, so it is traced from its parent.
            trail.ends.fill(trails[size_t(part.parent)].ends[part.joint.in_parent.position.y > 0 ? 0 : 1]);
        trail.is_new = false;

        bool has_crossed = false;
        for (size_t side = 0; side < 2; side++) {
            const limber_vec3 end = end_of(part, place, side), move = limber_vec3_sub(end, trail.ends[side]);
            limber_hit hit{};
            if (limber_vec3_dot(move, move) < 1e-10F || !(limber_vec3_dot(move, move) < teleport * teleport) ||
                !cast(trail.ends[side], end, hit) ||
                limber_vec3_dot(limber_vec3_sub(trails[0].ends[side], hit.point), hit.normal) <= 0)
                continue;
            const float depth = limber_vec3_dot(limber_vec3_sub(hit.point, end), hit.normal);
            place.position = along(place.position, hit.normal, depth + part.radius / 2);
            has_crossed = true;
        }
        trail.ends = {end_of(part, place, 0), end_of(part, place, 1)};
        return has_crossed;
    }

  private:
    struct Trail {
        limber_ragdoll_part part;
        std::array<limber_vec3, 2> ends;
        bool is_new;
    };

    static constexpr float teleport = 2; // Metres. A longer move is the host's doing.

    static limber_vec3 along(limber_vec3 from, limber_vec3 way, float by) {
        return limber_vec3_add(from, limber_vec3_scale(way, by));
    }

    static limber_vec3 end_of(const limber_ragdoll_part &part, const limber_transform &place, size_t side) {
        const limber_quat &q = place.rotation;
        const limber_vec3 up = {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z),
                                2 * (q.y * q.z + q.w * q.x)};
        return along(place.position, up, side == 0 ? part.cylinder / 2 : -part.cylinder / 2);
    }

    std::array<Trail, 32> trails{};
};

} // namespace limber

#endif
