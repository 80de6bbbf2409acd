export function firmwareAddress(fileName: string): string {
  return `/firmwares/${encodeURIComponent(fileName)}`;
}
