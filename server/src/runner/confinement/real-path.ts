import { parse } from 'node:path';
import { dirname, isAbsolute, join } from '../../protocol/paths';
import { linkTarget } from '../../workspace/disk';

/** Linux gives up after as many. */
const MOST_LINKS = 40;

/**
 * Where the system would take a path from a real folder. Unlike `realpath`, this follows a link whose target does not
 * exist yet, as writing to it would; unlike `resolve`, it takes `..` after a link from where the link leads.
 */
export function realPathFrom(folder: string, path: string, onLink?: (link: string) => void): string {
  let links = 0;
  const walk = (start: string, rest: string): string => {
    const root = isAbsolute(rest) ? parse(rest).root : '';
    return rest
      .slice(root.length)
      .split('/')
      .reduce((current, name) => {
        const next = name === '..' ? dirname(current) : join(current, name);
        const target = linkTarget(next);
        if (target !== undefined) onLink?.(next);
        return target !== undefined && links++ < MOST_LINKS ? walk(current, target) : next;
      }, root || start);
  };
  return walk(folder, path);
}
