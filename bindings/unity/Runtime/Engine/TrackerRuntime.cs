using System;

namespace Limber.Unity {
    /// <summary>Where Limber itself reads body trackers, for a game that gives none.</summary>
    public enum TrackerRuntime {
        None,

        /// <summary>SteamVR, whether the game uses OpenVR, OpenXR or neither.</summary>
        OpenVr,

        /// <summary>For Monado and WiVRn: a session that draws nothing. Not in a game that uses OpenXR.</summary>
        OpenXr,
    }

    internal static class TrackerRuntimes {
        // Null for none, and for one that cannot be opened: the body goes on without its trackers.
        public static Source Open(this TrackerRuntime runtime, string openVrLibrary, Action<string> warn) {
            if (runtime == TrackerRuntime.None)
                return null;
            try {
                // On SteamVR, a second OpenXR session can displace the game's.
                if (runtime == TrackerRuntime.OpenXr && !Runtimes.OpenXrRuntimeName().Contains("SteamVR"))
                    return Runtimes.OpenXr();
                return OpenVr(string.IsNullOrEmpty(openVrLibrary) ? null : openVrLibrary);
            } catch (Exception failure) when (failure is LimberException || failure is DllNotFoundException) {
                warn($"Limber reads no trackers from {runtime}: {failure.Message}");
                return null;
            }
        }

        // Joining comes first, since starting OpenVR again would take it from a game that has it.
        private static Source OpenVr(string library) {
            try {
                return Runtimes.OpenVr(true, library);
            } catch (LimberException) {
                return Runtimes.OpenVr(false, library);
            }
        }
    }
}
