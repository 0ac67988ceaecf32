// One page that needs no other file and runs no script.
import { t } from '@vscode/l10n';
import { clip } from '../../base/values';
import { REPORT_MARK } from '../../library/withheld';
import type { AgentStep, CaseVerdict, EvalRun, EvalStatus } from '../../protocol/evals';
import { armLabel, casesOf, notesOn, runsOf, tableOf, totalsOf, type ShownReport } from './eval-formats';
import { MARKS, printable } from './shared';

const LONGEST_TEXT = 20_000;
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse } th, td { padding: .3rem .8rem; text-align: left; border-bottom: 1px solid #8884 }
summary { cursor: pointer; overflow-wrap: anywhere } details { margin: .3rem 0 } h4 { margin: .6rem 0 .2rem }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .5rem; margin: .2rem 0; max-height: 24rem; overflow: auto }
ul { list-style: none; padding: 0; margin: .2rem 0 } small, .note { opacity: .75; overflow-wrap: anywhere }
.arms { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); gap: 1.5rem; margin: .5rem 0 1rem 1.2rem }
.passed { color: #2da44e } .failed, .errored { color: #e5534b } .skipped { color: #bf8700 }`;

class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | Content[];

/** Whatever is put into the template is text, unless it came from this function. */
function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  const source = (value: Content): string => {
    if (value instanceof Markup) return value.source;
    if (Array.isArray(value)) return value.map(source).join('');
    const text = value === false || value === undefined ? '' : String(value);
    const shown = clip(text, LONGEST_TEXT);
    return printable(shown.replace(/[&<>"':]/g, (character) => `&#${character.charCodeAt(0)};`));
  };
  return new Markup(String.raw({ raw: parts }, ...values.map(source)));
}

export function asHtml(report: ShownReport): string {
  const [heading = [], ...rows] = tableOf(report);
  const sections = report.summaries.map(
    (summary) => markup`
<h2>${summary.skill} <small>${summary.agent}</small></h2>
${casesOf(summary, report).map((verdict) => caseView(verdict, report))}
${notesOn(summary, report).map((note) => markup`<p class="note">${note}</p>`)}`,
  );
  return markup`${new Markup(REPORT_MARK)}<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${t('Skill evals')}</title><style>${new Markup(STYLE)}</style>
<h1>${t('Skill evals')}</h1>
<table><tr>${heading.map((cell) => markup`<th>${cell}`)}${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}`)}`)}</table>
<p>${totalsOf(report).join(' ')}</p>${sections}`.source;
}

const mark = (status: EvalStatus): Markup => markup`<b class="${status}">${MARKS[status]}</b>`;

function caseView(verdict: CaseVerdict, { runs, against }: ShownReport): Markup {
  const arms = (['with', 'without'] as const).map((arm) => {
    const own = runsOf(verdict, runs, arm);
    const telling = own.find(({ status }) => status === verdict.status) ?? own[0];
    return (
      own.length > 0 &&
      markup`<div><h3>${armLabel(arm, against)}</h3>${own.map((run) => runView(run, run === telling))}</div>`
    );
  });
  const open = verdict.status !== 'passed' && 'open';
  return markup`<details ${open}><summary>${mark(verdict.status)} ${verdict.case} <small>${verdict.message.split('\n')[0]}</small></summary>
<div class="arms">${arms}</div></details>\n`;
}

function runView(run: EvalRun, isOpen: boolean): Markup {
  const { status, repeat, checks, transcript, tokens, durationMs } = run;
  const fired = [...(run.fired ? [run.skill] : []), ...run.otherSkills];
  const facts = [
    transcript && (fired.length > 0 ? t('Fired: {0}', fired.join(', ')) : t('No skill fired')),
    tokens !== undefined && t('{0} tokens', tokens),
    transcript && `${(durationMs / 1000).toFixed(1)} s`,
    run.isReused && t('reused'),
  ];
  const files = Object.entries(transcript?.files ?? {}).map(([path, { text }]) => folded(path, text));
  const steps = transcript?.steps.map(stepView) ?? [];
  return markup`<details ${isOpen && 'open'}><summary>${mark(status)} ${t('Run {0}', repeat + 1)} <small>${facts.filter(Boolean).join(' · ')}</small></summary>
${checks.length === 0 && run.message !== '' && markup`<p>${run.message}</p>`}
<ul>${checks.map((check) => markup`<li>${mark(check.status)} ${check.text}<br><small>${check.evidence}</small>`)}</ul>
${run.answer !== '' && markup`<h4>${t('Answer')}</h4><pre>${run.answer}</pre>`}
${files.length > 0 && markup`<h4>${t('Files')}</h4>${files}`}
${steps.length > 0 && markup`<h4>${t('Steps')}</h4>${steps}`}</details>`;
}

function stepView({ kind, text, command, output }: AgentStep): Markup {
  if (kind === 'tool') return folded(command === undefined ? text : `$ ${command}`, output);
  return folded(
    `${kind === 'user' ? t('User') : t('Agent')}: ${text.slice(0, 80)}`,
    text.length > 80 ? text : undefined,
  );
}

function folded(title: string, text: string | undefined): Markup {
  return text
    ? markup`<details><summary><code>${title}</code></summary><pre>${text}</pre></details>`
    : markup`<div><code>${title}</code></div>`;
}
