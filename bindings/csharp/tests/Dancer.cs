using System;
using System.Numerics;

namespace Limber.Tests {
    // The seeded dancer of tests/platforms/dancer.h, to the bit.
    internal sealed class Dancer {
        public const int Rate = 90;
        private const int StillFrames = 3 * Rate;

        private static readonly Role[] Roles = {
            Role.Head, Role.LeftHand, Role.RightHand, Role.Hips, Role.LeftFoot, Role.RightFoot,
            Role.Chest, Role.LeftKnee, Role.RightKnee, Role.LeftElbow, Role.RightElbow,
        };

        private static readonly Bone[] Bones = {
            Bone.Head, Bone.LeftHand, Bone.RightHand, Bone.Hips, Bone.LeftFoot, Bone.RightFoot,
            Bone.UpperChest, Bone.LeftLowerLeg, Bone.RightLowerLeg, Bone.LeftLowerArm, Bone.RightLowerArm,
        };

        private readonly Rig rig;
        private readonly BodyPose pose = new BodyPose();
        private readonly BodyInput input = new BodyInput();
        private readonly RigidTransform[] bones = new RigidTransform[Constants.BoneCount];

        public Dancer(Rig rig) => this.rig = rig;

        public BodyPose Dance(int frame) {
            rig.GetRestPose(pose);
            float sink = Wander(0, frame, 7 * Rate);
            sink = sink > 0 ? sink * sink * sink : 0;
            float height = pose.Hips.Y * (1 - 0.75f * sink);
            pose.Hips = new Vector3(Wander(1, frame, 3 * Rate), height, Wander(2, frame, 2 * Rate));
            for (Bone bone = 0; (int)bone < Constants.BoneCount; bone++) {
                bool isArm = bone == Bone.LeftUpperArm || bone == Bone.RightUpperArm || bone == Bone.LeftLowerArm ||
                    bone == Bone.RightLowerArm;
                float reach = isArm ? 0.7f : 0.12f;
                int channel = 100 + 3 * (int)bone, period = Rate / 2 + (int)bone;
                pose[bone] = Turn(reach * Wander(channel, frame, period), reach * Wander(channel + 1, frame, period),
                    reach * Wander(channel + 2, frame, period));
            }
            pose[Bone.Hips] = Turn(-1.2f * sink, 2 * Wander(3, frame, 4 * Rate), 0);
            return pose;
        }

        public BodyInput Record(int frame, int deviceCount = 3) {
            rig.LocateBones(Dance(Math.Max(frame - StillFrames, 0)), bones);
            input.Time = (double)frame / Rate;
            input.Devices.Clear();
            for (int i = 0; i < deviceCount; i++) {
                bool isLost = frame > StillFrames && Noise(10 + i, frame / Rate) > 0.95f;
                input.Devices.Add(new Device(Roles[i], bones[(int)Bones[i]]) { Flags = isLost ? DeviceFlags.Lost : 0 });
            }
            return input;
        }

        private static float Noise(int channel, int index) {
            uint bits = 1 + (uint)channel * 0x9E3779B9U + (uint)index * 0x85EBCA6BU;
            for (int round = 0; round < 3; round++)
                bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
            return (float)(bits >> 8) / 0x800000 - 1;
        }

        private static float Wander(int channel, int frame, int period) {
            int key = frame / period;
            float part = (float)(frame % period) / period;
            float from = key > 0 ? Noise(channel, key) : 0, to = Noise(channel, key + 1);
            return from + (to - from) * part * part * (3 - 2 * part);
        }

        private static Quaternion Turn(float x, float y, float z) {
            float length = (float)Math.Sqrt(x * x + y * y + z * z + 1);
            return new Quaternion(x / length, y / length, z / length, 1 / length);
        }
    }
}
