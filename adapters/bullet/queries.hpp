// Rays, sweeps and overlaps in a Bullet world.
#ifndef LIMBER_ADAPTERS_BULLET_QUERIES_HPP
#define LIMBER_ADAPTERS_BULLET_QUERIES_HPP

#include "adapter.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

namespace limber::bullet {

inline btVector3 to_bullet(limber_vec3 v) {
    return {v.x, v.y, v.z};
}

inline limber_vec3 to_limber(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline limber_solid solid_of(const btCollisionObject *object) {
    return reinterpret_cast<uintptr_t>(object);
}

inline limber_solid_kind kind_of(const btCollisionObject &object) {
    if (object.isKinematicObject())
        return LIMBER_SOLID_KIND_KINEMATIC;
    return object.isStaticObject() ? LIMBER_SOLID_KIND_STATIC : LIMBER_SOLID_KIND_DYNAMIC;
}

bool cast_ray(btCollisionWorld &world, const limber_query &query, limber_hit &hit);
bool sweep(btCollisionWorld &world, const limber_query &query, limber_hit &hit);
void overlap(btCollisionWorld &world, const limber_query &query, Overlaps &overlaps);

} // namespace limber::bullet

#endif
