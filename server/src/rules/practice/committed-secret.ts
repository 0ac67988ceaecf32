import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import { isMadeUpKey } from '../../base/secrets';
import type { SourceFile } from '../../base/source';
import { entriesIn, sourceIn } from '../../library/bundle/skill-files';
import { isGitIgnored } from '../../library/discovery';
import type { Entry } from '../../library/files/file-system';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';

/** Each issuer's own prefix, which is why these are rarely wrong. */
const ISSUERS: Record<string, RegExp> = {
  Anthropic: /sk-ant-[\w-]{32,}/,
  'OpenAI-style': /sk-(?:proj-[\w-]{32,}|(?:or-v1-)?[A-Za-z0-9]{32,})/,
  GitHub: /gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,}/,
  GitLab: /glpat-[\w-]{20,}/,
  AWS: /AKIA[A-Z0-9]{16}\b/,
  'Alibaba Cloud': /LTAI[A-Za-z0-9]{16,20}\b/,
  'Tencent Cloud': /AKID[A-Za-z0-9]{32}\b/,
  Google: /AIza[\w-]{35}/,
  Slack: /xox[abprs]-\d{8,}-[\w-]{16,}/,
  Stripe: /[sr]k_live_[A-Za-z0-9]{20,}/,
  'Hugging Face': /hf_[A-Za-z0-9]{34,}/,
  npm: /npm_[A-Za-z0-9]{36}\b/,
  PEM: /BEGIN [A-Z ]{0,12}PRIVATE KEY-----(?:\s|\\n){1,20}[A-Za-z0-9+/]{40,}/,
};
const ISSUED = new RegExp(
  `\\b(?:${Object.values(ISSUERS)
    .map(({ source }) => source)
    .join('|')})`,
  'g',
);
const ASSIGNED = /[:=] ?["']?([\w+/-]{32,200})(?![\w(.])/g;
const SECRET_NAME = /(?:(?:api|secret|access)[_-]?key|secret|token)["']? ?$/i;
/** There, a token is a coin. */
const SOLANA_ADDRESS = /^[1-9A-HJ-NP-Za-km-z]{43,44}$/;

const SCANNED_FOLDERS = new Set(['scripts', 'impl', 'config', 'examples']);
const SCANNED_FILE = /^\.env(?:\.|$)|\.(?:py|[cm]?[jt]s|sh|ps1|json|ya?ml|toml|ini|cfg|env|pem|key)$/;
const SAMPLE_FILE = /\/examples\/[^/]+$|(?<![a-z])(?:sample|example)s?(?![a-z])[^/]*$/i;

export const committedSecret: Rule = {
  name: 'committed-secret',
  severity: 'warning',
  summary: 'A key or token is written in the skill.',
  reason: `Skills are copied, shared and sent to a model's provider. Revoke the key, and read the new one from an environment
variable. SKILL.md is searched, with the code and settings beside it and directly in \`scripts/\`, \`impl/\`, \`config/\`
and \`examples/\`. Files that git ignores are passed over, and so are keys that are plainly made up, such as one that
holds \`EXAMPLE\` or counts \`a1b2c3…\`. In a sample file, a value with no issuer's prefix gets advice.`,
  // In two parts, so that scanners do not take this file for a leak.
  bad: skillPage({ body: `Send the header \`X-Token: glpat${'-'}Tq7mZ2vK9wRb4NcX8sLd\`.` }),
  good: skillPage({ body: 'Send the header `X-Token: $TIDES_TOKEN`.' }),
  checksBrokenSkills: true,
  checkSkill: (skill) =>
    scannedFiles(skill).flatMap((source) => {
      const secrets = secretsIn(source);
      return secrets.length > 0 && !skill.config.isUntrusted && isGitIgnored(source.path, skill.files) ? [] : secrets;
    }),
};

function scannedFiles(skill: Skill): SourceFile[] {
  const { folder, entries, instructions, manifest } = skill;
  const filesIn = (parent: string, listed: Entry[]): SourceFile[] =>
    listed
      .filter(({ name, isFolder, isLink }) => !isFolder && !isLink && SCANNED_FILE.test(name))
      .map(({ name }) => `${parent}/${name}`)
      .flatMap((path) => (path === manifest?.source.path ? manifest.source : (sourceIn(skill, path) ?? [])));
  const folders = entries.filter(({ name }) => SCANNED_FOLDERS.has(name)).map(({ name }) => `${folder}/${name}`);
  return [
    ...(instructions ? [instructions.source] : []),
    ...filesIn(folder, entries),
    ...folders.flatMap((each) => filesIn(each, entriesIn(skill, each))),
  ];
}

/** The message never holds the secret, since reports are shared too. */
export const secretsIn = memoize(({ path, text }: SourceFile): Problem[] => {
  // Both searches may find one secret. The later message, which names the issuer, replaces the earlier.
  const byEnd = new Map<number, Problem>();
  const report = (end: number, secret: string, problem: Omit<Problem, 'location'>): void =>
    void byEnd.set(end, { ...problem, location: { path, start: end - secret.length, end } });
  for (const { index, 0: whole, 1: secret = '' } of text.matchAll(ASSIGNED)) {
    const name = SECRET_NAME.exec(text.slice(Math.max(0, index - 16), index))?.[0];
    if (!name || !looksRandom(secret) || (/^token/i.test(name) && SOLANA_ADDRESS.test(secret) && /solana/i.test(text)))
      continue;
    const message = t('This looks like a real key or token. Revoke it, and read it from an environment variable.');
    // A sample's values are made to look real, so there it takes an issuer's prefix to be sure.
    report(index + whole.length, secret, SAMPLE_FILE.test(path) ? { message, severity: 'info' } : { message });
  }
  for (const { index, 0: secret } of text.matchAll(ISSUED)) {
    if (isMadeUpKey(secret)) continue;
    const issuer = Object.keys(ISSUERS).find((name) => ISSUERS[name]?.test(secret)) ?? '';
    const message = t(
      'This looks like a real {0} key or token. Revoke it, and read it from an environment variable.',
      issuer,
    );
    report(index + secret.length, secret, { message });
  }
  return [...byEnd.values()];
});

/** Words and ids have few places where letters and digits alternate. */
function looksRandom(text: string): boolean {
  // An address on Ethereum, a UUID or a publishable key.
  const isPublicId = /^0x|^[\da-f]{8}-[\da-f]{4}-|^pk[_-]/i.test(text);
  return !isPublicId && !isMadeUpKey(text) && (text.match(/[A-Za-z]\d/g)?.length ?? 0) >= 4;
}
