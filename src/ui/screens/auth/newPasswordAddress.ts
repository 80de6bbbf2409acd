/** `?password=new` on any address of the console asks the signed-in user for a new password. */
export function asksForNewPassword(address: string): boolean {
  return new URL(address, location.origin).searchParams.get('password') === 'new';
}

export function withNewPasswordStep(path: string, isWanted: boolean): string {
  const url = new URL(path, location.origin);
  if (isWanted) url.searchParams.set('password', 'new');
  else url.searchParams.delete('password');
  return url.pathname + url.search;
}
