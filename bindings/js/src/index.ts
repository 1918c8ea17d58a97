export * from './aim.js';
export { Animator, type PlayOptions } from './animator.js';
export { Avatar, type AvatarOptions, Writer, type WriterOptions } from './avatar.js';
export { Bank } from './bank.js';
export { batchLanes, updateBodies } from './batch.js';
export { Body } from './body.js';
export { Calibration, Calibrator } from './calibration.js';
export { Camera, type Subject } from './camera.js';
export { type Candidate, Character, type CharacterOptions } from './character.js';
export { Clip, type RetargetOptions } from './clip.js';
export * from './generated/enums.js';
export type {
    AnimatorInput,
    AnimatorReport,
    BodyReport,
    CalibrationInfo,
    CalibratorReport,
    CameraInput,
    CameraView,
    Capsule,
    CharacterInput,
    CharacterReport,
    ClipInfo,
    Controls,
    Desktop,
    Device,
    Ground,
    Hit,
    Ladder,
    LayerReport,
    Mark,
    PlaySpace,
    Query,
    RagdollInput,
    RagdollPart,
    RagdollReport,
    ReceiverReport,
    RigInfo,
    RoleReport,
    Seat,
    SolidInfo,
    TrackerInfo,
} from './generated/structs.js';
export { init, loadPart, type Part, version, type WasmSource } from './init.js';
export { type Hand, Input } from './input.js';
export { Receiver, Sender } from './net.js';
export type { Overlaps, Physics, Solid, Water } from './physics.js';
export { parentOf, Pose } from './pose.js';
export { type PrefDescription, Prefs, type PrefsLike, type PrefValue } from './prefs.js';
export { Ragdoll, type RagdollPhysics } from './ragdoll.js';
export { Recording, type RecordingOptions } from './recording.js';
export { Joints, Locals, Rig, type RigNode, type RigOptions, type RigVertex } from './rig.js';
export { LimberError } from './runtime/errors.js';
export type {
    Quat,
    QuatLike,
    QuatTarget,
    Transform,
    TransformLike,
    Vec3,
    Vec3Like,
    Vec3Target,
} from './runtime/geometry.js';
export type { Bytes } from './runtime/memory.js';
export type { Resource } from './runtime/resource.js';
export type { Fields, Floats, Plain } from './runtime/struct.js';
export { checkScene, conformanceChecks, type Piece, type Scene } from './scene.js';
export { Zones } from './zones.js';
