// For `*.ui.ts` files, which drive the installed .vsix in Chromium as an author would.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { join } from 'pathe';
import { REPOSITORY, test as base } from './code-server';
import { scratchFolder, writeFiles, type Files } from './files';
import { eventually, PATIENCE_MS } from './waiting';

export { eventually } from './waiting';

const THEMES = {
  light: { name: 'Light Modern', selector: '.monaco-workbench.vs' },
  dark: { name: 'Dark Modern', selector: '.monaco-workbench.vs-dark' },
  'high-contrast': { name: 'Dark High Contrast', selector: '.monaco-workbench.hc-black' },
};

interface Options {
  /** A folder of this repository to copy, such as `samples/library`. */
  copyOf?: string;
  files?: Files;
  /** False opens the folder in Restricted Mode. */
  isTrusted?: boolean;
  settings?: object;
}

/** `openEditor` gives the test a new editor, profile and folder. */
export const test = base.extend<{ openEditor: (options?: Options) => Promise<Editor> }>({
  openEditor: ({ page, startCodeServer }, use) =>
    use(async ({ copyOf, files = {}, isTrusted, settings } = {}) => {
      const folder = join(scratchFolder('workspace'), 'library');
      if (copyOf) cpSync(join(REPOSITORY, copyOf), folder, { recursive: true });
      writeFiles(folder, files);
      const { host, home } = await startCodeServer({
        extensions: process.env.SKILLWRIGHT_TEST_EXTENSIONS!,
        isTrusted,
        settings: { 'workbench.colorTheme': THEMES.dark.name, ...settings },
      });
      await page.goto(`http://${host}/?${new URLSearchParams({ folder })}`);
      await page.locator('.explorer-folders-view').waitFor({ timeout: 2 * PATIENCE_MS });
      return new Editor(page, folder, join(home, 'own'));
    }),
});

export class Editor {
  constructor(
    readonly page: Page,
    readonly folder: string,
    /** The editor's SKILLWRIGHT_HOME. */
    readonly ownHome: string,
  ) {}

  /** Runs a command by its title in the palette, such as `Skillwright: New Skill`. */
  async command(title: string) {
    await this.quickOpen(`>${title}`, title);
  }

  async pick(label: string, timeout?: number) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click({ timeout });
  }

  /** A window that is still starting drops keys, and closes the box when it restores its own focus. */
  private async quickOpen(text: string, label: string) {
    await eventually(async () => {
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(text, { timeout: PATIENCE_MS / 6 });
      await this.pick(label, PATIENCE_MS / 3);
    });
  }

  /** The same folder in another window, while this one stays open. */
  async secondWindow() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Editor(page, this.folder, this.ownHome);
  }

  /** Fills the input box that has this in its title or prompt. */
  async answer(prompt: string, text: string) {
    const input = this.page
      .locator('.quick-input-widget:visible', { hasText: prompt })
      .locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  /** Opens a file of the folder, with the cursor on a line if one is given. */
  async open(path: string, line?: number) {
    const name = path.split('/').at(-1)!;
    await this.quickOpen(`${this.folder}/${path}${line ? `:${line}` : ''}`, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${encodeURI(path)}"]`).waitFor();
  }

  /** Opens the light bulb at the cursor, whose first row must be this. A squiggle can show before its fixes are there. */
  async showFix(title: string) {
    const { page } = this;
    await page.locator('.squiggly-warning, .squiggly-info').first().waitFor();
    await eventually(async () => {
      await page.keyboard.press('Escape');
      await page.keyboard.press('Control+.');
      await page.locator('.action-widget .monaco-list-row.focused', { hasText: title }).waitFor({ timeout: 5000 });
    });
  }

  read(path: string) {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  /** Opens the side panel, and gives its page. */
  async panel() {
    const tab = this.page.locator('.activitybar .action-item', {
      has: this.page.locator('a[aria-label^="Skillwright"]'),
    });
    const isOpen = async () => (await tab.getAttribute('aria-selected')) === 'true';
    // A click toggles the side bar, so it closes one that the window has restored just before.
    await eventually(async () => {
      if (!(await isOpen())) await tab.click();
      await this.page.waitForTimeout(300);
      assert.ok(await isOpen());
    });
    return this.webview();
  }

  /** The page of the one webview that is showing. */
  webview() {
    return this.page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  }

  /** Presses a button of a modal dialog or a notification. */
  async press(button: string) {
    const buttons = this.page
      .locator('.monaco-dialog-box, .notification-toast')
      .getByRole('button', { name: button, exact: true });
    await buttons.first().click();
  }

  /** A button in the title bar of the diff that Accept Result opens. */
  reviewButton(label: 'Accept Change' | 'Discard Change') {
    return this.page.locator('.editor-actions').getByRole('button', { name: label });
  }

  async theme(theme: keyof typeof THEMES) {
    await this.command('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').fill(THEMES[theme].name);
    await this.pick(THEMES[theme].name);
    await this.page.locator(THEMES[theme].selector).waitFor();
  }

  /** Saves .vscode-test/screenshots/NAME.png, of the window or of one part, such as `.part.sidebar`. */
  async screenshot(name: string, selector?: string) {
    const file = `${name.replace(/[^\w-]+/g, '-')}.png`;
    const path = join(REPOSITORY, '.vscode-test/screenshots', file);
    await (selector ? this.page.locator(selector) : this.page).screenshot({ path, animations: 'disabled' });
  }

  async screenshotThemes(name: string, selector?: string) {
    for (const theme of ['light', 'high-contrast', 'dark'] as const) {
      await this.theme(theme);
      // A webview takes the new colours a moment after the window.
      await this.page.waitForTimeout(1000);
      await this.screenshot(`${name}-${theme}`, selector);
    }
  }
}
