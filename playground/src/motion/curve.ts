// Smooth curves through keys, for motion that is written as numbers.

export type Key<Channel extends string> = [time: number, values: Partial<Record<Channel, number>>];

/** A value that passes through each key with no overshoot, and holds before the first and after the last. */
export function curve(times: readonly number[], values: readonly number[]): (time: number) => number {
    const last = times.length - 1;
    const rise = (i: number) => (values[i + 1]! - values[i]!) / (times[i + 1]! - times[i]!);
    const slopes = times.map((_, i) => {
        const [before, after] = i > 0 && i < last ? [rise(i - 1), rise(i)] : [0, 0];
        return before * after > 0 ? (2 * before * after) / (before + after) : 0;
    });
    return (time) => {
        if (time <= times[0]!) return values[0]!;
        if (time >= times[last]!) return values[last]!;
        let i = 0;
        while (times[i + 1]! < time) i++;
        const span = times[i + 1]! - times[i]!;
        const t = (time - times[i]!) / span;
        const tangents = span * t * (1 - t) * ((1 - t) * slopes[i]! - t * slopes[i + 1]!);
        return values[i]! + (values[i + 1]! - values[i]!) * t * t * (3 - 2 * t) + tangents;
    };
}

/** A curve round evenly spaced values, whose phase repeats from 0 to 1. */
export function cycle(...values: number[]): (phase: number) => number {
    const thrice = [...values, ...values, ...values];
    const along = curve(
        thrice.map((_, i) => i / values.length),
        thrice,
    );
    return (phase) => along(1 + phase - Math.floor(phase));
}

/** A curve for each channel of `rest`. A key leaves at rest whatever it does not name. */
export function curves<Channel extends string>(rest: Record<Channel, number>, keys: Key<Channel>[]) {
    const times = keys.map(([time]) => time);
    const channels = Object.keys(rest) as Channel[];
    const each = channels.map((channel) =>
        curve(
            times,
            keys.map(([, values]) => values[channel] ?? rest[channel]),
        ),
    );
    const now = { ...rest };
    return (time: number): Readonly<Record<Channel, number>> => {
        for (let i = 0; i < channels.length; i++) now[channels[i]!] = each[i]!(time);
        return now;
    };
}
