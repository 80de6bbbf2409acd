import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import styles from './TabLinks.module.css';

export type Tab = {
  href: string;
  label: string;
  /** By default, the tab with the longest path that the location is in. */
  current?: boolean;
};

const pathOf = (tab: Tab) => tab.href.replace(/[?#].*/, '');

function findCurrent(tabs: readonly Tab[], location: string): Tab | undefined {
  const matching = tabs.filter(
    (tab) => tab.current !== false && `${location}/`.startsWith(`${pathOf(tab)}/`),
  );
  return (
    tabs.find((tab) => tab.current) ?? matching.toSorted((a, b) => pathOf(b).length - pathOf(a).length)[0]
  );
}

export function TabLinks({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const [location] = useLocation();
  const nav = useRef<HTMLElement>(null);
  const { href: currentHref, label: currentLabel } = findCurrent(tabs, location) ?? {};

  useEffect(() => {
    // The frame lays the page out anyway.
    const frame = requestAnimationFrame(() => {
      const link = currentLabel && nav.current?.querySelector<HTMLElement>('[aria-current]');
      if (link)
        nav.current?.scrollTo({ left: link.offsetLeft - (nav.current.clientWidth - link.offsetWidth) / 2 });
    });
    return () => cancelAnimationFrame(frame);
  }, [currentLabel]);

  return (
    <nav ref={nav} aria-label={label} className={styles.tabs}>
      {tabs.map(({ href, label: text }) => (
        <Link
          key={href}
          href={href}
          className={styles.tab}
          aria-current={href === currentHref ? 'page' : undefined}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
