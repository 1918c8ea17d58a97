// Messages over the scene. News fades or is pushed out by later news, and a failure stays until it is dismissed.
import { box, button, byId, make } from './dom.js';

const MOST_NEWS = 3;
const NEWS_MILLISECONDS = 5000;

/** It replaces any notice with the same title, which is about an earlier try at the same thing. */
export function post(role: 'status' | 'alert', title: string, text: string, ...more: Node[]): HTMLElement {
    const notices = byId('notices');
    const close = button('×', () => {
        notice.remove();
    });
    close.ariaLabel = 'Dismiss';
    const words = box('', make('strong', {}, title), text.charAt(0).toUpperCase() + text.slice(1), ...more);
    const notice = make('div', { className: 'notice', role }, words, close);
    for (const old of notices.querySelectorAll('strong'))
        if (old.textContent === title) old.closest('.notice')?.remove();
    notices.append(notice);
    for (const old of [...notices.querySelectorAll('[role=status]')].slice(0, -MOST_NEWS)) old.remove();
    notices.scrollTop = notices.scrollHeight;
    return notice;
}

export function tell(title: string, text: string): void {
    const notice = post('status', title, text);
    setTimeout(() => {
        notice.remove();
    }, NEWS_MILLISECONDS);
}

export const reasonFor = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

export function complain(title: string, thrown: unknown): void {
    post('alert', title, reasonFor(thrown));
}
