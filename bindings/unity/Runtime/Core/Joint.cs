using System.Numerics;

namespace Limber.Unity {
    // One node that both the host and Limber may write. It tells the host's values from those that Limber left there,
    // so that a frame never builds on the last one's output. Its values are in Limber's axes.
    internal sealed class Joint {
        private const float Rounding = 1e-6f;

        private readonly ISceneNode node;
        private RigidTransform hosts, shown;

        public Joint(ISceneNode node, int index) {
            this.node = node;
            Index = index;
            hosts = shown = Current;
        }

        public int Index { get; }

        private RigidTransform Current => UnityAxes.Flip(new RigidTransform(node.LocalPosition, node.LocalRotation));

        public RigidTransform ReadHosts() {
            RigidTransform current = Current;
            if (current.Position != shown.Position)
                hosts.Position = shown.Position = current.Position;
            if (shown.Rotation == hosts.Rotation || !IsSameTurn(current.Rotation, shown.Rotation))
                hosts.Rotation = shown.Rotation = current.Rotation;
            return hosts;
        }

        // Follows a ReadHosts. Setting a Transform is dear, so it sets only what differs.
        public void Show(RigidTransform local) {
            if (local.Position != shown.Position)
                node.LocalPosition = UnityAxes.Flip(local.Position);
            if (local.Rotation != shown.Rotation)
                node.LocalRotation = UnityAxes.Flip(local.Rotation);
            shown = local;
        }

        public void Restore() {
            if (node.Exists)
                Show(ReadHosts());
        }

        // Unity normalises a rotation as it is set, and a pose's rotations are only nearly of unit length.
        private static bool IsSameTurn(Quaternion a, Quaternion b) =>
            (Quaternion.Normalize(a) - Quaternion.Normalize(b)).Length() <= Rounding;
    }
}
