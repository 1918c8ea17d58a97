using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.XR;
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
            [Tooltip("A lasting name, by which a calibration knows it. Empty takes the target's. " +
                "The serial number of one of Unity's XR devices also gives its tracking state.")]
            public string serial;
        }

        [Tooltip("The camera: between the eyes, with +Z ahead. A device that is inactive counts as lost.")]
        public Transform head;
        public Transform leftHand, rightHand;
        [Tooltip("What the hands' objects follow. Unity's stock controller objects follow the pointer, which is Aim; " +
            "the device's position and rotation are Grip. A hands.pose in the settings overrides it.")]
        public HandPose handPose = HandPose.Aim;
        public Tracker[] trackers = Array.Empty<Tracker>();
        [Tooltip("Where Limber itself reads body trackers, for a game that has them switched off.")]
        public TrackerRuntime trackerRuntime;
        [Tooltip("The path of SteamVR's openvr_api library, if it is in none of the usual places.")]
        public string openVrLibrary;
        [Tooltip("Counts a device as lost when Unity's XR input does. Clear it if the objects are not this user's.")]
        public bool readsTrackingState = true;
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
        [Tooltip("Hides the avatar's head from a camera at the headset. Mirrors and other cameras still see it.")]
        public bool hidesHead = true;
        [Tooltip("Metres a second at which the left stick moves the play space. 0 if the game moves it.")]
        public float walkSpeed;
        [Tooltip("By how much a flick of the right stick turns the play space. 0 if the game turns it.")]
        public float snapDegrees;

        private readonly List<TrackingState> states = new List<TrackingState>();
        private double time;
        private HeadHider hider;
        private StickWalker walker;
        private Source trackerSource;
        private TrackerRuntime openRuntime;

        /// <summary>Raised after each binding, to set up what the fields do not.</summary>
        public event Action<TrackedAvatar> Bound;

        /// <summary>Null until it has started.</summary>
        public TrackedAvatar Avatar { get; private set; }

        /// <summary>Null, or called to change the rig's options at each binding.</summary>
        public Action<RigOptions> AdjustRig { get; set; }

        /// <summary>Reads the fields and the skeleton afresh, and keeps what is known of the user.</summary>
        public void Rebind() {
            HideHead(false);
            Avatar?.Release();
            SkeletonDriver driver = UnityNode.CreateDriver(transform, AdjustRig);
            if (Avatar == null)
                Avatar = new TrackedAvatar(driver);
            else
                Avatar.SetDriver(driver);

            BindDevices();
            BindRuntime();
            walker = playSpace == null ? null : new StickWalker(playSpace, head);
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
                skin.forceMatrixRecalculationPerRender |= updatesLate || hidesHead;
            HideHead(hidesHead && isActiveAndEnabled);
            Bound?.Invoke(Avatar);
        }

        private void BindDevices() {
            Avatar.Devices.Clear();
            states.Clear();
            bool areControllers = handPose != HandPose.Wrist; // A tracked hand outlasts the device at its node.
            Track(Role.Head, head, null, new TrackingState(XRNode.Head));
            Track(Role.LeftHand, leftHand, null, areControllers ? new TrackingState(XRNode.LeftHand) : null);
            Track(Role.RightHand, rightHand, null, areControllers ? new TrackingState(XRNode.RightHand) : null);
            foreach (Tracker tracker in trackers) {
                if (tracker.target == null)
                    continue;
                string serial = string.IsNullOrEmpty(tracker.serial) ? tracker.target.name : tracker.serial;
                Track(tracker.role, tracker.target, serial, new TrackingState(serial));
            }
        }

        private void Track(Role role, Transform target, string serial, TrackingState state) {
            if (target == null)
                return;
            var tracked = new TrackedNode(role, UnityNode.Of(target), serial);
            if (readsTrackingState && state != null) {
                tracked.ReadFlags = state.Read;
                states.Add(state);
            }
            Avatar.Devices.Add(tracked);
        }

        private void Consider(InputDevice connected) {
            foreach (TrackingState state in states)
                state.Consider(connected);
        }

        // A connection outlasts a change of avatar, and one that failed is tried again.
        private void BindRuntime() {
            if (trackerRuntime == openRuntime)
                return;
            CloseRuntime();
            trackerSource = trackerRuntime.Open(openVrLibrary, words => Debug.LogWarning(words, this));
            if (trackerSource == null)
                return;
            openRuntime = trackerRuntime;
            Avatar.TrackerSource = trackerSource;
        }

        private void CloseRuntime() {
            if (trackerSource != null && Avatar.TrackerSource == trackerSource)
                Avatar.TrackerSource = null;
            trackerSource?.Dispose();
            trackerSource = null;
            openRuntime = TrackerRuntime.None;
        }

        private void HideHead(bool hides) {
            hider?.Dispose();
            var bone = hides && head != null ? Avatar?.Driver.GetBone(Bone.Head) as UnityNode : null;
            hider = bone == null ? null : new HeadHider(bone.Transform, head, playSpace);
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

        private void OnEnable() {
            Application.onBeforeRender += CatchUp;
            HideHead(hidesHead);
        }

        private void Awake() => InputDevices.deviceConnected += Consider;

        // Before the Animator and the game's own solver, so that they never build on Limber's last pose.
        private void Update() {
            if (Avatar != null && Avatar.UsesAnimation)
                Avatar.Driver.Restore();
            walker?.Update(walkSpeed, snapDegrees);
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
            HideHead(false);
            Avatar?.Release();
        }

        private void OnDestroy() {
            InputDevices.deviceConnected -= Consider;
            CloseRuntime();
            Avatar?.Dispose();
            Avatar = null;
        }
    }
}
