import type { FullResult, Reporter, TestCase, TestResult } from '@playwright/test/reporter';

/** Ends the output with the line that .ci/run adds up. */
export default class Totals implements Reporter {
  private passed = 0;
  private failed = 0;

  onTestEnd(test: TestCase, { status, retry }: TestResult) {
    if (status === 'passed') this.passed++;
    else if (retry === test.retries) this.failed++;
  }

  onEnd({ status }: FullResult) {
    // A run can also fail outside any test, such as in its setup.
    if (status !== 'passed') this.failed ||= 1;
  }

  async onExit() {
    console.log(`\n${this.passed} passed, ${this.failed} failed`);
  }
}
