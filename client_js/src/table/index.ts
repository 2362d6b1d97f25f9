import "./cards.css";
import "./table.css";

export { PlayingCard } from "./art/Face";
export { BoardView } from "./BoardView";
export { SettingsDialog } from "./SettingsDialog";
export { type Hint, Table } from "./Table";
export { moveWords } from "./words";
