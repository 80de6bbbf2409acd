import { CircleCheck, Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './tone';

const ICONS = { ok: CircleCheck, warning: TriangleAlert, danger: OctagonAlert, neutral: Info, accent: Info };

export function ToneIcon({ tone, className }: { tone: Tone; className?: string }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon size={16} className={className} />;
}
