/** Names for those who want to play before they want to type. */

// Not text: a name is shared with players of every language.
const MOODS =
  "Bold Brisk Calm Clever Daring Deft Eager Jolly Keen Lucky Merry Nimble Patient Plucky Swift Wily";
// Not text: as above.
const ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Koala Lynx Marten Otter Owl Panda Puffin Seal Wren";

const NAMES = MOODS.split(" ").flatMap((mood) => ANIMALS.split(" ").map((animal) => `${mood} ${animal}`));

export const guestName = (): string => NAMES[Math.floor(Math.random() * NAMES.length)] as string;

/** The server adds a suffix to a name that is taken. */
export const isGuestName = (name: string): boolean => NAMES.includes(name.replace(/ #\d+$/, ""));
