// The server. The token comes in the link's fragment, which browsers do not send, and is then
// kept for this tab alone and taken out of the address bar.

export const start = new URLSearchParams(location.hash.slice(1));
if (start.has("token")) {
  sessionStorage.setItem("token", start.get("token"));
  start.delete("token");
  history.replaceState(null, "", start.size ? `#${start}` : location.pathname);
}
addEventListener("hashchange", () => location.reload());

const NO_TOKEN = "Open the link that “graphbrain view” printed. It holds this page’s token.";

export async function ask(route, body = {}, signal = undefined) {
  const token = sessionStorage.getItem("token");
  if (!token) throw new Error(NO_TOKEN);
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("The viewer does not answer. Is “graphbrain view” still running?");
  });
  if (response.ok) return response.json();
  if (response.status === 401) throw new Error(NO_TOKEN);
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The request failed (${response.status}).`);
}
