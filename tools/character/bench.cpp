// Times a character's step beside that of Jolt's CharacterVirtual: the same course, player and run.
// See docs/performance.md. Usage: bench_character [ROUNDS]
#include "character/course.h"
#include "limber/bullet.h"
#include "limber/jolt.h"

// clang-format off
#include <Jolt/Jolt.h> // It must come first.
// clang-format on
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace {

constexpr float step = 1.0F / 60;
constexpr size_t seconds = 600, steps_a_second = 60;

enum Play { RANDOM, LAPS, STILL };

// For each second of play, the least time that it has taken in any round.
using Times = std::array<double, seconds>;

struct Result {
    Times character{}, world{};
    double metres = 0;
};

void require(limber_status status, const limber_error &error) {
    if (status != LIMBER_OK) {
        (void)std::fprintf(stderr, "%s\n", error.message);
        std::exit(EXIT_FAILURE);
    }
}

// The course in a world of its own.
class World {
  public:
    explicit World(bool on_jolt) {
        limber_error error{};
        require(on_jolt ? limber_jolt_create(nullptr, &jolt, &error) : limber_bullet_create(nullptr, &bullet, &error),
                error);
        built = course_build(on_jolt ? limber_jolt_get_scene(jolt) : limber_bullet_get_scene(bullet));
    }

    World(const World &) = delete;
    ~World() {
        limber_jolt_destroy(jolt);
        limber_bullet_destroy(bullet);
    }

    void advance() {
        course_step(&built, step);
    }

  protected:
    [[nodiscard]] const limber_scene *scene() const {
        return built.scene;
    }

    [[nodiscard]] const limber_jolt_world &world() const {
        return *limber_jolt_get_world(jolt);
    }

  private:
    limber_jolt *jolt = nullptr;
    limber_bullet *bullet = nullptr;
    course built{};
};

class Ours : public World {
  public:
    Ours(bool on_jolt, limber_character_drive drive) : World(on_jolt) {
        limber_character_options options;
        limber_character_options_init(&options, sizeof options);
        options.drive = drive;
        options.solid = drive == LIMBER_CHARACTER_DRIVE_FLOATING ? piece_add_capsule(scene(), drive) : 0;
        require(limber_character_create(scene()->physics, &options, &character, &error), error);
        report.size = sizeof report;
    }

    ~Ours() {
        limber_character_destroy(character);
    }

    void restart() {
        const limber_vec3 origin{};
        require(limber_character_place(character, origin, 0, &error), error);
        limber_character_get_report(character, &report);
    }

    void update(const limber_character_input &input) {
        require(limber_character_update(character, &input, step, &error), error);
        limber_character_get_report(character, &report);
    }

    [[nodiscard]] JPH::Vec3 position() const {
        return {report.position.x, report.position.y, report.position.z};
    }

  private:
    limber_character *character = nullptr;
    limber_character_report report{};
    limber_error error{};
};

// With Limber's default capsule, pace, jump, slope and step, and otherwise Jolt's own defaults.
class Theirs : public World {
  public:
    Theirs()
        : World(true), system(*static_cast<JPH::PhysicsSystem *>(world().system)),
          trees(system.GetDefaultBroadPhaseLayerFilter(JPH::ObjectLayer(world().moving_layer))),
          layers(system.GetDefaultLayerFilter(JPH::ObjectLayer(world().moving_layer))) {
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(0.48F, 0.32F);
        settings.mShapeOffset = {0, 0.8F, 0};
        settings.mSupportingVolume = {JPH::Vec3::sAxisY(), -0.32F};
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(55);
        character = new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &system);
        stairs.mWalkStairsStepUp = {0, 0.35F, 0};
    }

    // The two would wander apart, and meet different parts of the course. This is not timed.
    // NOLINTNEXTLINE(readability-make-member-function-const): it moves the character.
    void join(JPH::Vec3 ours) {
        if ((ours - position()).Length() > 0.1F) {
            character->SetPosition(JPH::RVec3(ours));
            character->RefreshContacts(trees, layers, {}, {}, scratch);
        }
    }

    void update(const limber_character_input &input) {
        JPH::Vec3 stick(input.move_x, 0, -input.move_y);
        stick = JPH::Quat::sRotation(JPH::Vec3::sAxisY(), input.view_yaw) * stick / std::max(stick.Length(), 1.0F);
        const JPH::Vec3 wish = stick * ((input.buttons & LIMBER_BUTTON_SPRINT) != 0 ? 5.0F : 4.0F);
        const bool jumps = (input.buttons & ~held & LIMBER_BUTTON_JUMP) != 0;
        held = input.buttons;

        character->UpdateGroundVelocity();
        const float rise = character->GetLinearVelocity().GetY();
        JPH::Vec3 velocity(0, rise, 0);
        if (character->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
            rise - character->GetGroundVelocity().GetY() < 0.1F)
            velocity = character->GetGroundVelocity() + JPH::Vec3(0, jumps ? 4.48F : 0, 0);
        character->SetLinearVelocity(velocity + wish + system.GetGravity() * (rise < 0 ? 2.5F * step : step));
        character->ExtendedUpdate(step, system.GetGravity(), stairs, trees, layers, {}, {}, scratch);
    }

    [[nodiscard]] JPH::Vec3 position() const {
        return JPH::Vec3(character->GetPosition());
    }

  private:
    JPH::PhysicsSystem &system;
    JPH::DefaultBroadPhaseLayerFilter trees;
    JPH::DefaultObjectLayerFilter layers;
    JPH::TempAllocatorImpl scratch{1 << 20};
    JPH::Ref<JPH::CharacterVirtual> character;
    JPH::CharacterVirtual::ExtendedUpdateSettings stairs;
    uint32_t held = 0;
};

limber_character_input next_input(Play play, random_player &player, size_t frame) {
    limber_character_input input = *random_player_next(&player);
    if (play != RANDOM) {
        input.buttons = 0;
        input.move_x = 0;
        input.move_y = play == LAPS ? 1 : 0;
        input.view_yaw = float(frame % 60) * (JPH::JPH_PI / 30);
    }
    return input;
}

void keep_least(double &least, std::chrono::duration<double, std::nano> time) {
    least = least > 0 ? std::min(least, time.count()) : time.count();
}

using Inputs = std::array<limber_character_input, steps_a_second>;

template <typename Character>
void play_second(Character &character, const Inputs &inputs, size_t second, Result &result) {
    using clock = std::chrono::steady_clock;
    clock::duration in_world{}, in_character{};
    for (const limber_character_input &input : inputs) {
        const JPH::Vec3 from = character.position();
        const auto start = clock::now();
        character.advance();
        const auto stepped = clock::now();
        character.update(input);
        in_character += clock::now() - stepped;
        in_world += stepped - start;
        result.metres += (character.position() - from).Length();
    }
    keep_least(result.character[second], in_character);
    keep_least(result.world[second], in_world);
}

enum Contender { VIRTUAL, KINEMATIC, FLOATING, ON_BULLET, CONTENDERS };

// They take turns by the second, so that a slow spell of the machine falls on them all.
void play_round(Play play, std::array<Result, CONTENDERS> &results) {
    Theirs theirs;
    Ours kinematic(true, LIMBER_CHARACTER_DRIVE_KINEMATIC), floating(true, LIMBER_CHARACTER_DRIVE_FLOATING),
        on_bullet(false, LIMBER_CHARACTER_DRIVE_KINEMATIC);
    random_player player{};
    player.seed = 1;
    for (size_t second = 0; second < seconds; second++) {
        Inputs inputs{};
        for (size_t frame = 0; frame < steps_a_second; frame++)
            inputs[frame] = next_input(play, player, frame);
        if (second % 15 == 0) // Or the player could spend most of the round in the pool.
            for (Ours *ours : {&kinematic, &floating, &on_bullet})
                ours->restart();
        theirs.join(kinematic.position());
        play_second(theirs, inputs, second, results[VIRTUAL]);
        play_second(kinematic, inputs, second, results[KINEMATIC]);
        play_second(floating, inputs, second, results[FLOATING]);
        play_second(on_bullet, inputs, second, results[ON_BULLET]);
    }
}

double microseconds(const Times &times) {
    return std::accumulate(times.begin(), times.end(), 0.0) / (1000 * seconds * steps_a_second);
}

void compare(const char *title, Play play, long rounds) {
    std::array<Result, CONTENDERS> results{};
    for (long round = 0; round < rounds; round++)
        play_round(play, results);

    const std::array<const char *, CONTENDERS> names = {"CharacterVirtual", "Limber, kinematic, on Jolt",
                                                        "Limber, floating, on Jolt", "Limber, kinematic, on Bullet"};
    std::printf("%-32s %9s %7s %9s %10s\n", title, "us a step", "ratio", "metres", "world, us");
    for (size_t i = 0; i < CONTENDERS; i++) {
        const double time = microseconds(results[i].character);
        std::printf("  %-30s %9.2f %7.2f %9.0f %10.2f\n", names[i], time,
                    time / microseconds(results[VIRTUAL].character), results[i].metres / double(rounds),
                    microseconds(results[i].world));
    }
}

} // namespace

int main(int count, char **words) {
    const long rounds = count > 1 ? std::strtol(words[1], nullptr, 10) : 5;
    if (count > 2 || rounds < 1) {
        (void)std::fputs("Usage: bench_character [ROUNDS]\n", stderr);
        return EXIT_FAILURE;
    }
    compare("A random player", RANDOM, rounds);
    compare("Running on the flat", LAPS, rounds);
    compare("Standing still", STILL, rounds);
    return EXIT_SUCCESS;
}
