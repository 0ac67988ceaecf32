import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';

async function statuses(cwd: string, args: string[] = []) {
  const { results } = (await skillwright(['test', '--format', 'json', ...args], { cwd })).json();
  return results.filter((result: any) => result.kind === 'run').map((result: any) => result.status + result.message);
}

test('an accepted example passes, on an error path and with a JSON output too', async () => {
  const examples = (code: number, count: number) => `- entry: run.py
  args: [${code}]
  exit: ${code}
  result: |
    done
  outputs:
    out.json: { count: ${count} } # rows
`;
  const cwd = temporaryFolder({
    'skills/demo/SKILL.md': '---\nname: demo\ndescription: Counts.\n---\n',
    'skills/demo/run.py': `import sys\nopen("out.json", "w").write('{"count": 2, "more": 1}')\nprint("done")\nsys.exit(int(sys.argv[1]))\n`,
    'skills/demo/examples/a.yaml': examples(0, 1) + examples(3, 1),
  });
  await statuses(cwd, ['--update']);
  expect(readFileSync(`${cwd}/skills/demo/examples/a.yaml`, 'utf8')).toBe(examples(0, 2) + examples(3, 2));
  expect(await statuses(cwd)).toEqual(['passed', 'passed']);
});
