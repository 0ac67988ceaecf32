import { useEffect, useState } from 'preact/hooks';
import type { HostMessage, PageMessage, View } from '../../src/map/api';
import { editor, onMessage } from '../shared/page';

export type Content = Exclude<HostMessage, { kind: 'tallies' | 'view' }>;

export function tell(message: PageMessage): void {
  editor.postMessage(message);
}

/** A command can ask for either view. */
export function useView(): [View, (view: View) => void] {
  const [view, setView] = useState<View>('map');
  useEffect(() => onMessage<HostMessage>((message) => message.kind === 'view' && setView(message.view)), []);
  return [view, setView];
}

/** What the extension last sent, with the results that have come since. */
export function useContent(): Content | undefined {
  const [content, setContent] = useState<Content>();
  useEffect(() => {
    tell({ kind: 'load' });
    return onMessage<HostMessage>((message) =>
      setContent((shown) => {
        if (message.kind === 'view') return shown;
        if (message.kind !== 'tallies') return message;
        return shown?.kind === 'map' ? { ...shown, tallies: { ...shown.tallies, ...message.tallies } } : shown;
      }),
    );
  }, []);
  return content;
}
