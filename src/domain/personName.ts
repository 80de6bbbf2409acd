/** Last name, first name, middle name. Someone with no name is known by the e-mail address. */
export function fullName(user: { lastName: string; name: string; surname: string; email: string }): string {
  return [user.lastName, user.name, user.surname].filter(Boolean).join(' ') || user.email;
}
