// Questions to the server. The token is the part of the address after `#`.

const page = (sessionStorage.page ??= crypto.randomUUID());
const latest = new Map();

/** Gives the reply, which has `error` if the question failed. */
export async function post(kind, request = {}) {
  try {
    const response = await fetch(`/api/${kind}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Token": location.hash.slice(1) },
      body: JSON.stringify({ ...request, page }),
    });
    return { ...(await response.json()), conflict: response.status === 409 };
  } catch {
    return { error: "the playground does not answer; start `morphc play` again" };
  }
}

/** The same, but null if a newer question of this kind has been asked meanwhile. */
export async function newest(kind, request) {
  latest.set(kind, request);
  const reply = await post(kind, request);
  return latest.get(kind) === request && !reply.superseded ? reply : null;
}
