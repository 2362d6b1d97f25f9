/** Names for those who want to play before they want to type. */

const MOODS =
  "Bold Brisk Calm Clever Daring Deft Eager Jolly Keen Lucky Merry Nimble Patient Plucky Swift Wily";
const ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Koala Lynx Marten Otter Owl Panda Puffin Seal Wren";

const NAMES = MOODS.split(" ").flatMap((mood) => ANIMALS.split(" ").map((animal) => `${mood} ${animal}`));

export const guestName = (): string => NAMES[Math.floor(Math.random() * NAMES.length)] as string;

/** The server adds a suffix to a name that is taken. */
export const isGuestName = (name: string): boolean => NAMES.includes(name.replace(/ #\d+$/, ""));
