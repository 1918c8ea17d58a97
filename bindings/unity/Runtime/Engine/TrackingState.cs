using System.Collections.Generic;
using UnityEngine.XR;

namespace Limber.Unity {
    // What Unity's XR input says of one device. A Transform alone just stops where its device was lost.
    internal sealed class TrackingState {
        private readonly XRNode node;
        private readonly string serial;
        private InputDevice device;
        private bool wasConnected;

        public TrackingState(XRNode node) => this.node = node;

        public TrackingState(string serial) {
            this.serial = serial;
            var connected = new List<InputDevice>();
            InputDevices.GetDevices(connected);
            connected.ForEach(Consider);
        }

        // A tracker is found as it connects, since reading a serial makes garbage.
        public void Consider(InputDevice connected) {
            if (serial != null && connected.serialNumber == serial)
                device = connected;
        }

        // A device that Unity has never had is not lost: something else moves its Transform.
        public DeviceFlags Read() {
            if (serial == null)
                device = InputDevices.GetDeviceAtXRNode(node);
            wasConnected |= device.isValid;
            if (!device.isValid)
                return wasConnected ? DeviceFlags.Lost : DeviceFlags.None;
            if (!device.TryGetFeatureValue(CommonUsages.trackingState, out InputTrackingState state))
                return DeviceFlags.None;
            bool isGuessed = device.TryGetFeatureValue(CommonUsages.isTracked, out bool isTracked) && !isTracked;
            bool hasPosition = (state & InputTrackingState.Position) != 0 && !isGuessed;
            bool hasRotation = (state & InputTrackingState.Rotation) != 0;
            return (hasPosition ? DeviceFlags.None : DeviceFlags.PositionLost) |
                (hasRotation ? DeviceFlags.None : DeviceFlags.RotationLost);
        }
    }
}
