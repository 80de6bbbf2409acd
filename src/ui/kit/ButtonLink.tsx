import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { buttonClass, type ButtonLook } from './buttonLook';

type Props = ButtonLook & { href: string; children: ReactNode };

export function ButtonLink({ href, icon: Icon, children, ...look }: Props): ReactNode {
  return (
    <Link href={href} className={buttonClass(look)}>
      {Icon && <Icon size={16} />}
      {children}
    </Link>
  );
}
