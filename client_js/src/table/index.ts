import "./cards.css";
import "./table.css";

export { PlayingCard } from "./art/Face";
export { BoardView } from "./BoardView";
export { DeadEnd } from "./DeadEnd";
export { Table } from "./Table";
export { chanceWords, type Hint, moveWords, reasonWords } from "./words";
