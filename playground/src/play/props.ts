// The sword, the pistol and the lock-on marker.
import {
    BoxGeometry,
    type BufferGeometry,
    ConeGeometry,
    CylinderGeometry,
    Group,
    type Material,
    Mesh,
    MeshBasicMaterial,
    MeshStandardMaterial,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { COLOURS } from '../stage.js';

const BLADE = new MeshStandardMaterial({ color: 0xa9bac4, metalness: 0.2, roughness: 0.3, flatShading: true });
const BRASS = new MeshStandardMaterial({ color: COLOURS.warm, roughness: 0.4 });
const DARK = new MeshStandardMaterial({ color: 0x35505a, roughness: 0.5 });

const assemble = (parts: [BufferGeometry, Material][], castShadow: boolean) =>
    new Group().add(...parts.map(([shape, material]) => Object.assign(new Mesh(shape, material), { castShadow })));

const alongZ = (shape: BufferGeometry, z: number) => shape.rotateX(-Math.PI / 2).translate(0, 0, z);

// Its grip is at the origin and it points along -Z, which on a T-posed hand is the thumb's side.
const SWORD: [BufferGeometry, Material][] = [
    [alongZ(new CylinderGeometry(0.014, 0.016, 0.17, 8), 0.01), DARK],
    [new BoxGeometry(0.17, 0.026, 0.024).translate(0, 0, -0.08), BRASS],
    [alongZ(new CylinderGeometry(0.024, 0.03, 0.62, 4).scale(1, 1, 0.3), -0.4), BLADE],
    [alongZ(new ConeGeometry(0.024, 0.08, 4).scale(1, 1, 0.3), -0.75), BLADE],
];

export const createSword = (): Group => assemble(SWORD, true);

export const MUZZLE = { x: 0, y: 0.045, z: -0.24 };

export const createPistol = (): Group =>
    assemble(
        [
            [new RoundedBoxGeometry(0.042, 0.052, 0.2, 2, 0.01).translate(0, MUZZLE.y, -0.1), DARK],
            [new RoundedBoxGeometry(0.034, 0.13, 0.05, 2, 0.01).rotateX(-0.25).translate(0, -0.03, -0.02), DARK],
            [new BoxGeometry(0.008, 0.008, 0.14).translate(0, MUZZLE.y + 0.028, -0.11), BRASS],
            [alongZ(new CylinderGeometry(0.014, 0.014, 0.05, 12), MUZZLE.z + 0.025).translate(0, MUZZLE.y, 0), BRASS],
        ],
        false,
    );

export const createMarker = (): Mesh =>
    new Mesh(new ConeGeometry(0.12, 0.22, 4).rotateX(Math.PI), new MeshBasicMaterial({ color: COLOURS.warm }));
