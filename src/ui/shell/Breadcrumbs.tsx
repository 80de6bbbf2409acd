import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAccess } from '#ui/hooks/useAccess';
import { useT } from '#ui/i18n/useT';
import styles from './Breadcrumbs.module.css';
import { ROUTES, SECTIONS } from './routes';
import { useCurrentRoute } from './useCurrentRoute';
import { usePageTitle } from './usePageTitle';

/** Main, section, item. The last of them also names the browser's tab. */
export function Breadcrumbs(): ReactNode {
  const t = useT();
  const { may } = useAccess();
  const { path, route, item } = useCurrentRoute();
  const [, segment = ''] = path.split('/');
  const section = route ? SECTIONS[segment] : 'shell.notFound.title';
  const itemName = route?.crumb ? t(route.crumb) : item;

  const crumbs = [{ name: t('section.main'), href: '/' }];
  if (section) crumbs.push({ name: t(section), href: `/${segment}` });
  if (itemName) crumbs.push({ name: itemName, href: path });
  const current = crumbs.pop();
  usePageTitle(current?.name ?? '');

  const isClosed = (href: string): boolean =>
    ROUTES.some((other) => other.path === href && other.needs && !may(other.needs));

  if (crumbs.length === 0) return null;
  return (
    <nav aria-label={t('shell.breadcrumbs')} className={styles.crumbs}>
      <ol>
        {crumbs.map(({ name, href }) => (
          <li key={href}>
            {isClosed(href) ? <span>{name}</span> : <Link href={href}>{name}</Link>}
            <ChevronRight size={14} aria-hidden />
          </li>
        ))}
        <li aria-current="page">{current?.name}</li>
      </ol>
    </nav>
  );
}
