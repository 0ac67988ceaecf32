import { cpSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { layOut } from '../../client/webview/map/layout';
import { LIBRARY_MAP, type LibraryMap } from '../../server/src/protocol/map';
import { RANK } from '../../server/src/protocol/panel';
import { LIST_SKILLS } from '../../server/src/protocol/skills';
import { Editor } from './editor.mts';
import type { Inputs } from './inputs.mts';
import { CLI, median, ms, repeated, spread, timed, type Row } from './measure.mts';

const SKILL = 'skills/query-database';
const KEYSTROKE_GAP_MILLISECONDS = 25;
const SETTLE_MILLISECONDS = 3000;

/** The same manifest is edited in each workspace, and by the peer. */
export async function* benchLanguageServer(inputs: Inputs): AsyncGenerator<Row> {
  const workspaces = {
    'the sample library': inputs.samples,
    'the sample library many times over': inputs.manySamples,
    'the corpus': inputs.corpus,
    'the corpus as one library': inputs.oneLibrary,
    'ten times the corpus': inputs.tenfold,
  };
  for (const [what, root] of Object.entries(workspaces)) {
    if (root !== inputs.samples) cpSync(`${inputs.samples}/${SKILL}`, `${root}/${SKILL}`, { recursive: true });
    const ours = await session([CLI, 'lsp'], root);
    const peer = root === inputs.corpus ? await session([inputs.peers.yamlServer], root) : undefined;
    for (const [work, figure] of Object.entries(ours))
      yield { work: `${work}, in ${what}`, ours: figure, peers: { 'yaml-language-server': peer?.[work] } };
    if (root !== inputs.samples) rmSync(`${root}/${SKILL}`, { recursive: true });
  }
}

async function session(args: string[], root: string): Promise<Record<string, string>> {
  const path = `${root}/${SKILL}/manifest.yaml`;
  const text = readFileSync(path, 'utf8');
  const starts: number[] = [];
  const start = async (): Promise<Editor> => {
    const started = performance.now();
    const editor = new Editor(args, path);
    await editor.open(root, text);
    starts.push(performance.now() - started);
    return editor;
  };
  for (let round = 0; round < 4; round++) (await start()).stop();

  const editor = await start();
  // The extension asks at once, so the first keystrokes meet this work too.
  const discovery = args[0] === CLI ? timed(() => editor.connection.sendRequest(LIST_SKILLS)) : undefined;
  const typeInDescription = async (count: number): Promise<string> => {
    const samples = [];
    for (let index = 1; index <= count; index++) {
      samples.push(
        await timed(() => editor.type(text.replace('description: ', `$&${'count rows '.repeat(10).slice(0, index)}`))),
      );
      await setTimeout(KEYSTROKE_GAP_MILLISECONDS);
    }
    return spread(samples);
  };
  const figures: Record<string, string> = {
    'Server start to first diagnostics': ms(median(starts)),
    'Keystroke to diagnostics right after that': await typeInDescription(20),
  };
  if (discovery) figures['Indexing and test discovery'] = ms(await discovery);
  await setTimeout(SETTLE_MILLISECONDS);
  figures['Keystroke to diagnostics once indexed'] = await typeInDescription(60);
  figures['Server memory'] = `${editor.megabytes().toFixed(0)} MB`;
  if (args[0] === CLI) Object.assign(figures, await requests(editor));
  editor.stop();
  return figures;
}

async function requests({ connection, uri }: Editor): Promise<Record<string, string>> {
  const at = (line: number, character: number): object => ({ textDocument: { uri }, position: { line, character } });
  const time = async (method: string, ...parameters: object[]): Promise<string> =>
    ms(median(await repeated(9, () => connection.sendRequest(method, ...parameters))));
  return {
    Completion: await time('textDocument/completion', at(3, 0)),
    'Rename a skill': await time('textDocument/rename', { ...at(0, 8), newName: 'read-database' }),
    "The panel's ranking": await time(RANK, { question: 'Which errors are in this log?' }),
    "The map's data and layout": ms(
      await timed(async () => {
        const { skills, links } = await connection.sendRequest<LibraryMap>(LIBRARY_MAP, {});
        layOut(skills, links);
      }),
    ),
  };
}
