import type { FrameLocator, Locator } from '@playwright/test';
import type { Editor } from './ui';

/** The side panel, found by roles and labels as a screen reader would find it. */
export async function panelOf(editor: Editor) {
  await editor.panel();
  // A view that is shown a second time no longer says in its address that it is one.
  const page = editor.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  const button = (name: string | RegExp, within: FrameLocator | Locator = page) =>
    within.getByRole('button', { name, exact: true });
  return {
    page,
    button,
    tab: (name: string) => page.getByRole('tab', { name }).click(),
    field: (name: string) => page.getByLabel(name, { exact: true }),
    row: (title: string) => page.locator('.row', { has: page.locator('.row-title', { hasText: title }) }),
    shows: (text: string | RegExp, within: FrameLocator | Locator = page) => within.getByText(text).first().waitFor(),
    hasIcon: (within: Locator, name: string | RegExp) => within.getByRole('img', { name }).first().waitFor(),
  };
}
