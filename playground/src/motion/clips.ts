// The Play mode's own clips, one for each movement state and one attack.
import type { Clip, Movement, Rig, Side } from 'limber';
import { curves, cycle } from './curve.js';
import { ARM, type KeyPose, TRUNK, writeClip } from './key-pose.js';

export const ATTACK = { name: 'Playground attack', seconds: 0.7, strikesAt: 0.3 };

const wave = (phase: number) => Math.cos(2 * Math.PI * phase);
const phaseOf = (side: Side, phase: number) => (side === 'left' ? phase : phase + 0.5);
const gripOf = (side: Side, loose: number) => (side === 'right' ? 1 : loose); // The right hand has the sword.

// A leg through one stride, from the moment that its foot comes down.
function stride(hip: number[], knee: number[], toes: number[]) {
    const [hipAt, kneeAt, toesAt] = [cycle(...hip), cycle(...knee), cycle(...toes)];
    return (phase: number) => (side: Side) => {
        const own = phaseOf(side, phase);
        return { hip: hipAt(own), knee: kneeAt(own), toes: toesAt(own), spread: 0 };
    };
}

const WALK = stride(
    [25, 22, 13, 3, -7, -14, -9, 12, 26, 28],
    [4, 17, 15, 9, 7, 12, 40, 64, 46, 12],
    [16, 0, 0, 0, -3, -16, -50, -45, -12, 12],
);
const RUN = stride(
    [30, 23, 4, -18, -22, -6, 18, 42, 50, 40],
    [18, 42, 38, 18, 38, 78, 102, 92, 58, 22],
    [6, 0, -8, -45, -85, -105, -95, -55, -10, 12],
);
const SPRINT = stride(
    [32, 16, -12, -28, -18, 8, 38, 62, 64, 46],
    [22, 44, 26, 24, 70, 112, 122, 102, 62, 26],
    [0, -3, -30, -80, -112, -122, -90, -42, -2, 6],
);
const SNEAK = stride(
    [84, 80, 72, 60, 47, 38, 46, 70, 88, 90],
    [88, 102, 111, 113, 109, 104, 122, 132, 120, 96],
    [5, 0, 0, -8, -22, -38, -55, -42, -12, 5],
);

function running(legs: typeof RUN, effort: number): (phase: number) => KeyPose {
    return (phase) => ({
        trunk: {
            pitch: 7 * effort,
            lean: 7 * effort,
            sway: -7 * wave(phase + 0.1),
            twist: 18 * wave(phase + 0.1),
            hop: 0.07 * Math.max(wave(2 * (phase - 0.4)), 0) ** 1.5,
        },
        legs: legs(phase),
        arms: (side) => {
            const ahead = -wave(phaseOf(side, phase) + 0.12);
            return {
                swing: -8 + 32 * effort * ahead,
                out: 14,
                across: 8,
                elbow: 72 + 16 * ahead,
                wrist: 15,
                grip: gripOf(side, 0.7),
            };
        },
    });
}

const STATES: Record<Movement, [seconds: number, keyPoseAt: (phase: number) => KeyPose]> = {
    idle: [
        3.6,
        (phase) => ({
            trunk: { lean: 2 + 1.2 * wave(phase) },
            legs: (side) => ({ hip: side === 'left' ? 8 : 0, knee: 7, spread: 4 }),
            arms: (side) => ({
                out: 11 - wave(phase),
                elbow: 18,
                wrist: side === 'right' ? 35 : 0,
                grip: gripOf(side, 0.35),
            }),
        }),
    ],
    walk: [
        1.05,
        (phase) => ({
            trunk: { lean: 4, sway: -5 * wave(phase), twist: 10 * wave(phase) },
            legs: WALK(phase),
            arms: (side) => {
                const ahead = -wave(phaseOf(side, phase));
                return {
                    swing: -4 + 16 * ahead,
                    elbow: 24 + 9 * ahead,
                    wrist: side === 'right' ? 25 : 0,
                    grip: gripOf(side, 0.35),
                };
            },
        }),
    ],
    run: [0.7, running(RUN, 1)],
    fastRun: [0.62, running(SPRINT, 1.5)],
    airborne: [
        1,
        (phase) => ({
            hips: 0.94,
            trunk: { lean: 8 },
            legs: (side) =>
                side === 'left' ? { hip: 48 + 3 * wave(phase), knee: 70, toes: -35 } : { hip: -2, knee: 42, toes: -65 },
            arms: (side) => ({
                swing: side === 'left' ? -20 : 22,
                out: 38 + 4 * wave(phase),
                elbow: 48,
                grip: gripOf(side, 0.2),
            }),
        }),
    ],
    swim: [
        1.5,
        (phase) => ({
            hips: 1.15,
            trunk: { pitch: 58, lean: -8 },
            legs: (side) => {
                const kick = phaseOf(side, 2 * phase);
                return {
                    hip: -52 + 16 * wave(kick),
                    knee: 26 + 20 * wave(kick + 0.2),
                    toes: -140 + 16 * wave(kick),
                    spread: 5,
                };
            },
            arms: () => ({
                swing: 100 + 45 * wave(phase),
                out: 30 + 32 * wave(phase - 0.25),
                elbow: 45 + 40 * wave(phase - 0.62),
                grip: 0.1,
            }),
        }),
    ],
    climb: [
        0.8,
        (phase) => ({
            hips: 0.95,
            trunk: { lean: 3, nod: -15 },
            legs: (side) => ({
                hip: 48 + 28 * wave(phaseOf(side, phase)),
                knee: 72 + 36 * wave(phaseOf(side, phase)),
                spread: 7,
            }),
            arms: (side) => ({
                swing: 88 - 42 * wave(phaseOf(side, phase)),
                out: 14,
                elbow: 72 + 38 * wave(phaseOf(side, phase)),
                grip: 0.8,
            }),
        }),
    ],
    crouch: [
        3,
        (phase) => ({
            trunk: { pitch: 28, lean: 24 + wave(phase) },
            legs: (side) =>
                side === 'left' ? { hip: 90, knee: 114, spread: 8 } : { hip: 66, knee: 126, toes: -26, spread: 8 },
            arms: (side) => ({ swing: 42, out: 20, elbow: 60, wrist: 20, grip: gripOf(side, 0.4) }),
        }),
    ],
    sneak: [
        0.8,
        (phase) => ({
            trunk: { pitch: 32, lean: 26, twist: 8 * wave(phase) },
            legs: SNEAK(phase),
            arms: (side) => ({
                swing: 40 - 12 * wave(phaseOf(side, phase)),
                out: 20,
                elbow: 62,
                wrist: 20,
                grip: gripOf(side, 0.4),
            }),
        }),
    ],
    dash: [
        0.5,
        () => ({
            trunk: { pitch: 26, lean: 14, hop: 0.04 },
            legs: (side) => (side === 'left' ? { hip: 58, knee: 84, toes: -15 } : { hip: -34, knee: 26, toes: -85 }),
            arms: (side) => ({ swing: -35, out: 24, elbow: 25, wrist: 30, grip: gripOf(side, 0.6) }),
        }),
    ],
};

// Up over the right shoulder, and down across the body.
const slash = curves({ ...TRUNK, ...ARM }, [
    [0, { swing: 20, out: 15, elbow: 60 }],
    [0.27, { twist: -38, lean: -4, swing: 125, out: 28, across: -35, elbow: 85, wrist: -5 }],
    [0.43, { twist: 8, lean: 12, swing: 85, out: 12, across: 0, elbow: 14, wrist: 45 }],
    [0.58, { twist: 36, lean: 20, swing: 42, out: 0, across: 36, elbow: 12, wrist: 58 }],
    [1, { twist: 6, lean: 5, swing: 15, elbow: 35, wrist: 35 }],
]);

function attack(phase: number): KeyPose {
    const now = slash(phase);
    return {
        trunk: now,
        arms: (side) =>
            side === 'right' ? { ...now, grip: 1 } : { swing: 10 - 0.7 * now.twist, out: 22, elbow: 70, grip: 0.7 },
    };
}

export interface Repertoire {
    readonly states: readonly { movement: Movement; name: string; clip: Clip }[];
    readonly attack: Clip;
}

export function writeRepertoire(rig: Rig): Repertoire {
    const states = (Object.keys(STATES) as Movement[]).map((movement) => ({
        movement,
        name: `Playground ${movement}`,
        clip: writeClip(rig, ...STATES[movement]),
    }));
    return { states, attack: writeClip(rig, ATTACK.seconds, attack) };
}
