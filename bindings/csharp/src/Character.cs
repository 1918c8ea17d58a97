using System;
using System.Numerics;

namespace Limber {
    /// <summary>
    /// A playable character: a stick and buttons go in, and a capsule moves through the host's physics.
    /// </summary>
    public sealed partial class Character {
        public unsafe Character(IPhysics physics, CharacterOptions options = null) : base(IntPtr.Zero) {
            RawPhysics raw = Own(new PhysicsBridge(physics)).Raw;
            SetHandle(Calls.CharacterCreate(&raw, options));
        }

        /// <summary>The bytes that SaveState needs.</summary>
        public static int StateSize => Calls.CharacterGetStateSize();

        public CharacterReport Report => Calls.CharacterGetReport(this);

        public void SetPrefs(Prefs prefs) => Calls.CharacterSetPrefs(this, prefs);

        /// <summary>Advances by the time for which the physics world has just been stepped. Null is no input.</summary>
        public void Update(CharacterInput input, float seconds) => Calls.CharacterUpdate(this, input, seconds);

        /// <summary>Teleports the soles, at rest and with the model at this heading.</summary>
        public void Place(Vector3 position, float yaw) => Calls.CharacterPlace(this, position, yaw);

        /// <summary>Turns the model, for a host that does the facing.</summary>
        public void SetYaw(float yaw) => Calls.CharacterSetYaw(this, yaw);

        /// <summary>Knocks it back and staggers it, by the strength times the preferences "character.hit.*".</summary>
        public void Hit(Vector3 direction, float strength) => Calls.CharacterHit(this, direction, strength);

        /// <summary>Locks on to a target at any range, until Unlock or the lock button.</summary>
        public void Lock(Candidate target) => Calls.CharacterLock(this, target);

        public void Unlock() => Calls.CharacterUnlock(this);

        /// <summary>Teleports it to free ground next to another character. Throws if there is none.</summary>
        public void PlaceBeside(Character other) => Calls.CharacterPlaceBeside(this, other);

        /// <summary>
        /// Disables this rider, and hands its look and lock to the mount, which is then given the input.
        /// </summary>
        public void Mount(Character mount) => Calls.CharacterMount(this, mount);

        /// <summary>
        /// After each update of the mount, puts the soles at a seat relative to its soles and facing.
        /// </summary>
        public void Seat(Character mount, Vector3 seat) => Calls.CharacterSeat(this, mount, seat);

        /// <summary>Takes the player back, and stands beside the mount. Throws if there is no room.</summary>
        public void Dismount(Character mount) => Calls.CharacterDismount(this, mount);

        /// <summary>While it is disabled it reads no input and asks the physics nothing.</summary>
        public void SetEnabled(bool isEnabled) => Calls.CharacterSetEnabled(this, isEnabled ? 1u : 0u);

        /// <summary>The ground for a foot near a point, or the soles' own level if none is within a step.</summary>
        public Ground FindGround(Vector3 point) {
            Calls.CharacterFindGround(this, point, out float height, out Vector3 normal);
            return new Ground { Height = height, Normal = normal };
        }

        /// <summary>Where a cursor's ray meets the world, or else the level of the soles.</summary>
        public bool TryFindCursor(Vector3 from, Vector3 direction, out Vector3 point) =>
            Calls.CharacterFindCursor(this, from, direction, out point) != 0;

        /// <summary>Copies all that the character remembers, for rollback within one run.</summary>
        public void SaveState(byte[] state) => Calls.CharacterSaveState(this, Require.Bytes(state, nameof(state)));

        public void RestoreState(byte[] state) =>
            Calls.CharacterRestoreState(this, Require.Bytes(state, nameof(state)));
    }

    /// <summary>A camera for a flat-screen game. Each frame: steer, update the character, then update this.</summary>
    public sealed partial class GameCamera {
        /// <summary>With no physics there is no spring arm.</summary>
        public unsafe GameCamera(IPhysics physics = null, CameraOptions options = null) : base(IntPtr.Zero) {
            RawPhysics raw = physics == null ? new RawPhysics() : Own(new PhysicsBridge(physics)).Raw;
            SetHandle(Calls.CameraCreate(physics == null ? null : &raw, options));
        }

        public CameraView View => Calls.CameraGetView(this);

        public void SetPrefs(Prefs prefs) => Calls.CameraSetPrefs(this, prefs);

        /// <summary>Takes the look out of a character's input, and makes its stick relative to the picture.</summary>
        public void Steer(CharacterInput input) => Calls.CameraSteer(this, input);

        public void Update(CameraInput input) => Calls.CameraUpdate(this, input);

        /// <summary>Fills an array with the solids that hide a character from the view, and returns how many.</summary>
        public int FindOccluders(CharacterReport character, ulong[] solids) =>
            (int)Calls.CameraFindOccluders(this, character, solids);

        /// <summary>Points it, in radians to the left of -Z and up, and makes the next update a cut.</summary>
        public void Point(float yaw, float pitch) => Calls.CameraPoint(this, yaw, pitch);

        /// <summary>Kicks the first-person view to the left and up. It comes back by itself.</summary>
        public void Recoil(float yaw, float pitch) => Calls.CameraRecoil(this, yaw, pitch);
    }
}
