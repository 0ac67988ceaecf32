// A run's home folder links to the files that hold the user's sign-in. Agents renew it as they go, and a refresh token
// works only once: if the new one were thrown away with the run, the user would be signed out.
import { existsSync, lstatSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { getOrCreate } from '../base/memoize';
import { secretFieldsIn } from '../base/secrets';
import { tryJson } from '../base/values';
import { disk } from '../library/files/disk';
import { absolute } from '../protocol/paths';
import { link } from './home';
import type { Setup } from './profile';

const POLL_MS = 100;
/** Agents renew a token up to five minutes early, and a run takes a while to start. */
const RENEWAL_MARGIN_MS = 6 * 60_000;

/** By an agent's files and the times at which they expire, the run that went first to renew them. */
const renewals = new Map<string, Promise<unknown>>();

/** One run's use of the user's sign-in. */
export class SignIn {
  /** Every token that it has held. The agent can read its own files, and so print them. */
  readonly secrets = new Set<string>();
  private readonly files: [inHome: string, users: string][];
  private home?: string;
  private timer?: NodeJS.Timeout;
  private letOthersStart?: () => void;

  constructor(private readonly setup: Setup) {
    this.files = Object.entries(setup.signIn ?? {}).map(([inHome, users]) => [inHome, absolute(users)]);
  }

  /** When a renewal is due, one run goes first, so that two do not spend the same token. */
  async awaitTurn(openSession: (setup: Setup) => Promise<unknown>): Promise<void> {
    const due = this.files
      .flatMap(([, path]) => expiriesIn(disk.read(path)?.text ?? '').map((time) => [path, time] as const))
      .filter(([, time]) => time < Date.now() + RENEWAL_MARGIN_MS);
    // We do not look into a keychain, so there one may be due at any time.
    if (this.setup.usesKeychain) due.push(['keychain', Math.floor(Date.now() / RENEWAL_MARGIN_MS)]);
    const key = JSON.stringify(due);
    const { renewal } = this.setup;
    this.sync();
    if (due.length === 0) return;
    if (renewal) await getOrCreate(renewals, key, () => openSession(renewal).finally(() => renewals.delete(key)));
    else if (renewals.has(key)) await renewals.get(key);
    else renewals.set(key, new Promise<void>((resolve) => (this.letOthersStart = resolve)));
    this.sync();
  }

  watch(home: string): void {
    this.home = home;
    if (this.files.length > 0) this.timer = setInterval(() => this.sync(), POLL_MS).unref();
  }

  /** The model has replied, so the sign-in was renewed or is not in use. */
  confirm(): void {
    if (!this.letOthersStart) return;
    this.sync();
    this.letOthersStart();
    this.letOthersStart = undefined;
  }

  close(): void {
    clearInterval(this.timer);
    this.sync();
    this.confirm();
    this.home = undefined;
  }

  private sync(): void {
    for (const [inHome, users] of this.files) {
      for (const token of tokensIn(disk.read(users)?.text ?? '')) this.secrets.add(token);
      try {
        if (this.home) this.handBack(`${this.home}/${inHome}`, users);
      } catch {
        // The agent may be writing it just now. The next look tries again.
      }
    }
  }

  /** An agent that saves by renaming replaces the link. What holds no new token, such as a sign-out, stays in the run. */
  private handBack(path: string, users: string): void {
    if (!existsSync(users) || !lstatSync(path).isFile() || isSameFile(path, users)) return;
    // We are not confined, so a folder that the agent has turned into a link is not followed.
    if (disk.realPath(path) !== path) return;
    const text = readFileSync(path, 'utf8');
    const renewed = tokensIn(text).filter((token) => !this.secrets.has(token));
    if (renewed.length === 0) return;
    for (const token of renewed) this.secrets.add(token);
    // In place, so that the links of other runs still lead to it.
    writeFileSync(users, text);
    rmSync(path);
    link(users, path);
  }
}

/** As with the hard links that Windows gets. */
function isSameFile(a: string, b: string): boolean {
  return statSync(a, { bigint: true }).ino === statSync(b, { bigint: true }).ino;
}

function tokensIn(text: string): string[] {
  const content = tryJson(text)?.value;
  if (content === undefined) return [];
  const long = text.match(/(?<=:\s*")(?!https?:|\d{4}-\d\d-)[^\s"\\]{24,}(?=")/g) ?? [];
  return [...secretFieldsIn(content), ...long];
}

/** In milliseconds. The time is either a field, or inside the access token. */
function expiriesIn(text: string): number[] {
  const claims = Buffer.from(/"access_token":\s*"[\w-]+\.([\w-]+)/.exec(text)?.[1] ?? '', 'base64url').toString();
  const fields = text.match(/(?<="(?:expires|expiresAt|expiry_date)":\s*)\d+/g) ?? [];
  return [
    ...fields.map(Number),
    ...(claims.match(/(?<="exp":\s*)\d+/g) ?? []).map((seconds) => Number(seconds) * 1000),
  ];
}
