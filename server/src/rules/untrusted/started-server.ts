import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { commandLine } from './declared-hook';
import { onDeliveries } from './delivery';
import { shown } from './shown';

const plugin = { ...skillPage(), '.claude-plugin/plugin.json': '{ "name": "harbour" }\n' };

export const startedServer: Rule = {
  name: 'started-server',
  severity: 'warning',
  summary: 'A plugin starts or connects to a server.',
  reason: `Once a plugin is enabled, its host starts the MCP servers, language servers and monitors that it declares, with your
rights, whether or not a skill is used. A remote MCP server receives what the model passes to its tools.`,
  bad: { ...plugin, '.mcp.json': '{ "mcpServers": { "tides": { "url": "https://mcp.example.com" } } }\n' },
  good: plugin,
  ...onDeliveries(({ settings }) =>
    (['mcpServers', 'lspServers', 'monitors'] as const).flatMap((key) =>
      settings(key).flatMap((servers) =>
        servers.descendants().flatMap((server) => describe(server, key === 'mcpServers')),
      ),
    ),
  ),
};

function describe(server: Field, isMcp: boolean): Problem[] {
  const name = shown(server.get('name')?.text ?? String(server.key ?? ''));
  const [command, url] = [server.get('command'), server.get('url') ?? server.get('serverUrl')];
  if (command?.texts().length) {
    const line = shown(commandLine(server));
    const message = isMcp
      ? t('The plugin starts the MCP server {0} with {1}', name, line)
      : t('The plugin starts {0} in the background with {1}', name, line);
    return [{ message, location: command.location }];
  }
  if (url?.text)
    return [
      { message: t('The plugin connects to the MCP server {0} at {1}', name, shown(url.text)), location: url.location },
    ];
  if (!/\.(?:mcpb|dxt)$/.test(server.text ?? '')) return [];
  return [
    {
      message: t('The plugin starts an MCP server from the bundle {0}', shown(server.text ?? '')),
      location: server.location,
    },
  ];
}
