// English is the source text, and the key of its translation.

import chinese from "./chinese.js";
import messages from "./messages.js";

export const language = () => localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export function locale() {
  if (language() === "zh") return "zh-CN";
  return navigator.language.startsWith("en") ? navigator.language : "en";
}

const filled = (template, values) => template.replace(/\{(\d)\}/g, (_, n) => values[n].toLocaleString(locale()));

/** The page's own text, with `values` in place of {0}, {1} and so on. */
export function t(text, ...values) {
  const template = language() === "zh" && Object.hasOwn(chinese, text) ? chinese[text] : text;
  return values.length ? filled(template, values) : template;
}

const literalLength = (template) => template.replace(/\{\d\}/g, "").length;
const escaped = (text) => text.replace(/[.*+?^$()|[\]\\]|\{(?!\d\})|(?<!\{\d)\}/g, "\\$&");

// The most particular first.
const PATTERNS = Object.keys(messages)
  .sort((a, b) => literalLength(b) - literalLength(a))
  .map((template) => [new RegExp(`^${escaped(template).replace(/\{\d\}/g, "(.*?)")}$`, "s"), messages[template]]);

/** A message from the server, which words it in English. One message often quotes another, so the parts count too. */
export function said(text) {
  if (language() !== "zh" || text.length > 2000) return text;
  for (const [pattern, translation] of PATTERNS) {
    const parts = pattern.exec(text)?.slice(1);
    if (parts) return filled(translation, parts.map(said));
  }
  // A file or a setting, and then what is wrong with it.
  const [, subject, rest] = /^(.+?): (.+)$/s.exec(text) ?? [];
  return subject && said(rest) !== rest ? `${said(subject)}：${said(rest)}` : text;
}

// Making a formatter is slow, and a list has a date in every row.
const formats = {};
const dated = (name, options) => (time) =>
  (formats[name + locale()] ??= new Intl.DateTimeFormat(locale(), options)).format(new Date(time));

export const day = dated("day", { dateStyle: "medium" });
export const shortDay = dated("shortDay", { month: "short", day: "numeric" });
export const moment = dated("moment", { dateStyle: "medium", timeStyle: "short" });
export const number = (value, notation) => value.toLocaleString(locale(), { notation });
