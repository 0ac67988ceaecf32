import * as vscode from 'vscode';
import python from '../../../snippets/python.json';
import typescript from '../../../snippets/typescript.json';

/** In the order of the snippets in each file. */
const PREFIXES = ['skill-entry', 'skill-entry-zh'];

/** The language server offers the other snippets, but is not sent code. */
export function registerEntrySnippets(): vscode.Disposable {
  const providers = Object.entries({ python, typescript }).map(([language, snippets]) =>
    vscode.languages.registerCompletionItemProvider(
      language,
      { provideCompletionItems: (document, position) => offer(Object.values(snippets), document.lineAt(position)) },
      '-',
    ),
  );
  return vscode.Disposable.from(...providers);
}

/** Only on a line that begins with `skill-`, which no line of code does. */
function offer(
  snippets: { description: string; body: string[] }[],
  { text, range }: vscode.TextLine,
): vscode.CompletionList {
  const items = snippets.flatMap(({ description, body }, index) => {
    const label = PREFIXES[index];
    if (!text.startsWith('skill-') || !label?.startsWith(text)) return [];
    const insertText = new vscode.SnippetString(body.join('\n'));
    return { label, kind: vscode.CompletionItemKind.Snippet, detail: description, insertText, range };
  });
  return new vscode.CompletionList(items, items.length > 0);
}
