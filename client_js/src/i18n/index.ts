export { language, locale } from "./language";
export { andList, list, richList } from "./lists";
export { rich, t } from "./messages";
