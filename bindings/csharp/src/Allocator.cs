using System;
using System.Runtime.InteropServices;

namespace Limber {
    /// <summary>
    /// A host's own native memory. Wherever one is taken, null means the C library's. Any object may free through it,
    /// on the finaliser's thread too, so an allocator is never collected.
    /// </summary>
    public abstract unsafe class Allocator {
        private static readonly IntPtr ResizeAddress = Bridge.AddressOf<RawAllocator.ResizeCallback>(OnResize);

        private readonly GCHandle self;

        protected Allocator() => self = GCHandle.Alloc(this);

        /// <summary>Behaves as C's realloc, and frees the block when the size is 0. Returns zero to refuse.</summary>
        protected abstract IntPtr Resize(IntPtr block, long size);

        internal static RawAllocator* Send(Call call, Allocator allocator) {
            if (allocator == null)
                return null;
            var raw = (RawAllocator*)call.Take(sizeof(RawAllocator));
            *raw = new RawAllocator { Resize = ResizeAddress, Context = (void*)GCHandle.ToIntPtr(allocator.self) };
            return raw;
        }

        [MonoPInvokeCallback(typeof(RawAllocator.ResizeCallback))]
        private static void* OnResize(void* context, void* block, UIntPtr size) {
            try {
                var allocator = (Allocator)GCHandle.FromIntPtr((IntPtr)context).Target;
                return (void*)allocator.Resize((IntPtr)block, (long)size);
            } catch (Exception exception) {
                Call.Defer(exception);
                return null;
            }
        }
    }
}
