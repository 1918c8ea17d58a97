// The solver's time for each frame, as a figure and a graph.
import { box, hint, make, setText } from '../ui/dom.js';

const FRAMES = 100;
const AVERAGED = 30; // A browser's clock may be as coarse as a millisecond.
const [BAR, HEIGHT] = [4, 72];

export class Meter {
    readonly #times: number[] = [];
    readonly #figure = make('p', { className: 'figure' });
    readonly #caption = hint();
    readonly #graph = make('canvas', { width: BAR * FRAMES, height: HEIGHT, className: 'graph', ariaHidden: 'true' });
    readonly element = box('card', make('h2', {}, 'Solver time a frame'), this.#figure, this.#graph, this.#caption);

    /** The mean of the latest frames. */
    milliseconds = 0;

    reset(): void {
        this.#times.length = 0;
    }

    add(milliseconds: number, bodies: number): void {
        const times = this.#times;
        if (times.push(milliseconds) > FRAMES) times.shift();
        const latest = times.slice(-AVERAGED);
        this.milliseconds = latest.reduce((sum, time) => sum + time) / latest.length;
        setText(this.#figure, `${this.milliseconds.toFixed(1)} ms`);
        setText(this.#caption, `${bodies} bodies, ${((1000 * this.milliseconds) / bodies).toFixed(0)} µs each`);

        const pen = this.#graph.getContext('2d')!;
        const top = Math.max(...times, 2 * this.milliseconds);
        pen.clearRect(0, 0, BAR * FRAMES, HEIGHT);
        pen.fillStyle = '#0f8a9b';
        times.forEach((time, i) => {
            pen.fillRect(BAR * (FRAMES - times.length + i), HEIGHT, BAR - 1, (-HEIGHT * time) / top);
        });
    }
}
