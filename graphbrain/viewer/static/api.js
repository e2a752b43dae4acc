// The server. The token comes in the link's fragment, which browsers do not send, and is then
// kept for this tab alone and taken out of the address bar.

const NO_TOKEN = "Open the link that “graphbrain view” printed. It holds this page’s token.";
const STALE_TOKEN =
  "This link is from an earlier run of “graphbrain view”, and each run has a new token. Open the link that it printed last.";
const NO_ANSWER = "The viewer does not answer. Is “graphbrain view” still running?";

/** Moves a token from the address to the tab's storage. Returns whether there was one. */
export function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("token")) return false;
  sessionStorage.setItem("token", given.get("token"));
  given.delete("token");
  history.replaceState(null, "", given.size ? `#${given}` : location.pathname);
  return true;
}

/** An error that may pass by itself, so that the request is worth sending again. */
export class Outage extends Error {}

export async function ask(route, body = {}, signal = undefined) {
  const token = sessionStorage.getItem("token");
  if (!token) throw new Error(NO_TOKEN);
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Outage(NO_ANSWER);
  });
  if (response.ok) return response.json();
  if (response.status === 401) throw new Error(STALE_TOKEN);
  const { error } = await response.json().catch(() => ({}));
  throw new (response.status === 503 ? Outage : Error)(error ?? `The request failed (${response.status}).`);
}
