import { LOGIN_MIN_LENGTH, PASSWORD_MIN_LENGTH } from './constants';

export function loginProblem(login: string): 'required' | 'loginTooShort' | undefined {
  if (!login.trim()) return 'required';
  return login.trim().length < LOGIN_MIN_LENGTH ? 'loginTooShort' : undefined;
}

export function passwordProblem(password: string): 'required' | 'passwordTooShort' | undefined {
  if (!password) return 'required';
  return password.length < PASSWORD_MIN_LENGTH ? 'passwordTooShort' : undefined;
}

export function newPasswordProblem(password: string): ReturnType<typeof passwordProblem> | 'passwordCases' {
  const hasBothCases = /\p{Ll}/u.test(password) && /\p{Lu}/u.test(password);
  return passwordProblem(password) ?? (hasBothCases ? undefined : 'passwordCases');
}
