/**
 * A challenge is a game that one player has finished and a friend races later. On a fresh deal it is a round for
 * two, and on a game that was played for another reason it is a link to that game's ghost.
 */

import "./challenge.css";
import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { GameId } from "../../../rules";
import { Dialog } from "../../../ui/Dialog";
import { ghostOf, withQuery } from "../../../ui/router";
import { LinkScopeNote, ShareText, useInvitation } from "../../../ui/sharing";
import { WAY_NAMES, WayIcon } from "../../../ui/ways";
import { GAME_NAMES, raceTime } from "../../../ui/words";

/** The viewer's own finished game. */
interface Played {
  /** The page at which a friend takes it on. */
  path: string;
  /** Null if it was not solved. */
  ms: number | null;
}

interface Props {
  game: GameId;
  /** Sends this game. Without it, the player plays a fresh deal first. */
  played?: Played;
  /** The player whom a fresh deal is for. */
  friend?: string;
  /** Classes beside `button`. */
  class?: string;
}

export function ChallengeButton({ game, played, friend, class: className = "" }: Props) {
  const [sending, setSending] = useState(false);
  const label = (
    <>
      <WayIcon name="challenge" /> {t("Challenge")}
    </>
  );
  if (!played) {
    return (
      <a class={`button ${className}`} href={withQuery("challenge", { game, friend })}>
        {label}
      </a>
    );
  }
  return (
    <>
      <button type="button" class={`button ${className}`} onClick={() => setSending(true)}>
        {label}
      </button>
      {sending && (
        <Dialog title={WAY_NAMES.challenge} onClose={() => setSending(false)}>
          <SendLink game={game} played={played} />
        </Dialog>
      )}
    </>
  );
}

/** Shares the link, or copies it where the device cannot share. */
export function SendLink({ game, played: { path, ms } }: { game: GameId; played: Played }) {
  const link = useInvitation(path);
  const dare =
    ms === null
      ? t("I could not solve this deal of {game}. Can you?", { game: GAME_NAMES[game] })
      : t("I solved this deal of {game} in {time}. Can you beat me?", {
          game: GAME_NAMES[game],
          time: raceTime(ms),
        });
  return (
    <>
      <p>{t("Your friend gets the same cards and races your game. Your home page will say how they did.")}</p>
      <ShareText text={`${dare}\n${link}`} class="button gold large">
        {"share" in navigator ? t("Send to a friend") : t("Copy the link for a friend")}
      </ShareText>
      <LinkScopeNote base={link} />
    </>
  );
}

interface RaceLinkProps {
  game: { race: string | null; seat: number | null };
  name: string;
  class?: string;
}

/** Takes on any finished game as a challenge.  */
export const RaceLink = ({ game, name, class: className = "" }: RaceLinkProps) => (
  <a class={`button ${className}`} href={ghostOf(game)} aria-label={t("Beat this game by {name}", { name })}>
    <WayIcon name="challenge" /> {t("Beat this")}
  </a>
);
