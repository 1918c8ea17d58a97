using System;
using System.Text;

namespace Limber {
    /// <summary>
    /// One avatar's body: tracked devices go in, and a pose comes out. Use it from one thread at a time.
    /// </summary>
    public sealed partial class Body {
        private Rig rig;
        private BodyPose pose;

        public Body(Rig rig, BodyOptions options = null) : base(Calls.BodyCreate(Lasting(rig), options)) =>
            this.rig = Keep(rig);

        /// <summary>The bytes that SaveState needs.</summary>
        public static int StateSize => Calls.BodyGetStateSize();

        /// <summary>The pose of the last update. It is always the same object.</summary>
        public BodyPose Pose => pose ?? (pose = Lend(new BodyPose(Calls.BodyGetPose(this))));

        public BodyReport Report => Calls.BodyGetReport(this);

        // Keeps a capture from being collected, on another thread, while it records.
        internal Capture Capture { get; set; }

        public RoleReport GetRoleReport(Role role) => Calls.BodyGetRoleReport(this, role);

        public void SetPrefs(Prefs prefs) => Calls.BodySetPrefs(this, prefs);

        /// <summary>Binds a copy of a user's record, so that the body follows their trackers. Null clears it.</summary>
        public void SetCalibration(Calibration calibration) => Calls.BodySetCalibration(this, calibration);

        /// <summary>Copies the controls and their base pose, for the next update. Null means the defaults.</summary>
        public void SetControls(Controls controls) => Calls.BodySetControls(this, controls);

        /// <summary>Swaps the avatar, and keeps the user's size, calibration, heading and posture.</summary>
        public void SetRig(Rig rig) {
            Calls.BodySetRig(this, Lasting(rig));
            Keep(rig);
            Drop(this.rig);
            this.rig = rig;
        }

        /// <summary>Forgets all history, as if the body were new.</summary>
        public void Reset() => Calls.BodyReset(this);

        /// <summary>Advances to the input's time. Missing and bad devices are reported, and are not an error.</summary>
        public void Update(BodyInput input) => Calls.BodyUpdate(this, input);

        /// <summary>Solves the head and arms again for fresher devices. The next update sees none of it.</summary>
        public void UpdateLate(BodyInput input) => Calls.BodyUpdateLate(this, input);

        /// <summary>Advances in place of Update, only as far as the targets for a game's own solver.</summary>
        public void UpdateTargets(BodyInput input) => Calls.BodyUpdateTargets(this, input);

        /// <summary>Moves a game's own target toward its calibrated tracker. Returns Limber's share of it.</summary>
        public float BlendTarget(Role role, float weight, ref RigidTransform target) =>
            Calls.BodyBlendTarget(this, role, weight, ref target);

        /// <summary>Copies all that the body remembers, for rollback within one run.</summary>
        public void SaveState(byte[] state) => Calls.BodySaveState(this, Require.Bytes(state, nameof(state)));

        /// <summary>The pose follows at the next update.</summary>
        public void RestoreState(byte[] state) => Calls.BodyRestoreState(this, Require.Bytes(state, nameof(state)));

        /// <summary>
        /// The settings, as members of a JSON object, that would put the wrist here with the controller where it last
        /// was. Null takes the base pose's wrist.
        /// </summary>
        public string MeasureGrip(Side side, RigidTransform? wrist = null) {
            var text = new byte[512];
            Calls.BodyMeasureGrip(this, side, wrist, new ArraySegment<byte>(text));
            return Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));
        }

        /// <summary>Lists the last update's debug marks: count the index up from 0 until it returns false.</summary>
        public bool TryGetMark(int index, out Mark mark) => Calls.BodyGetMark(this, (uint)index, out mark) == Status.Ok;
    }
}
