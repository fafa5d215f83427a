// Numbers, times and dates, as players read them.
const LOCALE = "en-GB";

/** Whole seconds as 2:05, or 1:02:05. */
export function clockText(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** To the hundredth, as 2:05.37. */
export function timeText(ms: number): string {
  return `${clockText(ms)}.${pad(Math.floor(ms / 10) % 100)}`;
}

export function lengthText(seconds: number): string {
  return seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");
}

export function count(number: number, noun: string): string {
  return `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function numeral(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function ordinal(number: number): string {
  const teen = Math.floor(number / 10) % 10 === 1;
  return numeral(number) + ((!teen && ["th", "st", "nd", "rd"][number % 10]) || "th");
}

/** A daily's date, which is the same in every time zone. */
export function dayText(date: string, parts?: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(LOCALE, {
    ...(parts ?? { dateStyle: "long" }),
    timeZone: "UTC",
  });
}

/** A moment, in the reader's own time zone. */
export function momentText(at: number): string {
  return new Date(at).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}

function pad(number: number): string {
  return String(number).padStart(2, "0");
}
