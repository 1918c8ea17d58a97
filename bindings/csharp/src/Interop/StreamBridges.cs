using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Limber {
    internal sealed unsafe class StreamInBridge : Bridge {
        private static readonly IntPtr ReadAddress = AddressOf<RawStreamIn.ReadCallback>(Read);

        private readonly Stream stream;
        private readonly byte[] buffer = new byte[16 << 10];

        public StreamInBridge(Stream stream) => this.stream = Require.Some(stream, nameof(stream));

        public RawStreamIn Raw => new RawStreamIn { Read = ReadAddress, Context = Context };

        [MonoPInvokeCallback(typeof(RawStreamIn.ReadCallback))]
        private static long Read(void* context, void* bytes, UIntPtr capacity) {
            try {
                var self = Of<StreamInBridge>(context);
                int wanted = (int)Math.Min((ulong)capacity, (ulong)self.buffer.Length);
                int count = Require.Index(self.stream.Read(self.buffer, 0, wanted), wanted + 1);
                Marshal.Copy(self.buffer, 0, (IntPtr)bytes, count);
                return count;
            } catch (Exception exception) {
                return Fail(exception, -1);
            }
        }
    }

    internal sealed unsafe class StreamOutBridge : Bridge {
        private static readonly IntPtr WriteAddress = AddressOf<RawStreamOut.WriteCallback>(Write);

        private readonly Stream stream;
        private readonly byte[] buffer = new byte[16 << 10];

        public StreamOutBridge(Stream stream) => this.stream = Require.Some(stream, nameof(stream));

        public RawStreamOut Raw => new RawStreamOut { Write = WriteAddress, Context = Context };

        // For a stream that is written inside other objects' calls, which must not fail with it.
        public bool KeepsFault { get; set; }
        public Exception Fault { get; private set; }

        [MonoPInvokeCallback(typeof(RawStreamOut.WriteCallback))]
        private static int Write(void* context, void* bytes, UIntPtr count) {
            var self = Of<StreamOutBridge>(context);
            try {
                for (long done = 0; done < (long)count; done += self.buffer.Length) {
                    int part = (int)Math.Min((long)count - done, self.buffer.Length);
                    Marshal.Copy((IntPtr)((byte*)bytes + done), self.buffer, 0, part);
                    self.stream.Write(self.buffer, 0, part);
                }
                return 0;
            } catch (Exception exception) {
                self.Fault = exception;
                return self.KeepsFault ? -1 : Fail(exception, -1);
            }
        }
    }

    internal sealed unsafe class ResolverBridge : Bridge {
        private static readonly IntPtr ResolveAddress = AddressOf<RawResolver.ResolveCallback>(Resolve);

        private readonly Func<string, byte[]> resolve;
        private GCHandle file; // Pinned until the next is asked for.

        public ResolverBridge(Func<string, byte[]> resolve) => this.resolve = resolve;

        public RawResolver Raw => new RawResolver { Resolve = ResolveAddress, Context = Context };

        protected override bool ReleaseHandle() {
            Unpin();
            return base.ReleaseHandle();
        }

        [MonoPInvokeCallback(typeof(RawResolver.ResolveCallback))]
        private static int Resolve(void* context, byte* path, void** bytes, UIntPtr* count) {
            try {
                var self = Of<ResolverBridge>(context);
                self.Unpin();
                byte[] found = self.resolve(Utf8.Read(path));
                if (found == null)
                    return -1;
                self.file = GCHandle.Alloc(found, GCHandleType.Pinned);
                *bytes = (void*)self.file.AddrOfPinnedObject();
                *count = (UIntPtr)found.Length;
                return 0;
            } catch (Exception exception) {
                return Fail(exception, -1);
            }
        }

        private void Unpin() {
            if (file.IsAllocated)
                file.Free();
        }
    }
}
