import "./tournament.css";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { entered } from "./entered";
import { NextStage } from "./NextStage";
import { fateOf, fateWords } from "./standing";
import { useEscort } from "./useEscort";
import { type Tournament, useTournament } from "./useTournament";

/** Keeps an entrant in touch with their tournament from any other page. */
export function Escort({ id, unseen }: { id: string; unseen?: boolean }) {
  const { tournament, error } = useTournament(id);
  useEffect(() => {
    if (error?.status === 404) entered.value = null;
  }, [error]);
  return tournament ? <Line tournament={tournament} unseen={unseen} /> : null;
}

function Line({ tournament, unseen }: { tournament: Tournament; unseen?: boolean }) {
  useEscort(tournament);
  const { bracket } = tournament;
  if (unseen || bracket.phase !== "running") return null;
  return (
    <div class="tournament-line notice gold">
      <p>
        <strong>
          <bdi>{bracket.name}</bdi>
        </strong>{" "}
        <span role="status">{fateWords(fateOf(bracket, session.player.value?.id))}</span>{" "}
        <NextStage bracket={bracket} />
      </p>
      <a class="button small" href={`t/${bracket.id}`}>
        {t("Bracket")}
      </a>
    </div>
  );
}
