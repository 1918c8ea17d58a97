using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // The least that an engine does with Khronos's loader. Each OpenXR struct is written as 64-bit words, of which the
    // first is its type and the second its `next`.
    internal sealed unsafe class OpenXrHost : IDisposable {
        public const long FakeEpoch = 7000000000000000000; // As in tests/openxr/fake.h.

        private const string Loader = "libopenxr_loader.so.1";
        private const ulong ExtensionProperties = 2, InstanceCreateInfo = 3, SystemGetInfo = 4, SessionCreateInfo = 8,
            SessionBeginInfo = 10, EventDataBuffer = 16, ActionSetsAttachInfo = 60, ActionsSyncInfo = 61;
        private const ulong HeadMounted = 1, Stereo = 2, Version1 = 1UL << 48;

        private ulong session;

        public OpenXrHost(IList<string> extensions) {
            IntPtr[] names = extensions.Select(Marshal.StringToHGlobalAnsi).ToArray();
            var info = new ulong[41];
            info[0] = InstanceCreateInfo;
            info[3] = 'G'; // The application's name.
            info[36] = Version1;
            info[39] = (ulong)names.Length;
            fixed (IntPtr* first = names) {
                info[40] = (ulong)first;
                Must(xrCreateInstance(info, out ulong instance));
                Instance = instance;
            }
            Array.ForEach(names, Marshal.FreeHGlobal);
        }

        public ulong Instance { get; }
        public static IntPtr GetProcAddress => Marshal.GetFunctionPointerForDelegate(Finder);

        public static IEnumerable<string> ListExtensions() {
            const int most = 64, words = 19;
            var list = new ulong[most * words];
            for (int i = 0; i < most; i++)
                list[i * words] = ExtensionProperties;
            Must(xrEnumerateInstanceExtensionProperties(IntPtr.Zero, most, out int count, list));
            var names = new string[count];
            for (int i = 0; i < count; i++) {
                fixed (ulong* name = &list[i * words + 2])
                    names[i] = Marshal.PtrToStringAnsi((IntPtr)name);
            }
            return names;
        }

        public ulong PathOf(string text) {
            Must(xrStringToPath(Instance, Text(text), out ulong path));
            return path;
        }

        // Returns the session.
        public ulong Begin(ulong actionSet) {
            Must(xrGetSystem(Instance, new ulong[] { SystemGetInfo, 0, HeadMounted }, out ulong system));
            Must(xrCreateSession(Instance, new ulong[] { SessionCreateInfo, 0, 0, system }, out session));
            Must(xrAttachSessionActionSets(session, new ulong[] { ActionSetsAttachInfo, 0, 1, (ulong)&actionSet }));
            Must(xrBeginSession(session, new ulong[] { SessionBeginInfo, 0, Stereo }));
            return session;
        }

        public void RunFrame(ulong actionSet, Action<IntPtr> handleEvent) {
            ulong* buffer = stackalloc ulong[502];
            for (; ; handleEvent((IntPtr)buffer)) {
                buffer[0] = EventDataBuffer;
                buffer[1] = 0;
                if (xrPollEvent(Instance, buffer) != 0)
                    break;
            }
            fixed (ulong* active = new ulong[] { actionSet, 0 })
                Must(xrSyncActions(session, new ulong[] { ActionsSyncInfo, 0, 1, (ulong)active }));
        }

        public void Dispose() {
            if (session != 0)
                Must(xrDestroySession(session));
            Must(xrDestroyInstance(Instance));
        }

        private static void Must(int result) => That(result >= 0, $"OpenXR gave {result}");
        private static byte[] Text(string text) => Encoding.UTF8.GetBytes(text + "\0");

        private delegate int FindFunction(ulong instance, IntPtr name, IntPtr function);

        private static readonly FindFunction Finder =
            (instance, name, function) => xrGetInstanceProcAddr(instance, name, function);

        [DllImport(Loader)]
        private static extern int xrGetInstanceProcAddr(ulong instance, IntPtr name, IntPtr function);
        [DllImport(Loader)]
        private static extern int xrEnumerateInstanceExtensionProperties(IntPtr layer, int room, out int count,
            [In, Out] ulong[] list);
        [DllImport(Loader)] private static extern int xrCreateInstance(ulong[] info, out ulong instance);
        [DllImport(Loader)] private static extern int xrDestroyInstance(ulong instance);
        [DllImport(Loader)] private static extern int xrStringToPath(ulong instance, byte[] text, out ulong path);
        [DllImport(Loader)] private static extern int xrGetSystem(ulong instance, ulong[] info, out ulong system);
        [DllImport(Loader)] private static extern int xrCreateSession(ulong instance, ulong[] info, out ulong session);
        [DllImport(Loader)] private static extern int xrDestroySession(ulong session);
        [DllImport(Loader)] private static extern int xrAttachSessionActionSets(ulong session, ulong[] info);
        [DllImport(Loader)] private static extern int xrBeginSession(ulong session, ulong[] info);
        [DllImport(Loader)] private static extern int xrPollEvent(ulong instance, ulong* buffer);
        [DllImport(Loader)] private static extern int xrSyncActions(ulong session, ulong[] info);
    }
}
