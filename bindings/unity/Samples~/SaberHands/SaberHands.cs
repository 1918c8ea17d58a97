using UnityEngine;

namespace Limber.Unity.Samples {
    /// <summary>
    /// A saber game: the hands are the game's, so each fist is on its hilt in every frame, however far the reach. Put
    /// it on the avatar's root.
    /// </summary>
    public sealed class SaberHands : MonoBehaviour {
        public Transform head, playSpace;
        [Tooltip("At the middle of the fist, with +Z along the blade.")]
        public Transform leftSaber, rightSaber;

        private void Start() {
            VrBody body = gameObject.AddComponent<VrBody>();
            body.head = head;
            body.leftHand = leftSaber;
            body.rightHand = rightSaber;
            body.handPose = HandPose.Grip;
            body.playSpace = playSpace;
            body.updatesLate = true;
            body.Rebind();

            // Players angle a blade along their straightened fingers, not through the fist as a controller's handle is.
            body.Avatar.Prefs["hands.grip.angle"] = 0;
            body.Avatar.ApplyPrefs();

            // An owned hand is never smoothed or clamped. What the arm cannot reach, the driver adds to the wrist.
            body.Avatar.Controls.OwnsHand = new Bool32Pair(true, true);
        }
    }
}
