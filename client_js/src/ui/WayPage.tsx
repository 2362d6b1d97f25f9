import "./styles/wayPage.css";
import type { ComponentChildren } from "preact";
import type { GameId } from "../rules";
import { GamePicker } from "./GamePicker";
import { Page } from "./Page";
import { navigate, withParams } from "./router";
import { WAY_NAMES, type Way, WayLabel } from "./ways";

interface Props {
  way: Way;
  /** The game in the address. */
  game: GameId;
  children: ComponentChildren;
  /** The player's earlier games of this kind. */
  below: ComponentChildren;
}

/** The page on which a way to play begins: its name, the choice of game, and then its one button. */
export function WayPage({ way, game, children, below }: Props) {
  return (
    <Page title={WAY_NAMES[way]}>
      <div class="way-page stack">
        <section class="panel stack">
          <h1 class="way-title">
            <WayLabel way={way} />
          </h1>
          <GamePicker
            compact
            value={game}
            onChange={(game) => navigate(withParams({ game, deal: null }), { replace: true })}
          />
          {children}
        </section>
        {below}
      </div>
    </Page>
  );
}
