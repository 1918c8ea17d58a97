export { VrAvatar, type VrAvatarOptions, type XrRenderer } from './avatar.js';
