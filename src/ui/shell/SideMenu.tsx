import { BookOpen, CarFront, Cpu, LandPlot, type LucideIcon, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { Action } from '#domain/rights';
import { useAccess } from '#ui/hooks/useAccess';
import type { MessageId } from '#ui/i18n/messageId';
import { useT } from '#ui/i18n/useT';
import { Brand } from './Brand';
import styles from './SideMenu.module.css';

const ENTRIES: readonly { href: string; name: MessageId; icon: LucideIcon; needs?: Action }[] = [
  { href: '/cars', name: 'section.cars', icon: CarFront },
  { href: '/areas', name: 'section.areas', icon: LandPlot },
  { href: '/firmwares', name: 'section.firmwares', icon: Cpu, needs: 'administerFleet' },
  { href: '/users', name: 'section.users', icon: Users, needs: 'administerGroup' },
  { href: '/guide', name: 'section.guide', icon: BookOpen },
];

export function SideMenu(): ReactNode {
  const t = useT();
  const [path] = useLocation();
  const { may } = useAccess();
  return (
    <nav aria-label={t('shell.menu')} className={styles.menu}>
      <Link href="/" className={styles.home}>
        <Brand />
      </Link>
      <ul>
        {ENTRIES.filter(({ needs }) => !needs || may(needs)).map(({ href, name, icon: Icon }) => (
          <li key={href}>
            <Link href={href} aria-current={path === href ? 'page' : undefined}>
              <Icon size={18} aria-hidden />
              {t(name)}
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  );
}
