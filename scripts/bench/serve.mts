import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Inputs } from './inputs.mts';
import { CLI, ms, repeated, spread, timed, type Row } from './measure.mts';

const QUERY = { name: 'query-database', parameters: { select_sql: 'SELECT 1' } };
const LOG = { name: 'analyze-log', parameters: { log_path: 'skills/analyze-log/examples/checkout.log' } };

/** Through the SDK's own client. The times include the skills' own work. */
export async function* benchServe(inputs: Inputs): AsyncGenerator<Row> {
  for (const [what, cwd] of [
    ['the sample library', inputs.samples],
    ['the corpus as one library', inputs.oneLibrary],
  ] as const) {
    const client = new Client({ name: 'bench', version: '1' });
    const env = { SKILLWRIGHT_HOME: `${inputs.samples}/../home` };
    const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve'], cwd, env });
    const calls = async (name: string, parameters: Record<string, unknown>): Promise<string> => {
      const [first = NaN, ...later] = await repeated(101, async () => {
        const answer = await client.callTool({ name, arguments: parameters });
        if (answer.isError) throw new Error(JSON.stringify(answer));
      });
      return `first ${ms(first)}; then ${spread(later)}`;
    };
    yield { work: `\`serve\` start, in ${what}`, ours: ms(await timed(() => client.connect(transport))) };
    yield {
      work: `\`find_skills\`, in ${what}`,
      ours: await calls('find_skills', { question: 'Which errors are in this log?' }),
    };
    if (cwd === inputs.samples) {
      yield { work: '`run_skill` of a Python function', ours: await calls('run_skill', QUERY) };
      yield { work: '`run_skill` of a TypeScript function', ours: await calls('run_skill', LOG) };
    }
    await client.close();
  }
}
