/** One of C's enums. JavaScript uses the names, and the library the codes. */
export class Choice<Name extends string> {
    /** In the order of their codes. */
    readonly names: readonly Name[];
    readonly #kind: string;
    readonly #codes = new Map<string, number>();
    readonly #byCode: Name[] = [];

    constructor(kind: string, codes: Record<Name, number>) {
        this.#kind = kind;
        this.names = Object.keys(codes) as Name[];
        for (const name of this.names) {
            this.#codes.set(name, codes[name]);
            this.#byCode[codes[name]] = name;
        }
    }

    code(name: Name): number {
        const code = this.#codes.get(name);
        if (code === undefined) throw new RangeError(`no ${this.#kind} is "${name}": use ${this.names.join(', ')}`);
        return code;
    }

    find(code: number): Name | null {
        return code < 0 ? null : (this.#byCode[code] ?? null);
    }

    name(code: number): Name {
        const name = this.find(code);
        if (name === null) throw new RangeError(`no ${this.#kind} has the code ${code}`);
        return name;
    }
}
