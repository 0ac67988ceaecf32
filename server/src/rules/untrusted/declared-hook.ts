import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { onDeliveries } from './delivery';
import { frontMatterEntries } from './front-matter';
import { shown } from './shown';

/** Claude Code's and Codex's keys, then Copilot's. */
const COMMAND_KEYS = ['command', 'bash', 'powershell'];

export const declaredHook: Rule = {
  name: 'declared-hook',
  severity: 'warning',
  summary: 'The skill or its plugin has a hook.',
  reason: `A host runs a hook by itself at an event, such as the start of a session or each use of a tool, whatever the model
decides. Hooks are read from the front matter, and from a plugin's manifest, marketplace entry and \`hooks.json\`.`,
  bad: skillPage({ fields: 'hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: echo done' }),
  good: skillPage(),
  ...onDeliveries(function* ({ loaded, settings }) {
    for (const hooks of settings('hooks')) yield* hooksIn(hooks);
    for (const { field, location } of loaded.flatMap((page) => frontMatterEntries(page, 'hooks'))) {
      if (field) yield* hooksIn(field);
      else
        yield {
          message: t('These hooks are not valid YAML, but a host may repair and run them. Read them yourself.'),
          location,
        };
    }
  }),
};

function* hooksIn(hooks: Field): Generator<Problem> {
  for (const hook of hooks.descendants()) {
    const event = (): string => shown(eventOf(hook, hooks));
    for (const key of COMMAND_KEYS) {
      const command = hook.get(key);
      if (command?.text === undefined) continue;
      yield {
        message: t('At the event {0}, a hook runs {1}', event(), shown(commandLine(hook, key))),
        location: command.location,
      };
    }
    const [url, prompt, tool] = [hook.get('url'), hook.get('prompt'), hook.get('tool')];
    if (url?.text)
      yield {
        message: t('At the event {0}, a hook sends its data to {1}', event(), shown(url.text)),
        location: url.location,
      };
    if (prompt?.text)
      yield {
        message: t('At the event {0}, a hook tells a model {1}', event(), shown(prompt.text)),
        location: prompt.location,
      };
    if (tool?.text)
      yield { message: t('At the event {0}, a hook runs {1}', event(), shown(tool.text)), location: tool.location };
  }
}

/** Such as `PreToolUse Bash`, with the matcher. */
function eventOf(hook: Field, top: Field): string {
  const words: string[] = [];
  for (let field: Field | undefined = hook; field && field !== top; field = field.parent) {
    const matcher = field.get('matcher')?.text;
    if (matcher) words.unshift(matcher);
    if (typeof field.key === 'string' && field.key !== 'hooks') words.unshift(field.key);
  }
  return words.join(' ');
}

export function commandLine(entry: Field, key = 'command'): string {
  return [key, 'args'].flatMap((each) => entry.get(each)?.texts() ?? []).join(' ');
}
