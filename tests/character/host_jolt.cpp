#include "character/hosts.h"

#include "limber/jolt.h"

// clang-format off
#include <Jolt/Jolt.h> // It must come first.
// clang-format on
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace {

limber_jolt *owner, *adapter; // The first only saves setting up a system and its layers.
JPH::Body *capsule;

JPH::Body *add(const JPH::Shape *shape, JPH::RVec3 position, JPH::EMotionType motion = JPH::EMotionType::Static) {
    const limber_jolt_world &world = *limber_jolt_get_world(owner);
    const uint32_t layer = motion == JPH::EMotionType::Static ? world.static_layer : world.moving_layer;
    JPH::BodyInterface &bodies = static_cast<JPH::PhysicsSystem *>(world.system)->GetBodyInterface();
    JPH::Body *body = bodies.CreateBody({shape, position, JPH::Quat::sIdentity(), motion, JPH::ObjectLayer(layer)});
    bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
    return body;
}

void mend(uint32_t flag) {
    JPH::MotionProperties &motion = *capsule->GetMotionProperties();
    using DOFs = JPH::EAllowedDOFs;
    if (flag == LIMBER_SOLID_TURNS)
        motion.SetMassProperties(DOFs::TranslationX | DOFs::TranslationY | DOFs::TranslationZ,
                                 capsule->GetShape()->GetMassProperties());
    else if (flag == LIMBER_SOLID_FALLS)
        motion.SetGravityFactor(0);
    else if (flag == LIMBER_SOLID_RUBS)
        capsule->SetFriction(0);
    else
        motion.SetLinearDamping(0);
}

void close_game() {
    limber_jolt_destroy(adapter);
    limber_jolt_destroy(owner);
}

} // namespace

host host_open_jolt() {
    limber_jolt_create(nullptr, &owner, nullptr);
    const JPH::RefConst<JPH::Shape> box = new JPH::BoxShape({2, 1, 1});
    JPH::StaticCompoundShapeSettings steps;
    steps.AddShape({0, -0.67F, 1}, JPH::Quat::sIdentity(), box);
    steps.AddShape({0, -0.34F, -1}, JPH::Quat::sIdentity(), box);
    JPH::Array<JPH::Vec3> corners;
    for (const float x : {-2.0F, 2.0F})
        for (const float y : {0.0F, 1.0F})
            for (const float z : {-12.0F, -7.0F})
                corners.emplace_back(x, y, z);

    add(new JPH::PlaneShape({JPH::Vec3::sAxisY(), 0}), {0, 0, 0});
    add(box, {0, 1, -1.5F})->SetIsSensor(true);
    add(steps.Create().Get(), {0, 0, -5});
    add(JPH::ConvexHullShapeSettings(corners).Create().Get(), {0, 0, 0});
    add(new JPH::CylinderShape(3, 0.5F), {0.2F, 0, -10});
    add(new JPH::SphereShape(2), {10, 0, 0});
    capsule = add(new JPH::CapsuleShape(0.5F, 0.5F), {0, 1, 0}, JPH::EMotionType::Dynamic);

    limber_jolt_create(limber_jolt_get_world(owner), &adapter, nullptr);
    return {limber_jolt_get_scene(adapter), capsule->GetID().GetIndexAndSequenceNumber() + limber_solid{1}, mend,
            close_game};
}
