import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import type { Problem } from '../../base/problem';
import type { SourceFile } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import {
  EXAMPLE_KEYS,
  exampleFilesIn,
  exampleFilesOf,
  examplesOf,
  itemsIn,
  type Example,
} from '../../library/examples';
import { EXAMPLES_FOLDER, type Skill } from '../../library/skill';
import { examplesOwnerOf } from '../../protocol/functions';
import { basename } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

const KEY_OVER_A_LIST = /^[{ \t]*["']?(?:examples|tests|cases)["']?\s*:/m;

const withExample = (folder: string): Files => ({
  ...skillManifest(),
  [`skills/find_tides/${folder}/dover.yaml`]: `question: When is high water at Dover?
parameters: { port: Dover }
result: { success: true }
`,
});

export const unreadExamples: Rule = {
  name: 'unread-examples',
  severity: 'warning',
  summary: 'Examples are saved where no test run finds them.',
  reason: `Examples are read from the folder \`examples\`, from files that hold one example or a list of them. In a folder
such as \`Examples\`, or as a list under a key, they are never run, and a run passes without them. Those of a
[Python function](../python-functions.md) must be in the file or folder of its name.`,
  bad: withExample('Examples'),
  good: withExample('examples'),
  checksBrokenSkills: true,
  checkSkill: (skill) =>
    (skill.registration ? [{ name: EXAMPLES_FOLDER, isFolder: true }] : skill.entries).flatMap(({ name, isFolder }) => {
      if (name === EXAMPLES_FOLDER) return exampleFilesOf(skill).flatMap((source) => underKey(skill, source));
      return isFolder && nearMiss(name, [EXAMPLES_FOLDER]) ? inMisnamedFolder(skill, name) : [];
    }),
  checkAmongNeighbours(skill, library) {
    if (!skill.registration?.isFirst) return [];
    const functions = library.skills.filter(({ home, registration }) => registration && home === skill.home);
    return functions.find(({ registration }) => registration?.isFirst) === skill ? ofNoFunction(skill, functions) : [];
  },
};

/** Such as the examples of a function that has been renamed. */
function ofNoFunction({ home, files }: Skill, functions: Skill[]): Problem[] {
  const names = functions.map(({ folder }) => basename(folder));
  const folder = `${home}/${EXAMPLES_FOLDER}`;
  return files.list(folder).flatMap(({ name }) => {
    const owner = /\.(?:ya?ml|jsonl?)$/.test(name) && examplesOwnerOf(`${folder}/${name}`)?.name;
    const source = owner && !names.includes(owner) ? files.read(`${folder}/${name}`) : undefined;
    const example = source?.text.includes('parameters') && itemsIn(source).find(isWholeExample);
    const message = t(
      'These examples are never run: no function here is registered as {0}. Name the file after its skill.',
      String(owner),
    );
    return example ? [{ message, location: example.keyLocation }] : [];
  });
}

function inMisnamedFolder(skill: Skill, folder: string): Problem[] {
  const example = exampleFilesIn(skill, folder).flatMap(itemsIn).find(isWholeExample);
  const message = t('The examples in {0}/ are never run. Move them to examples/.', folder);
  return example ? [{ message, location: example.keyLocation }] : [];
}

function underKey(skill: Skill, source: SourceFile): Problem[] {
  const isKnown = ({ location, fixtures, expectedFiles }: Example): boolean =>
    [location.path, ...fixtures, ...expectedFiles].includes(source.path);
  if (!KEY_OVER_A_LIST.test(source.text) || examplesOf(skill).some(isKnown)) return [];
  return itemsIn(source)
    .flatMap((item) => item.children())
    .filter((list) => Array.isArray(list.value) && list.children().some(isWholeExample))
    .map(({ key, keyLocation: location }) => ({
      message: t(
        'The examples under {0} are never run. Remove this key, so that the list is the whole file.',
        String(key),
      ),
      location,
    }));
}

/** Prompts and quizzes keep questions too, so it takes the full triple, or a call and its result with no foreign key. */
function isWholeExample(item: Field): boolean {
  if (!item.get('parameters') || !item.get('result')) return false;
  return item.get('question') !== undefined || item.children().every(({ key }) => EXAMPLE_KEYS.includes(String(key)));
}
