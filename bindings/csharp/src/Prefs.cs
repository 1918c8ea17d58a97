using System;
using System.Collections.Generic;
using System.IO;

namespace Limber {
    /// <summary>
    /// A value for every named preference, such as "body.yaw.threshold". Objects that take one copy it. In a settings
    /// file, a prefix such as "client.vr." goes before every name, and keys outside it are the host's.
    /// </summary>
    public sealed partial class Prefs {
        /// <summary>Starts with every preference at its default.</summary>
        public Prefs(Allocator allocator = null) : base(Calls.PrefsCreate(allocator)) { }

        /// <summary>An unknown name is refused with the nearest known one, and a bad value with the range.</summary>
        public float this[string name] {
            get {
                Calls.PrefsGet(this, name, out float value);
                return value;
            }
            set => Calls.PrefsSet(this, name, value);
        }

        /// <summary>Every preference's name, type, range and meaning.</summary>
        public static IReadOnlyList<PrefInfo> Describe() {
            var all = new List<PrefInfo>();
            for (PrefInfo info; Calls.PrefsDescribe((uint)all.Count, out info) == Status.Ok;)
                all.Add(info);
            return all;
        }

        /// <summary>Sets one from what a person would type: a number, "on" or "off", or a choice's word.</summary>
        public void Set(string name, string text) => Calls.PrefsSetText(this, name, text);

        /// <summary>Whether it has been set or loaded, even to its default. Only those are saved.</summary>
        public bool IsSet(string name) => Calls.PrefsIsSet(this, name) != 0;

        /// <summary>Gives it its default, and leaves it out of what is saved.</summary>
        public void Unset(string name) => Calls.PrefsUnset(this, name);

        /// <summary>A sentence for the user on each name in the last loaded file that is no preference's.</summary>
        public IReadOnlyList<string> GetNotes() => Library.ListText(index => Calls.PrefsGetNote(this, index));

        /// <summary>
        /// Sets those that the JSON names. A failure names the line and changes nothing. An unknown name is no
        /// failure: it gets a note, and is kept for saving.
        /// </summary>
        public void Load(string json, string prefix = null) => Calls.PrefsLoad(this, Require.Json(json), prefix);

        public void LoadFile(string path, string prefix = null) => Calls.PrefsLoadFile(this, path, prefix);

        /// <summary>Writes those that are set, alone or into JSON whose other text is kept.</summary>
        public unsafe void Save(Stream stream, string into = null, string prefix = null) {
            using (var bridge = new StreamOutBridge(stream)) {
                RawStreamOut raw = bridge.Raw;
                ArraySegment<byte> json = string.IsNullOrEmpty(into) ? new ArraySegment<byte>() : Require.Json(into);
                Calls.PrefsSave(this, json, prefix, &raw);
            }
        }

        /// <summary>Writes into the file if there is one, atomically.</summary>
        public void SaveFile(string path, string prefix = null) => Calls.PrefsSaveFile(this, path, prefix);
    }
}
