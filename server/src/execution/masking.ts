import { parse } from 'dotenv';
import { secretsIn } from '../base/secrets';
import { disk } from '../library/files/disk';
import type { Skill } from '../library/skill';
import { ancestorsOf } from '../protocol/paths';

const ENV_FILES = ['.env', '.env.local'];
/** A generated key, under a name such as WEATHER_APPID that does not say so. */
const KEY_LIKE = /^[^\s:]*(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}[^\s:]*$/i;

/** The secrets within a call's reach. An example's own `env` is left out: it is written in a file for all to read. */
export function secretsOf(skills: readonly Skill[], otherFolders: string[] = []): string[] {
  const folders = new Set([...skills.flatMap(envFileFolders), ...otherFolders]);
  const files = [...folders].flatMap((each) => ENV_FILES.flatMap((name) => disk.read(`${each}/${name}`) ?? []));
  const variables = files.flatMap(({ text, ascii }) => [parse(ascii ?? text), parseAsShell(ascii ?? text)]);
  return [
    ...[process.env, ...variables].flatMap(secretsIn),
    ...variables.flatMap((each) => Object.values(each)).filter((value) => KEY_LIKE.test(value)),
  ];
}

/** To Node's dotenv any `#` starts a comment. To a shell and to python-dotenv, only one after a space does. */
function parseAsShell(text: string): Record<string, string> {
  const variables = Object.entries(parse(text.replace(/(?<=\S)#/g, '\0')));
  return Object.fromEntries(variables.map(([name, value]) => [name, value.replaceAll('\0', '#')]));
}

/** python-dotenv searches upwards from the file that calls it. */
function envFileFolders({ folder }: Skill): string[] {
  const folders = [folder, ...ancestorsOf(folder)];
  const top = folders.findIndex((each) => disk.kindOf(`${each}/.git`));
  return [`${folder}/scripts`, `${folder}/impl`, ...(top === -1 ? folders : folders.slice(0, top + 1))];
}
