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

/** Answers the question before an agent starts. Its button is named otherwise where there is no sandbox. */
export async function agree(editor: Editor, outline: string) {
  const dialog = editor.page.locator('.monaco-dialog-box', { hasText: outline });
  await dialog.getByRole('button', { name: /^Start/ }).click();
}

export async function widenSideBar({ page }: Editor) {
  const { x, width } = (await page.locator('.part.sidebar').boundingBox())!;
  await page.mouse.move(x + width, 400);
  await page.mouse.down();
  await page.mouse.move(x + 640, 400, { steps: 4 });
  await page.mouse.up();
}
