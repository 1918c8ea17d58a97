using System.Numerics;

namespace Limber.Unity {
    /// <summary>
    /// A Transform, without the engine. Values are in Unity's axes, as it gives them. Two that stand for the same
    /// Transform must be equal.
    /// </summary>
    public interface ISceneNode {
        string Name { get; }
        int ChildCount { get; }

        /// <summary>False once it is destroyed.</summary>
        bool Exists { get; }

        /// <summary>False while it is switched off, and once it is destroyed.</summary>
        bool IsActive { get; }

        Vector3 LocalPosition { get; set; }
        Quaternion LocalRotation { get; set; }
        Vector3 LocalScale { get; set; }
        RigidTransform WorldPose { get; }
        Vector3 WorldScale { get; }

        ISceneNode GetChild(int index);
    }
}
