// The page's widgets. Strings only ever become text nodes, so a name from a file can never be markup.
type Child = Node | string;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
    Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>
>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Properties<Tag> = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export function byId(id: string): HTMLElement {
    const element = document.getElementById(id);
    if (!element) throw new Error(`the page has no #${id}`);
    return element;
}

export const box = (className: string, ...children: Child[]) => make('div', { className }, ...children);
export const hint = (text = '') => make('p', { className: 'hint' }, text);
export const section = (title: string, ...children: Child[]) => make('section', {}, make('h2', {}, title), ...children);

export const button = (label: string, onclick: () => void, className = '') =>
    make('button', { type: 'button', className, onclick }, label);

/** For what is written in every frame: the page is laid out again only if it changed. */
export function setText(element: Element, text: string): void {
    if (element.textContent !== text) element.textContent = text;
}

/** "leftHand" as "Left hand". */
export const inWords = (name: string): string =>
    name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

export function toggle(label: string, checked: boolean, change: (isOn: boolean) => void) {
    const input = make('input', { type: 'checkbox', role: 'switch', checked });
    input.onchange = () => {
        change(input.checked);
    };
    return { element: make('label', { className: 'toggle' }, input, label), input };
}

/** A row of buttons of which one is down. `show` presses one without calling `change`. */
export function segments<Key extends string>(label: string, names: Record<Key, string>, change: (key: Key) => void) {
    const keys = Object.keys(names) as Key[];
    const show = (chosen: Key | undefined) => {
        buttons.forEach((each, i) => (each.ariaPressed = String(keys[i] === chosen)));
    };
    const buttons = keys.map((key) =>
        button(names[key], () => {
            show(key);
            change(key);
        }),
    );
    const enable = (key: Key, isEnabled: boolean) => (buttons[keys.indexOf(key)]!.disabled = !isEnabled);
    show(keys[0]);
    return {
        element: make('div', { className: 'segments', role: 'group', ariaLabel: label }, ...buttons),
        show,
        enable,
    };
}

/** A list of labelled values. */
export function readout<Label extends string>(...labels: Label[]) {
    const values = new Map(labels.map((label) => [label, make('dd')]));
    return {
        element: make('dl', {}, ...labels.flatMap((label) => [make('dt', {}, label), values.get(label)!])),
        set(label: Label, text: string): void {
            setText(values.get(label)!, text);
        },
    };
}

export function download(name: string, content: BlobPart): void {
    const href = URL.createObjectURL(new Blob([content]));
    make('a', { href, download: name }).click();
    setTimeout(() => {
        URL.revokeObjectURL(href);
    }, 60_000);
}
