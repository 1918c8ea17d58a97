// How C's declarations are spelled in C#, and the few facts about them that their types do not tell.

// Most of these would otherwise clash with a type of UnityEngine's.
const RENAMED = {
    limber_animator: 'ClipAnimator',
    limber_avatar: 'AvatarFile',
    limber_camera: 'GameCamera',
    limber_facing: 'RigFacing',
    limber_format: 'MotionFormat',
    limber_input: 'BodyInput',
    limber_pose: 'BodyPose',
    limber_quat: 'Quaternion',
    limber_transform: 'RigidTransform',
    limber_vec3: 'Vector3',
};

// Enums of flags that C gives no type, by their prefix: the name, and then the fields that hold them.
export const FLAGS = {
    LIMBER_BUTTON_: ['Buttons', 'character_input.buttons'],
    LIMBER_CALIBRATOR_EVENT_: ['CalibratorEvents', 'calibrator_report.events'],
    LIMBER_CHARACTER_: ['CharacterFlags', 'character_report.flags'],
    LIMBER_DEVICE_: ['DeviceFlags', 'device.flags'],
    LIMBER_CHARACTER_EVENT_: ['CharacterEvents', 'character_report.events'],
    LIMBER_FOOT_: ['FootFlags', 'body_report.foot_flags'],
    LIMBER_LOOK_: ['LookParts', 'animator_input.look_parts'],
    LIMBER_SOLID_: ['SolidFlags', 'solid_info.flags'],
};

// Fields that are 0 or 1.
export const SWITCH = /^(is|has|owns|frees|keeps|plants)_|^locomotion$/;

// Pointers to a fixed number of elements.
export const FIXED_LENGTHS = { 'input.ground': 2, 'fingers.joints': 26 };

// Lists that are not counted by NAME_count: the count, and how many elements each one stands for.
export const COUNTED_BY = { 'piece.vertices': ['triangle_count', 3], 'rig_options.vertices': ['vertex_count', 1] };

// Fields that the hand-written layer gives in another way.
export const LEFT_OUT = ['playback_report.input', 'playback_report.rig'];

// Parameters that may be NULL, by name or as function.name. A null for any other is refused.
export const OPTIONAL = `
    allocator options prefix controls trim wrist offset fingers second_in_first new_origin bank_map_state.name
    body_set_calibration.calibration calibrator_set_calibration.calibration character_update.input
`.split(/\s+/);

// Pointers to one value that a function reads as well as writes.
export const READ_AND_WRITTEN = ['body_blend_target.target'];

// Inline arrays that are not pairs, by length: the type's name, and its elements' if they have any.
export const ARRAYS = { 5: ['FingerValues', 'Thumb', 'Index', 'Middle', 'Ring', 'Little'], 26: ['HandJoints'] };

export const short = (name) => name.replace(/^limber_/i, '');
export const keyOf = (owner, member) => `${short(owner.name)}.${member.name}`;
export const pascal = (name) => name.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
export const typeName = (name) => RENAMED[name] ?? pascal(short(name));

export function camel(name) {
    const word = pascal(name).replace(/^./, (letter) => letter.toLowerCase());
    return /^(base|checked|default|event|fixed|in|lock|object|out|params|ref|string)$/.test(word) ? `@${word}` : word;
}

export const indent = (lines) => lines.flat(Infinity).map((line) => line && `    ${line}`);
export const block = (head, ...lines) => [`${head} {`, indent(lines), '}'];
export const spaced = (parts) => parts.flatMap((part, index) => (index ? ['', part] : [part]));

export function summary(comment) {
    if (!comment) return [];
    const text = comment.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('NULL', 'null');
    const whole = `<summary>${text.replace(/`(\w+)`/g, (_, name) => `<c>${pascal(name)}</c>`)}</summary>`;
    return whole.match(/\S.{0,106}(?= |$)/g).map((line) => `/// ${line}`);
}
