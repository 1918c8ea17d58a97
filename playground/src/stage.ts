// The renderer, the light and the floor, which every mode shares.
import {
    CanvasTexture,
    DirectionalLight,
    Fog,
    HemisphereLight,
    Mesh,
    MeshLambertMaterial,
    NeutralToneMapping,
    type PerspectiveCamera,
    PlaneGeometry,
    RepeatWrapping,
    Scene,
    SRGBColorSpace,
    type Texture,
    Vector3,
    type Vector3Like,
    WebGLRenderer,
} from 'three';

export const COLOURS = {
    sky: 0xdfe9ee,
    floor: 0xbccfdc,
    accent: 0x0f8a9b,
    warm: 0xf08a3c,
    ink: 0x22363d,
    water: 0x1c7fa6,
};

const SHADOW_PIXELS = 2048;
const UNDERWATER_SIGHT = 11; // Metres.
const FLOOR_METRES = 600;
const TOWARD_SUN = new Vector3(0.45, 0.8, 0.5).normalize();

/** A picture that is drawn by code. */
export function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    draw(canvas.getContext('2d')!);
    return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

/** One square of a faint grid, by which the eye can tell a planted foot from a sliding one. */
export function gridTexture(): Texture {
    const texture = paint(128, 128, (pen) => {
        pen.fillStyle = '#fff';
        pen.fillRect(0, 0, 128, 128);
        pen.strokeStyle = '#e3e7e9';
        pen.lineWidth = 2;
        pen.strokeRect(0, 0, 128, 128);
    });
    texture.wrapS = texture.wrapT = RepeatWrapping;
    return texture;
}

export class Stage {
    readonly renderer: WebGLRenderer;
    readonly scene = new Scene();
    readonly floor: Mesh;
    /** Whether the camera is under water, which the next `light` shows. */
    isUnderwater = false;
    readonly #sun = new DirectionalLight(0xfff8f0, 2.1);
    readonly #fog = new Fog(COLOURS.sky);
    readonly #focus = new Vector3();

    constructor(readonly canvas: HTMLCanvasElement) {
        this.renderer = new WebGLRenderer({ canvas, antialias: true });
        this.renderer.shadowMap.enabled = this.renderer.xr.enabled = true;
        this.renderer.toneMapping = NeutralToneMapping;

        const map = gridTexture();
        map.repeat.setScalar(FLOOR_METRES);
        const ground = new PlaneGeometry(FLOOR_METRES, FLOOR_METRES, 31, 31).rotateX(-Math.PI / 2);
        this.floor = new Mesh(ground, new MeshLambertMaterial({ color: COLOURS.floor, map }));
        this.floor.receiveShadow = this.#sun.castShadow = true;
        this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
        this.#sun.shadow.radius = 2.5;

        this.scene.add(this.floor, this.#sun, this.#sun.target, new HemisphereLight(0xffffff, 0xaab3b8, 1.6));
        this.scene.background = this.#fog.color;
        this.scene.fog = this.#fog;
    }

    get aspect(): number {
        return this.canvas.clientWidth / this.canvas.clientHeight || 1;
    }

    /** Casts shadows within `radius` of `centre`, and lets the world fade beyond `clear` metres from the camera. */
    light(centre: Vector3Like, radius: number, clear: number, sunYaw = 0): void {
        const { shadow, target, position } = this.#sun;
        const { camera } = shadow;
        const texel = (2 * radius) / SHADOW_PIXELS;
        // Moving by whole texels keeps the shadows' edges from crawling.
        const turn = camera.quaternion;
        this.#focus.copy(centre).applyQuaternion(turn.conjugate()).divideScalar(texel).round().multiplyScalar(texel);
        target.position.copy(this.#focus.applyQuaternion(turn.conjugate()));
        position
            .copy(TOWARD_SUN)
            .applyAxisAngle(this.scene.up, sunYaw)
            .multiplyScalar(2 * radius)
            .add(target.position);
        camera.left = camera.bottom = -radius;
        camera.right = camera.top = radius;
        camera.far = 4 * radius;
        camera.updateProjectionMatrix();
        shadow.normalBias = 3 * texel;
        this.#fog.color.set(this.isUnderwater ? COLOURS.water : COLOURS.sky);
        this.#fog.near = this.isUnderwater ? -UNDERWATER_SIGHT / 3 : clear; // Below 0, so that near things are tinted too.
        this.#fog.far = this.isUnderwater ? UNDERWATER_SIGHT : 3.5 * clear;
    }

    draw(camera: PerspectiveCamera): void {
        const { renderer, canvas } = this;
        if (!renderer.xr.isPresenting) {
            const ratio = Math.min(devicePixelRatio, 2);
            const width = Math.round(canvas.clientWidth * ratio);
            const height = Math.round(canvas.clientHeight * ratio);
            if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
            camera.aspect = this.aspect;
            camera.updateProjectionMatrix();
        }
        renderer.render(this.scene, camera);
    }
}
