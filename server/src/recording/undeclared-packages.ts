import { isErrorAnswer, type CallResult } from '../execution/call';
import { missingImportIn } from '../execution/crash';
import { importedFiles, importsOf } from '../library/bundle/used-scripts';
import { codeFilesOf, declarationsOf, distributionOf } from '../library/packages';
import type { Skill } from '../library/skill';
import { isInside } from '../protocol/paths';
import type { UndeclaredPackages } from '../protocol/trials';

/** A run stops at its first missing import, so the script's other imports are read. An environment needs them all. */
export function undeclaredIn({ report, value }: CallResult, skill: Skill, script = ''): UndeclaredPackages | undefined {
  const hasFailed = report.outcome !== 'returned' || isErrorAnswer(value);
  const missing = hasFailed && !report.needsInstall ? missingImportIn(report.log, skill) : undefined;
  // A registered function's packages are its application's, whose own modules are not known here.
  if (!missing || skill.registration) return undefined;
  // Once the skill declares anything, what its repository declares no longer counts.
  const declarations = declarationsOf(skill, script).filter(({ source }) => isInside(source.path, skill.folder));
  // A script with a header of its own gets nothing from the file that would be edited.
  if (declarations.some(({ source }) => source.path === script)) return undefined;
  const isOwn = (module: string): boolean =>
    codeFilesOf(skill).some((path) =>
      path
        .slice(skill.folder.length)
        .replace(/\.py$/, '/')
        .includes(`/${module.split('.')[0]}/`),
    );
  // A stranger may have published a package under the name of one of the skill's own modules.
  if (missing.ecosystem === 'python' && isOwn(missing.module)) return undefined;

  const names = new Set([missing.package]);
  const paths = new Set([script]);
  for (const path of paths) {
    for (const each of [skill.files.read(path) ?? []].flat().flatMap(importsOf)) {
      const files = importedFiles(skill, each);
      for (const file of files) paths.add(file);
      if (files.length > 0 || !each.isRequired || !each.mayBePackage) continue;
      if (missing.ecosystem === 'node') names.add(each.module.replace(/^((?:@[^/]+\/)?[^/]+).*/, '$1'));
      else if (!isOwn(each.module)) names.add(distributionOf(each.module));
    }
  }
  for (const { name, use } of declarations.flatMap(({ packages }) => packages)) if (use === 'run') names.delete(name);
  return names.size > 0 ? { ecosystem: missing.ecosystem, packages: [...names] } : undefined;
}
