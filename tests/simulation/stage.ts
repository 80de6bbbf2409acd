import { openTab, type Tab } from './tab';
import { createWorld } from './world';

/** A world with one or two tabs, one of which is in front. */
export function createStage(accessLifeS: number) {
  const world = createWorld(accessLifeS);
  const tabs: Tab[] = [];
  let front = 0;
  let labels = 0;

  function load(index: number) {
    tabs[index]?.close();
    tabs[index] = openTab(world, () => {
      world.ledger.reached.add('a refused token reloads the page');
      load(index);
    });
  }
  load(front);

  return {
    ...world,
    tabs,
    tab: () => tabs[front]!,
    reload: () => load(front),
    newLabel: (kind: string) => `${kind} ${(labels += 1)}`,
    switchTab() {
      tabs[front]!.page.setVisible(false);
      front = 1 - front;
      if (tabs[front]) tabs[front]!.page.setVisible(true);
      else load(front);
    },
  };
}

export type Stage = ReturnType<typeof createStage>;
