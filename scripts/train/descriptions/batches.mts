import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Span } from '../../../server/src/base/source';
import type { Role } from '../../../server/src/descriptions/clauses';

/** One line of a batch. data/README.md has the format. */
export interface Written {
  batch: string;
  /** `ok`, `body`, `clause`, `vague`, or a kind of vagueness. */
  label: string;
  name: string;
  text: string;
  /** Empty where the line's clauses are not marked. */
  parts: (Span & { role: Role })[];
}

const MARK = /\{([ctxe])\}/;
const MARKED_ROLES: Record<string, Role> = { c: 'claim', t: 'trigger', x: 'exclusion', e: 'empty' };

export function readBatches(set: 'training' | 'sealed'): Written[] {
  const folder = join(import.meta.dirname, 'data', set);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => {
      const lines = readFileSync(join(folder, file), 'utf8').trim().split(/\r?\n/);
      return lines.map((line) => parseLine(line, file.replace('.txt', '')));
    });
}

export const isDescription = ({ label }: Written): boolean => label !== 'body' && label !== 'clause';
export const isVague = (written: Written): boolean => isDescription(written) && written.label !== 'ok';
export const hasRole = ({ parts }: Written, wanted: Role): boolean => parts.some(({ role }) => role === wanted);

function parseLine(line: string, batch: string): Written {
  const [label = '', name = '', ...rest] = line.split('|');
  const [unmarked = '', ...pieces] = rest.join('|').split(MARK);
  const written: Written = { batch, label, name, text: unmarked, parts: [] };
  for (let at = 0; at < pieces.length; at += 2) {
    const start = written.text.length;
    written.text += pieces[at + 1];
    written.parts.push({ role: MARKED_ROLES[pieces[at] as string] as Role, start, end: written.text.length });
  }
  return written;
}
