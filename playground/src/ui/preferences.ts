// A slider, switch or list for each row of the library's preference table.
import { type PrefDescription, Prefs, type PrefValue } from 'limber';
import type { Settings, Values } from '../settings.js';
import { box, button, download, hint, inWords, make, section, toggle } from './dom.js';

const NOTCHES = 1000;

interface Control {
    parts: HTMLElement[];
    field: HTMLElement;
    show(value: PrefValue): void;
}

// Many ranges reach far beyond their default, so the slider is bent to have the default near its middle.
function slider({ minimum, maximum, defaultValue, unit }: PrefDescription, change: (value: number) => void): Control {
    const share = (Number(defaultValue) - minimum) / (maximum - minimum);
    const bend = share > 0 && share < 0.25 ? Math.log(share) / Math.log(0.5) : 1;
    const field = make('input', { type: 'range', min: '0', max: String(NOTCHES), step: '5' });
    const figure = make('span');
    let given: number | undefined;
    field.oninput = () => {
        const value = minimum + (maximum - minimum) * (field.valueAsNumber / NOTCHES) ** bend;
        change((given = Math.min(Math.max(Number(value.toPrecision(3)), minimum), maximum)));
    };
    const show = (value: PrefValue) => {
        // It keeps its notch for its own value, or rounding could hold an arrow key in place.
        if (value !== given)
            field.valueAsNumber = NOTCHES * ((Number(value) - minimum) / (maximum - minimum)) ** (1 / bend);
        given = undefined;
        figure.textContent = field.ariaValueText = `${Number(Number(value).toPrecision(3))} ${unit}`.trim();
    };
    return { parts: [figure, field], field, show };
}

function controlFor(row: PrefDescription, change: (value: PrefValue) => void): Control {
    if (row.type === 'number') return slider(row, change);
    if (row.type === 'switch') {
        const { element, input } = toggle('', false, change);
        return { parts: [element], field: input, show: (value) => (input.checked = value === true) };
    }
    const field = make('select', {}, ...row.choices.map((choice) => make('option', {}, choice)));
    field.onchange = () => {
        change(field.value);
    };
    return { parts: [field], field, show: (value) => (field.value = String(value)) };
}

function line(row: PrefDescription, settings: Settings, base: Readonly<Values>): HTMLElement {
    const { name, description } = row;
    const control = controlFor(row, (value) => {
        settings.set(name, value);
    });
    control.field.id = name;
    const element = box('pref', make('label', { htmlFor: name }, name), ...control.parts, hint(description));
    const show = () => {
        control.show(settings.values[name] ?? base[name] ?? row.defaultValue);
        element.classList.toggle('changed', name in settings.values);
    };
    settings.onChange(show);
    show();
    return element;
}

/** The preferences of `groups`, such as "body", starting from a mode's `base`, but for those that the mode sets. */
export function preferences(settings: Settings, groups: string[], base: Readonly<Values> = {}, fixed: string[] = []) {
    const folds = groups.map((group) => {
        const rows = Prefs.table.filter(({ name }) => name.startsWith(`${group}.`) && !fixed.includes(name));
        const lines = rows.map((row) => line(row, settings, base));
        return { lines, element: make('details', {}, make('summary', {}, inWords(group)), ...lines) };
    });
    const search = make('input', { type: 'search', placeholder: 'Find a preference', ariaLabel: 'Find a preference' });
    search.oninput = () => {
        const wanted = search.value.trim().toLowerCase();
        for (const { lines, element } of folds) {
            for (const each of lines) each.hidden = !each.textContent.toLowerCase().includes(wanted);
            element.hidden = lines.every((each) => each.hidden);
            element.open = wanted !== '';
        }
    };
    const save = button('Download settings', () => {
        download('limber-settings.json', settings.save(base));
    });
    const reset = button('Reset', () => {
        settings.reset();
    });
    return section('Preferences', search, box('', ...folds.map(({ element }) => element)), box('row', save, reset));
}
