// Builds a ragdoll's parts as Bullet's rigid bodies and constraints.
#include "limber/bullet_ragdoll.h"
#include "ragdoll_constraints.hpp"
#include "trails.hpp"

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <array>
#include <memory>
#include <new>

namespace {

using namespace limber::bullet_ragdoll;

struct Part {
    limber_bone bone = LIMBER_NONE;
    std::unique_ptr<btCapsuleShape> shape;
    std::unique_ptr<btRigidBody> body;
    std::unique_ptr<btTypedConstraint> backstop, joint;
};

limber_vec3 point_of(const btVector3 &v) {
    return {float(v.x()), float(v.y()), float(v.z())};
}

std::unique_ptr<btRigidBody> make_body(const limber_ragdoll_part &part, btCapsuleShape *shape) {
    btRigidBody::btRigidBodyConstructionInfo info(part.mass, nullptr, shape, vector_of(part.inertia));
    info.m_startWorldTransform = btTransform(rotation_of(part.place.rotation), vector_of(part.place.position));
    info.m_angularDamping = 1 - btExp(-part.damping); // Bullet's is the share that is lost in a second.
    info.m_friction = part.friction;
    info.m_linearSleepingThreshold = 0.1f; // The usual 0.8 m/s would freeze a slow topple.
    info.m_angularSleepingThreshold = 0.5f;
    auto body = std::make_unique<btRigidBody>(info);
    body->setLinearVelocity(vector_of(part.velocity));
    return body;
}

} // namespace

struct limber_bullet_ragdoll {
    limber_ragdoll_physics physics;
    btDiscreteDynamicsWorld *world;
    const btCollisionObject *ignored;
    std::array<Part, 32> parts;
    limber::Trails trails;
};

namespace {

void remove_parts(void *context) {
    auto &ragdoll = *static_cast<limber_bullet_ragdoll *>(context);
    for (auto part = ragdoll.parts.rbegin(); part != ragdoll.parts.rend(); ++part) {
        if (part->joint)
            ragdoll.world->removeConstraint(part->joint.get());
        if (part->backstop)
            ragdoll.world->removeConstraint(part->backstop.get());
        if (part->body)
            ragdoll.world->removeRigidBody(part->body.get());
        *part = {};
    }
}

int32_t build(void *context, const limber_ragdoll_part *parts, uint32_t count) {
    auto &ragdoll = *static_cast<limber_bullet_ragdoll *>(context);
    for (uint32_t i = 0; i < count; i++) {
        Part &part = ragdoll.parts[i];
        part.bone = parts[i].bone;
        part.shape = std::make_unique<btCapsuleShape>(parts[i].radius, parts[i].cylinder);
        part.body = make_body(parts[i], part.shape.get());
        if (ragdoll.ignored != nullptr)
            part.body->setIgnoreCollisionCheck(ragdoll.ignored, true);
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if ((parts[i].collides >> earlier & 1U) == 0)
                part.body->setIgnoreCollisionCheck(ragdoll.parts[earlier].body.get(), true);
        ragdoll.world->addRigidBody(part.body.get());
        if (parts[i].parent != LIMBER_NONE) {
            part.joint =
                std::make_unique<Joint>(parts[i].joint, *ragdoll.parts[size_t(parts[i].parent)].body, *part.body);
            ragdoll.world->addConstraint(part.joint.get());
        }
        part.backstop = std::make_unique<Backstop>(*ragdoll.world, *part.body, parts[i]);
        // It gets the last word over the joints, in whatever order the solver takes them.
        part.backstop->setOverrideNumSolverIterations(ragdoll.world->getSolverInfo().m_numIterations + 3);
        ragdoll.world->addConstraint(part.backstop.get());
    }
    ragdoll.trails.start(parts, count);
    return 0;
}

void locate(void *context, uint32_t part, limber_transform *place) {
    auto &ragdoll = *static_cast<limber_bullet_ragdoll *>(context);
    btRigidBody &body = *ragdoll.parts[part].body;
    btQuaternion turn = body.getOrientation();
    *place = {point_of(body.getCenterOfMassPosition()),
              {float(turn.x()), float(turn.y()), float(turn.z()), float(turn.w())}};

    auto cast = [&](limber_vec3 from, limber_vec3 to, limber_hit &hit) {
        StaticRay ray(vector_of(from), vector_of(to));
        ragdoll.world->rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        if (ray.hasHit())
            hit = {sizeof hit, 0, point_of(ray.m_hitPointWorld), point_of(ray.m_hitNormalWorld), 0, 0, 0};
        return ray.hasHit();
    };
    if (ragdoll.trails.follow(part, *place, cast))
        body.setCenterOfMassTransform(btTransform(turn, vector_of(place->position)));
}

} // namespace

limber_status limber_bullet_ragdoll_create(const limber_bullet *bullet, limber_solid ignored,
                                           limber_bullet_ragdoll **ragdoll, limber_error *error) {
    *ragdoll = new (std::nothrow) limber_bullet_ragdoll();
    if (*ragdoll == nullptr) {
        if (error != nullptr)
            *error = {LIMBER_ERROR_MEMORY, "out of memory"};
        return LIMBER_ERROR_MEMORY;
    }
    (*ragdoll)->physics = {sizeof(limber_ragdoll_physics), *ragdoll, build, locate, remove_parts};
    (*ragdoll)->world = static_cast<btDiscreteDynamicsWorld *>(limber_bullet_get_world(bullet));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a solid is an address.
    (*ragdoll)->ignored = reinterpret_cast<const btCollisionObject *>(uintptr_t(ignored));
    return LIMBER_OK;
}

void limber_bullet_ragdoll_destroy(limber_bullet_ragdoll *ragdoll) {
    if (ragdoll != nullptr)
        remove_parts(ragdoll);
    delete ragdoll;
}

const limber_ragdoll_physics *limber_bullet_ragdoll_get_physics(const limber_bullet_ragdoll *ragdoll) {
    return &ragdoll->physics;
}

limber_solid limber_bullet_ragdoll_get_solid(const limber_bullet_ragdoll *ragdoll, limber_bone bone) {
    for (; bone != LIMBER_NONE; bone = limber_bone_parent(bone))
        for (const Part &part : ragdoll->parts)
            if (part.bone == bone)
                return reinterpret_cast<uintptr_t>(part.body.get());
    return 0;
}
