import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CALL_FORMAT, type CallRecord } from '../../server/src/protocol/calls';
import { LIBRARY_MAP } from '../../server/src/protocol/map';
import { ESTIMATES, RANK, RECENT_CALLS, SERVED_CALL } from '../../server/src/protocol/panel';
import { CallLog } from '../../server/src/serving/call-log';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const skill = (name: string, description: string) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
const FILES = {
  'skills/forecast/SKILL.md': skill('forecast', 'Gives the weather for a city.'),
  'skills/forecast/examples/questions.yaml': '- question: Should I pack a sombrero?\n',
  'skills/luggage/SKILL.md': skill('luggage', 'Lists what to pack for a trip.'),
  'skills/refund/SKILL.md': skill('refund', 'Returns the money for an order.'),
  'data/sales.csv': 'total\n1\n',
};
const names = (ranking: { skill: string }[]) => ranking.map(({ skill }) => skill);

describe('questions', () => {
  const EDITED = skill('forecast', 'Says whether to pack a sombrero.');

  test('are ranked on the unsaved text, beside the ranking on disk', async () => {
    const root = temporaryFolder(FILES);
    const server = await startServer(root);
    const rank = () =>
      server.request(RANK, { question: 'Should I pack a sombrero?', folder: `${root}/skills/forecast` });
    await server.open('skills/forecast/SKILL.md');
    expect(await rank()).toEqual({ skills: [expect.objectContaining({ skill: 'luggage', matched: ['pack'] })] });

    await server.type('skills/forecast/SKILL.md', EDITED);
    const { skills, saved } = await rank();
    expect([names(skills), names(saved)]).toEqual([['forecast', 'luggage'], ['luggage']]);

    await server.close('skills/forecast/SKILL.md');
    expect(await rank()).not.toHaveProperty('saved');
  });

  test('need no open skill to be ranked or reported', async () => {
    const server = await startServer(temporaryFolder(FILES));
    expect(names((await server.request(RANK, { question: 'weather in Oslo' })).skills)).toEqual(['forecast']);
    expect((await server.request(LIBRARY_MAP, {})).report.skills).toContainEqual(
      expect.objectContaining({ skill: 'forecast', questions: 1, recalled: 0 }),
    );
  });

  test('have estimates that follow an edit', async () => {
    const root = temporaryFolder(FILES);
    const server = await startServer(root);
    const message = async () => (await server.request(ESTIMATES, { folder: `${root}/skills/forecast` }))[0].message;
    await server.open('skills/forecast/SKILL.md');
    expect(await message()).toMatch(/luggage ranks first/);
    await server.type('skills/forecast/SKILL.md', EDITED);
    expect(await message()).toMatch(/rank 1/);
  });
});

describe('served calls', () => {
  async function serverWithLog() {
    vi.stubEnv('SKILLWRIGHT_HOME', temporaryFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    const root = temporaryFolder(FILES);
    const log = new CallLog();
    const append = (call: Partial<CallRecord>) =>
      log.append(root, {
        format: CALL_FORMAT,
        id: 'first',
        time: '2026-01-01T00:00:00Z',
        candidates: [],
        choice: 'refund',
        skill: 'refund',
        folder: `${root}/skills/refund`,
        workspace: root,
        parameters: '{}',
        isExact: true,
        steps: [],
        durationMs: 5,
        cost: 0,
        attempts: 1,
        outcome: 'succeeded',
        ...call,
      });
    return { root, append, server: await startServer(root) };
  }

  test('appear as they are logged, with figures for more than the page', async () => {
    const { append, server } = await serverWithLog();
    expect(await server.request(RECENT_CALLS, { limit: 1 })).toMatchObject({ total: 0 });
    append({});
    expect(await server.request(RECENT_CALLS, { limit: 1 })).toMatchObject({ total: 1 });
    append({ id: 'second', time: '2026-01-02T00:00:00Z', outcome: 'crashed' });
    expect(await server.request(RECENT_CALLS, { limit: 1 })).toMatchObject({
      total: 2,
      calls: [{ id: 'second' }],
      statistics: [{ skill: 'refund', calls: 2, successRate: 0.5 }],
    });
  });

  test('are found by their id', async () => {
    const { append, server } = await serverWithLog();
    append({ parameters: '{"id":12345678901234567891}' });
    expect(await server.request(SERVED_CALL, { id: 'first' })).toMatchObject({
      parameters: '{"id":12345678901234567891}',
    });
    await expect(server.request(SERVED_CALL, { id: 'gone' })).rejects.toThrow('no longer in the log');
  });
});
