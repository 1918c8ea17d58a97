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

    /** Sets those that a settings file names, and leaves the others. A bad file changes nothing. */
    load(file: Bytes): { count: number; notes: string[] } {
        const prefs = new Prefs();
        try {
            const { notes } = prefs.load(file);
            const named = Prefs.table.filter(({ name }) => prefs.isSet(name));
            if (named.length === 0) throw new Error(['it names no preference', ...notes.slice(0, 1)].join('. '));
            this.#file = file;
            this.#replace({ ...this.values, ...Object.fromEntries(named.map(({ name }) => [name, prefs.get(name)])) });
            return { count: named.length, notes };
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
