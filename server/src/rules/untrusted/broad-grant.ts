import { t } from '@vscode/l10n';
import { GRANT } from '../hosts/unknown-tool';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { onDeliveries } from './delivery';
import { frontMatterEntries } from './front-matter';
import { shown } from './shown';

const SHELL_TOOL = /^(?:Bash|PowerShell|shell)$/;
const ANYTHING = /^(?:|[:/~]*\*+(?:\/\*+)?|domain:\*)$/;
/** With any arguments, these run whatever they are given. */
const RUNS_ANYTHING =
  /^(?:\S*\/)?(?:(?:ba|z|da)?sh|pwsh|powershell|python[\d.]*|node|deno|bun|bunx|npx|uvx|uv(?: run)?|ruby|perl|php|osascript|env|eval|exec|sudo|xargs|docker(?: run)?)(?: -[ce])?[ :]?\*$/;
const REACHES_ANY_HOST = /^(?:curl|wget|ssh|scp|nc)(?: -\w+)*[ :]?\*$/;

export const broadGrant: Rule = {
  name: 'broad-grant',
  severity: 'warning',
  summary: '`allowed-tools` lets the model run any command, write any file or reach any host without asking.',
  reason: `While a skill is in use, Claude Code and Copilot do not ask before a tool that \`allowed-tools\` lists. A shell with no
pattern is broad, and so is a pattern for a program that runs whatever it is given, such as \`Bash(python *)\`. Reading,
searching and a pattern for one script are not reported.`,
  bad: skillPage({ fields: 'allowed-tools: Read Bash' }),
  good: skillPage({ fields: 'allowed-tools: Read Bash(python scripts/tides.py *)' }),
  ...onDeliveries(function* ({ loaded }) {
    for (const page of loaded) {
      for (const { field, location } of frontMatterEntries(page, 'allowed-tools')) {
        const text = field?.texts().join(' ') ?? page.source.text.slice(location.start, location.end).replace(':', ' ');
        const grants = Array.from(text.matchAll(GRANT), ([written, tool = '']) => {
          const pattern = written
            .slice(tool.length)
            .replace(/^ ?\(|\)$/g, '')
            .trim();
          return { written, power: powerOf(tool, pattern) };
        }).filter(({ power }) => power);
        if (grants.length === 0) continue;
        const powers = [...new Set(grants.map(({ power }) => power))].join(', ');
        const written = shown(grants.map((grant) => grant.written).join(', '));
        yield { message: t('{0} lets the model do this without asking: {1}.', written, powers), location };
      }
    }
  }),
};

function powerOf(tool: string, pattern: string): string | undefined {
  const isShell = SHELL_TOOL.test(tool);
  const isUnlimited = ANYTHING.test(pattern);
  if (tool === '*') return t('use any tool');
  if (isShell && (isUnlimited || RUNS_ANYTHING.test(pattern))) return t('run any command');
  if (isShell ? REACHES_ANY_HOST.test(pattern) : tool === 'WebFetch' && isUnlimited) return t('reach any host');
  if (isShell ? /^rm(?: -\w+)*[ :]?\*$/.test(pattern) : /^(?:Write|Edit|MultiEdit)$/.test(tool) && isUnlimited)
    return t('change files');
  return undefined;
}
