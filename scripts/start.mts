import { spawnSync } from 'node:child_process';

const LIBRARY = 'samples/library';

// The after-sales skill writes, but an example runs in a scratch folder of its own.
for (const command of [
  ['check', LIBRARY],
  ['test', LIBRARY, '--allow-side-effects'],
]) {
  console.log(`\n$ skillwright ${command.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...command], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

console.log(`
To open this library in VS Code:

  npm run package
  code --install-extension skillwright.vsix
  code ${LIBRARY}

Or open this folder in VS Code and press F5.`);
