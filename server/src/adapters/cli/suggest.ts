import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import colors from 'picocolors';
import { findAgent } from '../../agents/agent';
import { agentAsModel } from '../../agents/as-model';
import { whyUnconfined } from '../../agents/confine-writes';
import type { LanguageModel } from '../../agents/model-endpoint';
import { applyEdits, type Changes, type Proposal } from '../../base/changes';
import { messageOf } from '../../base/values';
import { saveExamples } from '../../editing/save-example';
import { setDescription } from '../../editing/set-description';
import { Reaper } from '../../execution/reaper';
import { writeChanges } from '../../library/files/write';
import type { Skill } from '../../library/skill';
import { openWorkspace, type Workspace } from '../../library/workspace';
import { AGENT_NAMES, type AgentName } from '../../protocol/evals';
import { absolute } from '../../protocol/paths';
import type { Suggestion } from '../../protocol/suggestions';
import { sourcesIn } from '../../rules/check';
import { DescriptionSearch } from '../../suggesting/suggest';
import {
  describeChoice,
  describeOutcome,
  describeQuestion,
  draftedExamplesOf,
  missesOf,
  scoresOf,
} from '../../suggesting/verdict';
import { addEndpointOptions, modelFrom } from './model';
import { agentName, isAgreed, mayStart, untilInterrupted, type ConsentFlags } from './run-options';
import { displayPath, existingPaths, EXIT, formatOption, print, printable, printJson, say } from './shared';

interface Flags extends ConsentFlags {
  agent?: AgentName;
  agentCommand?: string;
  agentModel?: string;
  write?: boolean;
  saveQuestions?: boolean;
  format: 'text' | 'json';
}

export function createCommand(): Command {
  const command = new Command('suggest')
    .description(t("have a model or an agent propose a skill's description, and try it on the library"))
    .argument('[skill]', t("a skill's folder, or a file in it; the working folder by default"), '.')
    .addOption(
      new Option('--model <name>', t('ask this model; its key, if it needs one, is in SKILLWRIGHT_API_KEY')).conflicts([
        'agent',
        'agentCommand',
        'agentModel',
      ]),
    )
    .addOption(
      new Option('--agent <name>', t('ask this agent: one of {0}', AGENT_NAMES.join(', ')))
        .argParser(agentName)
        .conflicts('agentCommand'),
    )
    .option('--agent-command <command>', t('the command line of any other ACP agent'))
    .option('--agent-model <name>', t("a model for the agent, in place of its own settings'"))
    .option('--yes', t('start without asking'))
    .option('--write', t('accept the suggestion, if there is one, without asking'))
    .option('--save-questions', t("add the drafted questions to the skill's examples"))
    .option('--allow-unconfined', t('run where there is no sandbox, so that the agent can change any of your files'))
    .addOption(formatOption());
  return addEndpointOptions(command).action((path: string, flags: Flags) => suggest(path, flags, command));
}

async function suggest(path: string, flags: Flags, command: Command): Promise<void> {
  const opened = openSkill(existingPaths(command, [path])[0] as string);
  if (!opened) command.error(t('{0} is not in a skill. Name the folder of one.', path));
  const { skill, workspace } = opened;
  const named = await modelFrom(command);
  const unconfined = named ? undefined : whyUnconfined();
  const reaper = new Reaper();
  let suggestion: Suggestion | undefined;
  await untilInterrupted(reaper, async (signal) => {
    let search: DescriptionSearch;
    try {
      const model = named ?? agentFrom(flags, reaper, unconfined !== undefined);
      search = new DescriptionSearch(skill, workspace.libraryOf(skill), model, { signal, onStage: say });
    } catch (error) {
      command.error(messageOf(error));
    }
    search.outline().forEach(say);
    if (!(await mayStart(unconfined, flags, command))) return fail();
    suggestion = await search
      .run()
      .catch((error: unknown) => fail(signal.aborted ? t('The run was cancelled.') : messageOf(error)));
  });
  if (suggestion) await conclude(suggestion, opened, flags);
}

interface OpenSkill {
  skill: Skill;
  workspace: Workspace;
}

function openSkill(path: string): OpenSkill | undefined {
  const [found] = openWorkspace([path]).skillsAround(absolute(path));
  if (!found) return undefined;
  const workspace = openWorkspace([found.registration?.entry.path ?? found.folder]);
  const skill = workspace.skillAt(found.folder);
  return skill && { skill, workspace };
}

function agentFrom(flags: Flags, reaper: Reaper, mayRunUnconfined: boolean): LanguageModel {
  const { agent: name, agentCommand: command, agentModel: model } = flags;
  const choice = name ? { name, model } : command ? { command, model } : undefined;
  if (!choice) throw new Error(t('Name a model with --model, or an agent with --agent.'));
  return agentAsModel(findAgent(choice), reaper, mayRunUnconfined);
}

async function conclude(suggestion: Suggestion, opened: OpenSkill, flags: Flags): Promise<void> {
  const { description, digest, folder } = suggestion;
  const describe = ({ skill, workspace }: OpenSkill): Proposal =>
    description ? setDescription(skill, workspace.libraryOf(skill), { description, digest }) : { changes: {} };
  const isText = flags.format === 'text';
  if (isText) print(asText(suggestion, diffOf(describe(opened), opened.skill)));

  const mayAsk = isText && process.stdin.isTTY && !flags.write;
  const isAccepted =
    description !== undefined && (flags.write || (mayAsk && (await isAgreed(t('Write this description?')))));
  const isWritten = Boolean(isAccepted) && (await write(folder, describe));
  if (isWritten) say(t('The description was written.'));
  else if (description && !isAccepted && !mayAsk) say(t('Nothing was written. To accept a suggestion, pass --write.'));

  const examples = draftedExamplesOf(suggestion);
  const question = t('Save the {0} drafted questions as examples?', examples.length);
  const isWanted = examples.length > 0 && (flags.saveQuestions || (mayAsk && (await isAgreed(question))));
  if (isWanted && (await write(folder, ({ skill }) => saveExamples(skill, examples))))
    say(t('The questions were saved. A model wrote and labelled them, so read them over.'));
  if (!isText) printJson({ ...suggestion, folder: displayPath(folder), digest: undefined, isWritten });
}

/** Minutes may have passed, so the skill is read again. */
async function write(folder: string, propose: (opened: OpenSkill) => Proposal): Promise<boolean> {
  const opened = openSkill(folder);
  if (opened?.skill.folder !== folder) return Boolean(fail(t('There is no skill in {0} any more.', folder)));
  const proposal = propose(opened);
  if ('refusal' in proposal) return Boolean(fail(proposal.refusal));
  const failures = await writeChanges(proposal.changes, { read: sourcesIn(opened.skill.files, [opened.skill]) });
  for (const { path, reason } of failures) fail(t('{0} could not be written: {1}', displayPath(path), reason));
  return failures.length === 0;
}

function asText(suggestion: Suggestion, diff: string[]): string {
  const scores = scoresOf(suggestion).map(
    ({ label, of, before, after }) => `  ${before}/${of} → ${after}/${of}  ${label}`,
  );
  const misses = missesOf(suggestion).map(
    (each) => `  ${describeQuestion(each)}\n    ${describeChoice(each.before)} → ${describeChoice(each.after)}`,
  );
  const [best] = suggestion.candidates;
  const loser = !suggestion.description && best ? [t('The best candidate: {0}', best.description)] : [];
  const tokens = t('Tokens: about {0}', suggestion.tokens);
  const blocks = [loser, scores, misses, [describeOutcome(suggestion), tokens]].map((lines) => lines.map(printable));
  return [diff, ...blocks].flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

function diffOf(proposal: Proposal, skill: Skill): string[] {
  const { edits = [] }: Changes = 'changes' in proposal ? proposal.changes : {};
  const read = sourcesIn(skill.files, [skill]);
  return [...new Set(edits.map(({ path }) => path))].flatMap((path) => {
    const before = read(path)?.text ?? '';
    const own = edits.filter((edit) => edit.path === path);
    const [name, options] = [displayPath(path), { context: 1, headerOptions: FILE_HEADERS_ONLY }];
    const patch = createTwoFilesPatch(name, name, before, applyEdits(before, own), undefined, undefined, options);
    return patch.trimEnd().split(/\r?\n/).map(printable).map(coloured);
  });
}

function coloured(line: string): string {
  return line.startsWith('+') ? colors.green(line) : line.startsWith('-') ? colors.red(line) : line;
}

function fail(message?: string): undefined {
  if (message) say(message);
  process.exitCode = EXIT.findings;
  return undefined;
}
