// Asks for what a CSV does not show, such as its handedness or its floor.
import type { RecordingOptions } from 'limber';
import { box, make } from './dom.js';
import { post } from './notices.js';

interface Question {
    readonly label: string;
    /** Each value and its words, or else the type of a field to fill in. */
    readonly answers: Record<string, string> | 'number' | 'text';
}

const named = (...words: string[]) => Object.fromEntries(words.map((word) => [word, word]));

const QUESTIONS: Record<keyof RecordingOptions, Question> = {
    frameRate: { label: 'Rows a second', answers: 'number' },
    timeUnit: {
        label: 'Times are in',
        answers: named('seconds', 'milliseconds', 'microseconds', 'nanoseconds', 'ticks'),
    },
    lengthUnit: { label: 'Lengths are in', answers: named('metres', 'centimetres', 'millimetres', 'inches', 'feet') },
    handedness: {
        label: 'Axes',
        answers: { right: 'Right-handed: OpenXR, OpenVR, WebXR', left: 'Left-handed: Unity', unreal: 'Z up: Unreal' },
    },
    angleUnit: { label: 'Angles are in', answers: named('degrees', 'radians') },
    angleOrder: { label: 'Order of angles', answers: named('xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx') },
    floor: { label: 'Floor height in metres', answers: 'number' },
    leftHand: { label: 'Name of the left hand', answers: 'text' },
    rightHand: { label: 'Name of the right hand', answers: 'text' },
};

/** The options that a refusal asks for. The library names each as "the option time_unit". */
export function optionsAskedFor(message: string): (keyof RecordingOptions)[] {
    const names = Object.keys(QUESTIONS) as (keyof RecordingOptions)[];
    return names.filter((name) => message.includes(`option ${name.replace(/[A-Z]/, '_$&').toLowerCase()}`));
}

function fieldFor({ answers }: Question): HTMLInputElement | HTMLSelectElement {
    if (typeof answers === 'string') return make('input', { type: answers, step: 'any', required: true });
    return make('select', {}, ...Object.entries(answers).map(([value, words]) => make('option', { value }, words)));
}

/** Shows the refusal with a field for each option that it asks for, and calls `retry` with the answers. */
export function ask(file: string, message: string, retry: (answers: RecordingOptions) => void): void {
    const fields = optionsAskedFor(message).map((name) => ({ name, field: fieldFor(QUESTIONS[name]) }));
    const form = make(
        'form',
        {},
        ...fields.map(({ name, field }) => make('label', {}, QUESTIONS[name].label, field)),
        box('row', make('button', { type: 'submit', className: 'primary' }, 'Read it')),
    );
    const notice = post('alert', `How should ${file} be read?`, message, form);
    form.onsubmit = (event) => {
        event.preventDefault();
        notice.remove();
        const valueOf = ({ type, value }: (typeof fields)[0]['field']) => (type === 'number' ? Number(value) : value);
        retry(Object.fromEntries(fields.map(({ name, field }) => [name, valueOf(field)])));
    };
}
