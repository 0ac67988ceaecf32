import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import { toJson } from '../../base/values';
import { declarationsIn, type PluginFile } from '../../library/plugins/plugin-file';
import { basename, isInside, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { onDeliveries, type Delivery } from './delivery';
import { shown } from './shown';

const MEDIA = /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|[ot]tf|woff2?|mp[34]|wav|ogg|m4a|mov|webm)$/i;
const inFiles = onDeliveries(unreadFiles);

export const unreadFile: Rule = {
  name: 'unread-file',
  severity: 'warning',
  summary: 'A file was not read, so the other findings say nothing of it.',
  reason: `Programs, archives, documents, files that are not UTF-8 or are [too large](../reference/limits.md), installed packages and links
that lead elsewhere are not opened. Nor is a plugin that a marketplace fetches from elsewhere. Files that are named as
pictures, fonts or sound are listed together, as advice: a model can read text in a picture, and a name proves nothing.`,
  bad: { ...skillPage(), 'skills/tide-times/node_modules/tides/index.js': 'export const tides = [];\n' },
  good: skillPage(),
  ...inFiles,
  checkPluginFile: (file, plugins) => [...(inFiles.checkPluginFile?.(file, plugins) ?? []), ...fetchedPlugins(file)],
};

function* unreadFiles({ root, unread }: Delivery): Generator<Problem> {
  const placeOf = (path: string): Problem['location'] => ({ path, start: 0, end: 0 });
  const media = unread.filter(({ path, isFile }) => isFile && MEDIA.test(path));
  for (const { path, reason } of unread.filter((each) => !media.includes(each)))
    yield { message: t('{0} was not read: it is {1}.', shown(basename(path)), reason), location: placeOf(path) };
  const [first] = media;
  if (!first) return;
  const names = media.map(({ path }) => relative(root, path));
  yield {
    message: t(
      'Files that are named as pictures, fonts or sound were not read ({0}): {1}',
      media.length,
      shown(names.join(', ')),
    ),
    location: placeOf(first.path),
    severity: 'info',
    related: media.slice(1).map(({ path }) => ({ message: t('Also here.'), location: placeOf(path) })),
  };
}

function fetchedPlugins(file: PluginFile): Problem[] {
  return declarationsIn(file).flatMap(({ fields, root }) => {
    const source = fields.get('source');
    if (!source || (root && isInside(root, file.root))) return [];
    return {
      message: t('This plugin was not read: it comes from {0}', shown(source.text ?? toJson(source.value))),
      location: source.location,
    };
  });
}
