import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { saveCall } from '../../server/src/editing/save-example';
import { Runner } from '../../server/src/execution/runner';
import { entryOf } from '../../server/src/library/entry';
import { createFolders, writeEdits } from '../../server/src/library/files/write';
import { openWorkspace } from '../../server/src/library/workspace';
import { skillwright, temporaryFolder } from '../support/library';

const ENTRY = `import datetime, os, time, uuid

def execute_skill(parameters, context):
    return {
        "data": {"id": parameters["id"] + 1, "report": os.path.abspath("report.csv"), "ratio": 1 / 3, "here": __file__},
        "summary": f"Made {uuid.uuid4()} at {datetime.datetime.now().isoformat()}",
        "meta": {"latency_ms": time.perf_counter(), "at": time.time(), "key": os.environ["SHOP_TOKEN"]},
    }
`;

const SCRIPT = `import sys, time
print(len(open(sys.argv[1]).readlines()), "rows for", sys.argv[2])
print(f"Done in {time.perf_counter():.6f}s")
`;

async function statuses(cwd: string, args: string[] = [], env = {}) {
  const { results } = (await skillwright(['test', '--format', 'json', ...args], { cwd, env })).json();
  return results.filter((result: any) => result.kind === 'run').map((result: any) => result.status + result.message);
}

test('real calls, once saved, pass in another run with another secret', async () => {
  const cwd = temporaryFolder({
    'skills/demo/SKILL.md': '---\nname: demo\ndescription: Makes reports.\n---\n',
    'skills/demo/entry.py': ENTRY,
    'skills/demo/scripts/count.py': SCRIPT,
    'skills/demo/assets/rows.csv': 'a\nb\n',
  });
  const runner = new Runner();
  onTestFinished(() => runner.dispose());
  const env = { SHOP_TOKEN: 'first-secret' };
  const fixture = `${cwd}/skills/demo/assets/rows.csv`;
  const calls = [
    { parameters: { id: 9007199254740993123n } },
    { entry: 'scripts/count.py', args: ['rows.csv', '007'], files: [fixture] },
  ];
  for (const call of calls) {
    const workspace = openWorkspace([cwd]);
    const skill = workspace.skills[0]!;
    const entry = entryOf(skill, call);
    const fixtures = call.files?.map((from) => ({ from, to: 'rows.csv' }));
    const { report } = await runner.call({ ...call, skill, library: workspace.libraryOf(skill), entry, fixtures, env });
    const proposal = saveCall(skill, { ...call, report }, env);
    if ('refusal' in proposal) throw new Error(proposal.refusal);
    const { creates = [], edits = [] } = proposal.changes;
    await createFolders(skill.folder, creates);
    await writeEdits(edits, workspace.files);
  }
  expect(readFileSync(`${cwd}/skills/demo/examples/examples.yaml`, 'utf8')).toContain('id: 9007199254740993124');
  expect(await statuses(cwd, [], { SHOP_TOKEN: 'second-secret' })).toEqual(['passed', 'passed']);
});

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
