// Builds a ragdoll's parts as Jolt's bodies and constraints.
#include "limber/jolt_ragdoll.h"
#include "trails.hpp"

// clang-format off
#include <Jolt/Jolt.h> // It must come first.
// clang-format on
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <array>
#include <new>

namespace {

constexpr uint32_t most_parts = 32;
// With Jolt's usual 10 and 2, a landing pulls the joints twice as far apart.
constexpr uint32_t velocity_steps = 20, position_steps = 6;

struct Part {
    limber_bone bone = LIMBER_NONE;
    JPH::Body *body = nullptr;
    JPH::Ref<JPH::Constraint> joint;
};

JPH::Vec3 vector_of(limber_vec3 v) {
    return {v.x, v.y, v.z};
}

JPH::Quat rotation_of(limber_quat q) {
    return {q.x, q.y, q.z, q.w};
}

// Jolt lets a body sink by its slop, which would put the axis of a thin arm through a mesh. It also misplaces the
// contacts of a capsule that is nearly round, such as a head.
JPH::Shape *make_shape(const limber_ragdoll_part &part, float slop) {
    if (part.cylinder < JPH::min(part.radius / 2, 0.05F))
        return new JPH::SphereShape(part.radius + slop / 2);
    return new JPH::CapsuleShape(part.cylinder / 2, part.radius + slop / 2);
}

JPH::Body *make_body(JPH::PhysicsSystem &system, const limber_ragdoll_part &part, uint32_t layer) {
    JPH::BodyCreationSettings settings(make_shape(part, system.GetPhysicsSettings().mPenetrationSlop),
                                       JPH::RVec3(vector_of(part.place.position)), rotation_of(part.place.rotation),
                                       JPH::EMotionType::Dynamic, JPH::ObjectLayer(layer));
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = part.mass;
    settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sScale(vector_of(part.inertia));
    settings.mLinearVelocity = vector_of(part.velocity);
    settings.mMaxLinearVelocity = JPH::max(settings.mMaxLinearVelocity, 2 * settings.mLinearVelocity.Length());
    settings.mLinearDamping = 0;
    settings.mAngularDamping = part.damping;
    settings.mFriction = part.friction;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    return system.GetBodyInterface().CreateBody(settings);
}

JPH::Constraint *make_joint(const limber_ragdoll_joint &joint, JPH::Body &parent, JPH::Body &child) {
    JPH::SwingTwistConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPosition1 = JPH::RVec3(vector_of(joint.in_parent.position));
    settings.mPosition2 = JPH::RVec3(vector_of(joint.in_child.position));
    settings.mTwistAxis1 = rotation_of(joint.in_parent.rotation).RotateAxisX();
    settings.mTwistAxis2 = rotation_of(joint.in_child.rotation).RotateAxisX();
    settings.mPlaneAxis1 = rotation_of(joint.in_parent.rotation).RotateAxisZ();
    settings.mPlaneAxis2 = rotation_of(joint.in_child.rotation).RotateAxisZ();
    settings.mPlaneHalfConeAngle = joint.swing_y;
    settings.mNormalHalfConeAngle = joint.swing_z;
    settings.mTwistMinAngle = -joint.twist;
    settings.mTwistMaxAngle = joint.twist;
    settings.mNumVelocityStepsOverride = velocity_steps;
    settings.mNumPositionStepsOverride = position_steps;
    return settings.Create(parent, child);
}

} // namespace

struct limber_jolt_ragdoll {
    limber_ragdoll_physics physics;
    const limber_physics *queries;
    JPH::PhysicsSystem *system;
    uint32_t layer;
    std::array<Part, most_parts> parts;
    limber::Trails trails;

    // Jolt filters by group alone, so the ignored body joins the ragdoll's while that is limp.
    JPH::BodyID ignored;
    JPH::CollisionGroup group_of_ignored;
};

namespace {

void remove_parts(void *context) {
    auto &ragdoll = *static_cast<limber_jolt_ragdoll *>(context);
    JPH::BodyInterface &bodies = ragdoll.system->GetBodyInterface();
    if (ragdoll.parts[0].body != nullptr)
        bodies.SetCollisionGroup(ragdoll.ignored, ragdoll.group_of_ignored);
    for (auto part = ragdoll.parts.rbegin(); part != ragdoll.parts.rend(); ++part) {
        if (part->joint != nullptr)
            ragdoll.system->RemoveConstraint(part->joint);
        if (part->body != nullptr) {
            bodies.RemoveBody(part->body->GetID());
            bodies.DestroyBody(part->body->GetID());
        }
        *part = {};
    }
}

void filter_collisions(limber_jolt_ragdoll &ragdoll, const limber_ragdoll_part *parts, uint32_t count) {
    auto *table = new JPH::GroupFilterTable(count + 1);
    // No other ragdoll has this first body, and hosts number their own groups from 0.
    JPH::CollisionGroup group(table, JPH::CollisionGroup::cInvalidGroup - 1 - ragdoll.parts[0].body->GetID().GetIndex(),
                              0);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t later = i + 1; later <= count; later++)
            if (later == count || (parts[i].collides >> later & 1U) == 0)
                table->DisableCollision(i, later);
        ragdoll.parts[i].body->SetCollisionGroup(group);
        group.SetSubGroupID(i + 1);
    }
    ragdoll.system->GetBodyInterface().SetCollisionGroup(ragdoll.ignored, group);
}

int32_t build(void *context, const limber_ragdoll_part *parts, uint32_t count) {
    auto &ragdoll = *static_cast<limber_jolt_ragdoll *>(context);
    JPH::BodyInterface &bodies = ragdoll.system->GetBodyInterface();
    ragdoll.group_of_ignored = bodies.GetCollisionGroup(ragdoll.ignored);
    for (uint32_t i = 0; i < count; i++) {
        Part &part = ragdoll.parts[i];
        part.bone = parts[i].bone;
        part.body = make_body(*ragdoll.system, parts[i], ragdoll.layer);
        if (part.body == nullptr) {
            remove_parts(context);
            return -1;
        }
        bodies.AddBody(part.body->GetID(), JPH::EActivation::Activate);
        if (parts[i].parent == LIMBER_NONE)
            continue;
        part.joint = make_joint(parts[i].joint, *ragdoll.parts[size_t(parts[i].parent)].body, *part.body);
        ragdoll.system->AddConstraint(part.joint);
    }
    filter_collisions(ragdoll, parts, count);
    ragdoll.trails.start(parts, count);
    return 0;
}

void locate(void *context, uint32_t part, limber_transform *place) {
    auto &ragdoll = *static_cast<limber_jolt_ragdoll *>(context);
    const JPH::Body &body = *ragdoll.parts[part].body;
    JPH::Vec3 at(body.GetPosition());
    JPH::Quat turn = body.GetRotation();
    *place = {{at.GetX(), at.GetY(), at.GetZ()}, {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}};

    auto cast = [&](limber_vec3 from, limber_vec3 to, limber_hit &hit) {
        const JPH::Vec3 move = vector_of(to) - vector_of(from), way = move.Normalized();
        const limber_query ray = {
            sizeof ray, from, {way.GetX(), way.GetY(), way.GetZ()}, move.Length(), 0, 0, LIMBER_SOLID_KIND_STATIC,
            0,          0};
        hit.size = sizeof hit;
        return ragdoll.queries->cast_ray(ragdoll.queries->context, &ray, &hit) != 0 && hit.distance > 0;
    };
    if (ragdoll.trails.follow(part, *place, cast))
        ragdoll.system->GetBodyInterface().SetPosition(body.GetID(), JPH::RVec3(vector_of(place->position)),
                                                       JPH::EActivation::Activate);
}

} // namespace

limber_status limber_jolt_ragdoll_create(const limber_jolt *jolt, limber_solid ignored, limber_jolt_ragdoll **ragdoll,
                                         limber_error *error) {
    const limber_jolt_world &world = *limber_jolt_get_world(jolt);
    auto *made = *ragdoll = new (std::nothrow) limber_jolt_ragdoll();
    if (made == nullptr) {
        if (error != nullptr)
            *error = {LIMBER_ERROR_MEMORY, "out of memory"};
        return LIMBER_ERROR_MEMORY;
    }
    made->physics = {sizeof made->physics, made, build, locate, remove_parts};
    made->system = static_cast<JPH::PhysicsSystem *>(world.system);
    made->queries = limber_jolt_get_scene(jolt)->physics;
    made->layer = world.moving_layer;
    made->ignored = ignored != 0 ? JPH::BodyID(uint32_t(ignored - 1)) : JPH::BodyID();
    return LIMBER_OK;
}

void limber_jolt_ragdoll_destroy(limber_jolt_ragdoll *ragdoll) {
    if (ragdoll != nullptr)
        remove_parts(ragdoll);
    delete ragdoll;
}

const limber_ragdoll_physics *limber_jolt_ragdoll_get_physics(const limber_jolt_ragdoll *ragdoll) {
    return &ragdoll->physics;
}

limber_solid limber_jolt_ragdoll_get_solid(const limber_jolt_ragdoll *ragdoll, limber_bone bone) {
    for (; bone != LIMBER_NONE; bone = limber_bone_parent(bone))
        for (const Part &part : ragdoll->parts)
            if (part.bone == bone)
                return limber_solid{part.body->GetID().GetIndexAndSequenceNumber()} + 1;
    return 0;
}
