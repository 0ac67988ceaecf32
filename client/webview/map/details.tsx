import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { LibraryMap, MapLink, MapSkill } from '../../../server/src/protocol/map';
import type { Tally } from '../../src/map/api';
import { Link } from '../shared/controls';
import { absenceOf, Results, SeverityIcon, share } from './card';

interface DetailsProps {
  skill?: MapSkill;
  tally?: Tally;
  map: LibraryMap;
  skills: ReadonlyMap<string, MapSkill>;
  onFollow(folder: string): void;
}

export function Details({ skill, tally, map, skills, onFollow }: DetailsProps): JSX.Element {
  if (!skill) {
    return (
      <section class="details placeholder muted">
        <p>{t('Point at a skill, or move to it with the arrow keys, to see more. A click or Enter opens it.')}</p>
      </section>
    );
  }
  const { folder, name, version, description, tokens, listing } = skill;
  const linked = (kind: MapLink['kind'], ...ends: ('from' | 'to')[]): MapLink[] =>
    map.links.filter((link) => link.kind === kind && ends.some((end) => link[end] === folder));
  const relations = [
    { title: t('Depends on'), links: linked('dependency', 'from') },
    { title: t('Used by'), links: linked('dependency', 'to') },
    { title: t('Loses to'), links: linked('confusion', 'from') },
    { title: t('Takes from'), links: linked('confusion', 'to') },
    { title: t('Rivals'), links: linked('rival', 'from', 'to') },
    { title: t('Hands over to'), links: linked('hand-over', 'from') },
    { title: t('Named by'), links: linked('hand-over', 'to') },
  ].filter(({ links }) => links.length > 0);

  return (
    <section key={folder} class="details" aria-label={t('Details')}>
      <h2>
        {name} <span class="muted">{version}</span>
      </h2>
      <p class="description clamp muted">{description}</p>
      <dl>
        <dt>{t('Results')}</dt>
        <dd>
          <Results tally={tally} />
        </dd>
        <dt>{t('Overview')}</dt>
        <dd>
          {tokens > 0 && <p>{t('{0} tokens, {1} of the budget', tokens, share(tokens, map.overview.budget))}</p>}
          {absenceOf(listing)}
        </dd>
        {relations.map(({ title, links }) => (
          <>
            <dt>{title}</dt>
            <dd class="related">
              {links.map(({ from, to, quotes }) => {
                const other = from === folder ? to : from;
                return (
                  <>
                    <Link onClick={() => onFollow(other)}>{skills.get(other)?.name}</Link>
                    {quotes && (
                      <ul class="quoted muted">
                        {quotes.map((quote) => (
                          <li class="clamp">{quote}</li>
                        ))}
                      </ul>
                    )}
                  </>
                );
              })}
            </dd>
          </>
        ))}
      </dl>
      <Findings skill={skill} />
    </section>
  );
}

function Findings({ skill: { findings, findingCounts } }: { skill: MapSkill }): JSX.Element {
  const more = findingCounts.error + findingCounts.warning + findingCounts.info - findings.length;
  return (
    <ul class="finding-list">
      {findings.map(({ severity, message }) => (
        <li>
          <SeverityIcon severity={severity} />
          {message}
        </li>
      ))}
      {findings.length === 0 && <li class="muted">{t('No findings')}</li>}
      {more > 0 && <li class="muted">{t('More in the Problems view: {0}', more)}</li>}
    </ul>
  );
}
