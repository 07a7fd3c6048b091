// The tokens of whoever is signed in. All tabs of a page share them; the console and the rider's page do not.

import { create } from "zustand";
import { persist } from "zustand/middleware";

import { Refusal } from "./errors";
import { graphql } from "./generated";
import { payloadOf, post } from "./http";

export interface Session {
  accessToken: string;
  refreshToken: string;
}

const name = `larder.session:${import.meta.env.BASE_URL}`;

const store = create(persist<{ session: Session | null }>(() => ({ session: null }), { name }));

addEventListener("storage", (event) => {
  if (event.key === name) void store.persist.rehydrate();
});

export const useSignedIn = () => store((state) => state.session !== null);

export const accessToken = () => store.getState().session?.accessToken;

export function setSession(session: Session | null) {
  store.setState({ session });
}

const Refresh = graphql(`
  mutation Refresh($refreshToken: String!) {
    sessionRefresh(refreshToken: $refreshToken) {
      session { accessToken refreshToken }
      userErrors { code message field }
    }
  }
`);

/**
 * Replaces an access token that was turned away, or signs out if the session is over.
 * A refresh token that is used twice is taken for stolen, so all tabs take turns.
 */
export async function renew(refusedToken: string) {
  await navigator.locks.request(name, async () => {
    await store.persist.rehydrate();
    const { session } = store.getState();
    if (session?.accessToken !== refusedToken) return;
    try {
      const data = await post(Refresh, { refreshToken: session.refreshToken });
      setSession(payloadOf(data).session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setSession(null);
    }
  });
}
