using System;
using System.Runtime.InteropServices;

namespace Limber {
    // limber/openvr.h and limber/openxr.h. OpenXR's handles have 64 bits on every platform.
    internal static unsafe class RuntimeImports {
        private const string FileName = "limber_runtimes";

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openvr_open(RawOpenVrOptions* openvr, RawSourceOptions* options,
            IntPtr* source, RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openxr_open(RawSourceOptions* options, IntPtr* source, RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte* limber_openxr_get_extension(uint index);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openxr_join(RawOpenXrHost* host, RawSourceOptions* options, IntPtr* openxr,
            IntPtr* source, RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openxr_get_runtime_name(byte* name, UIntPtr capacity, RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern ulong limber_openxr_get_action_set(IntPtr openxr);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openxr_suggest_bindings(IntPtr openxr, IntPtr suggestions, uint count,
            RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern uint limber_openxr_get_bindings(IntPtr openxr, ulong profile, OpenXrBinding** bindings);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern Status limber_openxr_set_session(IntPtr openxr, ulong session, int space, RawError* error);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void limber_openxr_handle_event(IntPtr openxr, IntPtr buffer);

        [DllImport(FileName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void limber_openxr_set_time(IntPtr openxr, long time);

        // That library needs the main one, which the system finds in a plug-in folder only once it is loaded.
        public static void LoadMainLibrary() => Calls.Version();
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawOpenVrOptions {
        public uint Size;
        public Bool32 IsJoined;
        public byte* Library;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawOpenXrHost {
        public uint Size;
        public uint ExtensionCount;
        public byte** Extensions;
        public ulong Instance;
        public IntPtr GetProcAddress;
        public uint Priority;
    }
}
