// Messages over the scene. News fades, and a failure stays until it is dismissed or pushed out.
import { box, button, byId, make } from './dom.js';

const MOST = 3;
const NEWS_MILLISECONDS = 5000;

function post(role: 'status' | 'alert', title: string, text: string): HTMLElement {
    const notices = byId('notices');
    const close = button('×', () => {
        notice.remove();
    });
    close.ariaLabel = 'Dismiss';
    const notice = make('div', { className: 'notice', role }, box('', make('strong', {}, title), text), close);
    notices.append(notice);
    if (notices.childElementCount > MOST) notices.firstElementChild?.remove();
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
    const reason = reasonFor(thrown);
    post('alert', title, reason.charAt(0).toUpperCase() + reason.slice(1));
}
