using System.Collections.Generic;
using System.IO;

namespace Limber {
    /// <summary>A record of one user and their trackers. It serves any avatar at any scale.</summary>
    public sealed partial class Calibration {
        /// <summary>Starts empty.</summary>
        public Calibration(Allocator allocator = null) : base(Calls.CalibrationCreate(allocator)) { }

        public CalibrationInfo Info => Calls.CalibrationGetInfo(this);

        /// <summary>Reads a record's JSON. One from a newer version of the format is refused.</summary>
        public static Calibration Load(string json, Allocator allocator = null) =>
            new Calibration(Calls.CalibrationLoad(Require.Json(json), allocator));

        public static Calibration LoadFile(string path, Allocator allocator = null) =>
            new Calibration(Calls.CalibrationLoadFile(path, allocator));

        /// <summary>Writes it as JSON. An empty record is refused.</summary>
        public unsafe void Save(Stream stream, Allocator allocator = null) {
            using (var bridge = new StreamOutBridge(stream)) {
                RawStreamOut raw = bridge.Raw;
                Calls.CalibrationSave(this, &raw, allocator);
            }
        }

        /// <summary>Whatever goes wrong, the path holds the whole of the old file or of the new one.</summary>
        public void SaveFile(string path, Allocator allocator = null) =>
            Calls.CalibrationSaveFile(this, path, allocator);

        public void CopyFrom(Calibration other) => Calls.CalibrationCopy(this, other);

        public IReadOnlyList<TrackerInfo> GetTrackers() {
            var all = new List<TrackerInfo>();
            for (TrackerInfo info; Calls.CalibrationGetTracker(this, (uint)all.Count, out info) == Status.Ok;)
                all.Add(info);
            return all;
        }

        /// <summary>
        /// Moves and turns one tracked joint of one avatar, in the bone's canonical axes. Null removes it.
        /// </summary>
        public void SetTrim(Rig rig, Role role, RigidTransform? trim) =>
            Calls.CalibrationSetTrim(this, rig, role, trim);

        /// <summary>The identity if there is none.</summary>
        public RigidTransform GetTrim(Rig rig, Role role) => Calls.CalibrationGetTrim(this, rig, role);
    }

    /// <summary>Takes a calibration and keeps it true. Give it every input that the body gets.</summary>
    public sealed partial class Calibrator {
        public Calibrator(CalibratorOptions options = null) : base(Calls.CalibratorCreate(options)) {
            Calibration = Lend(new Calibration(Calls.CalibratorGetCalibration(this)));
            Live = Lend(new Calibration(Calls.CalibratorGetLive(this)));
            Best = Lend(new Calibration(Calls.CalibratorGetBest(this)));
        }

        /// <summary>The record to save.</summary>
        public Calibration Calibration { get; }

        /// <summary>The record for a running body. It glides to each refinement, so the avatar does not jump.</summary>
        public Calibration Live { get; }

        /// <summary>For a recording: the record to play it with, once this calibrator has seen all of it.</summary>
        public Calibration Best { get; }

        public CalibratorReport Report => Calls.CalibratorGetReport(this);

        public void SetPrefs(Prefs prefs) => Calls.CalibratorSetPrefs(this, prefs);

        /// <summary>What the user has said of themselves, for the next pose: their standing height, or 0.</summary>
        public void SetUser(float height, bool isSeated) => Calls.CalibratorSetUser(this, height, isSeated ? 1u : 0u);

        /// <summary>Carries on from a copy of a saved record. Null starts again from nothing.</summary>
        public void SetCalibration(Calibration calibration) => Calls.CalibratorSetCalibration(this, calibration);

        public void Update(BodyInput input) => Calls.CalibratorUpdate(this, input);

        /// <summary>Starts an attempt that waits for a good moment.</summary>
        public void Restart() => Calls.CalibratorRestart(this);

        /// <summary>Takes the next update's pose, however the arms are held, or fails.</summary>
        public void Trigger() => Calls.CalibratorTrigger(this);

        public void Cancel() => Calls.CalibratorCancel(this);
    }
}
