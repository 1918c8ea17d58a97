using System;

namespace Limber {
    /// <summary>What a ragdoll asks of a physics engine. The host steps the engine.</summary>
    public interface IRagdollPhysics {
        /// <summary>Adds a body and a joint for each part, or adds nothing and returns false.</summary>
        bool Build(RagdollPart[] parts);

        /// <summary>Where a part is now.</summary>
        RigidTransform Locate(int part);

        /// <summary>Takes away all that Build added.</summary>
        void Remove();
    }

    /// <summary>One avatar's ragdoll, which may fall any number of times. Disposing removes its bodies.</summary>
    public sealed partial class Ragdoll {
        private readonly RagdollBridge bridge;

        public unsafe Ragdoll(Rig rig, IRagdollPhysics physics, RagdollOptions options = null) : base(IntPtr.Zero) {
            bridge = Own(new RagdollBridge(physics));
            RawRagdollPhysics raw = bridge.Raw;
            SetHandle(Calls.RagdollCreate(Lasting(rig), &raw, options));
            Keep(rig);
            Pose = Lend(new BodyPose(Calls.RagdollGetPose(this)));
        }

        /// <summary>In the space of the last input's pose.</summary>
        public BodyPose Pose { get; }

        public RagdollReport Report => Calls.RagdollGetReport(this);

        public void SetPrefs(Prefs prefs) => Calls.RagdollSetPrefs(this, prefs);

        /// <summary>Goes limp in the input's pose, in place of any fall under way.</summary>
        public void Start(RagdollInput input) => Calls.RagdollStart(this, input);

        /// <summary>Once a frame, after the engine's step.</summary>
        public void Update(RagdollInput input) => Calls.RagdollUpdate(this, input);

        /// <summary>Removes the bodies, and begins the blend back.</summary>
        public void Recover() => Calls.RagdollRecover(this);

        /// <summary>Removes the bodies, and goes back to the last input's pose with no blend.</summary>
        public void Reset() => Calls.RagdollReset(this);

        /// <inheritdoc/>
        protected override void Dispose(bool disposing) {
            if (!disposing)
                bridge?.Abandon(); // No engine expects a call from the finaliser's thread.
            base.Dispose(disposing);
        }
    }
}
