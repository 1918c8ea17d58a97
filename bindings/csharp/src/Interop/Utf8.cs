using System;
using System.Collections.Generic;
using System.Text;

namespace Limber {
    internal static unsafe class Utf8 {
        private const int MostRemembered = 1024;

        // Names and reasons come back in every frame, so each thread keeps the strings that it has made.
        [ThreadStatic] private static Dictionary<long, KeyValuePair<byte[], string>> remembered;

        public static int RoomFor(string text) {
            if (text.IndexOf('\0') != -1)
                throw new ArgumentException("Text for Limber cannot hold a NUL character.");
            return Encoding.UTF8.GetByteCount(text) + 1;
        }

        public static void Write(string text, byte* bytes, int room) {
            fixed (char* characters = text)
                bytes[text.Length > 0 ? Encoding.UTF8.GetBytes(characters, text.Length, bytes, room) : 0] = 0;
        }

        public static string Read(byte* bytes) {
            if (bytes == null)
                return null;
            long hash = 0;
            int count = 0;
            for (; bytes[count] != 0; count++)
                hash = unchecked((hash ^ bytes[count]) * 0x100000001B3);

            remembered = remembered ?? new Dictionary<long, KeyValuePair<byte[], string>>();
            if (remembered.TryGetValue(hash, out var known) && AreSame(known.Key, bytes, count))
                return known.Value;
            if (remembered.Count == MostRemembered)
                remembered.Clear();
            var copy = new byte[count];
            for (int i = 0; i < count; i++)
                copy[i] = bytes[i];
            string text = Encoding.UTF8.GetString(copy);
            remembered[hash] = new KeyValuePair<byte[], string>(copy, text);
            return text;
        }

        private static bool AreSame(byte[] known, byte* bytes, int count) {
            int same = 0;
            while (same < count && same < known.Length && known[same] == bytes[same])
                same++;
            return same == count && same == known.Length;
        }
    }
}
