// What of this machine must not get into a saved example.
import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import type { Refusal } from '../base/changes';
import { holdsSecret } from '../base/documents/read';
import { filesToCopy, secretAmong, secretIn } from '../editing/example-files';
import { disk } from '../library/files/disk';
import type { Skill } from '../library/skill';
import { basename } from '../protocol/paths';

/** The first two names of an absolute path, such as /home/ann. */
const PATH_START = /(?<![\w.~-])(?:[a-z]:)?(?:[/\\]+[\p{L}\d_][\p{L}\d_.-]*){2}/giu;
const ON_EVERY_MACHINE = /^\/(bin|dev|etc|lib|proc|sbin|sys|usr|var(?!\/folders))\//;

/** An input may hold a secret, even inside a document, or a path that would lead the call to a live file. */
export async function whyNotCopied(skill: Skill, fixtures: string[], secrets: string[]): Promise<Refusal | undefined> {
  for (const file of filesToCopy(skill, fixtures)) {
    // A damaged document is a fair input for a test.
    if (secrets.length > 0 && (await holdsSecret(readFileSync(file), secrets).catch(() => false)))
      return secretIn(file);
    const path = machinePathIn(disk.read(file)?.text ?? '');
    if (path)
      return {
        refusal: t(
          '{0} holds {1}, a path of this machine, so it is not copied. If the call does not use that, put the file in examples/ yourself and attach it from there.',
          basename(file),
          path,
        ),
      };
  }
  return secretAmong(skill, fixtures);
}

/** The start of a path that exists here and not on another machine. */
export function machinePathIn(text: string): string | undefined {
  const starts = new Set(text.match(PATH_START)?.map((path) => path.replace(/[/\\]+/g, '/')));
  return [...starts].find((path) => !ON_EVERY_MACHINE.test(path) && disk.kindOf(path));
}
