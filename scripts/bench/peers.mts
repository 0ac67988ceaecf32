import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'pathe';

const FROM_NPM = ['skill-check@1.2.0', 'yaml-language-server@1.25.0'];
const FROM_PYPI = ['agnix==0.59.3', 'skillsaw==0.22.0'];

export interface Peers {
  /** By name, the command that checks the working folder. */
  linters: Record<string, string[]>;
  yamlServer: string;
}

/** None of the linters reaches the network or runs a library's code with these options. */
export function installPeers(folder: string): Peers {
  mkdirSync(folder);
  execSync(`npm install --prefix . --no-audit --no-fund --ignore-scripts ${FROM_NPM.join(' ')}`, {
    cwd: folder,
    stdio: 'ignore',
  });
  execFileSync('python3', ['-m', 'venv', `${folder}/venv`]);
  execFileSync(`${folder}/venv/bin/pip`, ['install', '--quiet', '--disable-pip-version-check', ...FROM_PYPI]);
  // agnix sends usage counts only for someone who has opted in, and then not with this.
  process.env.DO_NOT_TRACK = '1';

  const script = (name: string): string => {
    const root = `${folder}/node_modules/${name}`;
    return resolve(root, JSON.parse(readFileSync(`${root}/package.json`, 'utf8')).bin[name]);
  };
  const asJson = ['.', '--format', 'json'];
  return {
    linters: {
      'skill-check': [
        process.execPath,
        script('skill-check'),
        'check',
        ...asJson,
        '--no-security-scan',
        '--no-installs',
      ],
      agnix: [`${folder}/venv/bin/agnix`, ...asJson, '--max-files', '100000'],
      skillsaw: [`${folder}/venv/bin/skillsaw`, 'lint', ...asJson, '--no-custom-rules', '--no-plugins'],
    },
    yamlServer: script('yaml-language-server'),
  };
}
