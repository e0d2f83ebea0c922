// Talking to the server.

import { said, t } from "./language.js";

const token = new URLSearchParams(location.search).get("token");

export const stoppedMessage = () => t("distilld ui has stopped. Run it again, and open the address that it prints.");

/** A refusal has the HTTP `status`, and whatever else the server says of it, such as the `field` at fault. */
async function request(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, { headers: { authorization: `Bearer ${token}` }, ...options });
  } catch {
    throw new Error(stoppedMessage());
  }
  if (response.ok) return response.json();
  const text = await response.text();
  const { error, ...details } = text.startsWith("{") ? JSON.parse(text) : { error: text };
  throw Object.assign(new Error(said(error)), details, { status: response.status });
}

export const query = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
export const get = (name, fields = {}) => request(`${name}?${query(fields)}`);
export const post = (name, fields) => request(name, { method: "POST", body: JSON.stringify(fields) });

/** For what may be gone by the time it is asked for: a refusal is answered as `{missing}`, with the reason. */
export async function getIfThere(name, fields) {
  try {
    return { found: await get(name, fields) };
  } catch (error) {
    if (!error.status) throw error;
    return { missing: error.message };
  }
}

/** The fields that name the version of an entry that is on the screen. */
export const seen = ({ scope_id, uid, version }) => ({ scope_id, uid, version });

/** Shows the answer to the latest question only, and only when it differs from the one on the screen. */
export function showing(ask, show) {
  let asked = 0;
  let shown;
  return async () => {
    const mine = ++asked;
    const answer = await ask();
    const text = JSON.stringify(answer);
    if (mine !== asked || text === shown) return;
    shown = text;
    show(answer);
  };
}

/** Waits until the screen shows what was last typed, or the latest loading has ended. One may overtake another. */
export async function caughtUp(isCurrent, latestLoading) {
  let awaited;
  while (!isCurrent() && awaited !== latestLoading()) {
    awaited = latestLoading();
    await awaited;
  }
}

export function follow(onNews, onConnection) {
  let source;
  // A browser has six connections for a host, so a hidden tab gives its own back.
  function connect() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`/api/stream?${query({ token })}`);
    source.onmessage = onNews;
    source.onopen = () => onConnection(true);
    source.onerror = () => onConnection(false);
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
