import { isConfigFile } from '../config/config';
import { dirname } from '../protocol/paths';
import { isExamplePath } from '../skill/examples';
import { lineAt, type SourceFile, type Span } from '../text/source';
import type { Workspace } from '../workspace/workspace';
import type { Guide } from './guide';
import { configGuide, securityGuide } from './guides/settings';
import { examplesGuide } from './guides/examples';
import { frontMatterGuide, manifestGuide } from './guides/manifest';

/** The YAML or JSON around a position, and what may be written in it. */
export interface GuidedText {
  source: SourceFile;
  span: Span;
  guide: Guide;
}

/** Undefined in a file that is not a skill's, and in the body of a SKILL.md. */
export function guidedTextAt(workspace: Workspace, path: string, offset: number): GuidedText | undefined {
  const source = workspace.files.read(path);
  if (!source || source.fault) return undefined;
  const whole = { start: 0, end: source.text.length };
  if (isConfigFile(path)) return { source, span: whole, guide: configGuide(workspace, dirname(path)) };

  const skill = workspace.skillAt(path);
  if (!skill) return undefined;
  const library = workspace.libraryOf(skill);
  if (path === skill.manifest?.source.path) return { source, span: whole, guide: manifestGuide(skill, library) };
  if (path === `${skill.folder}/config/security.yaml`) return { source, span: whole, guide: securityGuide() };
  if (isExamplePath(skill, path)) {
    const span = /\.jsonl$/i.test(path) ? lineAt(source.text, offset) : whole;
    return { source, span, guide: examplesGuide(skill, library, path) };
  }

  const { opening, closing } = path === skill.instructions?.source.path ? skill.instructions : {};
  if (!opening || offset <= opening.end || (closing && offset >= closing.start)) return undefined;
  // Until the closing line is typed, the front matter is taken to end at the cursor.
  const span = { start: opening.end, end: closing?.start ?? lineAt(source.text, offset).end };
  return { source, span, guide: frontMatterGuide(skill, library) };
}
