using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Limber {
    // Marks a static method that C calls. IL2CPP knows the attribute by its name alone.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }

    // The context of a struct of callbacks. C's reference to it is weak, so a host object that both implements the
    // callbacks and holds their caller can still be collected. The caller keeps it alive with NativeObject.Keep.
    internal abstract unsafe class Bridge : SafeHandle {
        private static readonly List<Delegate> Callbacks = new List<Delegate>();

        protected Bridge() : base(IntPtr.Zero, true) =>
            SetHandle(GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection)));

        public override bool IsInvalid => handle == IntPtr.Zero;
        protected void* Context => (void*)handle;

        // The address lasts for good, so ask once for each static method.
        public static IntPtr AddressOf<T>(T callback) where T : class {
            lock (Callbacks)
                Callbacks.Add(callback as Delegate);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        protected static T Of<T>(void* context) => (T)GCHandle.FromIntPtr((IntPtr)context).Target;

        // For a callback's catch clause.
        protected static T Fail<T>(Exception exception, T result) {
            Call.Defer(exception);
            return result;
        }

        // Writes a result into a struct of C's that begins with its size, which it keeps.
        protected static void Give(void* to, void* from, int size) {
            long shared = Math.Min(*(uint*)to, size) - sizeof(uint);
            Buffer.MemoryCopy((uint*)from + 1, (uint*)to + 1, shared, shared);
        }

        protected override bool ReleaseHandle() {
            GCHandle.FromIntPtr(handle).Free();
            return true;
        }
    }
}
