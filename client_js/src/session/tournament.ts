/** Follows a tournament, for its own pages and for the results of its heats. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Bracket, TournamentNews } from "../protocol";
import { type ApiError, route, useApi } from "./api";
import { session } from "./index";

/** A whole field may share one address, and so one limit on reads. */
const WAIT_MS_AN_ENTRANT = 20;
export const RETRY_MS = 3000;

export interface Tournament {
  bracket: Bracket;
  /** Null until the socket has spoken. */
  news: TournamentNews | null;
}

/** A tournament, kept up to date. Null follows none. */
export function useTournament(id: string | null): { tournament?: Tournament; error?: ApiError } {
  const news = useNews(id);
  const { data, error, reload } = useApi(
    id ? route("api/tournaments/{tournament}", { tournament: id }) : null,
    {
      retryMs: RETRY_MS,
    },
  );
  const readAt = useRef(0);
  useEffect(() => {
    if (!news) return;
    const due = readAt.current + (data?.entrants.length ?? 0) * WAIT_MS_AN_ENTRANT;
    const timer = setTimeout(() => {
      readAt.current = performance.now();
      reload();
    }, due - performance.now());
    return () => clearTimeout(timer);
  }, [news?.version]);
  return { tournament: data && error?.status !== 404 ? { bracket: data, news } : undefined, error };
}

function useNews(tournament: string | null): TournamentNews | null {
  const [news, setNews] = useState<TournamentNews | null>(null);
  useEffect(() => {
    if (!tournament) return;
    let retry: ReturnType<typeof setTimeout>;
    const enter = () =>
      session.ask(
        "follow_tournament",
        { tournament, keep: true },
        {
          resolve() {},
          reject({ code }) {
            if (code !== "not_found" && code !== "passphrase") retry = setTimeout(enter, RETRY_MS);
          },
        },
      );
    const stop = session.listen({
      enter,
      receive(message) {
        if (Array.isArray(message) || message.type !== "tournament") return;
        if (message.tournament === tournament.toLowerCase()) setNews(message);
      },
    });
    return () => {
      clearTimeout(retry);
      stop();
    };
  }, [tournament]);
  return news;
}
