import { useState } from 'preact/hooks';
import { editor } from '../shared/page';

const drafts = (editor.getState() ?? {}) as Record<string, unknown>;

export function keepDraft(key: string, value: unknown): void {
  drafts[key] = value;
  editor.setState(drafts);
}

/** State that outlives the page, which the editor discards whenever the view is hidden. */
export function useDraft<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  const update = (value: Value): void => {
    keepDraft(key, value);
    redraw({});
  };
  return [(drafts[key] as Value | undefined) ?? initial, update];
}
