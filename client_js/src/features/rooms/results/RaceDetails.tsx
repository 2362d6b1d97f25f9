import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { rich, t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { ranked } from "../../../session/standings";
import { Details } from "../../../ui/controls";
import { againstPar, movesMade, titleOf } from "../../../ui/words";

interface Props {
  /** With its deal, once that is known. */
  race: RaceView;
  seat: number;
  /** The commitment that this page saw first, which is the one worth checking. */
  promised: string | null;
}

/** What only experts want of a result: the moves against par, the time analysis, the deal's number and its seal. */
export function RaceDetails({ race, seat, promised }: Props) {
  const { id, deal, salt, racers, settings } = race;
  const unsolved = racers.filter(({ status }) => status !== "won");
  const sealed = `${deal}:${salt}`;
  // `crypto.subtle` would be missing on plain http.
  const isBroken = !!promised && deal !== null && bytesToHex(sha256(utf8ToBytes(sealed))) !== promised;
  return (
    <>
      {isBroken && (
        <p class="notice danger">{t("This is not the deal that the server promised before the start.")}</p>
      )}
      <Details>
        <div class="results-details stack small">
          {unsolved.length < racers.length && <Moves race={race} />}
          {unsolved.length > 1 && unsolved[0]?.best_progress !== null && (
            <p>{t("Places go by the furthest that each bar got, then by who got there first.")}</p>
          )}
          {deal !== null && !!racers[seat]?.moves && (
            <a href={`race/${id}/time?seat=${seat}`} target="_blank" rel="noopener">
              {t("Where the time went")}
            </a>
          )}
          <p>
            {deal === null
              ? t("The deal stays secret while anyone can still play it.")
              : rich("Deal <link>{deal}</link>", {
                  deal,
                  link: (text) => <a href={`leaderboards?game=${settings.game}&deal=${deal}`}>{text}</a>,
                })}
          </p>
          {promised && deal !== null && !isBroken && (
            <p>
              {t("This deal was fixed before the start.")}{" "}
              {rich(
                "Your browser checked that the SHA-256 of <code>{sealed}</code> is <code>{promised}</code>.",
                { sealed, promised },
              )}
            </p>
          )}
        </div>
      </Details>
    </>
  );
}

function Moves({ race: { racers, deal, settings } }: { race: RaceView }) {
  const { game } = settings;
  const par = useApi(deal === null ? null : route("api/deals/{number}/par", { number: deal, game })).data
    ?.par;
  const solvers = ranked(racers).filter(({ status }) => status === "won");
  return (
    <>
      <ul>
        {solvers.map((racer) => (
          <li key={racer.seat}>
            <strong>
              <bdi>{titleOf(racer)}</bdi>
            </strong>{" "}
            {[movesMade(racer), par && againstPar(racer.moves - par)].filter(Boolean).join(" · ")}
          </li>
        ))}
      </ul>
      {par && (
        <p>
          {rich(
            "Par is <link>{par} moves</link>, the computer’s short solution. Draws, undos and automatic moves all count.",
            {
              par,
              link: (text) => (
                <a href={`leaderboards?game=${game}&board=moves&deal=${deal}`} target="_blank" rel="noopener">
                  {text}
                </a>
              ),
            },
          )}
        </p>
      )}
    </>
  );
}
