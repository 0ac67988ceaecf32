import '@vscode/codicons/dist/codicon.css';
import { config } from '@vscode/l10n';
import { render, type ComponentChild } from 'preact';
import './base.css';

interface Editor {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
}

declare function acquireVsCodeApi(): Editor;

export const editor = acquireVsCodeApi();

/** Renders into the page that `showPage` wrote, in the editor's language. */
export function mount(app: ComponentChild): void {
  config({ contents: JSON.parse(document.getElementById('translations')?.textContent ?? '{}') });
  render(app, document.getElementById('page') as HTMLElement);
}

/** Listens to the extension, until the returned function is called. */
export function onMessage<Message>(listener: (message: Message) => void): () => void {
  const receive = (event: MessageEvent<Message>): void => {
    if (event.origin === window.origin) listener(event.data);
  };
  window.addEventListener('message', receive);
  return () => window.removeEventListener('message', receive);
}
