using System;
using UnityEngine;
using UnityEngine.Rendering;
using Numerics = System.Numerics;

namespace Limber.Unity {
    // Shrinks the head bone while a camera at the headset draws. Mirrors, other cameras and scripts see it whole.
    internal sealed class HeadHider : IDisposable {
        private const float Shrunk = 1e-4f; // Not 0, which would leave normals undefined.
        private const float Reach = 0.15f; // The user's metres, from the headset to a camera that is inside the head.

        private readonly Transform bone, headset, playSpace;
        private Vector3 wholeScale;
        private bool isHidden;

        public HeadHider(Transform bone, Transform headset, Transform playSpace) {
            this.bone = bone;
            this.headset = headset;
            this.playSpace = playSpace;
            // A mirror draws between the eye's culling and its drawing, so the head is hidden at both.
            Camera.onPreCull += Begin;
            Camera.onPreRender += Begin;
            Camera.onPostRender += End;
            RenderPipelineManager.beginCameraRendering += Begin;
            RenderPipelineManager.endCameraRendering += End;
        }

        public void Dispose() {
            Camera.onPreCull -= Begin;
            Camera.onPreRender -= Begin;
            Camera.onPostRender -= End;
            RenderPipelineManager.beginCameraRendering -= Begin;
            RenderPipelineManager.endCameraRendering -= End;
            Hide(false);
        }

        private void Begin(ScriptableRenderContext context, Camera camera) => Begin(camera);
        private void End(ScriptableRenderContext context, Camera camera) => End(camera);
        private void Begin(Camera camera) => Hide(headset != null && IsAtHeadset(camera));
        private void End(Camera camera) => Hide(false);

        private bool IsAtHeadset(Camera camera) =>
            Numerics.Vector3.Distance(camera.transform.position.ToNumerics(), headset.position.ToNumerics()) <
            Reach * (playSpace == null ? 1 : playSpace.lossyScale.y);

        private void Hide(bool hides) {
            if (hides == isHidden || bone == null)
                return;
            if (hides)
                wholeScale = bone.localScale;
            bone.localScale = hides ? (Shrunk * wholeScale.ToNumerics()).ToUnity() : wholeScale;
            isHidden = hides;
        }
    }
}
