import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { addFavorite, removeFavorite } from '#api/endpoints/favorites';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import styles from './FavoriteButton.module.css';
import { useFavorites } from './useFavorites';

export function FavoriteButton({ uuid, name }: { uuid: string; name: string }): ReactNode {
  const t = useT();
  const favorite = useFavorites().data?.has(uuid) ?? false;
  const toggle = useWrite(favorite ? removeFavorite : addFavorite);
  return (
    <IconButton
      size="sm"
      icon={Star}
      className={styles.star}
      label={t('cars.favorite', { name })}
      aria-pressed={favorite}
      onClick={() => toggle.isRunning || void toggle.run({ uuidCar: uuid })}
    />
  );
}
