import { Circle, type LucideIcon, Pentagon, RectangleHorizontal, Route } from 'lucide-react';
import type { FigureType } from '#domain/areas/figures';

export const FIGURE_ICONS: Record<FigureType, LucideIcon> = {
  CIRCLE: Circle,
  POLYGON: Pentagon,
  RECTANGLE: RectangleHorizontal,
  CORRIDOR: Route,
};
