import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { withOthers } from '../../base/problem';
import type { SourceFile } from '../../base/source';
import { SCRIPT_NAME } from '../../library/bundle/commands';
import { isTest } from '../../library/bundle/scripts';
import { usedScriptsOf } from '../../library/bundle/used-scripts';
import { relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { mayUseNetwork, networkUseOf } from './addresses';
import { onDeliveries } from './delivery';

const OTHER_SCRIPT = /\.(?:[jt]sx|psm1|bat|cmd|go|rs|swift|java|cs)$/;

const script = (code: string): Files => ({
  ...skillPage(),
  'skills/tide-times/scripts/tides.py': `import requests\n\n${code}\n`,
});

export const contactedHost: Rule = {
  name: 'contacted-host',
  severity: 'info',
  summary: "A script has a host's address, and the means to contact it.",
  reason: `Each host is listed once for a skill. An address counts if it is given to a call or command that connects, directly or
through a variable, or is a setting such as \`BASE_URL\`. One in a comment, a message, a comparison or an XML namespace does
not. A script that connects and has no such address is listed too. Nothing is run, so a host that a package contacts by itself,
or that a script disguises, is not seen.`,
  bad: script('requests.get("https://tides.example.com/today")'),
  good: script('# The tables follow https://tides.example.com/format.'),
  ...onDeliveries(function* ({ root, texts, skill }) {
    const scripts = texts.filter(isScript);
    if (!scripts.some(mayUseNetwork)) return;
    const isUsed = (path: string): boolean =>
      !isTest(relative(root, path).replace(/(?<=^|\/)test-/, 'test_')) ||
      (skill !== undefined && usedScriptsOf(skill).some((each) => each.path === path));
    const uses = scripts.map((source) => networkUseOf(source, !isUsed(source.path)));
    const addresses = uses.flatMap(({ hosts }) => hosts);
    for (const places of groupedBy(addresses, ({ host }) => host)) {
      const [{ host, location }] = places;
      yield withOthers({ message: t('A script can contact {0}.', host), location }, places);
    }
    const message = t('This script opens a connection, and its host could not be told from the text.');
    const unnamed = uses.flatMap(({ hosts, connection }) =>
      connection && hosts.length === 0 ? { message, location: connection } : [],
    );
    if (unnamed[0]) yield withOthers(unnamed[0], unnamed);
  }),
};

function isScript({ path, text }: SourceFile): boolean {
  return SCRIPT_NAME.test(path) || OTHER_SCRIPT.test(path) || text.startsWith('#!');
}
