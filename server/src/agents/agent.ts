import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import { parseArgsStringToArgv } from 'string-argv';
import which from 'which';
import { digestOf } from '../base/digest';
import { maskSecrets, secretFieldsIn, secretsIn } from '../base/secrets';
import { tryJson } from '../base/values';
import { disk } from '../library/files/disk';
import { AGENT_NAMES, type AgentChoice, type AgentName } from '../protocol/evals';
import { absolute, ancestorsOf, dirname } from '../protocol/paths';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilotCli } from './copilot-cli';
import { geminiCli } from './gemini-cli';
import { opencode } from './opencode';
import { AgentUnavailable, pick, type AgentProfile, type Setup } from './profile';

const PROFILES: Record<AgentName, AgentProfile> = {
  'claude-code': claudeCode,
  codex,
  'copilot-cli': copilotCli,
  'gemini-cli': geminiCli,
  opencode,
};

/** Of the variables that an agent reads, those that say which model answers. The rest may be credentials. */
const NAMES_MODEL = /MODEL|URL|_USE_|EFFORT|THINKING|PROVIDER_TYPE|CONFIG_CONTENT/;

export interface Agent {
  /** Like `profile`, absent for an agent that was given by its command line. */
  name?: AgentName;
  /** For reports: `claude-code`, `claude-code (opus)`, or the command line as given. */
  label: string;
  /** Where this host looks for skills, relative to the workspace. */
  skillsFolder: string;
  /** A digest that changes with the agent's installed version and its model settings, but not with a credential. */
  fingerprint: string;
  program: string;
  args: string[];
  profile?: AgentProfile;
  setup: Setup;
  /** The secrets in its settings. */
  secrets: string[];
}

/** Starts nothing. Throws AgentUnavailable. */
export function findAgent(choice: AgentChoice): Agent {
  const agent = 'name' in choice ? knownAgent(choice.name, choice.model) : otherAgent(choice.command, choice.model);
  const { label, program, args, profile, setup } = agent;
  const variables = { ...pick(process.env, profile?.modelVariables ?? NAMES_MODEL), ...setup.env };
  const parsed = Object.entries(variables).map(([name, text = '']) => [name, tryJson(text)?.value ?? text]);
  const secrets = [...secretsIn(variables), ...secretFieldsIn(Object.fromEntries(parsed))];
  const settings = maskSecrets(
    [setup.files, parsed.filter(([name]) => NAMES_MODEL.test(String(name))).sort()],
    secrets,
  );
  return {
    ...agent,
    name: 'name' in choice ? choice.name : undefined,
    label: choice.model ? `${label} (${choice.model})` : label,
    skillsFolder: profile?.skillsFolder ?? '.agents/skills',
    fingerprint: digestOf(label, choice.model, [program, ...args].map(versionOf), settings),
    secrets,
  };
}

/** The known agents that are on PATH. */
export function installedAgents(): AgentName[] {
  return AGENT_NAMES.filter((name) => programOnPath(PROFILES[name].command[0]));
}

type Found = Pick<Agent, 'label' | 'program' | 'args' | 'profile' | 'setup'>;

function knownAgent(name: AgentName, model: string | undefined): Found {
  const profile = PROFILES[name];
  const [command, ...args] = profile.command;
  const program = programOnPath(command);
  if (!program)
    throw new AgentUnavailable(
      t('{0} was not found on PATH. Install it with "npm install -g {1}".', command, profile.package),
    );
  const setup = profile.setUp({ home: absolute(homedir()), env: process.env }, model);
  return { label: name, program, args, profile, setup };
}

function otherAgent(line: string, model: string | undefined): Found {
  const [command = '', ...args] = parseArgsStringToArgv(line);
  const program = /[\\/]/.test(command) ? which.sync(absolute(command), { nothrow: true }) : programOnPath(command);
  if (!program)
    throw new AgentUnavailable(t('The agent\'s program "{0}" was not found. Install it, or give its path.', command));
  return {
    label: maskSecrets(line, secretsIn(process.env)),
    program,
    args: args.map(withAbsolutePath),
    setup: { model },
  };
}

/** The agent starts in the workspace, and its command line was written somewhere else. */
function withAbsolutePath(argument: string): string {
  const [, option = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(argument) ?? [];
  const kind = value ? disk.kindOf(absolute(value)) : undefined;
  // A bare word such as `serve` may be a folder's name by chance.
  return kind === 'file' || (kind && /[\\/.]/.test(value)) ? option + absolute(value) : argument;
}

/** On Windows `which` looks in the working folder first, where a library could have left a program. */
function programOnPath(name: string): string | undefined {
  const found = name ? (which.sync(name, { all: true, nothrow: true }) ?? []).map(absolute) : [];
  return found.find((path) => process.platform !== 'win32' || dirname(path) !== absolute('.'));
}

/** Read from the files, since `--version` takes a second. A launcher may never change, so its package's version counts too. */
function versionOf(word: string): unknown {
  const path = word.replace(/^--[\w-]+=/, '');
  if (disk.kindOf(path) !== 'file') return undefined;
  const real = disk.realPath(path);
  const manifest = [...ancestorsOf(real)].map((folder) => `${folder}/package.json`).find(disk.kindOf);
  const { size, mtimeMs } = statSync(real);
  return [size, mtimeMs, manifest && /"version":\s*"(.*?)"/.exec(disk.read(manifest)?.text ?? '')?.[1]];
}
