using System.Numerics;

namespace Limber.Unity {
    // How the game moved the play space since the last frame.
    internal struct PlaySpaceMotion {
        private const float FastestWalk = 10; // Metres a second. Anything faster is a teleport or a snap turn.

        private PlaySpace before, now;
        private double seconds, time;
        private bool isStarted;

        public void Advance(PlaySpace space, double time) {
            before = isStarted ? now : space;
            seconds = isStarted ? time - this.time : 0;
            now = space;
            this.time = time;
            isStarted = true;
        }

        // Where a point of the last frame is now, if it went with the play space.
        public Vector3 Carry(Vector3 point) {
            Quaternion back = Quaternion.Conjugate(before.Pose.Rotation);
            Vector3 inside = Vector3.Transform(point - before.Pose.Position, back);
            return now.Pose.Position + Vector3.Transform(inside * (now.Scale / before.Scale), now.Pose.Rotation);
        }

        // Taken at the head, since a turn about the head swings the origin but carries nobody anywhere.
        public Vector3 GetTravel(Vector3 head) {
            Vector3 velocity = seconds > 0 ? (Carry(head) - head) / (float)seconds : Vector3.Zero;
            velocity.Y = 0;
            return velocity.Length() < FastestWalk * now.Scale ? velocity : Vector3.Zero;
        }
    }
}
