// Rays, sweeps and overlaps in a Jolt system.
#ifndef LIMBER_ADAPTERS_JOLT_QUERIES_HPP
#define LIMBER_ADAPTERS_JOLT_QUERIES_HPP

#include "adapter.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace limber::jolt {

inline JPH::Vec3 to_jolt(limber_vec3 v) {
    return {v.x, v.y, v.z};
}

inline limber_vec3 to_limber(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline limber_solid solid_of(JPH::BodyID id) {
    return limber_solid{id.GetIndexAndSequenceNumber()} + 1;
}

inline limber_solid_kind kind_of(const JPH::Body &body) {
    if (body.IsStatic())
        return LIMBER_SOLID_KIND_STATIC;
    return body.IsKinematic() ? LIMBER_SOLID_KIND_KINEMATIC : LIMBER_SOLID_KIND_DYNAMIC;
}

// Jolt's capsule cannot be a sphere.
inline float half_cylinder(float cylinder) {
    return JPH::max(cylinder / 2, 1e-6F);
}

// One query, which is also its own filter of bodies.
class Query final : JPH::BodyFilter {
  public:
    Query(const JPH::PhysicsSystem &system, JPH::ObjectLayer layer, const limber_query &query)
        : system(system), query(query), trees(system.GetDefaultBroadPhaseLayerFilter(layer)),
          layers(system.GetDefaultLayerFilter(layer)), from(to_jolt(query.from)), direction(to_jolt(query.direction)) {
    }

    bool cast_ray(limber_hit &hit) const {
        JPH::RayCastSettings settings;
        settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
        settings.mTreatConvexAsSolid = false;
        const JPH::RRayCast ray(JPH::RVec3(from), direction * query.distance);
        JPH::RayCastResult first;
        auto collector = collect<JPH::CastRayCollector>([&](auto &self, const JPH::RayCastResult &result) {
            first = result;
            self.UpdateEarlyOutFraction(result.mFraction);
        });
        system.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, collector, trees, layers, *this);
        if (first.mBodyID.IsInvalid())
            return false;
        const JPH::RVec3 point = ray.GetPointOnRay(first.mFraction);
        const JPH::Vec3 normal = body(first.mBodyID).GetWorldSpaceSurfaceNormal(first.mSubShapeID2, point);
        hit = hit_of(first.mBodyID, first.mFraction * query.distance, JPH::Vec3(point),
                     normal.Dot(direction) > 0 ? -normal : normal);
        return true;
    }

    bool sweep(limber_hit &hit) const {
        const JPH::CapsuleShape capsule(half_cylinder(query.cylinder), query.radius);
        JPH::ShapeCastSettings settings;
        settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
        settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
        settings.mCollisionTolerance = 2e-5F;
        settings.mUseShrunkenShapeAndConvexRadius = true;
        settings.mReturnDeepestPoint = true; // Without it, the normal of an overlap is a guess.
        const JPH::RShapeCast cast(&capsule, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(JPH::RVec3(from)),
                                   direction * query.distance);
        auto collector = collect<JPH::CastShapeCollector>([&](auto &self, const JPH::ShapeCastResult &result) {
            const JPH::Vec3 normal = -result.mPenetrationAxis.NormalizedOr(direction);
            if (-normal.Dot(direction) < grazing || result.GetEarlyOutFraction() >= self.GetEarlyOutFraction())
                return;
            hit = hit_of(result.mBodyID2, result.mFraction * query.distance, from + result.mContactPointOn2, normal);
            self.UpdateEarlyOutFraction(result.GetEarlyOutFraction());
        });
        system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, JPH::RVec3(from), collector, trees, layers, *this);
        return hit.solid != 0;
    }

    void overlap(Overlaps &overlaps) const {
        const JPH::CapsuleShape capsule(half_cylinder(query.cylinder), query.radius);
        JPH::CollideShapeSettings settings;
        settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        auto collector = collect<JPH::CollideShapeCollector>([&](auto &, const JPH::CollideShapeResult &result) {
            overlaps.add(hit_of(result.mBodyID2, -result.mPenetrationDepth, from + result.mContactPointOn2,
                                -result.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY())));
        });
        system.GetNarrowPhaseQueryNoLock().CollideShape(&capsule, JPH::Vec3::sOne(),
                                                        JPH::RMat44::sTranslation(JPH::RVec3(from)), settings,
                                                        JPH::RVec3(from), collector, trees, layers, *this);
    }

  private:
    template <typename Base, typename Call> class Collector final : public Base {
        Call call;
        void AddHit(const typename Base::ResultType &result) override {
            call(*this, result);
        }

      public:
        explicit Collector(Call call) : call(call) {
        }
    };

    template <typename Base, typename Call> static Collector<Base, Call> collect(Call call) {
        return Collector<Base, Call>(call);
    }

    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body &body) const override {
        return (kind_of(body) & query.kinds) != 0 && solid_of(body.GetID()) != query.ignored && !body.IsSensor();
    }

    [[nodiscard]] const JPH::Body &body(JPH::BodyID id) const {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }

    [[nodiscard]] limber_hit hit_of(JPH::BodyID id, float distance, JPH::Vec3 point, JPH::Vec3 normal) const {
        return {sizeof(limber_hit), distance, to_limber(point), to_limber(normal), solid_of(id), kind_of(body(id)), 0};
    }

    const JPH::PhysicsSystem &system;
    const limber_query &query;
    JPH::DefaultBroadPhaseLayerFilter trees;
    JPH::DefaultObjectLayerFilter layers;
    JPH::Vec3 from, direction;
};

} // namespace limber::jolt

#endif
