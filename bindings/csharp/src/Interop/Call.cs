using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Limber {
    // All that one call into C borrows: scratch memory, handles, and room for its error. Each thread keeps one for each
    // depth of callback, and uses it again, so a call makes no garbage.
    internal sealed unsafe class Call : IDisposable {
        private const int Alignment = 8;

        [ThreadStatic] private static Call current; // Outside any call, the thread's outermost, which is idle.

        private readonly Call outer;
        private readonly List<NativeObject> held = new List<NativeObject>();
        private readonly List<IntPtr> overflow = new List<IntPtr>();
        private readonly List<GCHandle> pinned = new List<GCHandle>();
        private readonly Block block = new Block();
        private Call inner;
        private bool isOpen;
        private long used;
        private Exception fault;

        private Call(Call outer) => this.outer = outer;

        public RawError* Error => (RawError*)block.Start;
        public bool HasFault => fault != null;

        public static Call Begin() {
            Call call = current ?? new Call(null);
            if (call.isOpen)
                call = call.inner ?? (call.inner = new Call(call));
            call.isOpen = true;
            call.Error->Message[0] = 0;
            return current = call;
        }

        // An exception must not cross C's frames, so a callback leaves it here to be thrown when C has returned.
        public static void Defer(Exception exception) {
            if (current != null && current.isOpen && current.fault == null)
                current.fault = exception;
        }

        public void* Take(int size) {
            long start = used;
            used += ((long)size + Alignment - 1) & -Alignment;
            if (used <= block.Room)
                return (byte*)(Error + 1) + start;
            overflow.Add(Marshal.AllocHGlobal(size));
            return (void*)overflow[overflow.Count - 1];
        }

        public void* Pin(Array array) {
            if (array == null)
                return null;
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return (void*)pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public byte* Text(string text) {
            if (text == null)
                return null;
            int room = Utf8.RoomFor(text);
            var bytes = (byte*)Take(room);
            Utf8.Write(text, bytes, room);
            return bytes;
        }

        public IntPtr Hold(NativeObject target) {
            if (target == null)
                return IntPtr.Zero;
            target.Acquire();
            held.Add(target);
            return target.DangerousGetHandle();
        }

        public IntPtr HoldToChange(NativeObject target) {
            if (target != null && target.IsReadOnly)
                throw new InvalidOperationException(
                    $"This {target.GetType().Name} belongs to another object, and may only be read.");
            return Hold(target);
        }

        public void Check(Status status, string function) {
            ThrowFault();
            if (status == Status.Ok || status == Status.End)
                return;
            string message = Error->Message[0] != 0 ? Utf8.Read(Error->Message) : function + " refused its arguments";
            throw new LimberException(status, message);
        }

        public void Dispose() {
            for (int i = 0; i < held.Count; i++)
                held[i].DangerousRelease();
            for (int i = 0; i < overflow.Count; i++)
                Marshal.FreeHGlobal(overflow[i]);
            for (int i = 0; i < pinned.Count; i++)
                pinned[i].Free();
            held.Clear();
            pinned.Clear();
            overflow.Clear();
            isOpen = false;
            current = outer ?? this;
            long needed = used;
            used = 0;
            block.MakeRoom(needed);
            ThrowFault();
        }

        private void ThrowFault() {
            Exception thrown = fault;
            fault = null;
            if (thrown != null)
                ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        // It grows between calls, to suit the largest so far, and is freed once its thread has ended.
        private sealed class Block {
            public Block() => MakeRoom(4 << 10);

            ~Block() => Marshal.FreeHGlobal(Start);

            public IntPtr Start { get; private set; }
            public long Room { get; private set; }

            public void MakeRoom(long needed) {
                if (needed <= Room)
                    return;
                IntPtr larger = Marshal.AllocHGlobal(new IntPtr(sizeof(RawError) + 2 * needed));
                Marshal.FreeHGlobal(Start);
                Start = larger;
                Room = 2 * needed;
            }
        }
    }
}
