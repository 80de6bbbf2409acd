import { createContext, use } from 'react';
import type { User } from '#api/entities/user';

export const ProfileContext = createContext<User | undefined>(undefined);

/** The signed-in user. Screens are shown only once the profile has been read. */
export function useProfile(): User {
  const profile = use(ProfileContext);
  if (!profile) throw new Error('A view is outside the ProfileContext');
  return profile;
}
