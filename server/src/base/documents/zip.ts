import { t } from '@vscode/l10n';
import { unzipSync } from 'fflate';
import { Unreadable, type Allowance, type Content, type Part } from './content';
import { officeParts } from './office';

/** Office Open XML and OpenDocument. */
const MARKS_OF_OFFICE = ['[Content_Types].xml', 'META-INF/manifest.xml'];

export function readZip(bytes: Buffer, allowance: Allowance): Content {
  const names = new Set<string>();
  // The sizes are added up before anything is unpacked.
  unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      allowance.takeEntry(originalSize);
      if (names.has(name)) throw new Unreadable(t('two of its entries have the same name'));
      names.add(name);
      return false;
    },
  });
  const entries = new Map(
    Object.entries(unzipSync(bytes))
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([name, data]) => [name, Buffer.from(data.buffer, data.byteOffset, data.length)]),
  );
  const unpacked = [...entries.values(), Buffer.from([...names].join('\n'))];
  if (MARKS_OF_OFFICE.some((name) => names.has(name)))
    return { parts: officeParts(entries), ignored: t('timestamps and ids'), unpacked };
  const parts = new Map([...entries].map(([name, data]): [string, Part] => [name, { kind: 'file', bytes: data }]));
  return { parts, ignored: t('the dates, order and permissions of entries'), unpacked };
}
