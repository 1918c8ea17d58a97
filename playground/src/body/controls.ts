// What the Body mode and its panel share, so that neither needs to know the other.
import { type Format, Role } from 'limber';
import type { Motion } from '../assets.js';
import type { Tool } from './dragger.js';

export const ROLES = Role.names.filter((role) => role !== 'unknown');
export const THREE_POINTS: readonly Role[] = ['head', 'leftHand', 'rightHand'];

export const BUILT_IN = { capture: 'Motion capture', stick: 'Walk by stick', routine: 'Routine' };

/** One of the page's own motions, or one that the visitor has opened. */
export type Choice = keyof typeof BUILT_IN | Motion;

export interface BodyControls {
    /** Seconds into the motion. */
    readonly time: number;
    readonly isPlaying: boolean;
    /** The devices that are switched off. */
    readonly off: ReadonlySet<Role>;
    choose(choice: Choice): void;
    wear(roles: readonly Role[]): void;
    setPlaying(isPlaying: boolean): void;
    setTool(tool: Tool): void;
    seek(time: number): void;
    download(format: Format): void;
}
