import '#ui/theme/base.css';
import { createRoot } from 'react-dom/client';
import { createConsole } from '#app';
import { App } from '#ui/shell/App';
import { ConfigFailure } from '#ui/shell/ConfigFailure';
import { Root } from '#ui/shell/Root';
import { browserEnvironment } from './browser/environment';
import { loadConfig } from './browser/loadConfig';
import { browserStorage } from './browser/storage';

async function start(container: HTMLElement): Promise<void> {
  const loaded = await loadConfig();
  createRoot(container).render(
    <Root storage={browserStorage}>
      {'config' in loaded ? (
        <App console={createConsole(browserEnvironment(loaded.config))} />
      ) : (
        <ConfigFailure problem={loaded.problem} />
      )}
    </Root>,
  );
}

void start(document.getElementById('root') ?? document.body);
