// Times eval beside skillgrade, on the same agent and cases, with a model that takes a second to reply.
// docs/figures.md has the commands.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { scriptedModel } from './scripted-model';
import { followingTides, TIDES } from './tides';
import { newUser, plant } from './users';

const [CASES, RUNS] = [5, 3];
const PEER = `${process.argv[2]}/node_modules/skillgrade/bin/skillgrade.js`;
const SDK = '/opt/node_modules/@anthropic-ai';
const CLAUDE = `${SDK}/${readdirSync(SDK).find((name) => /^claude-agent-sdk-linux-\w+$/.test(name))}/claude`;

const model = await scriptedModel(followingTides('claude-code'), { delayMs: 1_000 });
const env = { ...process.env, ...newUser('claude-code', model.url), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
const folder = mkdtempSync('/tmp/bench-');
const questions = Array.from({ length: CASES }, (_, index) => `When is high water on day ${index + 1}?`);
const grader = { type: 'deterministic', run: `grep -qs noon tide.txt && echo '{"score": 1}' || echo '{"score": 0}'` };
const cases = {
  version: '1',
  defaults: { agent: 'command', command: `${CLAUDE} -p --allowedTools Skill,Bash`, provider: 'local', trials: RUNS },
  tasks: questions.map((instruction, index) => ({ name: `day-${index}`, instruction, graders: [grader] })),
};
plant(folder, { 'skills/tides/SKILL.md': TIDES, 'skills/tides/eval.yaml': cases, 'baseline/empty/eval.yaml': cases });

async function measure(work: string, cwd: string, args: string[], sign: RegExp) {
  const [started, before] = [performance.now(), model.requests.length];
  const child = spawn(process.execPath, args, { cwd: `${folder}/${cwd}`, env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await once(child, 'close');
  if (!sign.test(output)) throw new Error(`${work} went wrong:\n${output}`);
  console.log(
    `| ${work} | ${((performance.now() - started) / 1000).toFixed(1)} s | ${model.requests.length - before} |`,
  );
}

const ours = [resolve('dist/cli.js'), 'eval', '--agent', 'claude-code', '--runs', String(RUNS), '--yes'];
const peer = [PEER, `--parallel=${RUNS}`];
console.log('| Work | Time | Model requests |\n| --- | --- | --- |');
await measure('Skillwright, both arms', '.', ours, /helps/);
appendFileSync(`${folder}/skills/tides/SKILL.md`, 'Be brief.\n');
await measure('Skillwright, after an edit of the skill', '.', ours, /helps/);
plant(folder, { 'skills/tides/eval.yaml': JSON.stringify(cases).replaceAll('-qs noon', '-qs ^noon') });
await measure('Skillwright, after an edit of the checks', '.', ours, /helps/);
await measure('skillgrade, with the skill', 'skills/tides', peer, /100\.0%/);
await measure('skillgrade, without it', 'baseline/empty', peer, /\b0\.0%/);
model.close();
