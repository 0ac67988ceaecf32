// Shell as authors write it in a page: with prompts, output and the notation of usage lines, which a shell would refuse.
import type { Command } from 'unbash';
import { parseShell, shellNodes } from './shell';

/** What a usage line has and a shell would misread: `<a file>`, `[--out DIR]`, `{json|csv}`. */
const NOTATION =
  /<(?![\s<(])[^<>\n]*[^<>\s\d]\d*>|(?<=\s)\[(?![\s[])(?:[^[\]\n]|\[[^[\]\n]*\])+\]|(?<!\$)\{[\w.-]+\|[\w|.-]+\}/g;
/** A notation's punctuation is moved to Unicode's private use area, where a shell ignores it and offsets still hold. */
const HIDDEN = 0xe000;

export interface WrittenCommand {
  /** Pass the texts of its words through `reveal`. */
  command: Command;
  /** Where its offsets count from. */
  shift: number;
}

export function commandsWrittenIn(written: string): WrittenCommand[] {
  const text = asShell(written);
  const whole = parseShell(text);
  if (!whole.errors?.length) return shellNodes(whole, 'Command').map((command) => ({ command, shift: 0 }));
  // Output or prose stands between the commands, so each line is read by itself.
  return Array.from(text.matchAll(/(?:\\\n|.)+/g)).flatMap(({ 0: line, index: shift }) => {
    const parsed = parseShell(line);
    return parsed.errors?.length ? [] : shellNodes(parsed, 'Command').map((command) => ({ command, shift }));
  });
}

/** Blanks out prompts and carriage returns, and hides notation. The length stays the same. */
function asShell(written: string): string {
  // Authors put a comment after a line's backslash, and mean the command to go on.
  const continued = written.replace(/ \\ +#.*/g, (comment) => '\\'.padStart(comment.length));
  return continued
    .replace(/^[ \t]*[$%❯] |\\\r\n|\r/gm, (each) => (each === '\\\r\n' ? ' \\\n' : ' '.repeat(each.length)))
    .replace(NOTATION, hide);
}

function hide(notation: string): string {
  return notation.replace(/[ -/:-@[-^`{-~]/g, (each) => String.fromCharCode(HIDDEN + each.charCodeAt(0)));
}

/** Gives a word its notation back. */
export function reveal(text: string): string {
  return text.replace(/[\ue020-\ue07e]/g, (each) => String.fromCharCode(each.charCodeAt(0) - HIDDEN));
}
