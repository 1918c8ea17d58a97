// Play: a small game on the library's character, animator, cameras and ragdoll, in Rapier's physics.
import { ButtonFlag, Camera, type Solid } from 'limber';
import { RapierPhysics } from 'limber/rapier';
import { type Color, Group, MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { meshesOf } from '../figure.js';
import type { Mode } from '../mode.js';
import { writeRepertoire } from '../motion/clips.js';
import type { Change, Assets } from '../assets.js';
import type { Stage } from '../stage.js';
import type { Actor } from './actor.js';
import { Cast } from './cast.js';
import { Controls, type Intent } from './controls.js';
import { Course, isInPool } from './course.js';
import { Fader } from './fader.js';
import { type PlayActions, PlayPanel } from './panel.js';
import { Pistol } from './pistol.js';
import { createMarker } from './props.js';
import { CAMERA_PREFS, type CameraName, CAMERAS, GAME_PREFS } from './rules.js';

const BUTTONS = ['jump', 'sprint', 'crouch', 'dash', 'lock'] as const;
const TOO_NEAR = 0.6; // A camera this near its player is inside them.

export class PlayMode implements Mode, PlayActions {
    readonly root = new Group();
    readonly camera = new PerspectiveCamera(50, 1, 0.08, 400);
    readonly panel;
    readonly overlay;

    readonly #course: Course;
    readonly #director: Camera;
    readonly #fader: Fader;
    readonly #occluders = new Set<Solid>();
    readonly #controls: Controls;
    readonly #panel: PlayPanel;
    readonly #pistol: Pistol;
    readonly #markers = [createMarker(), createMarker()];
    readonly #repertoire;
    #cast: Cast | undefined;
    #chosen: CameraName = 'orbit';
    #hasSecondPlayer = false;
    #listening: AbortController | undefined;

    static async create(stage: Stage, assets: Assets): Promise<PlayMode> {
        return new PlayMode(stage, assets, await RapierPhysics.create());
    }

    private constructor(
        readonly stage: Stage,
        readonly assets: Assets,
        readonly physics: RapierPhysics,
    ) {
        this.#repertoire = writeRepertoire(assets.performer);
        this.#course = new Course(physics);
        this.#fader = new Fader(this.#course.solids);
        this.#director = new Camera(physics, { prefs: GAME_PREFS });
        this.#pistol = new Pistol(physics);
        this.#controls = new Controls(stage.canvas);
        this.#panel = new PlayPanel(this, this.#controls, assets.settings);
        ({ element: this.panel, overlay: this.overlay } = this.#panel);
        this.root.add(this.#course, this.#pistol, ...this.#markers);
        assets.settings.onChange(() => {
            this.#readSettings();
        });
    }

    enter(): void {
        if (this.#cast) this.assets.figure.lend(this.#cast.players[0]!);
        else this.#recast();
        this.stage.floor.visible = false;
        this.#listening = new AbortController();
        this.#controls.listen(this.#listening.signal);
        if (document.activeElement !== document.body) this.stage.canvas.focus();
    }

    leave(): void {
        this.stage.floor.visible = true;
        this.stage.isUnderwater = false;
        this.#listening?.abort();
        this.#listening = undefined;
    }

    notice(change: Change): void {
        if (change === 'calibration') return;
        this.#cast?.dismiss();
        this.#cast = undefined;
        if (this.#listening) this.#recast();
    }

    /** With two players, the orbit gives way to a camera that frames them both. */
    get #view(): CameraName | 'group' {
        return this.#hasSecondPlayer && this.#chosen === 'orbit' ? 'group' : this.#chosen;
    }

    /** The first-person view cannot show a second player. */
    get #cameras(): CameraName[] {
        return (Object.keys(CAMERAS) as CameraName[]).filter(
            (name) => name !== 'first_person' || !this.#hasSecondPlayer,
        );
    }

    setCamera(name: CameraName): void {
        this.#panel.cameras.show((this.#chosen = name));
        this.#readSettings();
    }

    setSecondPlayer(isPlaying: boolean): void {
        this.#cast?.setSecondPlayer((this.#hasSecondPlayer = isPlaying));
        this.setCamera(this.#cameras.includes(this.#chosen) ? this.#chosen : 'orbit');
    }

    goTo(place: Vector3): void {
        const [first, second] = this.#cast!.players as [Actor, Actor?];
        second?.place(second.part.home); // Out of the first's way.
        first.place(place);
        second?.placeBeside(first);
        this.#director.point(0, this.#view === 'first_person' ? 0 : -0.25);
    }

    update(seconds: number): void {
        const cast = this.#cast!;
        const { intents } = this.#controls;
        const first = cast.players[0]!;
        this.#controls.read(seconds, cast.players.length);
        cast.players.forEach((player, i) => {
            this.#obey(player, intents[i]!, player === first);
        });
        this.#course.step(seconds);
        cast.update(seconds);

        this.#director.input.aspect = this.stage.aspect;
        this.#director.input.zoom = intents[0].zoom;
        const subjects = cast.players.map(({ isLimp, centre, character }) => (isLimp ? centre : character));
        const view = this.#director.update(seconds, subjects);
        this.#occluders.clear();
        if (this.#view !== 'first_person')
            for (const subject of subjects) this.#director.findOccluders(subject, this.#occluders);
        this.#fader.update(seconds, this.#occluders);
        view.pose.position.copyTo(this.camera.position);
        view.pose.rotation.copyTo(this.camera.quaternion);
        this.camera.fov = MathUtils.radToDeg(view.fieldOfView);
        this.camera.near = Math.max(view.distance / 40, 0.08);
        this.camera.aspect = this.stage.aspect;
        this.camera.updateProjectionMatrix();
        first.visible = view.distance > TOO_NEAR;
        this.#pistol.visible = this.#view === 'first_person' && first.isArmed;
        this.#panel.crosshair.hidden = !this.#pistol.visible;
        this.#pistol.update(seconds, view);

        this.#markers.forEach((marker, i) => {
            const report = cast.players[i]?.character.report;
            marker.visible = Boolean(report?.lock);
            if (report) report.lockPosition.copyTo(marker.position).y += 1.25;
        });
        this.stage.isUnderwater = isInPool(this.camera.position);
        this.stage.light(first.centre, 20, view.distance + 24);
        this.#panel.show(cast);
    }

    inspect() {
        const { players, enemies, bank } = this.#cast!;
        this.camera.updateMatrixWorld();
        const describe = ({ character, animator, ragdoll, model, sword, centre, wounds, visible }: Actor) => ({
            ...character.report.toJSON(),
            centre: centre.clone(),
            wounds,
            visible,
            ragdoll: ragdoll.report.state,
            watching: animator.report.lookEngagement,
            clips: {
                base: bank.names[animator.layerReport('base').clip],
                upper: bank.names[animator.layerReport('upper').clip],
            },
            pixel: centre.clone().project(this.camera),
            hand: model.bone('rightHand')!.getWorldPosition(new Vector3()),
            head: model.bone('head')!.getWorldPosition(new Vector3()),
            sword: sword.getWorldPosition(new Vector3()),
            colour: ([meshesOf(model.root)[0]!.material].flat()[0] as { color?: Color }).color?.getHexString(),
        });
        return {
            camera: { name: this.#view, ...this.#director.view.toJSON() },
            players: players.map(describe),
            enemies: enemies.map(describe),
            faded: this.#fader.faded,
            isUnderwater: this.stage.isUnderwater,
            muzzle: this.#pistol.muzzle.clone(),
            tracer: this.#pistol.tracer,
        };
    }

    #recast(): void {
        this.#cast = new Cast(this.physics, this.assets.figure, this.assets.motions, this.#repertoire);
        this.root.add(this.#cast);
        this.#panel.listClips(this.#cast);
        this.setSecondPlayer(this.#hasSecondPlayer);
    }

    #readSettings(): void {
        const prefs = { ...GAME_PREFS, ...CAMERA_PREFS[this.#view], ...this.assets.settings.values };
        this.#director.setPrefs({ ...prefs, 'camera.mode': this.#view });
        this.#cast?.players.forEach((player, i) => {
            player.setPrefs(i === 0 ? prefs : { ...prefs, 'character.facing.mode': 'travel' });
        });
        for (const enemy of this.#cast?.enemies ?? []) enemy.setPrefs({ ...prefs, 'character.facing.mode': 'host' });
    }

    #obey(player: Actor, { moveX, moveY, lookYaw, lookPitch, held, pressed }: Intent, isFirst: boolean): void {
        const { input } = player.character;
        Object.assign(input, { moveX, moveY }, isFirst && { lookYaw, lookPitch });
        input.buttons = held.has('crouch') ? ButtonFlag.dive : 0;
        for (const name of BUTTONS) if (held.has(name)) input.buttons |= ButtonFlag[name];
        this.#director.steer(player.character);

        if (pressed.has('attack') && player.isArmed) {
            if (isFirst && this.#view === 'first_person') this.#shoot(player);
            else player.attack();
        }
        if (pressed.has('fall'))
            player.fall(new Vector3(0, 0, -0.8).applyQuaternion(player.animator.input.placement.rotation));
        if (pressed.has('camera')) {
            const names = this.#cameras;
            this.setCamera(names[(names.indexOf(this.#chosen) + 1) % names.length]!);
        }
    }

    #shoot(player: Actor): void {
        const solid = this.#pistol.fire(this.#director.view, player.solid);
        this.#cast?.all.find((actor) => actor.solid === solid)?.hurt(this.#pistol.direction);
        this.#director.recoil(0, 0.02);
    }
}
