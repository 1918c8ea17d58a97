using System.Collections.Generic;
using System.Numerics;

namespace Limber {
    /// <summary>Motion as canonical poses over time. Any number of threads may sample it.</summary>
    public sealed partial class Clip {
        /// <summary>Starts a clip of a host's own motion. It may outlive the rig.</summary>
        public Clip(Rig rig, Allocator allocator = null) : base(Calls.ClipCreate(rig, allocator)) { }

        public ClipInfo Info => Calls.ClipGetInfo(this);
        public int KeyCount => (int)Calls.ClipGetKeyCount(this);

        /// <summary>Times must rise.</summary>
        public void AddKey(double time, BodyPose pose) => Calls.ClipAddKey(this, time, pose);

        /// <summary>Seconds. An index past the end gives the last key's time.</summary>
        public double GetKeyTime(int index) => Calls.ClipGetKeyTime(this, (uint)index);

        /// <summary>Gives the pose at a time, which is clamped to the clip.</summary>
        public void Sample(double time, BodyPose pose) => Calls.ClipSample(this, time, pose);

        /// <summary>The same along a smooth curve through the keys, on which a planted foot stays still.</summary>
        public void SampleSmooth(double time, BodyPose pose) => Calls.ClipSampleSmooth(this, time, pose);

        /// <summary>The root motion that retargeting extracted, at a time.</summary>
        public Vector3 SampleRoot(double time) => Calls.ClipSampleRoot(this, time);

        /// <summary>Makes a new clip for another rig: upright, on the floor and with -Z as ahead.</summary>
        public Clip Retarget(Rig rig, RetargetOptions options = null) =>
            new Clip(Calls.ClipRetarget(this, rig, options));
    }

    /// <summary>
    /// Named clips for one rig, and the map from movement states to those names. Any number of animators and threads
    /// may share it, and it may grow whenever none of them is in a call.
    /// </summary>
    public sealed partial class Bank {
        private readonly Dictionary<int, Clip> clips = new Dictionary<int, Clip>();

        public Bank(Rig rig, Allocator allocator = null) : base(Calls.BankCreate(Lasting(rig), allocator)) => Keep(rig);

        /// <summary>Retargets a copy of any avatar's clip. A name that is taken is refused.</summary>
        public void AddClip(string name, Clip clip, RetargetOptions options = null) =>
            Calls.BankAddClip(this, name, clip, options);

        /// <summary>Adds all of any avatar's clips, or on failure none.</summary>
        public void AddAvatar(AvatarFile avatar, string prefix = null, RetargetOptions options = null) =>
            Calls.BankAddAvatar(this, avatar, prefix, options);

        /// <summary>A clip's number, counted from 0 as they were added, or -1.</summary>
        public int FindClip(string name) => Calls.BankFindClip(this, name);

        /// <summary>Null past the last.</summary>
        public string GetClipName(int index) => Calls.BankGetClipName(this, index);

        /// <summary>Null past the last.</summary>
        public Clip GetClip(int index) {
            lock (clips) {
                if (!clips.TryGetValue(index, out Clip clip) && GetClipName(index) != null)
                    clips[index] = clip = Lend(new Clip(Calls.BankGetClip(this, index)));
                return clip;
            }
        }

        /// <summary>
        /// Maps a state to a name, or with null to nothing. The speed is the metres a second that the clip covers: 0
        /// plays it at its own pace, and below 0 has it measured.
        /// </summary>
        public void MapState(Movement movement, string name, float speed = -1) =>
            Calls.BankMapState(this, movement, name, speed);

        /// <summary>Maps each unmapped state to the clip whose name suits it best, if any does.</summary>
        public void SuggestMap() => Calls.BankSuggestMap(this);

        /// <summary>Replaces the state map with one in JSON.</summary>
        public void LoadMap(string json) => Calls.BankLoadMap(this, Require.Json(json));

        public void LoadMapFile(string path) => Calls.BankLoadMapFile(this, path);

        /// <summary>The name that a state is mapped to, or null.</summary>
        public string GetStateName(Movement movement) => Calls.BankGetStateName(this, movement);

        /// <summary>The clip that plays for a state now, after falling back, or -1.</summary>
        public int GetStateClip(Movement movement) => Calls.BankGetStateClip(this, movement);
    }
}
