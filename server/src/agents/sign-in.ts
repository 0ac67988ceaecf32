// A run's home folder has hard links to the files that hold the user's sign-in. Agents renew it as they go, and a
// refresh token works only once: if the new one were thrown away with the run, the user would be signed out.
// A symbolic link will not do. Codex follows it and saves by renaming, which the sandbox forbids in the user's folder.
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { secretFieldsIn } from '../base/secrets';
import { tryJson } from '../base/values';
import { disk } from '../library/files/disk';
import { absolute, basename, dirname } from '../protocol/paths';
import type { Agent } from './agent';

const POLL_MS = 100;
/** Agents renew a token up to five minutes early, and a run takes a while to start. */
const RENEWAL_MARGIN_MS = 6 * 60_000;

/** By an agent's files and the times at which they expire, the run that went first to renew them. */
const renewals = new Map<string, Promise<void>>();

/** One run's use of the user's sign-in. */
export class SignIn {
  /** Every token that it has held. The agent can read its own files, and so print them. */
  readonly secrets = new Set<string>();
  private readonly files: { inHome: string; original: string; links: string[] }[];
  private readonly keychain?: string;
  private readonly extraFolders: string[] = [];
  private timer?: NodeJS.Timeout;
  private letOthersStart?: () => void;

  constructor({ setup }: Agent) {
    this.keychain = setup.keychain;
    this.files = Object.entries(setup.signIn ?? {})
      .filter(([, path]) => existsSync(path))
      .map(([inHome, path]) => ({ inHome, original: disk.realPath(absolute(path)), links: [] }));
    this.sync();
  }

  /** When a renewal is due, one run goes first, so that two do not spend the same token. */
  async awaitTurn(): Promise<void> {
    const due = this.files
      .flatMap(({ original }) => expiriesIn(textOf(original)).map((time) => ({ original, time })))
      .filter(({ time }) => time < Date.now() + RENEWAL_MARGIN_MS);
    // We do not look into a keychain, so there one may be due at any time.
    if (this.keychain) due.push({ original: this.keychain, time: Math.floor(Date.now() / RENEWAL_MARGIN_MS) });
    if (due.length === 0) return;
    const key = JSON.stringify(due);
    if (renewals.has(key)) return renewals.get(key);
    renewals.set(key, new Promise((resolve) => (this.letOthersStart = resolve)));
  }

  /** Gives the folders besides the home in which the agent must be able to write. */
  linkInto(home: string): string[] {
    for (const { inHome, original, links } of this.files) {
      const path = `${home}/${inHome}`;
      mkdirSync(dirname(path), { recursive: true });
      links.push(path);
      try {
        linkSync(original, path);
      } catch {
        // A hard link cannot leave its file system.
        const folder = mkdtempSync(`${dirname(original)}/.skillwright-`);
        const near = `${folder}/${basename(original)}`;
        this.extraFolders.push(folder);
        links.push(near);
        linkSync(original, near);
        symlinkSync(near, path);
      }
    }
    if (this.files.length > 0) this.timer = setInterval(() => this.sync(), POLL_MS).unref();
    return [...this.extraFolders, ...(this.keychain ? [this.keychain] : [])];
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
    for (const folder of this.extraFolders.splice(0)) rmSync(folder, { recursive: true, force: true });
  }

  private sync(): void {
    for (const { original, links } of this.files) {
      this.addSecrets(textOf(original));
      try {
        if (existsSync(original)) this.handBack(original, links);
      } catch {
        // The agent may be writing it just now. The next look tries again.
      }
    }
  }

  /** Saving by renaming breaks a link. What holds no new token, such as a sign-out, does not reach the user. */
  private handBack(original: string, links: string[]): void {
    const { ino } = statSync(original, { bigint: true });
    for (const path of links) {
      const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
      if (!stats?.isFile() || stats.ino === ino) continue;
      // We are not confined, so a folder that the agent has turned into a link is not followed.
      if (disk.realPath(path) !== path) continue;
      const text = textOf(path);
      // In place, so that the links of other runs still lead to it.
      if (tokensIn(text).some((token) => !this.secrets.has(token))) writeFileSync(original, text);
      this.addSecrets(text);
      rmSync(path);
      const nearest = links.at(-1) ?? path;
      if (path === nearest) linkSync(original, path);
      else symlinkSync(nearest, path);
    }
  }

  private addSecrets(text: string): void {
    for (const token of tokensIn(text)) this.secrets.add(token);
  }
}

function textOf(path: string): string {
  return disk.read(path)?.text ?? '';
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
