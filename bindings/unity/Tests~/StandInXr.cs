// As little of UnityEngine.XR as the package uses, written from its scripting reference.
using System;
using System.Collections.Generic;

namespace UnityEngine.XR {
    public enum XRNode { Head = 3, LeftHand = 4, RightHand = 5, HardwareTracker = 8 }

    [Flags]
    public enum InputTrackingState { None = 0, Position = 1, Rotation = 2 }

    public struct InputFeatureUsage<T> { }

    public static class CommonUsages {
        public static InputFeatureUsage<bool> isTracked => default(InputFeatureUsage<bool>);
        public static InputFeatureUsage<Vector2> primary2DAxis => default(InputFeatureUsage<Vector2>);
        public static InputFeatureUsage<InputTrackingState> trackingState =>
            default(InputFeatureUsage<InputTrackingState>);
    }

    // A device that is connected until it is disposed of.
    internal sealed class Hardware : IDisposable {
        public Hardware(XRNode node, string serial = "") {
            Node = node;
            Serial = serial;
            InputDevices.Connect(this);
        }

        public XRNode Node { get; }
        public string Serial { get; }
        public bool IsTracked { get; set; } = true;
        public InputTrackingState State { get; set; } = InputTrackingState.Position | InputTrackingState.Rotation;
        public Vector2 Stick { get; set; }

        public void Dispose() => InputDevices.Connected.Remove(this);
    }

    public struct InputDevice {
        internal Hardware Hardware;

        public bool isValid => InputDevices.Connected.Contains(Hardware);
        public string serialNumber => Hardware.Serial;

        public bool TryGetFeatureValue(InputFeatureUsage<bool> usage, out bool value) {
            value = isValid && Hardware.IsTracked;
            return isValid;
        }

        public bool TryGetFeatureValue(InputFeatureUsage<Vector2> usage, out Vector2 value) {
            value = isValid ? Hardware.Stick : default(Vector2);
            return isValid;
        }

        public bool TryGetFeatureValue(InputFeatureUsage<InputTrackingState> usage, out InputTrackingState value) {
            value = isValid ? Hardware.State : InputTrackingState.None;
            return isValid;
        }
    }

    public static class InputDevices {
        internal static readonly List<Hardware> Connected = new List<Hardware>();

        public static event Action<InputDevice> deviceConnected;

        public static void GetDevices(List<InputDevice> devices) {
            devices.Clear();
            devices.AddRange(Connected.ConvertAll(hardware => new InputDevice { Hardware = hardware }));
        }

        public static InputDevice GetDeviceAtXRNode(XRNode node) {
            foreach (Hardware hardware in Connected) {
                if (hardware.Node == node)
                    return new InputDevice { Hardware = hardware };
            }
            return default(InputDevice);
        }

        internal static void Connect(Hardware hardware) {
            Connected.Add(hardware);
            deviceConnected?.Invoke(new InputDevice { Hardware = hardware });
        }
    }
}
