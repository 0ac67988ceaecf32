import { describe, expect, it, vi } from 'vitest';
import { cachingSource, withFallback } from '../../server/src/agents/embeddings-cache';
import { openAiCompatibleEmbeddings } from '../../server/src/agents/embeddings-endpoint';
import { LIBRARY_MAP } from '../../server/src/protocol/map';
import { examples, open, page, SHOP } from '../descriptions/support';
import { connect } from '../mcp/client';
import { skillwright, temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';
import { failure, loopback, send, sendEmbeddings, vectorOf } from './loopback';

const KEY = 'key-of-this-test';
/** Only the scripted model knows what this is about. */
const JARGON = 'Code zero for me';
const FILES = { ...SHOP, ...examples('refund-order', { question: JARGON }) };

describe('an embeddings endpoint', () => {
  it('is sent ten texts at a time, and its vectors are put in order', async () => {
    const { baseUrl, requests } = await loopback(sendEmbeddings);
    const texts = ['refund', ...'abcdefghij', 'parcel'];
    expect(await openAiCompatibleEmbeddings({ model: 'small', baseUrl })(texts)).toEqual(texts.map(vectorOf));
    expect(requests.map(({ url, body }) => `${url} ${body.input.length}`).sort()).toEqual([
      '/v1/embeddings 10',
      '/v1/embeddings 2',
    ]);
  });

  it.each(['<html>', { data: [] }, { data: [{ embedding: 'AAAA' }] }, { data: [{ embedding: [0, 0] }] }])(
    'that answers %j is an error',
    async (body) => {
      const { baseUrl } = await loopback((response) => send(response, 200, body));
      await expect(openAiCompatibleEmbeddings({ model: 'small', baseUrl })(['a'])).rejects.toThrow('a vector for each');
    },
  );

  it('cannot put the key into a message, and is asked again after a refusal', async () => {
    const { baseUrl } = await loopback((response, request, count) =>
      count === 1 ? send(response, 401, failure(`Incorrect key ${KEY}`)) : sendEmbeddings(response, request),
    );
    const embed = openAiCompatibleEmbeddings({ model: 'small', baseUrl, apiKey: KEY });
    await expect(embed(['a'])).rejects.toThrow('Incorrect key ***');
    expect(await embed(['a'])).toHaveLength(1);
  });
});

describe('the cache of embeddings', () => {
  const { skills } = open(page('x', 'Tunes a zither. Do not use for harps.', {}, 'Turn each peg.')).library;

  it('sends what a skill claims and each question, once', async () => {
    const sent: string[][] = [];
    const source = cachingSource(async (texts) => (sent.push(texts), texts.map(vectorOf)));
    await Promise.all([source(['flat'], skills), source(['flat', 'sharp', ' '], skills)]);
    expect(sent).toEqual([['x: Tunes a zither.', 'flat'], ['sharp']]);
  });

  it('starts afresh when the model behind the name changes', async () => {
    let vector = [1, 0];
    const source = cachingSource(async (texts) => texts.map(() => vector));
    await source(['flat'], skills);
    vector = [1, 0, 0];
    await expect(source(['sharp'], skills)).rejects.toThrow('different lengths');
    expect([...(await source(['sharp'], skills))!.values()].map(({ length }) => length)).toEqual([3, 3]);
  });

  it('is given up on when it is late', async () => {
    const [deadline, warn] = [new AbortController(), vi.fn()];
    vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(deadline.signal);
    const embeddings = withFallback(() => new Promise(() => {}), warn)(['flat'], skills);
    deadline.abort();
    expect(await embeddings).toBeUndefined();
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('did not reply'));
  });
});

describe('route', () => {
  const route = (baseUrl: string, ...args: string[]) =>
    skillwright(['route', '--format', 'json', ...args], {
      cwd: temporaryFolder(FILES),
      env: { SKILLWRIGHT_BASE_URL: baseUrl, SKILLWRIGHT_API_KEY: KEY },
    });

  it('sends nothing until a model is named, and then ranks and reports by it', async () => {
    const { baseUrl, requests } = await loopback(sendEmbeddings);
    expect((await route(baseUrl, '--question', JARGON)).json().routes[0].ranking).toEqual([]);
    expect(requests).toEqual([]);

    const { routes } = (await route(baseUrl, '--question', JARGON, '--embeddings', 'small')).json();
    expect(routes[0].ranking).toMatchObject([{ skill: 'refund-order', estimate: 'unsure' }]);
    expect(requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` }, body: { model: 'small' } }]);

    const { reports } = (await route(baseUrl, '--report', '--embeddings', 'small')).json();
    expect(reports[0].skills).toContainEqual(expect.objectContaining({ skill: 'refund-order', recalled: 1 }));
  });

  it('gives no ranking when the model fails', async () => {
    const { baseUrl } = await loopback((response) => send(response, 404, failure('No such model')));
    expect(await route(baseUrl, '--question', 'refund', '--embeddings', 'small')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('No such model'),
    });
  });
});

it('serve searches by the model, and by words when it fails', async () => {
  const { baseUrl } = await loopback((response, request, count) =>
    count === 1 ? sendEmbeddings(response, request) : send(response, 400, failure('Gone')),
  );
  const { call } = await connect(SHOP, { args: ['--embeddings', 'small', '--base-url', baseUrl] });
  expect((await call('find_skills', { question: JARGON })).skills).toMatchObject([{ name: 'refund-order' }]);
  expect((await call('find_skills', { question: 'parcel' })).skills).toMatchObject([{ name: 'track-parcel' }]);
});

it('the language server gets vectors from the editor, and warns once when it cannot', async () => {
  const { connection, request } = await startServer(temporaryFolder(FILES));
  const warnings: string[] = [];
  connection.onRequest('window/showMessageRequest', ({ message }) => void warnings.push(message));
  connection.onRequest('skillwright/embed', ({ model, texts }) => {
    if (model !== 'small') throw new Error('No such model');
    return texts.map(vectorOf);
  });
  const named = (model: string) => ({ question: JARGON, embeddings: { model, baseUrl: 'unused' } });

  expect(await request('skillwright/rank', named('small'))).toMatchObject({
    skills: [{ skill: 'refund-order' }],
    embeddedBy: 'small',
  });
  const { report } = await request(LIBRARY_MAP, named('small'));
  expect(report.skills).toContainEqual(expect.objectContaining({ skill: 'refund-order', recalled: 1 }));

  for (const _ of [1, 2]) expect(await request('skillwright/rank', named('other'))).toEqual({ skills: [] });
  expect(warnings).toEqual([expect.stringMatching(/without the embeddings model.*No such model/)]);
});
