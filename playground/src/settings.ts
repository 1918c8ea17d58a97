// The preferences that the visitor has changed, which every mode lays over its own.
import { type Bytes, Prefs, type PrefValue } from 'limber';

export type Values = Record<string, PrefValue>;

export class Settings {
    values: Readonly<Values> = {};
    #file: Bytes = ''; // The last that was loaded, whose unknown names are saved again.
    readonly #listeners: (() => void)[] = [];

    onChange(listener: () => void): void {
        this.#listeners.push(listener);
    }

    set(name: string, value: PrefValue): void {
        this.#replace({ ...this.values, [name]: value });
    }

    reset(): void {
        this.#file = '';
        this.#replace({});
    }

    /** Takes a settings file in place of them all, and gives its notes. A bad one changes nothing. */
    load(file: Bytes): string[] {
        const prefs = new Prefs();
        try {
            const { notes } = prefs.load(file);
            if (notes.length > 0 && !Prefs.table.some(({ name }) => prefs.isSet(name)))
                throw new Error(`it names no preference. ${notes[0]!}`);
            this.#file = file;
            const changed = Prefs.table.filter(({ name, defaultValue }) => prefs.get(name) !== defaultValue);
            this.#replace(Object.fromEntries(changed.map(({ name }) => [name, prefs.get(name)])));
            return notes;
        } finally {
            prefs.dispose();
        }
    }

    /** A settings file of these, over a mode's own. */
    save(base: Readonly<Values>): string {
        const prefs = new Prefs().load(this.#file);
        for (const [name, value] of Object.entries({ ...base, ...this.values })) prefs.set(name, value);
        const text = prefs.save();
        prefs.dispose();
        return text;
    }

    #replace(values: Values): void {
        this.values = values;
        for (const listener of this.#listeners) listener();
    }
}
