// The game's preferences: they turn on the moves that the library leaves off, and frame each camera.
import type { Values } from '../settings.js';

export const CAMERAS = { orbit: 'Orbit', first_person: 'First person', quarter: 'Quarter', side: 'Side' };
export type CameraName = keyof typeof CAMERAS;

export const GAME_PREFS: Values = {
    'character.move.speed': 2.6,
    'character.move.sprint': 2.2,
    'character.move.intensity': 0.35,
    'character.move.air_control': 0.35,
    'character.jump.velocity': 4.5,
    'character.jump.coyote': 0.1,
    'character.jump.buffer': 0.12,
    'character.fall.gravity': 1.8,
    'character.wall.slide': 2,
    'character.wall.jump.away': 4,
    'character.wall.jump.up': 5.5,
    'character.mantle.height': 1.2,
    'character.crouch.height': 1.25,
    'character.crouch.pace': 0.45,
    'character.dash.speed': 11,
    'character.dash.cooldown': 0.3,
    'character.swim.rise': 0.4,
    'character.swim.sprint': 1.5,
    'camera.arm.rise': 2.4,
    'camera.arm.min': 0.9,
    'camera.frame_all': true,
    'camera.group.distance.max': 250,
    'camera.first_person.anchor.recoil': 5,
    'camera.first_person.anchor.kick': 2,
    'camera.first_person.zoom': 3,
    'camera.fov': 0.9,
    'camera.focus.height': 0.2,
    'camera.orbit.distance': 4.4,
    'camera.first_person.anchor.right': 0.16,
    'camera.first_person.anchor.down': 0.16,
    'camera.first_person.anchor.ahead': 0.36,
    'camera.side.pitch': 0.12,
};

/** What each camera changes of those. The quarter and side cameras hold still, and the page fades what is in the way. */
export const CAMERA_PREFS: Record<CameraName | 'group', Values> = {
    orbit: {},
    first_person: { 'camera.fov': 1.2, 'character.facing.mode': 'aim' },
    quarter: { 'camera.fov': 0.3, 'camera.arm.enabled': false, 'camera.zoom.in': 20, 'camera.zoom.out': 20 },
    side: { 'camera.fov': 0.7, 'camera.arm.enabled': false, 'camera.zoom.in': 5, 'camera.zoom.out': 10 },
    group: { 'camera.group.pitch': 0.5, 'camera.zoom.out': 10 },
};
