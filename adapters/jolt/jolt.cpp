// A Jolt system: its solids, and the scenes that are built in it.
#include "limber/jolt.h"

#include "queries.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

namespace limber::jolt {
namespace {

enum : JPH::ObjectLayer { STATIC_LAYER, MOVING_LAYER, LAYER_COUNT };

// Each layer has a tree of its own, and everything collides but static with static.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override {
        return LAYER_COUNT;
    }

    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        return layer == MOVING_LAYER || tree.GetValue() == MOVING_LAYER;
    }

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a == MOVING_LAYER || b == MOVING_LAYER;
    }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer tree) const override {
        return tree.GetValue() == MOVING_LAYER ? "moving" : "static";
    }
#endif
};

struct OwnWorld {
    Layers layers;
    JPH::PhysicsSystem system;
};

// Jolt's registry is global, and lasts as long as the process.
bool set_jolt_up() {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return true;
}

JPH::RefConst<JPH::Shape> make_shape(const limber_piece &piece) {
    if (piece.type == LIMBER_PIECE_BOX)
        return new JPH::BoxShape(to_jolt(piece.extent) / 2, 0);
    if (piece.type == LIMBER_PIECE_CAPSULE)
        return new JPH::CapsuleShape(half_cylinder(piece.extent.y - piece.extent.x), piece.extent.x / 2);
    JPH::TriangleList triangles;
    for (size_t i = 0; i < 3 * size_t{piece.triangle_count}; i += 3)
        triangles.emplace_back(to_jolt(piece.vertices[i]), to_jolt(piece.vertices[i + 1]),
                               to_jolt(piece.vertices[i + 2]));
    const JPH::ShapeSettings::ShapeResult result = JPH::MeshShapeSettings(triangles).Create();
    return result.IsValid() ? result.Get().GetPtr() : nullptr;
}

uint32_t flags_of(const JPH::Body &body) {
    const uint32_t flags = body.GetShape()->GetSubType() == JPH::EShapeSubType::Capsule ? 0 : LIMBER_SOLID_NOT_CAPSULE;
    if (!body.IsDynamic())
        return flags;
    const JPH::MotionProperties &motion = *body.GetMotionProperties();
    const JPH::EAllowedDOFs turns =
        JPH::EAllowedDOFs::RotationX | JPH::EAllowedDOFs::RotationY | JPH::EAllowedDOFs::RotationZ;
    return flags | (motion.GetGravityFactor() != 0 ? LIMBER_SOLID_FALLS : 0) |
           ((motion.GetAllowedDOFs() & turns) != JPH::EAllowedDOFs::None ? LIMBER_SOLID_TURNS : 0) |
           (body.GetFriction() > 0 ? LIMBER_SOLID_RUBS : 0) | (motion.GetLinearDamping() > 0 ? LIMBER_SOLID_DAMPED : 0);
}

class Engine {
  public:
    explicit Engine(const limber_jolt_world *hosts) : own(hosts == nullptr ? new OwnWorld : nullptr) {
        if (own) {
            own->system.Init(16384, 0, 4096, 2048, own->layers, own->layers, own->layers);
            own->system.SetGravity({0, -gravity, 0});
        }
        world = own ? limber_jolt_world{0, STATIC_LAYER, MOVING_LAYER, &own->system} : receive(hosts);
        world.size = sizeof world;
    }

    ~Engine() {
        clear();
    }

    [[nodiscard]] const limber_jolt_world *get_world() const {
        return &world;
    }

    bool cast_ray(const limber_query &query, limber_hit &hit) const {
        return Query(system(), layer_of(LIMBER_SOLID_KIND_DYNAMIC), query).cast_ray(hit);
    }

    bool sweep(const limber_query &query, limber_hit &hit) const {
        return Query(system(), layer_of(LIMBER_SOLID_KIND_DYNAMIC), query).sweep(hit);
    }

    void overlap(const limber_query &query, Overlaps &overlaps) const {
        Query(system(), layer_of(LIMBER_SOLID_KIND_DYNAMIC), query).overlap(overlaps);
    }

    bool get_solid(limber_solid solid, limber_solid_info &state) const {
        const JPH::Body *body = find(solid);
        if (body == nullptr)
            return false;
        const JPH::Quat q = body->GetRotation();
        state.kind = kind_of(*body);
        state.flags = flags_of(*body);
        state.pose = {to_limber(JPH::Vec3(body->GetPosition())), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
        state.velocity = to_limber(body->GetPointVelocity(body->GetPosition()));
        state.spin = to_limber(body->GetAngularVelocity());
        return true;
    }

    void drive_capsule(limber_solid solid, const limber_capsule &capsule) {
        const JPH::Body *body = find(solid);
        if (body == nullptr || (flags_of(*body) & LIMBER_SOLID_NOT_CAPSULE) != 0)
            return;
        const auto &shape = *static_cast<const JPH::CapsuleShape *>(body->GetShape());
        const float half = half_cylinder(capsule.cylinder);
        if (shape.GetRadius() != capsule.radius || shape.GetHalfHeightOfCylinder() != half)
            bodies().SetShape(body->GetID(), new JPH::CapsuleShape(half, capsule.radius), false, awake);
        if (capsule.is_placed != 0)
            bodies().SetPositionAndRotation(body->GetID(), JPH::RVec3(to_jolt(capsule.centre)), JPH::Quat::sIdentity(),
                                            awake);
        bodies().SetLinearVelocity(body->GetID(), to_jolt(capsule.velocity));
    }

    limber_solid add(const limber_piece &piece) {
        const JPH::RefConst<JPH::Shape> shape = make_shape(piece);
        if (shape == nullptr)
            return 0;
        const limber_quat &q = piece.pose.rotation;
        JPH::BodyCreationSettings settings(shape, JPH::RVec3(to_jolt(piece.pose.position)),
                                           JPH::Quat(q.x, q.y, q.z, q.w).Normalized(), JPH::EMotionType::Static,
                                           layer_of(piece.kind));
        settings.mFriction = 0.5F;
        if (piece.kind == LIMBER_SOLID_KIND_KINEMATIC) {
            settings.mMotionType = JPH::EMotionType::Kinematic;
            settings.mAllowSleeping = false; // A slow platform would be put to sleep.
        } else if (piece.kind == LIMBER_SOLID_KIND_DYNAMIC) {
            settings.mMotionType = JPH::EMotionType::Dynamic;
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = piece.mass;
        }
        if (piece.type == LIMBER_PIECE_CAPSULE) {
            settings.mAllowedDOFs =
                JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
            settings.mGravityFactor = settings.mFriction = settings.mLinearDamping = 0;
            settings.mAllowSleeping = false;
        }
        pieces.emplace_back();
        pieces.back() = bodies().CreateAndAddBody(settings, awake);
        is_tidy = false;
        return pieces.back().IsInvalid() ? 0 : solid_of(pieces.back());
    }

    void set_velocity(limber_solid solid, limber_vec3 velocity, limber_vec3 spin) {
        if (const JPH::Body *body = find(solid))
            bodies().SetLinearAndAngularVelocity(body->GetID(), to_jolt(velocity), to_jolt(spin));
    }

    void step(float seconds) {
        if (!is_tidy)
            system().OptimizeBroadPhase();
        is_tidy = true;
        system().Update(seconds, 1, &scratch, &jobs);
    }

    void clear() {
        for (const JPH::BodyID id : pieces) {
            if (find(solid_of(id)) != nullptr) {
                bodies().RemoveBody(id);
                bodies().DestroyBody(id);
            }
        }
        pieces.clear();
        if (own)
            system().OptimizeBroadPhase(); // Frees the trees' nodes, which only a step otherwise does.
    }

  private:
    static constexpr JPH::EActivation awake = JPH::EActivation::Activate;

    [[nodiscard]] JPH::PhysicsSystem &system() const {
        return *static_cast<JPH::PhysicsSystem *>(world.system);
    }

    [[nodiscard]] JPH::BodyInterface &bodies() const {
        return system().GetBodyInterfaceNoLock();
    }

    [[nodiscard]] JPH::ObjectLayer layer_of(limber_solid_kind kind) const {
        return static_cast<JPH::ObjectLayer>(kind == LIMBER_SOLID_KIND_STATIC ? world.static_layer
                                                                              : world.moving_layer);
    }

    [[nodiscard]] const JPH::Body *find(limber_solid solid) const {
        if (solid == 0 || solid > JPH::BodyID::cBroadPhaseBit)
            return nullptr;
        const JPH::Body *body =
            system().GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(static_cast<uint32_t>(solid - 1)));
        return body != nullptr && body->IsInBroadPhase() ? body : nullptr;
    }

    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    std::unique_ptr<OwnWorld> own;
    limber_jolt_world world{};
    JPH::TempAllocatorImplWithMallocFallback scratch{4 << 20};

    std::vector<JPH::BodyID> pieces;
    bool is_tidy = true;
};

} // namespace
} // namespace limber::jolt

struct limber_jolt : limber::Adapter<limber::jolt::Engine> {
    using Adapter::Adapter;
};

limber_status limber_jolt_create(const limber_jolt_world *world, limber_jolt **jolt, limber_error *error) {
    *jolt = nullptr;
    if (world != nullptr && limber::receive(world).system == nullptr)
        return limber::fail(error, LIMBER_ERROR_ARGUMENT, "the world has no `system`, or its `size` is not set");
    if (!JPH::VerifyJoltVersionID())
        return limber::fail(
            error, LIMBER_ERROR_ARGUMENT,
            "the adapter was compiled with other JPH_ definitions than Jolt was: rebuild it with those");
    try {
        [[maybe_unused]] static const bool is_set_up = limber::jolt::set_jolt_up();
        *jolt = new limber_jolt(world);
    } catch (const std::bad_alloc &) {
        return limber::fail(error, LIMBER_ERROR_MEMORY, "out of memory");
    }
    return LIMBER_OK;
}

void limber_jolt_destroy(limber_jolt *jolt) {
    delete jolt;
}

const limber_scene *limber_jolt_get_scene(const limber_jolt *jolt) {
    return jolt->get_scene();
}

const limber_jolt_world *limber_jolt_get_world(const limber_jolt *jolt) {
    return jolt->get_engine().get_world();
}
