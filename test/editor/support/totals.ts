import { readFileSync } from 'node:fs';
import type { FullResult, Reporter, TestCase, TestResult } from '@playwright/test/reporter';

/** Ends the output with the line that .ci/run adds up. */
export default class Totals implements Reporter {
  private passed = 0;
  private failed = 0;

  onTestEnd(test: TestCase, { status, retry, attachments }: TestResult) {
    if (status === 'passed') this.passed++;
    else if (retry === test.retries) this.failed++;
    // Of a run on another machine, the log may be all that is left.
    const screen = attachments.find(({ name }) => name === 'error-context')?.path;
    if (screen) console.log(/^# Page snapshot$[^]*?^```$/m.exec(readFileSync(screen, 'utf8'))?.[0] ?? '');
  }

  onEnd({ status }: FullResult) {
    // A run can also fail outside any test, such as in its setup.
    if (status !== 'passed') this.failed ||= 1;
  }

  async onExit() {
    console.log(`\n${this.passed} passed, ${this.failed} failed`);
  }
}
