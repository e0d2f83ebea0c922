// English is the source text, and the key of its translation.

import chinese from "./chinese.js";

export const language = () => localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const locale = () =>
  language() === "zh" ? "zh-CN" : navigator.language.startsWith("en") ? navigator.language : "en";

export function t(text, ...values) {
  const template = language() === "zh" && Object.hasOwn(chinese, text) ? chinese[text] : text;
  return values.length ? template.replace(/\{(\d)\}/g, (_, n) => values[n].toLocaleString(locale())) : template;
}

// Making a formatter is slow, and a list has a date in every row.
const formats = {};
const dated = (name, options) => (time) =>
  (formats[name + locale()] ??= new Intl.DateTimeFormat(locale(), options)).format(new Date(time));

export const day = dated("day", { dateStyle: "medium" });
export const shortDay = dated("shortDay", { month: "short", day: "numeric" });
export const moment = dated("moment", { dateStyle: "medium", timeStyle: "short" });
export const number = (value, notation) => value.toLocaleString(locale(), { notation });
