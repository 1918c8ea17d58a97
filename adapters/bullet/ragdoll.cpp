// Builds a ragdoll's parts as Bullet's rigid bodies and constraints.
#include "limber/bullet_ragdoll.h"

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <array>
#include <memory>
#include <new>

namespace {

constexpr int iterations = 30; // With Bullet's usual 10, a hard landing pulls the joints apart.

struct Part {
    limber_bone bone = LIMBER_NONE;
    std::unique_ptr<btCapsuleShape> shape;
    std::unique_ptr<btRigidBody> body;
    std::unique_ptr<btTypedConstraint> joint;
};

btVector3 vector_of(limber_vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform transform_of(const limber_transform &t) {
    return btTransform({t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}, vector_of(t.position));
}

std::unique_ptr<btRigidBody> make_body(const limber_ragdoll_part &part, btCapsuleShape *shape) {
    btRigidBody::btRigidBodyConstructionInfo info(part.mass, nullptr, shape, vector_of(part.inertia));
    info.m_startWorldTransform = transform_of(part.place);
    info.m_angularDamping = 1 - btExp(-part.damping); // Bullet's is the share that is lost in a second.
    info.m_friction = part.friction;
    info.m_linearSleepingThreshold = 0.1f; // The usual 0.8 m/s would freeze a slow topple.
    info.m_angularSleepingThreshold = 0.5f;
    auto body = std::make_unique<btRigidBody>(info);
    body->setLinearVelocity(vector_of(part.velocity));
    body->setCcdMotionThreshold(part.radius);
    body->setCcdSweptSphereRadius(0.8f * part.radius);
    return body;
}

std::unique_ptr<btTypedConstraint> make_joint(const limber_ragdoll_joint &joint, btRigidBody &parent,
                                              btRigidBody &child) {
    btTransform in_parent = transform_of(joint.in_parent), in_child = transform_of(joint.in_child);
    if (joint.swing_y > 0) {
        auto cone = std::make_unique<btConeTwistConstraint>(parent, child, in_parent, in_child);
        cone->setLimit(joint.swing_z, joint.swing_y, joint.twist);
        return cone;
    }
    btTransform z_to_x(btQuaternion({0, 1, 0}, SIMD_HALF_PI)); // Bullet's hinges turn about Z.
    auto hinge = std::make_unique<btHingeConstraint>(parent, child, in_parent * z_to_x, in_child * z_to_x);
    hinge->setLimit(-joint.twist, joint.twist);
    return hinge;
}

} // namespace

struct limber_bullet_ragdoll {
    limber_ragdoll_physics physics;
    btDiscreteDynamicsWorld *world;
    const btCollisionObject *ignored;
    std::array<Part, 32> parts;
};

namespace {

void remove_parts(void *context) {
    auto &ragdoll = *static_cast<limber_bullet_ragdoll *>(context);
    for (auto part = ragdoll.parts.rbegin(); part != ragdoll.parts.rend(); ++part) {
        if (part->joint)
            ragdoll.world->removeConstraint(part->joint.get());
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
        if (parts[i].parent == LIMBER_NONE)
            continue;
        part.joint = make_joint(parts[i].joint, *ragdoll.parts[size_t(parts[i].parent)].body, *part.body);
        part.joint->setOverrideNumSolverIterations(iterations);
        ragdoll.world->addConstraint(part.joint.get());
    }
    return 0;
}

void locate(void *context, uint32_t part, limber_transform *place) {
    const btRigidBody &body = *static_cast<limber_bullet_ragdoll *>(context)->parts[part].body;
    btVector3 at = body.getCenterOfMassPosition();
    btQuaternion turn = body.getOrientation();
    *place = {{float(at.x()), float(at.y()), float(at.z())},
              {float(turn.x()), float(turn.y()), float(turn.z()), float(turn.w())}};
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
