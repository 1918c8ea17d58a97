using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Limber {
    /// <summary>
    /// VR runtimes as sources. They need the C library limber_runtimes beside the main one. A runtime that is not there
    /// throws a LimberException that says what to start or install.
    /// </summary>
    public static unsafe class Runtimes {
        /// <summary>
        /// Connects to SteamVR as a background application. Set isJoined in a program that has started OpenVR itself.
        /// With no path to openvr_api, the system's path and SteamVR's own folder are searched.
        /// </summary>
        public static Source OpenVr(bool isJoined = false, string library = null, SourceOptions options = null) {
            RuntimeImports.LoadMainLibrary();
            using (var call = Call.Begin()) {
                var raw = new RawOpenVrOptions {
                    Size = (uint)sizeof(RawOpenVrOptions),
                    IsJoined = isJoined,
                    Library = call.Text(library),
                };
                IntPtr made;
                call.Check(RuntimeImports.limber_openvr_open(&raw, Packing.Send(call, options), &made, call.Error),
                    "limber_openvr_open");
                return new Source(made);
            }
        }

        /// <summary>
        /// Starts an OpenXR session that draws nothing. The loader allows a process one instance, so a program that
        /// uses OpenXR itself needs a JoinedOpenXr instead.
        /// </summary>
        public static Source OpenXr(SourceOptions options = null) {
            RuntimeImports.LoadMainLibrary();
            using (var call = Call.Begin()) {
                IntPtr made;
                call.Check(RuntimeImports.limber_openxr_open(Packing.Send(call, options), &made, call.Error),
                    "limber_openxr_open");
                return new Source(made);
            }
        }

        /// <summary>
        /// The name of the runtime that OpenXr would use. Where it holds "SteamVR", prefer OpenVr, since an OpenXR
        /// session there can take the place of a running game's.
        /// </summary>
        public static string OpenXrRuntimeName() {
            const int capacity = 128;
            RuntimeImports.LoadMainLibrary();
            byte* name = stackalloc byte[capacity];
            using (var call = Call.Begin()) {
                call.Check(RuntimeImports.limber_openxr_get_runtime_name(name, (UIntPtr)capacity, call.Error),
                    "limber_openxr_get_runtime_name");
                return Utf8.Read(name);
            }
        }
    }

    /// <summary>An XrActionSuggestedBinding.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct OpenXrBinding {
        public ulong Action { get; set; }
        public ulong Path { get; set; }
    }

    /// <summary>
    /// Limber's part in a host's OpenXR instance. It never attaches, syncs or polls. Dispose of it, and of any source
    /// that merges it, before the instance is destroyed.
    /// </summary>
    public sealed unsafe class JoinedOpenXr : IDisposable {
        private readonly IntPtr openxr; // It belongs to the source.

        /// <summary>
        /// Makes Limber's actions. The extensions are those that the instance was created with, and the priority is
        /// that of the host's action set which binds poses.
        /// </summary>
        public JoinedOpenXr(ulong instance, IntPtr getInstanceProcAddr, IList<string> extensions, uint priority = 0,
            SourceOptions options = null) {
            RuntimeImports.LoadMainLibrary();
            using (var call = Call.Begin()) {
                int count = Require.Some(extensions, nameof(extensions)).Count;
                var host = new RawOpenXrHost {
                    Size = (uint)sizeof(RawOpenXrHost),
                    ExtensionCount = (uint)count,
                    Extensions = (byte**)call.Take(count * sizeof(byte*)),
                    Instance = instance,
                    GetProcAddress = getInstanceProcAddr,
                    Priority = priority,
                };
                for (int i = 0; i < count; i++)
                    host.Extensions[i] = call.Text(Require.Some(extensions[i], nameof(extensions)));
                IntPtr joined, made;
                call.Check(
                    RuntimeImports.limber_openxr_join(&host, Packing.Send(call, options), &joined, &made, call.Error),
                    "limber_openxr_join");
                openxr = joined;
                Source = new Source(made);
            }
        }

        public Source Source { get; }

        /// <summary>Attach it with the host's own sets, and make it active in every xrSyncActions.</summary>
        public ulong ActionSet {
            get {
                using (Begin())
                    return RuntimeImports.limber_openxr_get_action_set(openxr);
            }
        }

        /// <summary>Those to enable, each if the runtime has it. None is required.</summary>
        public static IReadOnlyList<string> GetExtensions() {
            RuntimeImports.LoadMainLibrary();
            return Library.ListText(index => Utf8.Read(RuntimeImports.limber_openxr_get_extension(index)));
        }

        /// <summary>
        /// In place of xrSuggestInteractionProfileBindings: takes the host's array of
        /// XrInteractionProfileSuggestedBinding, which may be empty, and adds Limber's bindings.
        /// </summary>
        public void SuggestBindings(IntPtr suggestions, uint count) {
            using (Call call = Begin())
                call.Check(RuntimeImports.limber_openxr_suggest_bindings(openxr, suggestions, count, call.Error),
                    "limber_openxr_suggest_bindings");
        }

        /// <summary>For an engine that makes that call itself: what to add to its suggestion for a profile.</summary>
        public OpenXrBinding[] GetBindings(ulong profile) {
            using (Begin()) {
                OpenXrBinding* first;
                var bindings = new OpenXrBinding[RuntimeImports.limber_openxr_get_bindings(openxr, profile, &first)];
                for (int i = 0; i < bindings.Length; i++)
                    bindings[i] = first[i];
                return bindings;
            }
        }

        /// <summary>
        /// Call it once the action sets are attached, and with 0 before the session is destroyed. The space is an
        /// XrReferenceSpaceType, or 0 for the best that has a floor.
        /// </summary>
        public void SetSession(ulong session, int space = 0) {
            using (Call call = Begin())
                call.Check(RuntimeImports.limber_openxr_set_session(openxr, session, space, call.Error),
                    "limber_openxr_set_session");
        }

        /// <summary>Give it every XrEventDataBuffer that the host polls.</summary>
        public void HandleEvent(IntPtr buffer) {
            if (buffer == IntPtr.Zero)
                throw new ArgumentNullException(nameof(buffer));
            using (Begin())
                RuntimeImports.limber_openxr_handle_event(openxr, buffer);
        }

        /// <summary>The XrTime that the next reads are for. Frames are empty until it is set.</summary>
        public void SetTime(long time) {
            using (Begin())
                RuntimeImports.limber_openxr_set_time(openxr, time);
        }

        public void Dispose() => Source.Dispose();

        // Keeps the source alive for the call.
        private Call Begin() {
            Call call = Call.Begin();
            try {
                call.Hold(Source);
                return call;
            } catch (ObjectDisposedException) {
                call.Dispose();
                throw;
            }
        }
    }
}
