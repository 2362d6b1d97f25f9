import "./cards.css";
import "./table.css";

export { PlayingCard } from "./art/Face";
export { BoardView } from "./BoardView";
export { Table } from "./Table";
export { type Hint, moveWords } from "./words";
