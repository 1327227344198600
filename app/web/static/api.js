// Addresses and requests.

export const DEFAULT_CUT_OFF = 0.5;

export function address(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));
  return query.size ? `${path}?${query}` : path;
}

export const here = () => Object.fromEntries(new URLSearchParams(location.search));

export function cutOff() {
  const given = Number.parseFloat(here().min_confidence);
  return given >= 0 && given <= 1 ? given : DEFAULT_CUT_OFF;
}

// The address of a view. The cut-off goes along from one to the next.
export const view = (path, parameters) =>
  address(path, { ...parameters, min_confidence: cutOff() === DEFAULT_CUT_OFF ? null : cutOff() });

export const typed = () => here().name?.trim() ?? "";

// Records a change within a view in its address, with no new step in the history.
export const remember = (changes) =>
  history.replaceState(history.state, "", address(location.pathname, { ...here(), ...changes }));

export const request = async (url, signal, body) => (await respond(url, signal, body)).json();

export async function respond(url, signal, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { signal, ...post }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is “entail serve” still running?");
  });
  if (response.ok) return response;
  const problem = await response
    .json()
    .catch(() => ({ detail: `The server answered with status ${response.status}.` }));
  throw Object.assign(new Error(problem.detail), { status: response.status, suggestions: problem.suggestions });
}

export const ask = (route, parameters, signal) => request(address(`/api/${route}`, parameters), signal);

let qualifiers = [];

export async function overview(signal) {
  const found = await ask("overview", {}, signal);
  qualifiers = found.qualifiers;
  return found;
}

await overview().catch(() => null); // the view itself reports a failure

// The text that means this very term. With `--qualifier acme`, "Galaxy" would be taken for "Galaxy (acme)".
export const exact = (term) => (qualifiers.length && !term.endsWith(")") ? `${term} ()` : term);

// Wraps work so that each run, and the end of its view, calls off the run before.
export function latest(work, outer) {
  let running;
  return async (...values) => {
    running?.abort();
    running = new AbortController();
    const signal = outer ? AbortSignal.any([outer, running.signal]) : running.signal;
    try {
      await work(signal, ...values);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}
