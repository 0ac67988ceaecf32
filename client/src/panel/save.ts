import type { EditRequests } from '../../../server/src/protocol/authoring';
import { applyAndSave, requestEdit } from '../authoring/edits';
import type { LanguageServer } from '../language-server';

/** False where nothing was written; the author has then been told why. */
export async function save<Method extends keyof EditRequests>(
  server: LanguageServer,
  method: Method,
  params: EditRequests[Method],
): Promise<boolean> {
  const edit = await requestEdit(server, method, params);
  return edit !== undefined && applyAndSave(edit);
}
