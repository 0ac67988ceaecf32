// How each host finds a front matter, and what it tries when that is not valid YAML. One fault can defeat the repair of
// another, so the repairs are played through on the whole text. test/real-agents holds them to runs of the hosts.
import { isScalar, visit } from 'yaml';
import { memoize, memoizeByText } from '../../base/memoize';
import { isValues, type Values } from '../../base/values';
import { parseYaml, type SyntaxFault, type YamlFile } from '../../base/yaml/parse';
import type { Host } from '../../library/hosts';
import type { Instructions } from '../../library/instructions';
import type { Reaction, Reactions } from './reactions';

interface Reader {
  /** Captures the YAML. */
  fence: RegExp;
  repair?(yaml: string): string;
  takesTwice?(key: string): boolean;
  /** What it does when it finds no fields. */
  otherwise: Reaction;
}

const TO_LINE_OF_DASHES = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;
/** Python reads a lone CR as the end of a line. */
const TO_LEADING_DASHES = /^---[ \t]*[\r\n]([^]*?)[\r\n]---/;
const TOP_FIELD = /^([a-zA-Z_-]+): +(.+)$/gm;

const quote = (key: string, value: string): string => `${key}: ${JSON.stringify(value)}`;
const withoutTabs = (yaml: string): string => yaml.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
const withLineFeeds = (yaml: string): string => yaml.replaceAll('\r', '\n');

const READERS: Partial<Record<Host, Reader>> = {
  'agent-skills': { fence: /^---([^]*?)---/, repair: withLineFeeds, otherwise: 'refuses' },
  'claude-upload': { fence: TO_LEADING_DASHES, repair: withLineFeeds, takesTwice: () => true, otherwise: 'refuses' },
  'claude-code': {
    fence: /^---[ \t]*\n([^]*?)---/,
    // It also quotes the `>` or `|` that opens a block, which then breaks.
    repair: (yaml) =>
      withoutTabs(yaml).replace(TOP_FIELD, (line, key: string, value: string) =>
        /[{}[\]*&#!|>%@`]|: /.test(value) && !/^(["']).*\1$/.test(value) ? quote(key, value) : line,
      ),
    takesTwice: () => true,
    otherwise: 'losesFields',
  },
  codex: {
    fence: /^---[ \t]*\n([^]*?)\n[ \t]*---[ \t]*(?:\n|$)/,
    repair: (yaml) =>
      yaml.replace(/^([^:\r\n]+): +([^\s"'|>].*)$/gm, (line, key: string, value: string) =>
        /: |^[[{@`]/.test(value) ? quote(key, value) : line,
      ),
    takesTwice: (key) => !['name', 'description', 'metadata'].includes(key),
    otherwise: 'refuses',
  },
  'copilot-cli': { fence: TO_LINE_OF_DASHES, otherwise: 'refuses' },
  'gemini-cli': {
    fence: TO_LINE_OF_DASHES,
    repair(yaml) {
      const [name, description] = [/^[ \t]*name:(.*)/im.exec(yaml)?.[1], /^[ \t]*description:(.*)/im.exec(yaml)?.[1]];
      return name === undefined || description === undefined ? '' : JSON.stringify({ name, description });
    },
    otherwise: 'skips',
  },
  opencode: {
    fence: /^---[ \t]*\n([^]*?)\n---/,
    repair: (yaml) => withoutTabs(yaml).replace(/^(\w+): +([^\s"'].*:.*)$/gm, '$1: |-\n  $2'),
    otherwise: 'skips',
  },
};

/** What these hosts do with a front matter that has faults. */
export function reactionsToFaults(instructions: Instructions, hosts: readonly Host[]): Reactions {
  const reactions: Partial<Record<Reaction, Host[]>> = {};
  const lacksOnlyQuotes = instructions.frontMatter?.faults.every(({ unquoted }) => unquoted?.cause === 'colon');
  for (const host of hosts) {
    const reader = READERS[host];
    // The specification asks hosts to repair an unquoted colon, so those that were not run are taken to.
    if (reader ? fieldsReadBy(host, instructions) : lacksOnlyQuotes) continue;
    (reactions[reader?.otherwise ?? 'probablySkips'] ??= []).push(host);
  }
  return reactions;
}

/** Most hosts find the same text. */
const parserFor = memoize(({ source }: Instructions) => memoizeByText((text) => parseYaml({ ...source, text })));

/** Undefined where the host finds none, or was not run. */
export function fieldsReadBy(host: Host, instructions: Instructions): Values | undefined {
  const { source, opening } = instructions;
  const reader = READERS[host];
  const yaml = reader?.fence.exec(source.text.slice(opening?.start).replace(/\r\r?\n/g, '\n'))?.[1];
  if (!reader || yaml === undefined) return undefined;
  for (const text of new Set([yaml, reader.repair?.(yaml) ?? yaml])) {
    const file = parserFor(instructions)(text);
    const isTolerated = (fault: SyntaxFault): boolean => {
      const key = repeatedKey(file, fault);
      return key !== undefined && reader.takesTwice?.(key) === true;
    };
    if (file.faults.every(isTolerated) && isValues(file.root?.value)) return file.root.value;
  }
  return undefined;
}

/** The key that a fault lies on, if its map has had it before. */
export function repeatedKey({ root }: YamlFile, { location }: SyntaxFault): string | undefined {
  let repeated: string | undefined;
  visit(root?.node ?? null, {
    Map(_, { items }) {
      const keys = items.map(({ key }) => key).filter(isScalar);
      const key = keys.find(({ range }) => range?.[0] === location.start);
      if (key && keys.find(({ value }) => value === key.value) !== key) repeated = String(key.value);
    },
  });
  return repeated;
}
