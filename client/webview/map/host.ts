import { useEffect, useState } from 'preact/hooks';
import type { HostMessage, PageMessage, View } from '../../src/map/api';
import { editor, onMessage } from '../shared/page';

export type Content = Exclude<HostMessage, { kind: 'tallies' | 'view' }>;

export function tell(message: PageMessage): void {
  editor.postMessage(message);
}

/** What the extension last sent, with the results that have come since. A command can ask for either view. */
export function useHost(): { content?: Content; view: View; setView(view: View): void } {
  const [content, setContent] = useState<Content>();
  const [view, setView] = useState<View>('map');
  useEffect(() => {
    tell({ kind: 'load' });
    return onMessage<HostMessage>((message) => {
      if (message.kind === 'view') return setView(message.view);
      if (message.kind !== 'tallies') return setContent(message);
      setContent((shown) =>
        shown?.kind === 'map' ? { ...shown, tallies: { ...shown.tallies, ...message.tallies } } : shown,
      );
    });
  }, []);
  return { content, view, setView };
}
