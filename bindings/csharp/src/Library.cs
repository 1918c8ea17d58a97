using System;
using System.Collections.Generic;

namespace Limber {
    /// <summary>The C library itself, and the names that it gives things.</summary>
    public static class Library {
#if (UNITY_IOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        internal const string FileName = "__Internal";
#else
        internal const string FileName = "limber";
#endif

        /// <summary>The version of the C library that is running.</summary>
        public static string Version => Calls.Version();

        /// <summary>The VRM 1.0 name, such as "leftUpperArm".</summary>
        public static string GetName(this Bone bone) => Calls.BoneName(bone);

        /// <summary>The name that recordings use, such as "left_hand".</summary>
        public static string GetName(this Role role) => Calls.RoleName(role);

        /// <summary>The name that files use, such as "fast_run".</summary>
        public static string GetName(this Movement movement) => Calls.MovementName(movement);

        /// <summary>The parent on the full canonical humanoid; none for the hips.</summary>
        public static Bone GetParent(this Bone bone) => Calls.BoneParent(bone);

        /// <summary>The bone with this VRM 1.0 name, in any letter case, or none.</summary>
        public static Bone FindBone(string name) => Calls.BoneFind(name);

        /// <summary>The role with this name, in any letter case, or unknown.</summary>
        public static Role FindRole(string name) => Calls.RoleFind(name);

        // C lists text by counting up until NULL.
        internal static IReadOnlyList<string> ListText(Func<uint, string> get) {
            var all = new List<string>();
            for (string text; (text = get((uint)all.Count)) != null;)
                all.Add(text);
            return all;
        }
    }

    /// <summary>A failure that the C library reported. Its message names the bone, line or field at fault.</summary>
    public sealed class LimberException : Exception {
        /// <summary>Makes one of this kind.</summary>
        public LimberException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
