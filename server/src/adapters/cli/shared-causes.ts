// Findings in many skills that have one cause, and that would bury the rest of a report.
import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { basename, dirname } from '../../protocol/paths';
import type { Diagnostic } from './check-report';

/** Such faults come from a template, a formatter or a wrong belief, and are mended alike wherever they are. */
const HABITS = new Set(
  `accidental-command angle-brackets argument-placeholder built-in-name byte-order-mark codex-settings crlf-script
  cut-by-comment duplicate-name fields-disagree folder-name front-matter-start home-path import-outside-skill
  invalid-field invalid-name invalid-plugin invisible-text link-outside-skill long-description manifest-schema
  missing-field missing-run-bit misspelt-key oversized-skill-md plugin-mismatch plugin-path unclosed-fence
  undeclared-package undiscovered-skill unfilled-variable unknown-tool unlisted-skill unread-triggers unreadable-file
  unsupported-field unusable-case yaml-syntax`.split(/\s+/),
);
const ABOUT_A_PATH = new Set(['broken-link', 'missing-file']);
const ABOUT_RIVALS = new Set(['duplicate-name', 'overlapping-skills']);
/** Their messages differ only in names and guesses. */
const OF_ONE_KIND = new Set([...ABOUT_A_PATH, ...ABOUT_RIVALS, 'unknown-option']);
/** One page or list needs one going over. */
const OF_A_FILE = new Set(['missing-run-bit', 'plugin-mismatch', 'stale-registry', 'unknown-tool', 'unusable-case']);
/** Quoted text, a tag, or a word with a digit, a slash or a dot inside. */
const PARTICULARS = /"[^"]*"|<[^<>]*>|[^\s。：，]*(?:[\d/\\]|\.\w)[^\s。：，]*(?<![.,])/g;

interface Cause {
  /** What findings of one rule and severity have in common, or false if this cause cannot be theirs. */
  keyOf(diagnostic: Diagnostic): string | false;
  fewest: number;
}

/** A finding goes with the first of these that enough others share. */
const CAUSES: Cause[] = [
  { fewest: 3, keyOf: (each) => HABITS.has(each.rule) && kindOf(each) },
  { fewest: 2, keyOf: ({ rule, severity, message }) => severity === 'warning' && HABITS.has(rule) && message },
  // So many of any kind are no separate slips, as where skills were copied without their files. Each key needs revoking.
  {
    fewest: 10,
    keyOf: (each) => each.rule !== 'committed-secret' && (OF_ONE_KIND.has(each.rule) ? each.rule : kindOf(each)),
  },
  { fewest: 3, keyOf: ({ rule, message }) => ABOUT_A_PATH.has(rule) && message },
  // Copies of a skill, such as one for each host.
  { fewest: 2, keyOf: ({ file, column, message }) => [...file.split('/').slice(-2), column, message].join('\n') },
  { fewest: 2, keyOf: (each) => OF_A_FILE.has(each.rule) && each.file },
  // The files that a page names and one folder lacks.
  {
    fewest: 2,
    keyOf: ({ rule, file, message }) => ABOUT_A_PATH.has(rule) && file + (/[\w./-]+\//.exec(message) ?? ''),
  },
  // The options that a page gives to one script.
  { fewest: 2, keyOf: ({ rule, file, message }) => rule === 'unknown-option' && file + message.split(' ', 1) },
  // Rivals that name each other.
  {
    fewest: 2,
    keyOf: ({ rule, file, related = [] }) =>
      ABOUT_RIVALS.has(rule) && related.reduce((first, each) => (each.file < first ? each.file : first), file),
  },
];

/** It comes after the baseline and `--changed`, which must see each skill's own finding. */
export function withSharedCausesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const once = diagnostics.filter(({ severity }) => severity === 'info');
  const left = new Set(diagnostics.filter(({ severity }) => severity !== 'info'));
  for (const { keyOf, fewest } of CAUSES) {
    const groups = groupedBy([...left].filter(keyOf), (each) => [each.rule, each.severity, keyOf(each)].join());
    for (const alike of groups.filter(({ length }) => length >= fewest)) {
      // Of rivals, the last tends to be the one passed over.
      once.push(asOne(ABOUT_RIVALS.has(alike[0].rule) ? (alike.toReversed() as typeof alike) : alike));
      for (const each of alike) left.delete(each);
    }
  }
  return [...once, ...left];
}

/** The opening of the message, less what is particular to its skill. The hosts and counts that follow may differ. */
function kindOf({ message, file }: Diagnostic): string {
  const general = message.replace(PARTICULARS, '').replaceAll(` ${basename(dirname(file))} `, ' ');
  return general.split(/[.:,] |[。：，]/, 1).join();
}

function asOne([first, ...others]: [Diagnostic, ...Diagnostic[]]): Diagnostic {
  const alike = others.map(({ file, line, column, endLine, endColumn, message }) => ({
    file,
    line,
    column,
    endLine,
    endColumn,
    message: message === first.message ? t('Also here.') : message,
  }));
  const message = `${first.message} ${t('Findings with the same cause: {0}.', others.length)}`;
  return { ...first, message, related: [...alike, ...(first.related ?? [])], sameCause: others.length };
}
