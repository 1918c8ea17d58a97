using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Limber {
    /// <summary>
    /// An object of the C library's. Dispose of these in any order: each is freed once nothing that needs it is left.
    /// One that belongs to another, such as a body's pose, needs no disposing, and ends with its owner.
    /// </summary>
    public abstract class NativeObject : SafeHandle {
        private readonly List<SafeHandle> kept = new List<SafeHandle>(); // What must outlive this.
        private readonly List<NativeObject> lent = new List<NativeObject>();
        private bool isBorrowed, isFleeting;
        private volatile bool isEnded;

        internal NativeObject(IntPtr address) : base(IntPtr.Zero, true) => SetHandle(address);

        /// <summary>Never. An object whose creation failed still has what it kept to release.</summary>
        public override bool IsInvalid => false;

        /// <summary>Whether it belongs to another object, and may only be read.</summary>
        public bool IsReadOnly { get; private set; }

        internal abstract void Destroy();

        internal void Acquire() {
            if (isEnded)
                throw new ObjectDisposedException(GetType().Name);
            bool isAdded = false;
            DangerousAddRef(ref isAdded);
        }

        // For what another object is about to be made from.
        internal static T Lasting<T>(T target) where T : NativeObject {
            if (target != null && target.isFleeting)
                throw new ArgumentException(
                    $"This {typeof(T).Name} is only lent for a moment, so nothing can keep it.");
            return target;
        }

        internal T Keep<T>(T target) where T : SafeHandle {
            bool isAdded = false;
            target.DangerousAddRef(ref isAdded);
            kept.Add(target);
            return target;
        }

        internal void Drop(SafeHandle target) {
            kept.Remove(target);
            target.DangerousRelease();
        }

        // Becomes a bridge's only owner.
        internal T Own<T>(T bridge) where T : Bridge {
            using (bridge)
                return Keep(bridge);
        }

        // Makes a read-only view of a part of this object.
        internal T Lend<T>(T part) where T : NativeObject {
            part.isBorrowed = part.IsReadOnly = true;
            part.Keep(this);
            lock (lent)
                lent.Add(part);
            return part;
        }

        // Makes a view that lasts only until its End.
        internal static T Fleeting<T>(T view, bool isReadOnly) where T : NativeObject {
            view.isBorrowed = view.isFleeting = true;
            view.IsReadOnly = isReadOnly;
            return view;
        }

        internal void End() => Finish(true);

        /// <inheritdoc/>
        [SuppressMessage("Usage", "CA2215", Justification = "A borrowed object ends with its owner.")]
        protected override void Dispose(bool disposing) {
            bool isMade = lent != null; // It is finalised even if it threw before this class's constructor ran.
            if (isMade && (!isBorrowed || !disposing))
                Finish(disposing);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() {
            if (!isBorrowed)
                Destroy();
            foreach (SafeHandle target in kept)
                target.DangerousRelease();
            return true;
        }

        private void Finish(bool disposing) {
            lock (lent) {
                if (isEnded)
                    return;
                isEnded = true;
                foreach (NativeObject part in lent)
                    part.End();
            }
            base.Dispose(disposing);
        }
    }
}
