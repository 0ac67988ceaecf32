// Findings in many skills that have one cause, and that would bury the rest of a report.
import { groupedBy } from '../../base/groups';
import { basename, dirname } from '../../protocol/paths';
import type { Diagnostic } from './check-report';

/** Such faults come from a template, a formatter or a wrong belief, and are mended alike wherever they are. */
const HABITS =
  `accidental-command angle-brackets argument-placeholder built-in-name byte-order-mark codex-settings crlf-script
  cut-by-comment duplicate-name fields-disagree folder-name front-matter-start home-path import-outside-skill
  invalid-field invalid-name invalid-plugin invisible-text link-outside-skill long-description manifest-schema
  missing-field missing-run-bit misspelt-key oversized-skill-md plugin-mismatch plugin-path unclosed-fence
  undeclared-package undiscovered-skill unfilled-variable unknown-tool unlisted-skill unreachable-skill unread-triggers
  unreadable-file unsupported-field unusable-case yaml-syntax`.split(/\s+/);
const ABOUT_A_PATH = ['broken-link', 'missing-file'];
const ABOUT_RIVALS = ['duplicate-name', 'overlapping-skills'];
/** Quoted text, a tag, or a word with a digit, a slash or a dot inside. */
const PARTICULARS = /"[^"]*"|<[^<>]*>|[^\s。：，]*(?:[\d/\\]|\.\w)[^\s。：，]*(?<![.,])/g;

interface Cause {
  /** Every rule, if absent. */
  rules?: string[];
  fewest: number;
  /** What findings of one rule have in common. False leaves a finding out. */
  keyOf(diagnostic: Diagnostic): string | false;
}

/** A finding goes with the first of these that enough others share. */
const CAUSES: Cause[] = [
  { rules: HABITS, fewest: 3, keyOf: kindOf },
  {
    rules: [...HABITS, 'unknown-option'],
    fewest: 2,
    keyOf: ({ severity, message }) => severity === 'warning' && message,
  },
  { rules: ['home-path'], fewest: 2, keyOf: kindOf },
  // A report does not hold the key itself.
  {
    rules: ['committed-secret'],
    fewest: 2,
    keyOf: ({ column, endColumn, message }) => `${endColumn - column} ${message}`,
  },
  // So many are no separate slips, as where skills were copied without their files. Each key needs revoking, though.
  { rules: [...ABOUT_A_PATH, ...ABOUT_RIVALS, 'unknown-option'], fewest: 10, keyOf: ({ rule }) => rule },
  { fewest: 10, keyOf: (each) => each.rule !== 'committed-secret' && kindOf(each) },
  { rules: ABOUT_A_PATH, fewest: 3, keyOf: ({ message }) => message },
  // Copies of a skill, such as one for each host.
  { fewest: 2, keyOf: ({ file, column, message }) => [...file.split('/').slice(-2), column, message].join('\n') },
  // One page or list needs one going over: whole, for the files of one folder, or for the options of one script.
  {
    rules: ['missing-run-bit', 'plugin-mismatch', 'stale-registry', 'unknown-tool', 'unusable-case'],
    fewest: 2,
    keyOf: ({ file }) => file,
  },
  { rules: ABOUT_A_PATH, fewest: 2, keyOf: ({ file, message }) => file + (/[\w./-]+\//.exec(message) ?? '') },
  { rules: ['unknown-option'], fewest: 2, keyOf: ({ file, message }) => file + message.split(' ', 1) },
  {
    rules: ABOUT_RIVALS,
    fewest: 2,
    keyOf: ({ file, related = [] }) => [file, ...related.map((each) => each.file)].sort()[0] ?? file,
  },
];

export type Group = [Diagnostic, ...Diagnostic[]];

/** Only for people. In other formats, and in every count, each place is a finding, so that a new one always shows. */
export function groupedByCause(diagnostics: readonly Diagnostic[]): Group[] {
  const left = new Set(diagnostics);
  const shared = CAUSES.flatMap(({ rules, fewest, keyOf }) => {
    const candidates = [...left].filter((each) => (rules?.includes(each.rule) ?? true) && keyOf(each) !== false);
    const groups = groupedBy(candidates, (each) => `${each.rule} ${keyOf(each)}`).filter(
      ({ length }) => length >= fewest,
    );
    for (const each of groups.flat()) left.delete(each);
    return groups;
  });
  return [...shared, ...Array.from(left, (each): Group => [each])];
}

/** The opening of the message, less what is particular to its skill. The hosts and counts that follow may differ. */
function kindOf({ message, file }: Diagnostic): string {
  const general = message.replace(PARTICULARS, '').replaceAll(` ${basename(dirname(file))} `, ' ');
  return general.split(/[.:,] |[。：，]/, 1).join();
}
