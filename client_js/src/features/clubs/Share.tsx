/** The server words these summaries, so that Share and the club's webhook say the same. */

import { language } from "../../i18n";
import type { RoundPage } from "../../protocol";
import { route, useApi } from "../../session/api";
import { ShareText, useSharedBase } from "../../ui/sharing";

export function ShareRound({ round, class: className }: { round: RoundPage; class?: string }) {
  const { data } = useApi(route("api/rounds/{round}/summary", { round: round.id, language }), {
    version: JSON.stringify([round.closed, round.standings, round.to_play]),
  });
  return <Share text={data?.text} path={`round/${round.id}`} class={className} />;
}

export function ShareSeason({ club, season }: { club: string; season: string }) {
  const summary = route("api/clubs/{club}/seasons/{season}/summary", { club, season, language });
  return <Share text={useApi(summary).data?.text} path={`c/${club}/seasons?season=${season}`} />;
}

/** The link is for members, so it carries no key to a private server. */
function Share({ text, path, class: className }: { text?: string; path: string; class?: string }) {
  const base = useSharedBase();
  // A browser shares only during a tap, so the text has to be here before it.
  if (text === undefined) return null;
  return <ShareText text={`${text}\n${base}${path}`} class={className} />;
}
