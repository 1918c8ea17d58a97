using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // The runtimes' sources, on the fakes of the C tests. test.sh has them play standing.csv.
    internal static class RuntimeTests {
        public static readonly Vector3 Head = new Vector3(0.5f, 1.62f, -1), LeftFoot = new Vector3(0.4f, 0.1f, -1.03f);

        public static string OpenVrLibrary => Path.Combine(Program.Facts, "libfake_openvr.so");

        // Returns the left foot's tracker, after checking the frame.
        private static Device ReadStanding(Source source) {
            var input = new BodyInput();
            for (int frame = 0; frame < 5; frame++) // A session takes a few to start.
                That(source.Read(frame / 90.0, input), "the source goes on");
            Equal(6, input.Devices.Count, "the count of devices");
            Near(Head, input.Devices.Single(device => device.Role == Role.Head).Pose.Position, 1e-4f, "the head");
            Device foot = input.Devices.Single(device => device.Role == Role.LeftFoot);
            Near(LeftFoot, foot.Pose.Position, 1e-4f, "the left foot");
            return foot;
        }

        public static void OpenVrIsStartedOrJoined() {
            Throws<LimberException>("nowhere.so", () => Runtimes.OpenVr(library: "nowhere.so"));
            Throws<LimberException>("has not started OpenVR", () => Runtimes.OpenVr(true, OpenVrLibrary));
            using (Source own = Runtimes.OpenVr(library: OpenVrLibrary)) {
                using (Source joined = Runtimes.OpenVr(true, OpenVrLibrary))
                    Equal("LHR-6", ReadStanding(joined).Name, "the tracker's serial");
                ReadStanding(own);
            }
        }

        public static void OpenXrRunsAlone() {
            using (Source source = Runtimes.OpenXr())
                That(ReadStanding(source).Name.EndsWith("LHR-6", StringComparison.Ordinal), "the tracker has its path");
        }

        public static void OpenXrJoinsAHostsSession() {
            List<string> extensions = JoinedOpenXr.GetExtensions().Intersect(OpenXrHost.ListExtensions()).ToList();
            That(extensions.Contains("XR_HTCX_vive_tracker_interaction"), "the trackers' extension is asked for");
            extensions.Add("XR_MND_headless");
            using (var host = new OpenXrHost(extensions)) {
                var limber = new JoinedOpenXr(host.Instance, OpenXrHost.GetProcAddress, extensions);
                ulong touch = host.PathOf("/interaction_profiles/oculus/touch_controller");
                ulong grip = host.PathOf("/user/hand/left/input/grip/pose");
                That(limber.GetBindings(touch).Any(binding => binding.Path == grip), "the grip is bound");
                limber.SuggestBindings(IntPtr.Zero, 0);
                limber.SetSession(host.Begin(limber.ActionSet));
                host.RunFrame(limber.ActionSet, limber.HandleEvent);
                limber.SetTime(OpenXrHost.FakeEpoch + 1000000000);
                ReadStanding(limber.Source);
                limber.SetSession(0);
                limber.Dispose();
                Throws<ObjectDisposedException>("Source", () => limber.SetTime(1));
            }
        }
    }
}
