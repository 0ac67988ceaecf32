import type { Library } from '../library/library';
import { LIBRARY_MAP, type LibraryMap } from '../protocol/map';
import { checkLibrary } from '../rules/check';
import type { Finding } from '../rules/rule';
import type { Skill } from '../skill/skill';
import type { Checker } from './checker';
import { mapping } from './map-content';
import type { EditorSession } from './session';

export function registerMapRequest(session: EditorSession, checker: Checker): void {
  function* mappingWithFindings(library: Library): ReturnType<typeof mapping> {
    // A finding about the whole library counts for the skill in whose file it is shown.
    const shared = session.workspace.wholeLibraries.includes(library) ? checkLibrary(library) : [];
    const findingsOf = (skill: Skill): Finding[] => [
      ...checker.findingsOf(skill),
      ...shared.filter(({ location }) => session.workspace.skillAt(location.path)?.folder === skill.folder),
    ];
    return yield* mapping(library, findingsOf);
  }

  session.connection.onRequest(LIBRARY_MAP, async ({ root }: { root?: string }): Promise<LibraryMap | null> => {
    await session.whenIndexed();
    const libraries = [...new Set(session.skills.map((skill) => session.libraryOf(skill)))];
    const library =
      libraries.find((each) => each.root === root) ??
      libraries.toSorted((a, b) => b.skills.length - a.skills.length)[0];
    if (!library) return null;
    const content = await session.background.finish(mappingWithFindings(library));
    return { root: library.root, roots: libraries.map((each) => each.root), ...content };
  });
}
