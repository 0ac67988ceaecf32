import { readdirSync, readFileSync } from 'node:fs';
import type { Metafile } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE = /^(third.party.)?(licen[cs]e|notice|copying)/i;

/** The licence of every package that ended up in a bundle, then the notices of work that is in no package. */
export function noticesFor(metafiles: readonly Metafile[], noticeFiles: readonly string[]): string {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.keys(output.inputs)),
  );
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  const others = noticeFiles.map((file) => readFileSync(file, 'utf8').trim());
  return ['Skillwright bundles the following work.', ...notices, ...others].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<
    string,
    string
  >;
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && NOTICE.test(file.name));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(`${folder}/${file.name}`, 'utf8').trim()),
  ].join('\n\n');
}
