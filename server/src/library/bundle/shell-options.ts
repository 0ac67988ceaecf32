// The options of a shell script that reads them in one loop, with `getopts` or with `case "$1"`.
import type { CaseItem, ParsedScript } from 'unbash';
import type { Span } from '../../base/source';
import { optionNamed, type ScriptOptions } from './option';
import { shellNodes } from './shell';

const FLAG = /^--?[A-Za-z\d][\w-]*(?:=\*)?$/;

export function shellOptions(script: ParsedScript, text: string): ScriptOptions | undefined {
  const spanOf = ({ pos, end }: { pos: number; end: number }): Span => ({ start: pos, end });
  const bodyOf = ({ body }: CaseItem): string => text.slice(body.pos, body.end);
  const cases = shellNodes(script, 'Case').filter(({ items }) =>
    items.some(({ pattern }) => pattern.some(({ value }) => FLAG.test(value))),
  );
  const [getopts, ...others] = shellNodes(script, 'Command').filter(({ name }) => name?.value === 'getopts');
  const letters = getopts?.args[0];
  if (letters?.type === 'Word') {
    const options = Array.from(letters.value.matchAll(/([A-Za-z\d])(:?)/g), ([, letter, colon]) =>
      optionNamed([`-${letter}`], spanOf(letters), { takesValue: Boolean(colon) }),
    );
    return { options, commands: [], isComplete: others.length + cases.length === 0 && /^[\w:]+$/.test(letters.value) };
  }

  const loops = [...shellNodes(script, 'While'), ...shellNodes(script, 'For')];
  const functions = shellNodes(script, 'Function').filter(({ name }) => !/main|parse/.test(name.value));
  const [reader, ...more] = cases.filter(({ pos }) => {
    const isAround = (node: { pos: number; end: number }): boolean => node.pos < pos && pos < node.end;
    return loops.some(isAround) && !functions.some(isAround);
  });
  if (!reader || more.length > 0) return undefined;
  const options = reader.items.flatMap((item) => {
    const written = item.pattern.filter(({ value }) => FLAG.test(value));
    const flags = [...new Set(written.map(({ value }) => value.replace('=*', '')))];
    const takesValue =
      /\$\{?2\b|shift 2|shift\b[^]*\$\{?1\b/.test(bodyOf(item)) || written.some(({ value }) => value.endsWith('*'));
    return written[0] ? optionNamed(flags, spanOf(written[0]), { takesValue }) : [];
  });
  // Only the first arm that would take an unknown option tells whether the script refuses it.
  const rest = reader.items.find(({ pattern }) =>
    pattern.some(({ value }) => value !== '--' && /[*?[$]/.test(value) && !FLAG.test(value)),
  );
  const refuses =
    rest?.pattern.every(({ value }) => /^-{0,2}\*$/.test(value)) &&
    /\b(?:exit [1-9]|die\b)/.test(bodyOf(rest)) &&
    !/\bif\b|&&|\|\|/.test(bodyOf(rest));
  return {
    options: options.filter(({ name }, index) => options.findIndex((other) => other.name === name) === index),
    commands: [],
    isComplete: Boolean(refuses) && cases.length === 1,
  };
}
