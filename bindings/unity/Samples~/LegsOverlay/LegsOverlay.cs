using UnityEngine;

namespace Limber.Unity.Samples {
    /// <summary>
    /// A mod for a game that solves its own upper body and only drags the legs along. The head and hands stay exactly
    /// where the game put them, and the feet walk. Put it on the avatar's root.
    /// </summary>
    public sealed class LegsOverlay : MonoBehaviour {
        public Transform head, playSpace;
        public VrBody.Tracker[] trackers = System.Array.Empty<VrBody.Tracker>();
        public LayerMask groundLayers;

        private void Start() {
            VrBody body = gameObject.AddComponent<VrBody>();
            body.head = head;
            body.playSpace = playSpace;
            body.trackers = trackers;
            body.groundLayers = groundLayers;
            body.hidesHead = false; // The head is the game's.
            body.AdjustRig = options => options.FreesNeck = true; // The game's solver may move its neck bone.
            body.Bound += avatar => avatar.DriveOnlyLegs();
            body.Rebind();
        }
    }
}
