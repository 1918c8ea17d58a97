using System;
using UnityEngine;
using Numerics = System.Numerics;

namespace Limber.Unity {
    /// <summary>
    /// Put it on an avatar's root. Its fields are read when it starts, and again by Rebind. Everything else is on
    /// Avatar, which holds all the logic.
    /// </summary>
    [AddComponentMenu("Limber/VR Body")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(9000)] // After a game's own solver, and before UniVRM's constraints and spring bones.
    public sealed class VrBody : MonoBehaviour {
        [Serializable]
        public struct Tracker {
            [Tooltip("Unknown leaves the role to the calibration.")]
            public Role role;
            public Transform target;
            [Tooltip("A lasting name, by which a calibration knows it. Empty takes the target's.")]
            public string serial;
        }

        [Tooltip("The camera: between the eyes, with +Z ahead. A device that is inactive counts as lost.")]
        public Transform head;
        public Transform leftHand, rightHand;
        [Tooltip("What the hands' objects follow. Unity's stock controller objects follow the pointer, which is Aim; " +
            "the device's position and rotation are Grip. A hands.pose in the settings overrides it.")]
        public HandPose handPose = HandPose.Aim;
        public Tracker[] trackers = Array.Empty<Tracker>();
        [Tooltip("The XR Origin, on the user's floor. None for the world's origin.")]
        public Transform playSpace;
        [Tooltip("What the feet stand on. Nothing for a flat floor.")]
        public LayerMask groundLayers;
        [Tooltip("Limber's preferences, as JSON.")]
        public TextAsset settings;
        [Tooltip("Leaves the root's scale to the game. Otherwise the avatar is scaled to the user.")]
        public bool keepsSize;
        [Tooltip("Takes the skeleton's own animation as the base pose.")]
        public bool usesAnimation;
        [Tooltip("Solves the head and arms again just before drawing.")]
        public bool updatesLate;

        private double time;

        /// <summary>Raised after each binding, to set up what the fields do not.</summary>
        public event Action<TrackedAvatar> Bound;

        /// <summary>Null until it has started.</summary>
        public TrackedAvatar Avatar { get; private set; }

        /// <summary>Null, or called to change the rig's options at each binding.</summary>
        public Action<RigOptions> AdjustRig { get; set; }

        /// <summary>Reads the fields and the skeleton afresh, and keeps what is known of the user.</summary>
        public void Rebind() {
            Avatar?.Release();
            SkeletonDriver driver = UnityNode.CreateDriver(transform, AdjustRig);
            if (Avatar == null)
                Avatar = new TrackedAvatar(driver);
            else
                Avatar.SetDriver(driver);

            Avatar.Devices.Clear();
            Track(Role.Head, head, null);
            Track(Role.LeftHand, leftHand, null);
            Track(Role.RightHand, rightHand, null);
            foreach (Tracker tracker in trackers) {
                if (tracker.target != null)
                    Track(tracker.role, tracker.target,
                        string.IsNullOrEmpty(tracker.serial) ? tracker.target.name : tracker.serial);
            }
            Avatar.PlaySpace = UnityNode.Of(playSpace);
            Avatar.ProbeGround = groundLayers.value != 0 ? ProbeGround : (GroundProbe)null;
            Avatar.UsesAnimation = usesAnimation;
            Avatar.KeepsSize = keepsSize;
            Avatar.Prefs["hands.pose"] = (float)handPose;
            if (settings != null)
                Avatar.Prefs.Load(settings.text);
            foreach (string note in Avatar.Prefs.GetNotes())
                Debug.LogWarning($"Limber settings: {note}", this);
            Avatar.ApplyPrefs();
            foreach (SkinnedMeshRenderer skin in GetComponentsInChildren<SkinnedMeshRenderer>())
                skin.forceMatrixRecalculationPerRender |= updatesLate;
            Bound?.Invoke(Avatar);
        }

        private void Track(Role role, Transform target, string serial) {
            if (target != null)
                Avatar.Devices.Add(new TrackedNode(role, UnityNode.Of(target), serial));
        }

        private bool ProbeGround(Numerics.Vector3 from, float depth, out float height, out Numerics.Vector3 normal) {
            bool isHit = Physics.Raycast(from.ToUnity(), Vector3.down, out RaycastHit hit, depth, groundLayers.value,
                QueryTriggerInteraction.Ignore);
            height = hit.point.y;
            normal = hit.normal.ToNumerics();
            return isHit;
        }

        private void Start() {
            if (Avatar == null)
                Rebind();
        }

        private void OnEnable() => Application.onBeforeRender += CatchUp;

        // Before the Animator and the game's own solver, so that they never build on Limber's last pose.
        private void Update() {
            if (Avatar != null && Avatar.UsesAnimation)
                Avatar.Driver.Restore();
        }

        private void LateUpdate() {
            time += Time.unscaledDeltaTime;
            Avatar?.Update(time);
        }

        [BeforeRenderOrder(9000)] // After the devices' own Transforms have caught up.
        private void CatchUp() {
            if (updatesLate)
                Avatar?.UpdateLate();
        }

        private void OnDisable() {
            Application.onBeforeRender -= CatchUp;
            Avatar?.Release();
        }

        private void OnDestroy() {
            Avatar?.Dispose();
            Avatar = null;
        }
    }
}
