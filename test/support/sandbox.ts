import which from 'which';

/** Whether the tests of the sandbox can run. CI insists, so that a missing one fails there. */
export const hasSandbox =
  Boolean(process.env.SKILLWRIGHT_TEST_SANDBOX) ||
  which.sync(process.platform === 'darwin' ? 'sandbox-exec' : 'bwrap', { nothrow: true }) !== null;
