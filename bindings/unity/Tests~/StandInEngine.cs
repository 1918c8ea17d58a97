// As little of UnityEngine as the package uses, written from its scripting reference: a left-handed hierarchy of
// transforms, and a player loop. It shows that the package's logic works, and not that Unity accepts the package.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Numerics = System.Numerics;

namespace UnityEngine {
    public struct Vector2 {
        public float x, y;
    }

    public struct Vector3 {
        public float x, y, z;

        public Vector3(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);

        internal Numerics.Vector3 Value => new Numerics.Vector3(x, y, z);
        internal static Vector3 Of(Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Quaternion {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }

        internal Numerics.Quaternion Value => new Numerics.Quaternion(x, y, z, w);
        internal static Quaternion Of(Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    public class Object {
        internal bool IsDestroyed;

        // A destroyed object equals null.
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Alive(a), Alive(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object obj) => this == obj as Object;
        public override int GetHashCode() => System.Runtime.CompilerServices.RuntimeHelpers.GetHashCode(this);

        private static object Alive(Object target) =>
            ReferenceEquals(target, null) || target.IsDestroyed ? null : target;
    }

    public class Component : Object {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public string name => gameObject.name;

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>() =>
            transform.Tree.SelectMany(node => node.gameObject.Components.OfType<T>()).ToArray();
    }

    public class MonoBehaviour : Component {
        public bool isActiveAndEnabled => gameObject.activeInHierarchy;

        internal Action Find(string message) {
            MethodInfo method = GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
            return method == null ? () => { } : (Action)Delegate.CreateDelegate(typeof(Action), this, method);
        }
    }

    public sealed class GameObject : Object {
        internal readonly List<Component> Components = new List<Component>();
        private bool isActive = true;

        public GameObject(string name) {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public string name { get; }
        public Transform transform { get; }
        public bool activeInHierarchy =>
            isActive && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value) => isActive = value;

        public T AddComponent<T>() where T : Component, new() {
            var component = new T { gameObject = this };
            Components.Add(component);
            (component as MonoBehaviour)?.Find("Awake")();
            (component as MonoBehaviour)?.Find("OnEnable")();
            return component;
        }
    }

    public sealed class Transform : Component {
        private readonly List<Transform> children = new List<Transform>();
        private Numerics.Vector3 place;
        private Numerics.Quaternion turn = Numerics.Quaternion.Identity;

        public Transform parent { get; private set; }
        public int childCount => children.Count;
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Vector3 lossyScale =>
            parent == null ? localScale : Vector3.Of(parent.lossyScale.Value * localScale.Value);
        public Quaternion rotation => parent == null ? localRotation : Quaternion.Of(parent.rotation.Value * turn);

        public Vector3 position {
            get => Vector3.Of(ToWorld(Numerics.Vector3.Zero));
            set => localPosition = parent == null ? value : parent.InverseTransformPoint(value);
        }

        public Vector3 localPosition {
            get => Vector3.Of(Checked.place);
            set {
                place = value.Value;
                WriteCount++;
            }
        }

        public Quaternion localRotation {
            get => Quaternion.Of(Checked.turn);
            set {
                turn = Numerics.Quaternion.Normalize(value.Value);
                WriteCount++;
            }
        }

        internal int WriteCount { get; set; }
        internal IEnumerable<Transform> Tree => new[] { this }.Concat(children.SelectMany(child => child.Tree));
        private Transform Checked => IsDestroyed ? throw new InvalidOperationException(name + " was destroyed") : this;

        public Transform GetChild(int index) => children[index];

        public Vector3 InverseTransformPoint(Vector3 point) => Vector3.Of(
            Numerics.Vector3.Transform(point.Value - position.Value, Numerics.Quaternion.Conjugate(rotation.Value)) /
            lossyScale.Value);

        // Only under parents that are not turned.
        public void RotateAround(Vector3 point, Vector3 axis, float degrees) {
            var by = Numerics.Quaternion.CreateFromAxisAngle(axis.Value, degrees * (float)Math.PI / 180);
            position = Vector3.Of(point.Value + Numerics.Vector3.Transform(position.Value - point.Value, by));
            localRotation = Quaternion.Of(by * turn);
        }

        internal Transform AddChild(string name) {
            Transform child = new GameObject(name).transform;
            child.parent = this;
            children.Add(child);
            return child;
        }

        internal Numerics.Vector3 ToWorld(Numerics.Vector3 point) {
            Numerics.Vector3 inParent = Checked.place + Numerics.Vector3.Transform(point * localScale.Value, turn);
            return parent == null ? inParent : parent.ToWorld(inParent);
        }
    }

    public enum HumanBodyBones {
        Hips, LeftUpperLeg, RightUpperLeg, LeftLowerLeg, RightLowerLeg, LeftFoot, RightFoot, Spine, Chest, Neck, Head,
        LeftShoulder, RightShoulder, LeftUpperArm, RightUpperArm, LeftLowerArm, RightLowerArm, LeftHand, RightHand,
        LeftToes, RightToes, LeftEye, RightEye, Jaw,
        LeftThumbProximal, LeftThumbIntermediate, LeftThumbDistal, LeftIndexProximal, LeftIndexIntermediate,
        LeftIndexDistal, LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal, LeftRingProximal,
        LeftRingIntermediate, LeftRingDistal, LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal,
        RightThumbProximal, RightThumbIntermediate, RightThumbDistal, RightIndexProximal, RightIndexIntermediate,
        RightIndexDistal, RightMiddleProximal, RightMiddleIntermediate, RightMiddleDistal, RightRingProximal,
        RightRingIntermediate, RightRingDistal, RightLittleProximal, RightLittleIntermediate, RightLittleDistal,
        UpperChest,
    }

    public struct SkeletonBone {
        public string name;
        public Vector3 position;
        public Quaternion rotation;
    }

    public struct HumanDescription {
        public SkeletonBone[] skeleton;
    }

    public sealed class Avatar : Object {
        public HumanDescription humanDescription { get; internal set; }
    }

    public sealed class Animator : Component {
        internal readonly Dictionary<HumanBodyBones, Transform> Bones = new Dictionary<HumanBodyBones, Transform>();

        public Avatar avatar { get; } = new Avatar();
        public bool isHuman => Bones.Count > 0;

        public Transform GetBoneTransform(HumanBodyBones bone) => Bones.ContainsKey(bone) ? Bones[bone] : null;
    }

    public sealed class SkinnedMeshRenderer : Component {
        public bool forceMatrixRecalculationPerRender { get; set; }
        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; }
    }

    public sealed class Mesh {
        public bool isReadable { get; set; } = true;
        public BoneWeight[] boneWeights { get; set; }
    }

    public struct BoneWeight {
        public int boneIndex0, boneIndex1, boneIndex2, boneIndex3;
        public float weight0, weight1, weight2, weight3;
    }

    public sealed class Camera : Component {
        public delegate void CameraCallback(Camera camera);

        public static CameraCallback onPreCull { get; set; }
        public static CameraCallback onPreRender { get; set; }
        public static CameraCallback onPostRender { get; set; }

        // The built-in pipeline. A mirror draws while the camera that sees it is culling.
        internal void Render(Action draw, Action cull = null) {
            onPreCull?.Invoke(this);
            cull?.Invoke();
            onPreRender?.Invoke(this);
            draw();
            onPostRender?.Invoke(this);
        }
    }

    // A wall stops its centre at z = Wall.
    public sealed class CharacterController : Component {
        internal const float Wall = 2;

        public bool enabled { get; set; } = true;
        public Vector3 center { get; set; }

        public bool SimpleMove(Vector3 speed) {
            Numerics.Vector3 move = Time.deltaTime * speed.Value;
            move.Z = Math.Min(move.Z, Wall - transform.ToWorld(center.Value).Z);
            transform.position = Vector3.Of(transform.position.Value + move);
            return true;
        }
    }

    public static class Debug {
        internal static readonly List<string> Warnings = new List<string>();

        public static void LogWarning(object message, Object context) => Warnings.Add(message.ToString());
    }

    public sealed class TextAsset : Object {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public struct LayerMask {
        public int value { get; set; }
    }

    public struct RaycastHit {
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    // The world is one plane, which rises toward +Z.
    public static class Physics {
        internal static float Slope;

        public static void SyncTransforms() { }

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hit, float maxDistance,
            int layerMask, QueryTriggerInteraction triggers) {
            Numerics.Vector3 normal = Numerics.Vector3.Normalize(new Numerics.Vector3(0, 1, -Slope));
            float distance =
                -Numerics.Vector3.Dot(origin.Value, normal) / Numerics.Vector3.Dot(direction.Value, normal);
            hit = new RaycastHit {
                point = Vector3.Of(origin.Value + distance * direction.Value),
                normal = Vector3.Of(normal),
            };
            return layerMask != 0 && distance >= 0 && distance <= maxDistance;
        }
    }

    public static class Time {
        public static float unscaledDeltaTime => 1f / 90;
        public static float deltaTime => unscaledDeltaTime;
    }

    public static class Application {
        public static event Action onBeforeRender;

        internal static void Render() => onBeforeRender?.Invoke();
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute {
        public TooltipAttribute(string text) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute {
        public AddComponentMenu(string path) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute {
        public DefaultExecutionOrder(int order) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class BeforeRenderOrderAttribute : Attribute {
        public BeforeRenderOrderAttribute(int order) { }
    }
}

namespace UnityEngine.Rendering {
    public struct ScriptableRenderContext { }

    public static class RenderPipelineManager {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering, endCameraRendering;

        internal static void Render(Camera camera, Action draw) {
            beginCameraRendering?.Invoke(new ScriptableRenderContext(), camera);
            draw();
            endCameraRendering?.Invoke(new ScriptableRenderContext(), camera);
        }
    }
}
