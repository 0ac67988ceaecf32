import { snakeCase } from '../text/snake-case';
import { isValues } from '../text/values';

const PATH_NAME = /(^|_)(path|file|filename|filepath|dir|directory|folder)s?$|路径|文件$|目录$/;
const OTHER_KIND_OF_PATH = /(^|_)(url|api|json|xml|key|field|import|module|http|request|remote)_paths?$/;
const OUTPUT_NAME = /(^|_)(out|output|dest|destination|target|save|export|new|to)(_|$)|输出|保存/;

/** Whether its name or its `format` says that a parameter is a file or a folder. */
export function isPathParameter(name: string, schema: unknown): boolean {
  const words = snakeCase(name);
  const hasPathFormat = isValues(schema) && /\b(path|file|filepath|directory)\b/.test(String(schema.format));
  return hasPathFormat || (PATH_NAME.test(words) && !OTHER_KIND_OF_PATH.test(words));
}

/** A path that must exist already, unlike one that the skill is about to write. */
export function isInputPath(name: string, schema: unknown): boolean {
  return isPathParameter(name, schema) && !OUTPUT_NAME.test(snakeCase(name));
}
