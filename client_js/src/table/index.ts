import "./cards.css";
import "./table.css";

export { PlayingCard } from "./art/Face";
export { BoardView } from "./BoardView";
export { Practice } from "./Practice";
export { SettingsDialog } from "./SettingsDialog";
export { Table } from "./Table";
export { moveWords } from "./words";
