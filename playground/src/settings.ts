// The preferences that the visitor has changed, which every mode lays over its own.
import { type Bytes, Prefs, type PrefValue } from 'limber';

export type Values = Record<string, PrefValue>;

export class Settings {
    values: Readonly<Values> = {};
    readonly #listeners: (() => void)[] = [];

    onChange(listener: () => void): void {
        this.#listeners.push(listener);
    }

    set(name: string, value: PrefValue): void {
        this.#replace({ ...this.values, [name]: value });
    }

    reset(): void {
        this.#replace({});
    }

    /** Takes a settings file in place of them all. A bad one changes nothing. */
    load(file: Bytes): void {
        const prefs = new Prefs();
        try {
            prefs.load(file);
            const changed = Prefs.table.filter(({ name, defaultValue }) => prefs.get(name) !== defaultValue);
            this.#replace(Object.fromEntries(changed.map(({ name }) => [name, prefs.get(name)])));
        } finally {
            prefs.dispose();
        }
    }

    /** A settings file of these, over a mode's own. */
    save(base: Readonly<Values>): string {
        const prefs = new Prefs({ ...base, ...this.values });
        const text = prefs.save();
        prefs.dispose();
        return text;
    }

    #replace(values: Values): void {
        this.values = values;
        for (const listener of this.#listeners) listener();
    }
}
