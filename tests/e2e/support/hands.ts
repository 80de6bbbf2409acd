import { expect, type Locator, type Page } from '@playwright/test';

/** How a user works the controls. Each way also checks that the control is fit for it. */
export interface Hands {
  press: (control: Locator) => Promise<void>;
  tick: (box: Locator) => Promise<void>;
  type: (field: Locator, text: string) => Promise<void>;
  choose: (select: Locator, label: string) => Promise<void>;
}

const MAX_TAB_STOPS = 60;

/** Whether the element is on screen and is what a finger on its middle would touch. */
function isUncovered(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  return (element.closest('label') ?? element).contains(top);
}

/** A radio button that is drawn by its label has the ring there. */
function hasRing(element: Element): boolean {
  return [element, element.closest('label') ?? element].some((shown) => {
    const { outlineStyle, opacity } = getComputedStyle(shown);
    return outlineStyle !== 'none' && opacity !== '0';
  });
}

/** Sends nothing but keys. */
export function keyboardHands({ keyboard }: Page): Hands {
  async function reach(control: Locator) {
    await expect(control).toBeVisible();
    for (let stops = 0; stops < MAX_TAB_STOPS; stops += 1) {
      const key = await control.evaluate((element) => {
        const focused = document.activeElement ?? document.body;
        if (focused === element) return undefined;
        const isBehind = focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
        return isBehind ? 'Shift+Tab' : 'Tab';
      });
      if (!key) break;
      await keyboard.press(key);
    }
    await expect(control).toBeFocused();
    expect(await control.evaluate(hasRing), `${String(control)} shows its focus`).toBe(true);
    await expect.poll(() => control.evaluate(isUncovered), `${String(control)} is in sight`).toBe(true);
  }

  return {
    press: (control) => reach(control).then(() => keyboard.press('Enter')),
    tick: (box) => reach(box).then(() => keyboard.press('Space')),
    type: (field, text) => reach(field).then(() => keyboard.insertText(text)),
    async choose(select, label) {
      await reach(select);
      const steps = (await select.locator('option').allTextContents()).indexOf(label);
      for (let step = 0; step < steps; step += 1) await keyboard.press('ArrowDown');
      await expect(select.locator('option:checked')).toHaveText(label);
    },
  };
}

/** Taps, and only what lies within the screen's width without scrolling sideways. */
export function touchHands(page: Page): Hands {
  async function tap(control: Locator) {
    // A strip of tabs is made to be swiped.
    if (await control.evaluate((element) => !element.closest('nav'))) {
      const { x, width } = (await control.boundingBox())!;
      expect(x, String(control)).toBeGreaterThanOrEqual(0);
      expect(x + width / 2, String(control)).toBeLessThan(page.viewportSize()!.width);
    }
    await control.tap();
  }

  return {
    press: tap,
    tick: tap,
    type: (field, text) => tap(field).then(() => page.keyboard.insertText(text)),
    async choose(select, label) {
      await select.selectOption({ label });
    },
  };
}
