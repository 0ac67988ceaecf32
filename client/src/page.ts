import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** Fills a webview with the page that is built from `client/webview/<name>/main.tsx`. */
export function showPage(webview: vscode.Webview, extensionUri: vscode.Uri, name: string): void {
  const folder = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name, file)).toString();
  const nonce = randomBytes(18).toString('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  // An escaped `<` cannot close the element that holds the translations.
  const translations = JSON.stringify(vscode.l10n.bundle ?? {}).replaceAll('<', '\\u003c');

  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="${vscode.env.language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Skillwright</title>
    <link rel="stylesheet" href="${asset('main.css')}">
  </head>
  <body>
    <div id="page"></div>
    <script type="application/json" id="translations">${translations}</script>
    <script nonce="${nonce}" src="${asset('main.js')}"></script>
  </body>
</html>`;
}
