using System;
using System.Collections.Generic;

namespace Limber.Unity {
    // Finds the body trackers that a source has and the scene lacks. The two spaces are aligned by the headset, so all
    // here is in the user's own room and metres.
    internal sealed class TrackerMerger : IDisposable {
        private readonly Source scene = new Source(), merged;
        private readonly BodyInput read = new BodyInput();

        public TrackerMerger(Source trackers) {
            Source = trackers;
            merged = new Source(scene, trackers);
        }

        public Source Source { get; }

        // Of the last Read.
        public List<Device> Found { get; } = new List<Device>();

        public void Read(double time, List<Device> scenes) {
            for (int i = 0; i < scenes.Count; i++)
                scene.Push(scenes[i]);
            merged.Read(time, read);
            Found.Clear();
            for (int i = 0; i < read.Devices.Count; i++) {
                Device device = read.Devices[i];
                bool isHeadOrHand = device.Role >= Role.Head && device.Role <= Role.RightHand;
                if (!isHeadOrHand && !IsAmong(scenes, device))
                    Found.Add(device);
            }
        }

        public void Dispose() {
            merged.Dispose();
            scene.Dispose();
        }

        private static bool IsAmong(List<Device> devices, Device device) {
            for (int i = 0; i < devices.Count; i++) {
                if (devices[i].Role == device.Role && (devices[i].Name ?? "") == (device.Name ?? ""))
                    return true;
            }
            return false;
        }
    }
}
