/** The browser's copy of the rules. It plays over slots, so it works without knowing the hidden cards. */

export * from "./board";
export * from "./cards";
export * from "./games";
export * from "./moves";
export * from "./options";
export * from "./position";
export * from "./progress";
export { blockStart, foundationFor, longestRun, STILL_TURNING } from "./referee";
export * from "./standard";
