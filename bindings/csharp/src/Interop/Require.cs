using System;
using System.Text;

namespace Limber {
    // Checks that C cannot make, or makes without a message.
    internal static class Require {
        public static T Some<T>(T value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        public static int Index(int index, int length) {
            if (index < 0 || index >= length)
                throw new ArgumentOutOfRangeException(nameof(index),
                    $"The index {index} is not from 0 to {length - 1}.");
            return index;
        }

        public static ArraySegment<byte> Bytes(byte[] bytes, string name) => new ArraySegment<byte>(Some(bytes, name));

        public static ArraySegment<byte> Json(string json) =>
            Bytes(Encoding.UTF8.GetBytes(Some(json, nameof(json))), null);
    }
}
