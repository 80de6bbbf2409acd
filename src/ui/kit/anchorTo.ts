const GAP_PX = 4;
const SCREEN_MARGIN_PX = 8;

type Placement = 'above' | 'belowEnd';

function place(popover: HTMLElement, anchor: Element, placement: Placement): void {
  const target = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const { clientWidth, clientHeight } = document.documentElement;
  const above = target.top - height - GAP_PX;
  const below = target.bottom + GAP_PX;
  const goesAbove = placement === 'above' ? above >= 0 : below + height > clientHeight;
  const left = placement === 'above' ? target.left + (target.width - width) / 2 : target.right - width;
  const within = (start: number, room: number) =>
    `${Math.round(Math.max(SCREEN_MARGIN_PX, Math.min(start, room - SCREEN_MARGIN_PX)))}px`;
  popover.style.top = within(goesAbove ? above : below, clientHeight - height);
  popover.style.left = within(left, clientWidth - width);
}

/** Keeps an open popover beside its anchor and on screen until the returned function is called. */
export function anchorTo(popover: HTMLElement, anchor: Element, placement: Placement): () => void {
  const follow = () => place(popover, anchor, placement);
  const following = new AbortController();
  follow();
  addEventListener('scroll', follow, { capture: true, passive: true, signal: following.signal });
  addEventListener('resize', follow, { signal: following.signal });
  return () => following.abort();
}
