import { panelOf } from './support/panel';
import { test, type Editor } from './support/ui';

const SIDE_BAR = '.part.sidebar';

/** Sets the display language as a language pack does. The editor's own labels stay English without one. */
async function useChinese({ page }: Editor) {
  await page.addInitScript("globalThis._VSCODE_NLS_LANGUAGE = 'zh-cn'");
  await page.reload();
  await page.locator('.explorer-folders-view').waitFor();
}

test('the panel, findings, commands and map speak Chinese', async ({ openEditor }) => {
  const editor = await openEditor({ copyOf: 'samples/flawed' });
  await useChinese(editor);
  await editor.open('skills/split-bill/manifest.yaml');
  const { button, tab, field, row, shows, hasIcon } = await panelOf(editor);
  await button('全部运行').click();
  await hasIcon(row('Dinner was 100'), '失败');
  await button('接受结果').waitFor();
  await editor.command('View: Focus Problems');
  await editor.page.getByText('未知的键 timout。').first().waitFor();
  await editor.screenshot('chinese-examples');

  await tab('试运行');
  await button('附加文件…').waitFor();
  await editor.screenshot('chinese-try', SIDE_BAR);

  await tab('触发');
  await field('问题').fill('Split a bill');
  await shows('split-bill 排第一，但优势不明显。');
  await editor.screenshot('chinese-triggers', SIDE_BAR);

  await editor.command('View: Toggle Primary Side Bar Visibility');
  await editor.command('Skillwright: 显示技能库地图');
  await editor.webview().getByText('模型看到的内容').waitFor();
  await editor.screenshot('chinese-map');
});
