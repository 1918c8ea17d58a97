// VR: the visitor stands in the avatar before a mirror. Until they enter, the built-in routine stands in for them.
import { Body, ButtonFlag } from 'limber';
import { RapierPhysics } from 'limber/rapier';
import { VrAvatar } from 'limber/vr';
import { Group, MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { swingHair } from '../figure.js';
import type { Mode } from '../mode.js';
import { performRoutine, WRIST_POSES } from '../motion/routine.js';
import { Orbit } from '../orbit.js';
import type { Change, Assets } from '../assets.js';
import type { Stage } from '../stage.js';
import { box, button, download, hint, inWords, make, readout, section, segments, setText } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { preferences } from '../ui/preferences.js';
import { Room, VR_CONTROLS } from './room.js';

const CENTRE = new Vector3(0, 1, 0.5);
const SUN_YAW = 1.7; // From the mirror's side, so that the face is lit.
const INVITATION = 'Put on a headset, and stand in this avatar.';

export class VrMode implements Mode {
    readonly root = new Group();
    readonly panel;
    readonly overlay;

    readonly #room: Room;
    readonly #avatar: VrAvatar;
    readonly #standIn: Body;
    readonly #orbit: Orbit;
    readonly #headset = new PerspectiveCamera(90, 1, 0.03, 200);
    readonly #enter = button('Enter VR', () => void this.#toggleSession(), 'primary');
    readonly #status = make('p', { role: 'status' });
    readonly #figures = readout('State', 'Eye height', 'Arm span');
    #session: XRSession | undefined;
    #obstacle = ''; // Why VR cannot be entered.
    #isAskingToCalibrate = false;
    #listening = new AbortController();

    static async create(stage: Stage, assets: Assets): Promise<VrMode> {
        const mode = new VrMode(stage, assets, await RapierPhysics.create());
        await mode.#findHeadset();
        return mode;
    }

    private constructor(
        readonly stage: Stage,
        readonly assets: Assets,
        physics: RapierPhysics,
    ) {
        this.#room = new Room(physics);
        physics.step(1 / 60);
        this.#avatar = new VrAvatar(assets.figure.model, stage.renderer, this.#headset, { physics });
        this.#avatar.calibrator.setCalibration(assets.calibration);
        this.#standIn = new Body(assets.performer);
        this.#orbit = new Orbit(stage.canvas, { x: 2.3, y: 1.75, z: 4.4 }, { x: -0.2, y: 1, z: -0.8 }, 12);
        Object.assign(this.#orbit.controls, { minAzimuthAngle: -1.3, maxAzimuthAngle: 1.3 });
        this.root.add(this.#room, this.#avatar.scene);

        const snaps = segments<string>('Snap turn', { 30: '30°', 45: '45°', 90: '90°' }, (degrees) => {
            this.#avatar.snapRadians = MathUtils.degToRad(Number(degrees));
        });
        snaps.show('45');
        const controls = make(
            'dl',
            {},
            ...VR_CONTROLS.flatMap(([control, action]) => [
                make('dt', {}, action),
                make('dd', {}, make('kbd', {}, control)),
            ]),
        );
        const save = button('Download calibration', () => {
            this.#saveCalibration();
        });
        this.panel = box(
            '',
            section('In the headset', controls),
            section('Snap turn', snaps.element),
            section(
                'Calibration',
                hint('It is automatic: stand as you are, and spread your arms once for their span.'),
                this.#figures.element,
                box('row', save),
            ),
            preferences(assets.settings, ['hands', 'body', 'scale', 'track', 'calibration']),
        );
        this.overlay = box('', box('transport invitation', this.#enter, this.#status));

        const readSettings = () => {
            this.#avatar.setPrefs(assets.settings.values);
            this.#standIn.setPrefs({ ...assets.settings.values, ...WRIST_POSES });
        };
        assets.settings.onChange(readSettings);
        readSettings();
        navigator.xr?.addEventListener('devicechange', () => void this.#findHeadset());
    }

    get camera(): PerspectiveCamera {
        return this.#session ? this.#headset : this.#orbit.camera;
    }

    enter(): void {
        this.#avatar.model = this.assets.figure.lend(this.#avatar.scene);
        this.#standIn.rig = this.#avatar.model.rig;
        this.#listening = new AbortController();
        this.#orbit.listen(this.#listening.signal);
    }

    leave(): void {
        this.#listening.abort();
        // A change of avatar enters again at once, and keeps the session.
        queueMicrotask(() => {
            if (this.#listening.signal.aborted) void this.#session?.end();
        });
    }

    notice(change: Change): void {
        if (change === 'calibration') this.#avatar.calibrator.setCalibration(this.assets.calibration);
    }

    update(seconds: number, frame?: XRFrame): void {
        const avatar = this.#avatar;
        avatar.scene.rotation.y = this.#session ? 0 : Math.PI; // The stand-in faces the mirror.
        if (this.#session) {
            avatar.update(1000 * (avatar.body.input.time + seconds), frame);
            this.#readButtons();
        } else {
            const { input } = this.#standIn;
            performRoutine(input, (input.time += seconds));
            this.#standIn.update();
            avatar.model.show(this.#standIn);
            swingHair(avatar.model, seconds);
            this.#orbit.update();
        }
        this.stage.light(CENTRE, 6.5, 12, SUN_YAW);
        this.#showStatus();
    }

    inspect() {
        const { body, calibrator, playSpace, model } = this.#avatar;
        const place = (bone: 'head' | 'rightHand' | 'leftFoot') => model.bone(bone)!.getWorldPosition(new Vector3());
        return {
            isPresenting: this.#session !== undefined,
            calibrator: calibrator.report.state,
            report: body.report.toJSON(),
            playSpace: { position: playSpace.position.clone(), yaw: playSpace.rotation.clone().reorder('YXZ').y },
            bones: { head: place('head'), rightHand: place('rightHand'), leftFoot: place('leftFoot') },
            rightGrip: body.input.find('rightHand')?.pose.position.toJSON(),
        };
    }

    #readButtons(): void {
        const { source, character, calibrator } = this.#avatar;
        character.input.buttons = source.right.primary ? ButtonFlag.jump : 0;
        const wasAsking = this.#isAskingToCalibrate;
        this.#isAskingToCalibrate = source.left.secondary || source.right.secondary;
        if (this.#isAskingToCalibrate && !wasAsking) calibrator.restart();
    }

    #showStatus(): void {
        const { body, calibrator } = this.#avatar;
        const { reason, state } = calibrator.report;
        const words = this.#session ? `Calibration: ${state}. ${reason}` : INVITATION;
        this.#room.announce(words);
        setText(this.#status, this.#obstacle || words);
        setText(this.#enter, this.#session ? 'Leave VR' : 'Enter VR');
        const measure = (metres: number) => (body.input.time > 0 ? `${metres.toFixed(2)} m` : '–');
        this.#figures.set('State', inWords(state));
        this.#figures.set('Eye height', measure(body.report.userEyeHeight));
        this.#figures.set('Arm span', measure(body.report.userArmSpan));
    }

    async #findHeadset(): Promise<void> {
        const isSupported = await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false);
        if (!isSecureContext) this.#obstacle = 'WebXR needs HTTPS, or this page on localhost.';
        else this.#obstacle = isSupported ? '' : 'This browser has no headset, so this is a preview.';
        this.#enter.disabled = !isSupported;
    }

    async #toggleSession(): Promise<void> {
        let session = this.#session;
        this.#enter.disabled = true;
        try {
            if (session) await session.end();
            else {
                session = await navigator.xr!.requestSession('immersive-vr', {
                    requiredFeatures: ['local-floor'],
                    optionalFeatures: ['hand-tracking', 'body-tracking'],
                });
                session.addEventListener('end', () => (this.#session = undefined));
                await this.stage.renderer.xr.setSession(session);
                this.#session = session;
            }
        } catch (thrown) {
            complain('Cannot enter VR', thrown);
            void session?.end().catch(() => undefined);
        }
        this.#enter.disabled = false;
    }

    #saveCalibration(): void {
        try {
            download('limber-calibration.json', this.#avatar.calibrator.calibration.save());
        } catch (thrown) {
            complain('There is no calibration yet', thrown);
        }
    }
}
