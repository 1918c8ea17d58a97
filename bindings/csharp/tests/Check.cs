using System;
using System.Collections.Generic;
using System.Numerics;

namespace Limber.Tests {
    internal static class Check {
        private static object sink;

        public static void That(bool isSo, string what) {
            if (!isSo)
                throw new InvalidOperationException("Not so: " + what);
        }

        public static void Equal<T>(T wanted, T found, string what) =>
            That(EqualityComparer<T>.Default.Equals(wanted, found), $"{what} is {found}, and should be {wanted}");

        public static void Near(float wanted, float found, float within, string what) =>
            That(Math.Abs(found - wanted) <= within, $"{what} is {found}, and should be within {within} of {wanted}");

        public static void Near(Vector3 wanted, Vector3 found, float within, string what) =>
            That(Vector3.Distance(wanted, found) <= within,
                $"{what} is {found}, and should be within {within} of {wanted}");

        public static T Throws<T>(string words, Action action) where T : Exception {
            try {
                action();
            } catch (T thrown) {
                That(thrown.Message.Contains(words), $"\"{thrown.Message}\" has \"{words}\"");
                return thrown;
            }
            throw new InvalidOperationException($"No {typeof(T).Name} was thrown about \"{words}\".");
        }

        // The first frames may compile code and size buffers. The meter must first show that it sees one small object.
        public static void MakesNoGarbage(Action<int> runFrame) {
            That(BytesAllocatedBy(frame => sink = new object(), 0, 1) > 0 && sink != null, "the meter sees garbage");
            BytesAllocatedBy(runFrame, 0, 300);
            Equal(0, BytesAllocatedBy(runFrame, 300, 1300), "the garbage of 1000 frames, in bytes,");
        }

        private static long BytesAllocatedBy(Action<int> runFrame, int first, int end) {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = first; frame < end; frame++)
                runFrame(frame);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
