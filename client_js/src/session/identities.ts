/** The players that this browser can sign in as. Only `forget` ever drops a token or a recovery code. */

import type { Signal } from "@preact/signals";
import type { Player } from "../protocol";

export interface Identity extends Player {
  token: string;
  /** Known only on a device that was given it. */
  recovery: string | null;
}

export interface SavedIdentity extends Identity {
  /** The player did not choose to leave it: the server refused it, perhaps only for a while. */
  refused: boolean;
  /** It was made by mistake, by someone who has since signed in as their real player. */
  duplicate?: boolean;
}

const isSame = (one: Identity, other: Identity) => one.token === other.token || one.id === other.id;

/** Holds the current identity, and saves each one that stops being current, whichever tab replaced it. */
export class Identities {
  constructor(
    readonly current: Signal<Identity | null>,
    readonly saved: Signal<readonly SavedIdentity[]>,
    /** Sent with each recovery code until one is accepted, so that a one-time code can be retried after a reload. */
    readonly nonce: Signal<string | null>,
  ) {
    let previous = current.peek();
    current.subscribe((now) => {
      const replaced = previous;
      previous = now;
      if (replaced && !(now && isSame(replaced, now))) this.save(replaced, false);
    });
  }

  /** Makes `identity` current. If it comes with no recovery code, it keeps the one that is known for its player. */
  use(identity: Identity): void {
    const current = this.current.peek();
    const known = [current, ...this.saved.peek()].find((each) => each && isSame(each, identity));
    // The list changes first, so that another tab finds it complete when it sees the new identity.
    if (current) this.save(current, false);
    this.forget(identity);
    this.current.value = { ...identity, recovery: identity.recovery ?? known?.recovery ?? null };
  }

  /** The players to offer a switch to, in order of name so that each keeps its place. */
  others(): SavedIdentity[] {
    return this.saved.value
      .filter(({ name, refused, duplicate }) => name && !refused && !duplicate)
      .sort((one, other) => one.name.localeCompare(other.name));
  }

  markDuplicate(identity: Identity): void {
    this.saved.value = this.saved
      .peek()
      .map((each) => (isSame(each, identity) ? { ...each, duplicate: true } : each));
  }

  amend(changes: Partial<Identity>): void {
    const identity = this.current.peek();
    if (identity) this.current.value = { ...identity, ...changes };
  }

  /** Signs out of an identity that the server has refused. A restored backup or a lifted ban may revive it. */
  refuse(): void {
    const identity = this.current.peek();
    if (identity) this.save(identity, true);
    this.current.value = null;
  }

  /** Saves a token that only the cookie held. Its player's name is unknown until the server accepts it. */
  saveToken(token: string): void {
    // A token begins with its player's id.
    const isKnown = [this.current.peek(), ...this.saved.peek()].some(
      (each) => each && token.startsWith(each.id),
    );
    if (!isKnown) this.save({ id: token, name: "", token, recovery: null }, true);
  }

  /** Stops offering a saved identity, which stays in the list. */
  dismiss(identity: Identity): void {
    this.saved.value = this.saved
      .peek()
      .map((each) => (isSame(each, identity) ? { ...each, ...identity, refused: false } : each));
  }

  forget(identity: Identity): void {
    this.saved.value = this.saved.peek().filter((each) => !isSame(each, identity));
  }

  private save(identity: Identity, refused: boolean): void {
    const saved = this.saved.peek();
    if (saved.some(({ token }) => token === identity.token)) return;
    this.saved.value = [{ ...identity, refused }, ...saved.filter((each) => !isSame(each, identity))];
  }
}
