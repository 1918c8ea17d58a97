using System.Collections.Generic;

namespace Limber {
    /// <summary>Many bodies in one call.</summary>
    public static class Batch {
        /// <summary>How many bodies this machine solves at once. A batch is fastest in multiples of it.</summary>
        public static int Lanes => (int)Calls.BatchGetLanes();

        /// <summary>
        /// Gives bit for bit what Body.Update gives for each job in turn. Threads may run batches that share rigs and
        /// inputs, but not bodies. If any job is wrong, it throws and changes nothing.
        /// </summary>
        public static void Update(IList<BodyJob> jobs, int mostLanes = int.MaxValue) =>
            Calls.BatchUpdate(jobs, checked((uint)mostLanes));
    }
}
