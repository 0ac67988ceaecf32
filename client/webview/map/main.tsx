import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { Button } from '../shared/controls';
import { mount } from '../shared/page';
import { tell, useHost } from './host';
import { LibraryView } from './library-view';
import './page.css';
import './picture.css';
import './report.css';

function App(): JSX.Element {
  const { content, view, setView } = useHost();
  if (content?.kind === 'map') return <LibraryView key={content.map.root} {...content} view={view} onView={setView} />;
  return (
    <main class="placeholder" aria-live="polite">
      {!content && <p class="muted">{t('Reading the library…')}</p>}
      {content?.kind === 'empty' && (
        <>
          <p>{t('This workspace has no skills.')}</p>
          <Button primary label={t('New Skill')} onClick={() => tell({ kind: 'newSkill' })} />
        </>
      )}
      {content?.kind === 'failed' && (
        <>
          <p>{t('The library could not be read: {0}', content.reason)}</p>
          <Button label={t('Try Again')} onClick={() => tell({ kind: 'load' })} />
        </>
      )}
    </main>
  );
}

mount(<App />);
