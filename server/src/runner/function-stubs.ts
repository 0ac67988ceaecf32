import { t } from '@vscode/l10n';
import { dirname, join } from '../protocol/paths';
import type { EntryPoint } from '../skill/entry';
import type { Skill } from '../skill/skill';
import type { Values } from '../text/values';
import type { FunctionStub } from './messages';
import { Refusal } from './request';

const KEY = /^(.+):([\p{ID_Continue}$.]+)$/u;
const ENDINGS = ['', '.py', '/__init__.py', '.ts', '.js', '.mjs', '.cjs', '.mts'];

/** The stubs of dependencies and callbacks. They hold for the whole chain of calls. */
export function namedStubs(stubs: Values): Values {
  return Object.fromEntries(Object.entries(stubs).filter(([key]) => !KEY.test(key)));
}

/** The stubs written as `module:function`. The module is a path, or a name as the entry would import it. */
export function functionStubs(skill: Skill, entry: EntryPoint, stubs: Values): FunctionStub[] {
  const folders = [dirname(entry.path), skill.folder, `${skill.folder}/scripts`, `${skill.folder}/impl`];
  return Object.entries(stubs).flatMap(([key, value]) => {
    const [, module, name] = KEY.exec(key) ?? [];
    if (!module || !name) return [];
    const files = [module, module.replaceAll('.', '/')].flatMap((stem) => ENDINGS.map((ending) => stem + ending));
    const path = folders
      .flatMap((folder) => files.map((file) => join(folder, file)))
      .find((each) => skill.files.kindOf(each) === 'file');
    if (!path) throw new Refusal(t('The stub {0} names {1}, which is not a module of this skill.', key, module));
    return { key, path, name, value };
  });
}
