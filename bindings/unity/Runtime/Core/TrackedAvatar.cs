using System;
using System.Collections.Generic;
using System.Numerics;

namespace Limber.Unity {
    /// <summary>A node that a device moves. It counts as lost while it is not active.</summary>
    public struct TrackedNode {
        public Role Role;
        public ISceneNode Node;

        /// <summary>A serial or other lasting name. A tracker of unknown role needs one.</summary>
        public string Name;

        /// <summary>Null, or asked in each update which parts of the pose are lost.</summary>
        public Func<DeviceFlags> ReadFlags;

        public TrackedNode(Role role, ISceneNode node, string name = null) {
            Role = role;
            Node = node;
            Name = name;
            ReadFlags = null;
        }
    }

    /// <summary>
    /// A whole VR body in a Unity scene: nodes that devices move go in, and a skeleton is posed. Its own points and
    /// vectors are in Unity's axes and world. Those inside Body, Calibrator, Controls and Input are in Limber's.
    /// </summary>
    public sealed class TrackedAvatar : IDisposable {
        private const float StepHeight = 0.5f; // How far above and below the play space's floor the ground is sought.

        private readonly BodyPose animation = new BodyPose();
        private readonly List<Device> inRoom = new List<Device>();
        private TrackerMerger merger;
        private PlaySpaceMotion motion;
        private bool keepsSize, isStarted, hasResized;

        /// <summary>Takes over the driver, and disposes of it in the end.</summary>
        public TrackedAvatar(SkeletonDriver driver) {
            Driver = driver ?? throw new ArgumentNullException(nameof(driver));
            Body = new Body(driver.Rig);
        }

        /// <summary>A foot came down here.</summary>
        public event Action<Side, Vector3> Footstep;

        /// <summary>The calibrator's record is worth saving.</summary>
        public event Action<Calibration> Calibrated;

        /// <summary>A tracker has slipped, or a saved record no longer fits it. The text is for the user.</summary>
        public event Action<Role, string> TrackerSlipped;

        public SkeletonDriver Driver { get; private set; }
        public Body Body { get; }
        public Calibrator Calibrator { get; } = new Calibrator();

        /// <summary>Changes count from the next ApplyPrefs.</summary>
        public Prefs Prefs { get; } = new Prefs();

        /// <summary>They are given to the body in every update.</summary>
        public Controls Controls { get; } = new Controls();

        /// <summary>The last update's, as a Sender wants it. Its fingers and desktop are the host's to set.</summary>
        public BodyInput Input { get; } = new BodyInput();

        public List<TrackedNode> Devices { get; } = new List<TrackedNode>();

        /// <summary>
        /// Null, or a source whose body trackers join the Devices, such as Runtimes.OpenVr gives. Its space is found
        /// from the headset, so a game that moves the player must give PlaySpace. It stays yours to dispose.
        /// </summary>
        public Source TrackerSource {
            get => merger?.Source;
            set {
                TrackerMerger old = merger;
                merger = value == null ? null : new TrackerMerger(value);
                old?.Dispose();
            }
        }

        /// <summary>The tracking origin, on the user's floor. Null for the world's origin.</summary>
        public ISceneNode PlaySpace { get; set; }

        /// <summary>
        /// The velocity at which the stick carries the play space: zero on a lift or in a car. Null takes all of the
        /// play space's level motion for walking, but for teleports and turns.
        /// </summary>
        public Vector3? Travel { get; set; }

        /// <summary>Null for a flat floor.</summary>
        public GroundProbe ProbeGround { get; set; }

        /// <summary>Makes the skeleton's own animation the base pose, for weights, fingers and the hand-off.</summary>
        public bool UsesAnimation { get; set; }

        /// <summary>For a game that has fitted the avatar to the user already. Otherwise its root is scaled.</summary>
        public bool KeepsSize {
            get => keepsSize;
            set {
                keepsSize = value;
                ApplyPrefs();
            }
        }

        // The body's metres for each of the world's. The rig stays as it was bound, however the game scales it.
        private float Shrink => keepsSize ? 1 / Driver.Size : 1;

        public void ApplyPrefs() {
            float scaleMode = Prefs["scale.mode"];
            if (keepsSize)
                Prefs.Set("scale.mode", "none");
            Body.SetPrefs(Prefs);
            Calibrator.SetPrefs(Prefs);
            Prefs["scale.mode"] = scaleMode;
        }

        /// <summary>Leaves the head, spine and arms to the game, and drives only the hips and legs.</summary>
        public void DriveOnlyLegs() {
            KeepsSize = UsesAnimation = true;
            Controls.HeadWeight = Controls.SpineWeight = 0;
            Controls.ArmWeight = new FloatPair(0, 0);
        }

        /// <summary>Carries on from a saved record, with no need for a pose. Null starts again.</summary>
        public void SetCalibration(Calibration calibration) {
            Calibrator.SetCalibration(calibration);
            Body.SetCalibration(Calibrator.Live);
        }

        /// <summary>
        /// Swaps the avatar, and keeps what is known of the user. The old one is left as it was found.
        /// </summary>
        public void SetDriver(SkeletonDriver driver) {
            Body.SetRig((driver ?? throw new ArgumentNullException(nameof(driver))).Rig);
            Release();
            Driver.Dispose();
            Driver = driver;
        }

        /// <summary>Once a frame, after the game's own animation. The time is seconds on any steady clock.</summary>
        public void Update(double time) {
            if (!Driver.HasSize)
                return;
            float shrink = Shrink;
            PlaySpace space = ReadDevices(time, shrink);
            ReadTrackerSource(space, shrink);
            AddFoundTrackers(space, shrink);
            motion.Advance(space, time);
            Input.Travel = Travel.HasValue ? shrink * UnityAxes.Flip(Travel.Value) : motion.GetTravel(FindHead(space));
            Input.Ground = ProbeGround != null && isStarted ? FindGround(space, shrink) : null;

            if (UsesAnimation) {
                Driver.Read(animation);
                animation.Hips *= shrink;
            }
            Controls.Base = UsesAnimation ? animation : null;
            Body.SetControls(Controls);
            Calibrator.Update(Input);
            CalibratorEvents events = Calibrator.Report.Events;
            if ((events & CalibratorEvents.LiveChanged) != 0)
                Body.SetCalibration(Calibrator.Live);
            Body.Update(Input);
            isStarted = true;

            BodyReport report = Show();
            if ((events & CalibratorEvents.Changed) != 0)
                Calibrated?.Invoke(Calibrator.Calibration);
            if ((events & CalibratorEvents.Slipped) != 0)
                TrackerSlipped?.Invoke(Calibrator.Report.SlippedRole, Calibrator.Report.Reason);
            for (Side side = Side.Left; side <= Side.Right; side++) {
                if ((report.FootFlags[side] & FootFlags.CameDown) != 0)
                    Footstep?.Invoke(side, UnityAxes.Flip(report.Foothold[side]) / shrink);
            }
        }

        /// <summary>Just before drawing: catches up with the devices. The next update sees none of it.</summary>
        public void UpdateLate() {
            if (!isStarted || !Driver.HasSize)
                return;
            AddFoundTrackers(ReadDevices(Input.Time, Shrink), Shrink);
            Body.UpdateLate(Input);
            Show();
        }

        /// <summary>Gives the skeleton back as the host had it, until the next update.</summary>
        public void Release() {
            if (!Driver.Exists)
                return;
            Driver.Restore();
            if (hasResized)
                Driver.Size = 1;
            hasResized = false;
        }

        public void Dispose() {
            Release();
            TrackerSource = null;
            foreach (IDisposable part in new IDisposable[] { Body, Calibrator, Prefs, animation, Driver })
                part.Dispose();
        }

        private static RigidTransform PoseOf(ISceneNode node, float shrink) {
            RigidTransform pose = UnityAxes.Flip(node.WorldPose);
            return new RigidTransform(shrink * pose.Position, pose.Rotation);
        }

        private PlaySpace ReadDevices(double time, float shrink) {
            Input.Time = time;
            Input.Devices.Clear();
            for (int i = 0; i < Devices.Count; i++) {
                TrackedNode tracked = Devices[i];
                bool isActive = tracked.Node != null && tracked.Node.IsActive;
                RigidTransform pose = isActive ? PoseOf(tracked.Node, shrink) : RigidTransform.Identity;
                DeviceFlags flags = isActive ? tracked.ReadFlags?.Invoke() ?? DeviceFlags.None : DeviceFlags.Lost;
                Input.Devices.Add(new Device(tracked.Role, pose, tracked.Name) { Flags = flags });
            }
            var space = new PlaySpace { Pose = RigidTransform.Identity, Scale = 1 };
            bool hasSpace = PlaySpace != null && PlaySpace.Exists;
            if (hasSpace) {
                space.Pose = PoseOf(PlaySpace, shrink);
                space.Scale = keepsSize ? 1 : PlaySpace.WorldScale.Y;
            }
            Input.PlaySpace = hasSpace ? space : (PlaySpace?)null;
            return space;
        }

        // The body's metres for each of the user's.
        private float RoomScale(float shrink) => shrink * (Input.PlaySpace.HasValue ? PlaySpace.WorldScale.Y : 1);

        private void ReadTrackerSource(PlaySpace space, float shrink) {
            if (merger == null)
                return;
            Quaternion back = Quaternion.Conjugate(space.Pose.Rotation);
            inRoom.Clear();
            for (int i = 0; i < Input.Devices.Count; i++) {
                Device device = Input.Devices[i];
                Vector3 position = Vector3.Transform(device.Pose.Position - space.Pose.Position, back);
                device.Pose = new RigidTransform(position / RoomScale(shrink), back * device.Pose.Rotation);
                inRoom.Add(device);
            }
            merger.Read(Input.Time, inRoom);
        }

        private void AddFoundTrackers(PlaySpace space, float shrink) {
            for (int i = 0; merger != null && i < merger.Found.Count; i++) {
                Device device = merger.Found[i];
                Vector3 offset = Vector3.Transform(RoomScale(shrink) * device.Pose.Position, space.Pose.Rotation);
                device.Pose =
                    new RigidTransform(space.Pose.Position + offset, space.Pose.Rotation * device.Pose.Rotation);
                Input.Devices.Add(device);
            }
        }

        private Vector3 FindHead(PlaySpace space) {
            for (int i = 0; i < Input.Devices.Count; i++) {
                if (Input.Devices[i].Role == Role.Head && Input.Devices[i].Flags == DeviceFlags.None)
                    return Input.Devices[i].Pose.Position;
            }
            return space.Pose.Position;
        }

        private GroundPair? FindGround(PlaySpace space, float shrink) {
            Vector3Pair footholds = Body.Report.Foothold;
            var ground = new GroundPair();
            bool isFound = false;
            for (Side side = Side.Left; side <= Side.Right; side++) {
                Vector3 from = motion.Carry(footholds[side]);
                from.Y = space.Pose.Position.Y + StepHeight * space.Scale;
                float depth = 2 * StepHeight * space.Scale;
                bool isHit =
                    ProbeGround(UnityAxes.Flip(from) / shrink, depth / shrink, out float height, out Vector3 normal);
                ground[side] = isHit
                    ? new Ground { Height = shrink * height, Normal = UnityAxes.Flip(normal) }
                    : new Ground { Height = space.Pose.Position.Y, Normal = Vector3.UnitY };
                isFound |= isHit;
            }
            return isFound ? ground : (GroundPair?)null;
        }

        private BodyReport Show() {
            BodyReport report = Body.Report;
            if (!keepsSize) {
                Driver.Size = 1 / report.Scale;
                hasResized = true;
            }
            Driver.Write(Body.Pose, report.Lift, report.WristOffset);
            return report;
        }
    }
}
