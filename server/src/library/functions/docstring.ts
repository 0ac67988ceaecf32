// What a docstring says of its function and of each parameter, in Google's, Sphinx's or NumPy's style.
import type { Scalar } from 'yaml';
import { escaped } from '../../base/patterns';
import { contentOf } from '../bundle/python';
import type { Token } from '../bundle/python-syntax';
import { scalar } from './literals';

const HEADINGS =
  'args|arguments|(?:keyword|other) \\w+|param(?:eter)?s|returns?|yields?|raises|examples?|参数|返回值?|异常|示例';
const FIRST_SECTION = new RegExp(
  `^[ \\t]*(?:(?:${HEADINGS})[ \\t]*(?:[:：]|\\r?\\n[ \\t]*---)|[:@](?:param|returns?|raises|type)\\b|>>>)`,
  'im',
);

export class Docstring {
  private readonly text: string;
  private readonly start: number;
  private readonly sectionsAt: number;

  constructor(token: Token) {
    ({ content: this.text, start: this.start } = contentOf(token));
    this.sectionsAt = FIRST_SECTION.exec(this.text)?.index ?? this.text.length;
  }

  /** All that comes before the sections. */
  get summary(): Scalar | undefined {
    return this.prose(0, this.sectionsAt);
  }

  /** `name (type): text`, `:param name: text`, or `name : type` with the text beneath. Deeper lines continue it. */
  about(parameter: string): Scalar | undefined {
    const name = escaped(parameter);
    const isNumPy = /^[ \t]*---/m.test(this.text);
    const head = isNumPy
      ? `${name}(?: *:.*)?(?=\\r?\\n)`
      : `(?:[:@]param +(?:[^:\\n]+ )?|[-*] +)?\`?${name}\`? *(?:[(（].*?[)）])? *(?:[:：]|-+ )`;
    const entry = new RegExp(`^([ \\t]*)${head}(.*(?:\\r?\\n\\1[ \\t]+\\S.*)*)`, 'gm');
    entry.lastIndex = this.sectionsAt;
    const found = entry.exec(this.text);
    return found ? this.prose(entry.lastIndex - (found[2] ?? '').length, entry.lastIndex) : undefined;
  }

  private prose(from: number, to: number): Scalar | undefined {
    const written = this.text.slice(from, to);
    const text = written.trim();
    const start = this.start + from + written.indexOf(text);
    return text ? scalar(text.replace(/\s+/g, ' '), { start, end: start + text.length }) : undefined;
  }
}
