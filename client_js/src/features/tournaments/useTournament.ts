import { useEffect, useRef, useState } from "preact/hooks";
import type { Bracket, TournamentNews } from "../../protocol";
import { session } from "../../session";
import { type ApiError, route, useApi } from "../../session/api";

/** A whole field may share one address, and so one limit on reads. */
const WAIT_MS_AN_ENTRANT = 20;
export const RETRY_MS = 3000;

export interface Tournament {
  bracket: Bracket;
  /** Null until the socket has spoken. */
  news: TournamentNews | null;
}

/** A tournament, kept up to date. */
export function useTournament(id: string): { tournament?: Tournament; error?: ApiError } {
  const news = useNews(id);
  const { data, error, reload } = useApi(route("api/tournaments/{tournament}", { tournament: id }), {
    retryMs: RETRY_MS,
  });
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

function useNews(tournament: string): TournamentNews | null {
  const [news, setNews] = useState<TournamentNews | null>(null);
  useEffect(() => {
    let retry: ReturnType<typeof setTimeout>;
    const enter = () =>
      session.ask(
        "follow_tournament",
        { tournament },
        {
          resolve() {},
          reject({ code }) {
            if (code !== "not_found") retry = setTimeout(enter, RETRY_MS);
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
