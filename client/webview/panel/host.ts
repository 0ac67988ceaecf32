import { createContext } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Answer, HostMessage, Method, Params, Reply, Topic } from '../../src/panel/api';
import { editor, onMessage } from '../shared/page';

/** False in Restricted Mode, where nothing may run. */
export const CanRun = createContext(false);

const waiting = new Map<number, (reply: Reply) => void>();
// A reply can outlive the page that asked, so ids do not start again when the view is reopened.
let lastId = Date.now();

onMessage<HostMessage>((message) => 'id' in message && waiting.get(message.id)?.(message));

/** Gives undefined where the request failed. The extension has then said why. */
export async function ask<Name extends Method>(method: Name, params: Params<Name>): Promise<Answer<Name> | undefined> {
  const id = ++lastId;
  const { answer } = await new Promise<Reply>((resolve) => {
    waiting.set(id, resolve);
    editor.postMessage({ id, method, params });
  });
  waiting.delete(id);
  return answer as Answer<Name> | undefined;
}

interface Asking<Name extends Method> {
  pauseMs?: number;
  pollMs?: number;
  /** For what the host gives only once: the next answer may replace this one before the page is drawn. */
  onAnswer?(answer: Answer<Name> | undefined): void;
}

/**
 * The answer to a request, kept up to date as its parameters and topics change. One request is in flight at a time,
 * and those that pile up behind it become one, so neither fast typing nor thousands of results can flood the page.
 */
export function useAnswer<Name extends Method>(
  method: Name,
  params: Params<Name>,
  topics: Topic[],
  { pauseMs = 0, pollMs = 0, onAnswer }: Asking<Name> = {},
): Answer<Name> | undefined {
  const [answer, setAnswer] = useState<Answer<Name>>();
  const query = useMemo(() => ({ params, isBusy: false, isOutdated: false }), []);
  query.params = params;

  async function refresh(): Promise<void> {
    query.isOutdated = true;
    if (query.isBusy) return;
    query.isBusy = true;
    while (query.isOutdated) {
      query.isOutdated = false;
      const latest = await ask(method, query.params);
      onAnswer?.(latest);
      setAnswer(latest);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    query.isBusy = false;
  }

  useEffect(() => void refresh(), [JSON.stringify(params)]);
  useEffect(
    () => onMessage<HostMessage>((message) => 'changed' in message && topics.includes(message.changed) && refresh()),
    [],
  );
  useEffect(() => {
    const timer = pollMs > 0 ? setInterval(refresh, pollMs) : undefined;
    return () => clearInterval(timer);
  }, []);
  return answer;
}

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
