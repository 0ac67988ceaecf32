/** A text, what its label says, and what was found. */
export interface Outcome {
  language: string | undefined;
  isFaulty: boolean;
  isFlagged: boolean;
}

const LANGUAGES = { en: 'English', zh: 'Chinese' };

/** Precision and recall as a Markdown table, with a row for each language of each rule and set of cases. */
export function scoreTable(sets: [rule: string, data: string, outcomes: Outcome[]][]): string {
  const ratio = (part: number, whole: number): string => (whole === 0 ? 'n/a' : (part / whole).toFixed(2));
  const rows = sets.flatMap(([rule, data, outcomes]) =>
    Object.entries(LANGUAGES).map(([code, language]) => {
      const cases = outcomes.filter((outcome) => outcome.language === code);
      const faulty = cases.filter(({ isFaulty }) => isFaulty).length;
      const flagged = cases.filter(({ isFlagged }) => isFlagged);
      const caught = flagged.filter(({ isFaulty }) => isFaulty).length;
      const counts = [cases.length, faulty, flagged.length - caught];
      return [`\`${rule}\``, data, language, ...counts, ratio(caught, flagged.length), ratio(caught, faulty)];
    }),
  );
  return [
    '| Rule | Data | Language | Cases | Faulty | False findings | Precision | Recall |',
    '| --- | --- | --- | --: | --: | --: | --: | --: |',
    ...rows.map((cells) => `| ${cells.join(' | ')} |`),
  ].join('\n');
}
