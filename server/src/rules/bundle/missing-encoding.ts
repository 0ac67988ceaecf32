import { t } from '@vscode/l10n';
import { insert, type TextEdit } from '../../base/changes';
import { memoizeBriefly } from '../../base/memoize';
import { withOthers } from '../../base/problem';
import { lineAt, type Location, type SourceFile } from '../../base/source';
import { callsOf, literalOf, pythonOf, resolved, type Call } from '../../library/bundle/python';
import { languageOf } from '../../library/bundle/scripts';
import { usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';

/** Decides only whether the script is worth reading closely. */
const SUSPECT = /(?:(?<![\w.])open|\.(?:read|write)_text)\((?!.*(?:encoding|["'][rwa]b["']))/;
const BEYOND_ASCII = /\P{ASCII}|ensure_ascii|allow_unicode/u;
const NEVER_ON_WINDOWS = /^import (?:fcntl|termios|pwd)|["']\/(?:proc|sys|etc)\/|osascript/m;

const FOR_ANOTHER_SYSTEM = /\b(?:macOS|Linux|Ubuntu|CUDA|nvidia-smi|docker (?:run|exec))\b/;

export const missingEncoding: Rule = {
  name: 'missing-encoding',
  severity: 'info',
  summary: 'Python reads or writes text without naming its encoding.',
  reason: `Before version 3.15, Python on Windows uses the system's code page, so a UTF-8 file with one curly quote or Chinese
word is garbled or stops the script. Pass \`encoding="utf-8"\` to \`open\`, \`read_text\` and \`write_text\`. A skill gets one
finding, whose fix mends every place. A script in plain ASCII that only writes, or reads back what it wrote, is left alone, and
so is a skill that is for Linux or macOS alone.`,
  bad: scriptSkill('print(open("ports.txt").read())\n'),
  good: scriptSkill('print(open("ports.txt", encoding="utf-8").read())\n'),
  checkSkill(skill) {
    const places = usedScriptsOf(skill).flatMap(placesIn);
    const first = places.find(({ isAtRisk }) => isAtRisk);
    const notes = skill.instructions?.source.text ?? '';
    if (!first || notes.includes('PYTHONUTF8') || (FOR_ANOTHER_SYSTEM.test(notes) && !notes.includes('Windows')))
      return [];
    const message = t(
      'This uses the code page of the system on Windows, which garbles UTF-8 text. Add encoding="utf-8".',
    );
    const fixes = [{ title: t('Add encoding="utf-8"'), safe: false, edits: places.map(({ edit }) => edit) }];
    return [
      withOthers({ message, location: first.location, fixes }, [first, ...places.filter((place) => place !== first)]),
    ];
  },
};

const placesIn = memoizeBriefly((source: SourceFile): { location: Location; edit: TextEdit; isAtRisk: boolean }[] => {
  const { path, text } = source;
  if (languageOf(source) !== 'python' || !SUSPECT.test(text) || NEVER_ON_WINDOWS.test(text)) return [];
  const calls = callsOf(pythonOf(source));
  const written = new Set(calls.filter(isWrite).map((call) => fileOf(call, text)));
  const mayWriteMore = BEYOND_ASCII.test(text.replace(/^[ \t]*#.*/gm, ''));
  return calls
    .filter((call) => usesCodePage(call, source))
    .map((call) => {
      const { name, group } = call;
      const last = group.items?.at(-1)?.at(-1);
      const edit = insert(path, last?.end ?? group.start + 1, `${last ? ', ' : ''}encoding="utf-8"`);
      const isAtRisk = isWrite(call) ? mayWriteMore : mayWriteMore || !written.has(fileOf(call, text));
      return { location: { path, start: group.start - name.length, end: group.start }, edit, isAtRisk };
    });
});

function modeOf({ name, args, keywords }: Call): string | undefined {
  if (name !== 'open') return /^(?:read|write)_text$/.test(name) ? name.charAt(0) : undefined;
  const given = keywords.get('mode') ?? args[1];
  return given ? literalOf(given) : 'r';
}

function isWrite(call: Call): boolean {
  return /[wax]/.test(modeOf(call) ?? '');
}

/** The expression that names the file. */
function fileOf({ name, owner, args: [file] }: Call, text: string): string {
  return name === 'open' ? text.slice(file?.[0]?.start ?? 0, file?.at(-1)?.end ?? 0) : owner;
}

function usesCodePage(call: Call, source: SourceFile): boolean {
  const { name, owner, args, keywords, hasSpread, start, end } = call;
  const { text } = source;
  if (hasSpread || keywords.has('encoding')) return false;
  const mode = modeOf(call);
  const isText = name === 'open' ? !owner && args.length < 4 : owner !== '' && args.length === Number(mode === 'w');
  if (!isText || !mode || mode.includes('b') || /devnull|\/dev\//.test(text.slice(start, end))) return false;
  const constant = name === 'write_text' ? literalOf(resolved(pythonOf(source), args[0])) : undefined;
  if (constant !== undefined && /^\p{ASCII}*$/u.test(constant)) return false;
  const nextLines = text
    .slice(lineAt(text, start).start, end + 200)
    .split('\n', 3)
    .join();
  return mode.startsWith('r') || !nextLines.includes('json.dump') || nextLines.includes('ensure_ascii');
}
