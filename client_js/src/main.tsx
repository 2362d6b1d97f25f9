import "./ui/styles/index.css";
import "./ui/styles/page.css";
import "./ui/styles/forced.css";
import "./ui/preferences";
import { render } from "preact";
import { App } from "./app/App";
import { locale } from "./i18n";
import { recallPlayer } from "./session";
import { unlockSounds } from "./table/sounds";
import { startRouter } from "./ui/router";
import { surviveTranslation } from "./ui/translation";
import { restoreTyping } from "./ui/typing";

document.documentElement.lang = locale;
startRouter();
surviveTranslation(document.body);
restoreTyping();
unlockSounds();
recallPlayer().then(() => render(<App />, document.getElementById("app") ?? document.body));
