/** The day is written year first, so that a car's files sort by date. */
export function reportFileName(carName: string, date: number, timeZone: string): string {
  return `${carName} ECU ${new Date(date * 1000).toLocaleDateString('sv', { timeZone })}.pdf`;
}
