import { t } from '@vscode/l10n';
import type { SuiteOptions } from '../runner/suite';
import { printable } from './shared';

/** One line on standard error that says how far a run has got. Nothing is written unless that is a terminal. */
export class Progress {
  private total = 0;
  private finished = 0;
  private broken = 0;
  private readonly running = new Set<string>();

  readonly listeners: Pick<SuiteOptions, 'onPlan' | 'onStart' | 'onResult'> = {
    onPlan: (tests) => (this.total = tests.length),
    onStart: ({ skill }) => {
      this.running.add(skill);
      this.draw();
    },
    onResult: ({ skill, status }) => {
      this.running.delete(skill);
      this.finished++;
      if (status === 'failed' || status === 'errored') this.broken++;
      this.draw();
    },
  };

  clear(): void {
    this.write('');
  }

  private draw(): void {
    const counts = t('{0}/{1} done, {2} not passing', this.finished, this.total, this.broken);
    this.write(`${counts}  ${printable([...this.running].join(', ')).replaceAll('\n', ' ')}`);
  }

  private write(line: string): void {
    // With wrapping off, a long line cannot spill into rows that would never be cleared.
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K\x1b[?7l${line}\x1b[?7h`);
  }
}
