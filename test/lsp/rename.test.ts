import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const MANIFEST = 'skills/demo/manifest.yaml';

test('an editor without a preview is told what was left', async () => {
  const code = 'def execute_skill(given):\n    log(given)\n    return {"old_id": given["old_id"]}\n';
  const server = await startServer(
    temporaryFolder({ [MANIFEST]: 'name: demo\nparameters:\n  old_id: {}\n', 'skills/demo/entry.py': code }),
  );
  const messages: string[] = [];
  server.connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
  const { changes } = await server.request('textDocument/rename', {
    textDocument: { uri: server.uri(MANIFEST) },
    position: { line: 2, character: 3 },
    newName: 'new_id',
  });
  expect(changes[server.uri('skills/demo/entry.py')]).toMatchObject([{ range: { start: { line: 2, character: 29 } } }]);
  expect(messages).toEqual([expect.stringMatching(/whole.*entry\.py:2$/), expect.stringMatching(/left.*entry\.py:3$/)]);
});
