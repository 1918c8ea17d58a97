// Bullet's own convex casts stop a millimetre or more from the truth, round a box's edges by its margin, and lose their
// digits on a wide floor. So Bullet finds the parts that are near, and boxes and triangles are then measured exactly.
#include "queries.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <LinearMath/btAabbUtil2.h>

namespace limber::bullet {
namespace {

constexpr float touching = 2e-5F; // Metres.

// A shape that is not a compound, where it is in the world.
struct Part {
    const btCollisionObject &object;
    const btCollisionShape &shape;
    btTransform pose;
};

// How a capsule lies to a convex part.
struct Gap {
    float distance;
    btVector3 point, normal;
};

limber_hit hit_of(const Part &part, float distance, const btVector3 &point, const btVector3 &normal) {
    return {sizeof(limber_hit),   distance, to_limber(point), to_limber(normal), solid_of(&part.object),
            kind_of(part.object), 0};
}

// ---- Finding parts ----

struct Bounds {
    btVector3 low, high;
};

Bounds bounds_of(const limber_query &query) {
    const btVector3 reach(query.radius, query.radius + query.cylinder / 2, query.radius);
    const btVector3 end = to_bullet(query.from) + to_bullet(query.direction) * query.distance;
    Bounds bounds = {to_bullet(query.from), to_bullet(query.from)};
    bounds.low.setMin(end);
    bounds.high.setMax(end);
    return {bounds.low - reach, bounds.high + reach};
}

// NOLINTNEXTLINE(misc-no-recursion): compounds nest.
template <typename Visit> void visit_children(const Part &part, const Bounds &bounds, const Visit &visit) {
    if (!part.shape.isCompound())
        return visit(part);
    const auto &compound = static_cast<const btCompoundShape &>(part.shape);
    for (int i = 0; i < compound.getNumChildShapes(); i++) {
        const Part child = {part.object, *compound.getChildShape(i), part.pose * compound.getChildTransform(i)};
        Bounds its;
        child.shape.getAabb(child.pose, its.low, its.high);
        if (TestAabbAgainstAabb2(bounds.low, bounds.high, its.low, its.high))
            visit_children(child, bounds, visit);
    }
}

template <typename Visit> void visit_parts(btCollisionWorld &world, const limber_query &query, const Visit &visit) {
    const Bounds bounds = bounds_of(query);
    const auto on_proxy = [&](const btBroadphaseProxy &proxy) {
        const auto &object = *static_cast<const btCollisionObject *>(proxy.m_clientObject);
        if ((kind_of(object) & query.kinds) != 0 && solid_of(&object) != query.ignored && object.hasContactResponse() &&
            (proxy.m_collisionFilterMask & btBroadphaseProxy::CharacterFilter) != 0)
            visit_children({object, *object.getCollisionShape(), object.getWorldTransform()}, bounds, visit);
    };
    class Callback : public btBroadphaseAabbCallback {
        decltype(on_proxy) &call;
        bool process(const btBroadphaseProxy *proxy) override {
            call(*proxy);
            return true;
        }

      public:
        explicit Callback(decltype(on_proxy) &call) : call(call) {
        }
    } callback(on_proxy);
    world.getBroadphase()->aabbTest(bounds.low, bounds.high, callback);
}

// As visit_parts, with each mesh's triangles in place of the mesh.
template <typename Visit> void visit_convex(btCollisionWorld &world, const limber_query &query, const Visit &visit) {
    class Callback : public btTriangleCallback {
        const Part &mesh;
        const Visit &visit;
        void processTriangle(btVector3 *corners, int /*part*/, int /*index*/) override {
            btTriangleShape triangle(corners[0], corners[1], corners[2]);
            triangle.setMargin(0);
            visit(Part{mesh.object, triangle, mesh.pose});
        }

      public:
        Callback(const Part &mesh, const Visit &visit) : mesh(mesh), visit(visit) {
        }
    };
    visit_parts(world, query, [&](const Part &part) {
        if (part.shape.isConvex())
            return visit(part);
        if (!part.shape.isConcave())
            return;
        Bounds bounds = bounds_of(query);
        btTransformAabb(btVector3(bounds.low), btVector3(bounds.high), 0, part.pose.inverse(), bounds.low, bounds.high);
        Callback callback(part, visit);
        static_cast<const btConcaveShape &>(part.shape).processAllTriangles(&callback, bounds.low, bounds.high);
    });
}

// ---- Measuring them ----

bool is_box(const Part &part) {
    return part.shape.getShapeType() == BOX_SHAPE_PROXYTYPE;
}

btVector3 half_extent(const Part &box) {
    return static_cast<const btBoxShape &>(box.shape).getHalfExtentsWithMargin();
}

// From the nearest point of a box or triangle to `point`, all in the part's own space.
btVector3 offset_from(const Part &part, const btVector3 &point) {
    if (is_box(part)) {
        btVector3 nearest = point;
        nearest.setMin(half_extent(part));
        nearest.setMax(-half_extent(part));
        return point - nearest;
    }
    const btVector3 *corners = static_cast<const btTriangleShape &>(part.shape).m_vertices1;
    const btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    btVector3 best(BT_LARGE_FLOAT, 0, 0);
    bool is_over_face = normal.length2() > 0;
    for (int i = 0; i < 3; i++) {
        const btVector3 edge = corners[(i + 1) % 3] - corners[i];
        const btVector3 offset = point - corners[i];
        is_over_face = is_over_face && edge.cross(offset).dot(normal) >= 0;
        const btVector3 from_edge = offset - edge * btClamped(offset.dot(edge) / (edge.length2() + 1e-20F), 0.F, 1.F);
        best = from_edge.length2() < best.length2() ? from_edge : best;
    }
    return is_over_face ? normal * (normal.dot(point - corners[0]) / normal.length2()) : best;
}

Gap gap_by_bullet(const Part &part, const limber_query &query, const btVector3 &centre) {
    const btCapsuleShape capsule(query.radius, query.cylinder);
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depths;
    btGjkPairDetector detector(&capsule, static_cast<const btConvexShape *>(&part.shape), &simplex, &depths);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = btTransform(btMatrix3x3::getIdentity(), centre);
    input.m_transformB = part.pose;
    btPointCollector result;
    detector.getClosestPoints(input, result, nullptr);
    if (!result.m_hasResult)
        return {BT_LARGE_FLOAT, centre, {0, 1, 0}};
    return {result.m_distance, result.m_pointInWorld, result.m_normalOnBInWorld};
}

Gap gap_to(const Part &part, const limber_query &query, const btVector3 &centre) {
    if (!is_box(part) && part.shape.getShapeType() != TRIANGLE_SHAPE_PROXYTYPE)
        return gap_by_bullet(part, query, centre);

    // The distance to a convex part has one minimum along the capsule's axis, so halving finds it.
    const btVector3 middle = part.pose.invXform(centre);
    const btVector3 &up = part.pose.getBasis()[1];
    float low = -query.cylinder / 2;
    float high = query.cylinder / 2;
    if (offset_from(part, middle + up * low).dot(up) >= 0)
        high = low;
    else if (offset_from(part, middle + up * high).dot(up) <= 0)
        low = high;
    for (int i = 0; i < 18 && low < high; i++) {
        const float half = (low + high) / 2;
        (offset_from(part, middle + up * half).dot(up) >= 0 ? high : low) = half;
    }
    const btVector3 offset = part.pose.getBasis() * offset_from(part, middle + up * high);
    const float length = offset.length();
    if (length < 1e-4F)
        return gap_by_bullet(part, query, centre); // The axis itself is inside.
    return {length - query.radius, centre + btVector3(0, high, 0) - offset, offset / length};
}

bool ray_meets_box(const Part &box, const limber_query &query, float &distance, btVector3 &normal) {
    const btVector3 from = box.pose.invXform(to_bullet(query.from));
    const btVector3 direction = to_bullet(query.direction) * box.pose.getBasis();
    const btVector3 half = half_extent(box);
    float enters = 0;
    float leaves = distance;
    int face = -1;
    for (int axis = 0; axis < 3; axis++) {
        const float speed = std::fmax(std::fabs(direction[axis]), 1e-20F);
        const float along = direction[axis] < 0 ? -from[axis] : from[axis];
        if ((-half[axis] - along) / speed > enters) {
            enters = (-half[axis] - along) / speed;
            face = axis;
        }
        leaves = std::fmin(leaves, (half[axis] - along) / speed);
    }
    if (face < 0 || enters > leaves)
        return false;
    distance = enters;
    normal = box.pose.getBasis().getColumn(face) * (direction[face] < 0 ? 1.F : -1.F);
    return true;
}

bool ray_meets_other(const Part &part, const limber_query &query, float &distance, btVector3 &normal) {
    const btTransform from(btMatrix3x3::getIdentity(), to_bullet(query.from));
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(query.direction) * distance);
    btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
    btCollisionWorld::rayTestSingle(from, to, const_cast<btCollisionObject *>(&part.object), &part.shape, part.pose,
                                    result);
    if (!result.hasHit())
        return false;
    distance *= result.m_closestHitFraction;
    normal = result.m_hitNormalWorld.normalized();
    return true;
}

} // namespace

bool cast_ray(btCollisionWorld &world, const limber_query &query, limber_hit &hit) {
    float distance = query.distance;
    visit_parts(world, query, [&](const Part &part) {
        btVector3 normal;
        if ((is_box(part) ? ray_meets_box : ray_meets_other)(part, query, distance, normal))
            hit = hit_of(part, distance, to_bullet(query.from) + to_bullet(query.direction) * distance, normal);
    });
    return hit.solid != 0;
}

bool sweep(btCollisionWorld &world, const limber_query &query, limber_hit &hit) {
    const btVector3 direction = to_bullet(query.direction);
    float nearest = query.distance;
    visit_convex(world, query, [&](const Part &part) {
        // Advancing to the plane that touches the part's nearest point never passes the part.
        float travelled = 0;
        for (int tries = 24; travelled <= nearest; tries--) {
            const Gap gap = gap_to(part, query, to_bullet(query.from) + direction * travelled);
            const float closing = -gap.normal.dot(direction);
            if (closing < grazing)
                return;
            if (gap.distance < touching || tries == 0) {
                nearest = travelled;
                hit = hit_of(part, travelled, gap.point, gap.normal);
                return;
            }
            travelled += gap.distance / closing;
        }
    });
    return hit.solid != 0;
}

void overlap(btCollisionWorld &world, const limber_query &query, Overlaps &overlaps) {
    visit_convex(world, query, [&](const Part &part) {
        const Gap gap = gap_to(part, query, to_bullet(query.from));
        if (gap.distance < 0)
            overlaps.add(hit_of(part, gap.distance, gap.point, gap.normal));
    });
}

} // namespace limber::bullet
