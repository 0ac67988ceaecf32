// The forms of SKILL.md that are put before each host. A form's key is its folder, and its name unless it says otherwise.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

interface Parts {
  name: string;
  /** Opens and closes with words that no other form has, so that a prompt shows whether it arrived, and whole. */
  text: string;
  opens: string;
  closes: string;
}

type Content = string | Buffer;

interface Layout {
  /** Below the skills folder. */
  path?: string;
  content: Content;
  others?: Record<string, Content>;
  /** The file or folder is moved out of the skills folder, and a link takes its place. */
  link?: 'file' | 'folder';
  /** The description, where it cannot be the usual one. */
  says?: string;
  /** The hosts whose model should not be told of the skill. */
  hiddenFrom?: RegExp;
}

type Form = (parts: Parts) => Content | Layout;

const BODY = '# Almanac\nRead the table.\n';
const fenced = (...lines: string[]) => `---\n${lines.join('\n')}\n---\n${BODY}`;
const usual = ({ name, text }: Parts, ...more: string[]) => fenced(`name: ${name}`, `description: ${text}`, ...more);
const adding = (lines: string) => (parts: Parts) => usual(parts, lines);
const described = (write: (parts: Parts) => string) => (parts: Parts) => usual({ ...parts, text: write(parts) });
const around = (middle: string) => described(({ opens, closes }) => `${opens} ${middle} ${closes}`);
const changed = (from: string | RegExp, to: string) => (parts: Parts) => usual(parts).replace(from, to);
const at = (path: string) => (parts: Parts) => ({ path: path.replace('*', parts.name), content: usual(parts) });
const named =
  (name: string, folder = name) =>
  (parts: Parts) => ({ path: `${folder}/SKILL.md`, content: usual({ ...parts, name }) });
const long = (length: number, filler = 'x') =>
  described(({ opens, closes }) => `${opens} ${filler.repeat(length - opens.length - closes.length - 2)} ${closes}`);
const hiddenBy = (lines: string) => (parts: Parts) => ({ content: usual(parts, lines), hiddenFrom: /./ });
const hiddenFromCodexBy = (flag: string) => (parts: Parts) => ({
  content: usual(parts),
  others: { [`${parts.name}/agents/openai.yaml`]: `policy:\n  allow_implicit_invocation: ${flag}\n` },
  hiddenFrom: /codex/,
});

/** These must arrive whole. They sort first and last, and are as long as may be, so a budget would cut them. */
export const CONTROLS = ['0-control', 'zz-control'];

export const FORMS: Record<string, Form> = {
  ...Object.fromEntries(CONTROLS.map((name) => [name, long(1024)])),

  // Encodings and line endings
  crlf: changed(/\n/g, '\r\n'),
  'mixed-endings': changed('\n', '\r\n'),
  'lone-cr': changed(/\n/g, '\r'),
  'doubled-cr': changed(/\n/g, '\r\r\n'),
  bom: changed(/^/, '\ufeff'),
  'bom-crlf': (parts) => `\ufeff${usual(parts).replaceAll('\n', '\r\n')}`,
  'utf-16': (parts) => Buffer.from(`\ufeff${usual(parts)}`, 'utf16le'),
  'latin-1-body': (parts) => Buffer.from(`${usual(parts)}Caf\xe9\n`, 'latin1'),
  'control-character': around('\x1b[1m'),
  'no-break-space': around('high\u00a0water'),

  // The lines of dashes
  'blank-line-first': changed(/^/, '\n'),
  'comment-first': changed(/^/, '<!-- draft -->\n'),
  'heading-first': changed(/^/, '# Almanac\n'),
  'space-before-opening': changed(/^/, ' '),
  'space-after-opening': changed('---', '--- '),
  'tab-after-opening': changed('---', '---\t'),
  'space-after-closing': changed('\n---', '\n--- '),
  'four-dashes-close': changed('\n---', '\n----'),
  'never-closed': changed('\n---', ''),
  'closed-by-dots': changed('\n---', '\n...'),
  'no-opening': changed('---\n', ''),
  'no-front-matter': () => BODY,
  'empty-front-matter': () => `---\n---\n${BODY}`,
  'empty-file': () => '',
  'no-body': changed(BODY, ''),
  'no-last-newline': changed(`\n${BODY}`, ''),
  'rules-in-body': (parts) => `${usual(parts)}\n---\n\nMore.\n\n---\n`,
  'dashes-in-value': around('high --- low'),
  'dashes-in-quotes': described(({ opens, closes }) => `"${opens} --- ${closes}"`),
  'dashes-in-comment': changed('\ndescription', '\n# ----- text -----\ndescription'),
  'dashes-in-last-comment': adding('# -----'),
  'dashes-in-block': described(({ opens, closes }) => `|\n  ${opens}\n  ---\n  ${closes}`),

  // Valid YAML
  'double-quoted': described(({ opens, closes }) => `"${opens}: \\"high\\" #1 ${closes}"`),
  'single-quoted': described(({ opens, closes }) => `'${opens}: it''s ${closes}'`),
  folded: described(({ opens, closes }) => `>-\n  ${opens}: yes\n  ${closes}`),
  literal: described(({ opens, closes }) => `|\n  ${opens}\n\n  ${closes}`),
  continued: described(({ opens, closes }) => `${opens}\n  ${closes}`),
  'on-next-line': described(({ text }) => `\n  ${text}`),
  'yaml-comments': changed('\nname', '\n# A note\n\nname'),
  'quoted-keys': changed(/^(name|description):/gm, '"$1":'),
  'space-before-colon': changed(/^(name|description):/gm, '$1 :'),
  'all-indented': changed(/^(name|description):/gm, '  $1:'),
  'tab-after-colon': changed('description: ', 'description:\t'),
  json: ({ name, text }) => fenced(JSON.stringify({ name, description: text })),
  anchor: ({ name, text }) => fenced(`name: &n ${name}`, `description: ${text}`, 'metadata:\n  id: *n'),
  'standard-tag': described(({ text }) => `!!str ${text}`),
  'cut-by-hash': around('berth #4'),
  'hash-in-word': around('C# and a.b/#c'),
  'address-in-value': around('https://example.org/a at 12:30'),
  'tag-in-value': around('<port>'),
  'arrow-in-value': around('ebb -> flood'),

  // Faulty YAML
  colon: around('steps: ebb'),
  'colon-crlf': (parts) => around('steps: ebb')(parts).replaceAll('\n', '\r\n'),
  'colon-at-end': described(({ text }) => `${text}:`),
  'colon-and-quotes': around('steps: "ebb" or flood'),
  'colon-then-continued': described(({ opens, closes }) => `${opens} steps: ebb\n  ${closes}`),
  'colon-in-second-line': described(({ opens, closes }) => `${opens}\n  in two steps: ebb ${closes}`),
  'colon-in-other-key': adding('compatibility: Needs: git'),
  'colon-in-hyphenated-key': adding('argument-hint: port: name'),
  'colon-in-nested-key': adding('metadata:\n  note: Needs: git'),
  'starts-with-at': described(({ text }) => `@${text}`),
  'starts-with-backtick': described(({ text }) => `\`tide\` ${text}`),
  'starts-with-star': described(({ text }) => `**Tides** ${text}`),
  'starts-with-bracket': described(({ text }) => `[Beta] ${text}`),
  'starts-with-bang': described(({ text }) => `!beta ${text}`),
  'starts-with-quote': described(({ text }) => `"Tides" ${text}`),
  'hint-of-two-brackets': adding('argument-hint: [port] [day]'),
  'block-and-two-brackets': ({ name, text }) =>
    fenced(`name: ${name}`, `description: >\n  ${text}`, 'argument-hint: [port] [day]'),
  'block-and-colon': ({ name, text }) =>
    fenced(`name: ${name}`, `description: |\n  Steps: ebb: ${text}`, 'compatibility: Needs: git'),
  'colon-and-hash': around('steps: berth #4'),
  'colon-in-list-item': adding('tags:\n  - sea: tides: ebb'),
  'open-quote': described(({ text }) => `"${text}`),
  'inner-quotes': described(({ opens, closes }) => `"${opens} "ebb" ${closes}"`),
  'inner-apostrophe': described(({ opens, closes }) => `'${opens} it's ${closes}'`),
  'bad-escape': described(({ opens, closes }) => `"${opens} \\d ${closes}"`),
  'open-bracket': adding('allowed-tools: [Read, Grep'),
  'tab-indent': adding('metadata:\n\tauthor: Ada'),
  'uneven-indent': adding('metadata:\n    author: Ada\n  year: "1843"'),
  'stray-line': adding('Read the table first'),
  'key-twice': adding('license: MIT\nlicense: ISC'),
  'description-twice': (parts) => usual(parts, `description: ${parts.text}`),
  'nested-key-twice': adding('metadata:\n  author: Ada\n  author: Mary'),
  'unknown-alias': adding('license: *mit'),
  'no-space-after-colon': changed('description: ', 'description:'),
  'full-width-colon': changed('description: ', 'description：'),
  'list-at-top': ({ name, text }) => fenced(`- name: ${name}`, `  description: ${text}`),

  // Types of values
  'no-name': ({ text }) => fenced(`description: ${text}`),
  'null-name': ({ text }) => fenced('name:', `description: ${text}`),
  'empty-name': ({ text }) => fenced('name: ""', `description: ${text}`),
  'list-as-name': (parts) => usual({ ...parts, name: `[${parts.name}]` }),
  'number-as-name': named('1843'),
  'no-description': ({ name }) => fenced(`name: ${name}`),
  'null-description': described(() => ''),
  'empty-description': described(() => '""'),
  'list-as-description': described(({ text }) => `\n  - ${text}`),
  'map-as-description': described(({ text }) => `\n  en: ${text}`),
  'number-as-description': (parts) => ({ content: usual({ ...parts, text: '1843.5' }), says: '1843.5' }),
  'capital-keys': changed('description', 'Description'),
  'text-as-metadata': adding('metadata: by Ada'),
  'list-as-metadata': adding('metadata:\n  - Ada'),
  'null-metadata': adding('metadata:'),
  'nested-metadata': adding('metadata:\n  version: 1.0\n  tags:\n    - sea'),
  'flow-metadata': adding('metadata: {author: Ada}'),
  'deep-flow-metadata': adding('metadata:\n  own:\n    tags: [sea]'),
  'list-as-hint': adding('argument-hint: [port]'),
  'null-hint': adding('argument-hint:'),
  'number-as-hint': adding('argument-hint: 3'),
  'null-license': adding('license:'),
  'null-compatibility': adding('compatibility:'),
  'list-as-short-description': adding('metadata:\n  short-description:\n    - Tides'),
  'list-as-model': adding('model:\n  - sonnet'),
  'quoted-hint': adding('argument-hint: "[port]"'),
  'list-as-license': adding('license:\n  - MIT'),
  'list-as-compatibility': adding('compatibility:\n  - git'),
  'tools-as-text': adding('allowed-tools: Read Bash(git log:*)'),
  'tools-as-list': adding('allowed-tools:\n  - Read'),
  'tools-in-brackets': adding('allowed-tools: [Read, Grep]'),
  'map-among-tools': adding('allowed-tools:\n  - Bash(git: log)'),
  'tools-as-map': adding('allowed-tools:\n  Read: true'),
  'null-tools': adding('allowed-tools:'),
  'own-keys': adding('version: 1.0.0\nauthor: Ada'),

  // Names
  capitals: named('Tide-Table'),
  underscore: named('tide_table'),
  space: named('tide chart'),
  dot: named('tide.v2'),
  'name-with-colon': named('sea:tide'),
  'name-with-slash': named('sea/ebb', 'sea-ebb'),
  'name-with-brackets': named('tide(new)'),
  'two-hyphens': named('tide--list'),
  'hyphen-first': named('-tide'),
  'hyphen-last': named('tide-'),
  'digit-first': named('7-seas'),
  'chinese-name': named('潮汐表'),
  'accented-name': named('marée'),
  'name-of-64': named('n'.repeat(64)),
  'name-of-65': named('m'.repeat(65)),
  'unlike-folder': named('other-name', 'unlike-folder'),
  twins: (parts) => ({ content: usual(parts), others: { 'twins-copy/SKILL.md': usual(parts) } }),

  // Lengths
  'length-1024': long(1024),
  'length-1025': long(1025),
  'length-1536': long(1536),
  'length-1537': long(1537),
  'chinese-1024': long(1024, '潮'),
  'chinese-1025': long(1025, '潮'),
  'emoji-600': long(600, '🌊'),
  'emoji-1000': long(1000, '🌊'),
  'compatibility-501': adding(`compatibility: ${'x'.repeat(501)}`),

  // The file and its folder
  'lowercase-file': at('*/skill.md'),
  'capital-extension': at('*/SKILL.MD'),
  'in-a-category': at('sea/*/SKILL.md'),
  'five-deep': at('a/b/c/d/*/SKILL.md'),
  'six-deep': at('a/b/c/d/e/*/SKILL.md'),
  'seven-deep': at('a/b/c/d/e/f/*/SKILL.md'),
  'hidden-folder': named('hidden-folder', '.hidden-folder'),
  'in-hidden-category': at('.drafts/*/SKILL.md'),
  'synced-folder': named('synced'),
  'linked-folder': (parts) => ({ content: usual(parts), link: 'folder' }),
  'linked-file': (parts) => ({ content: usual(parts), link: 'file' }),

  // Settings that hide a skill
  'people-only': hiddenBy('disable-model-invocation: true'),
  'people-only-quoted': hiddenBy('disable-model-invocation: "true"'),
  'people-only-yes': hiddenBy('disable-model-invocation: yes'),
  'false-in-quotes': adding('disable-model-invocation: "false"'),
  'null-flag': adding('user-invocable:'),
  'model-only': adding('user-invocable: false'),
  'model-only-no': adding('user-invocable: no'),
  'codex-people-only': hiddenFromCodexBy('false'),
  'codex-wrong-type': hiddenFromCodexBy('never'),
  nobody: hiddenBy('disable-model-invocation: true\nuser-invocable: false'),
};

export type WrittenForm = ReturnType<typeof writeForm>;

export function writeForm(skillsFolder: string, name: string) {
  const [opens, closes] = [`Opens_${name}_`, `closes_${name}_`];
  const made = FORMS[name]({ name, opens, closes, text: `${opens} Use when asked for tides. ${closes}` });
  const layout: Layout = typeof made === 'string' || Buffer.isBuffer(made) ? { content: made } : made;
  const { path = `${name}/SKILL.md`, content, others = {}, link, says, hiddenFrom } = layout;
  for (const [to, bytes] of Object.entries({ ...others, [link ? `../../store/${path}` : path]: content })) {
    mkdirSync(dirname(`${skillsFolder}/${to}`), { recursive: true });
    writeFileSync(`${skillsFolder}/${to}`, bytes);
  }
  if (link === 'folder') symlinkSync(`../../store/${name}`, `${skillsFolder}/${name}`);
  if (link === 'file') {
    mkdirSync(`${skillsFolder}/${name}`);
    symlinkSync(`../../../store/${path}`, `${skillsFolder}/${path}`);
  }
  const folders = [path, ...Object.keys(others)].filter((each) => /skill\.md$/i.test(each)).map(dirname);
  return { name, folders, opens: says ?? opens, closes: says ?? closes, hiddenFrom };
}
