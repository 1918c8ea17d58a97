using System;
using UnityEngine;
using UnityEngine.XR;
using Quaternion = System.Numerics.Quaternion;
using Vector3 = System.Numerics.Vector3;

namespace Limber.Unity {
    // Moves a play space by the controllers' sticks, for a game that has no locomotion of its own. In Unity's axes.
    internal sealed class StickWalker {
        private const float DeadZone = 0.15f;
        private const float SnapPush = 0.7f, SnapRelease = 0.3f; // A flick goes past the one and back within the other.

        private readonly Transform playSpace, headset;
        private readonly CharacterController capsule;
        private bool isSnapping;

        public StickWalker(Transform playSpace, Transform headset) {
            this.playSpace = playSpace;
            this.headset = headset;
            capsule = playSpace.GetComponent<CharacterController>();
        }

        // `speed` is in the user's metres a second.
        public void Update(float speed, float snapDegrees) {
            if (playSpace == null || headset == null)
                return;
            if (snapDegrees > 0)
                Turn(ReadStick(XRNode.RightHand).X, snapDegrees);
            if (speed > 0)
                Walk(speed * playSpace.lossyScale.y * Vector3.Transform(ReadStick(XRNode.LeftHand), FindHeading()));
        }

        // X is to the right, and Z ahead.
        private static Vector3 ReadStick(XRNode hand) {
            InputDevices.GetDeviceAtXRNode(hand).TryGetFeatureValue(CommonUsages.primary2DAxis, out Vector2 axes);
            var stick = new Vector3(axes.x, 0, axes.y);
            return stick.Length() < DeadZone ? Vector3.Zero : stick / Math.Max(stick.Length(), 1);
        }

        // From the head's right axis, which stays level when the user looks up or down.
        private Quaternion FindHeading() {
            Vector3 right = Vector3.Transform(Vector3.UnitX, headset.rotation.ToNumerics());
            return Quaternion.CreateFromAxisAngle(Vector3.UnitY, (float)Math.Atan2(-right.Z, right.X));
        }

        private void Turn(float stick, float degrees) {
            bool wasSnapping = isSnapping;
            isSnapping = Math.Abs(stick) > (wasSnapping ? SnapRelease : SnapPush);
            if (!isSnapping || wasSnapping)
                return;
            playSpace.RotateAround(headset.position, UnityEngine.Vector3.up, Math.Sign(stick) * degrees);
            if (capsule != null)
                Physics.SyncTransforms(); // Or its next move would put it back.
        }

        private void Walk(Vector3 velocity) {
            if (capsule == null || !capsule.enabled) {
                playSpace.position = (playSpace.position.ToNumerics() + Time.deltaTime * velocity).ToUnity();
                return;
            }
            UnityEngine.Vector3 head = playSpace.InverseTransformPoint(headset.position);
            capsule.center = new UnityEngine.Vector3(head.x, capsule.center.y, head.z);
            capsule.SimpleMove(velocity.ToUnity());
        }
    }
}
