// Takes files from the Open button, or dropped anywhere on the page.
import type { RecordingOptions } from 'limber';
import { type Bundle, extensionOf, type Assets } from '../assets.js';
import { box, button, byId, hint, make } from './dom.js';
import { complain, reasonFor, tell } from './notices.js';
import { ask, optionsAskedFor } from './questions.js';

const GLTF_PARTS = ['bin', 'png', 'jpg', 'jpeg', 'webp', 'avif', 'ktx2'];

/** Runs a job once those before it are done. */
type InTurn = (job: () => Promise<void>) => void;

async function openOne(
    assets: Assets,
    name: string,
    bundle: Bundle,
    inTurn: InTurn,
    reading: RecordingOptions = {},
): Promise<void> {
    try {
        tell(`Opened ${name}`, await assets.open(name, bundle, reading));
    } catch (thrown) {
        const reason = reasonFor(thrown);
        if (optionsAskedFor(reason).length === 0) complain(`Cannot open ${name}`, thrown);
        else
            ask(name, reason, (answers) => {
                inTurn(() => openOne(assets, name, bundle, inTurn, { ...reading, ...answers }));
            });
    }
}

async function openAll(assets: Assets, files: File[], inTurn: InTurn): Promise<void> {
    const bundle = new Map<string, Uint8Array>();
    for (const file of files) {
        try {
            bundle.set(file.name, new Uint8Array(await file.arrayBuffer()));
        } catch (thrown) {
            complain(`Cannot read ${file.name}`, thrown);
        }
    }
    const hasGltf = files.some(({ name }) => ['gltf', 'glb'].includes(extensionOf(name)));
    for (const name of bundle.keys())
        if (!(hasGltf && GLTF_PARTS.includes(extensionOf(name)))) await openOne(assets, name, bundle, inTurn);
}

export function takeFiles(assets: Assets, inTurn: InTurn): void {
    const [picker, drop] = [byId('files') as HTMLInputElement, byId('drop')];
    const take = (list: FileList | null | undefined) => {
        const files = [...(list ?? [])];
        inTurn(() => openAll(assets, files, inTurn));
    };
    byId('open').onclick = () => {
        picker.click();
    };
    picker.onchange = () => {
        take(picker.files);
        picker.value = '';
    };
    addEventListener('dragover', (event) => {
        event.preventDefault();
        drop.hidden = !event.dataTransfer?.types.includes('Files');
    });
    addEventListener('dragleave', (event) => (drop.hidden ||= event.relatedTarget === null));
    addEventListener('drop', (event) => {
        event.preventDefault();
        drop.hidden = true;
        take(event.dataTransfer?.files);
    });
}

/** Names the avatar, with whatever the library had to guess about it. */
export function showFigure(assets: Assets): void {
    const { figure, mannequin } = assets;
    const { notes } = figure.model.rig;
    const row = box('row', make('p', { className: 'name', title: figure.name }, figure.name));
    byId('avatar').replaceChildren(make('h2', {}, 'Avatar'), row);
    if (figure === mannequin) {
        row.after(hint('Drop your own VRM or GLB anywhere on the page. It stays on your computer.'));
        return;
    }
    row.append(
        button('Use the mannequin', () => {
            assets.wear(mannequin);
        }),
    );
    row.after(...figure.model.notes.map(hint));
    if (notes.length > 0)
        row.after(make('details', {}, make('summary', {}, 'Notes on its skeleton'), ...notes.map(hint)));
}
