import "./ui/styles/index.css";
import "./ui/styles/page.css";
import "./ui/preferences";
import { render } from "preact";
import { App } from "./app/App";
import { startRouter } from "./ui/router";

startRouter();
render(<App />, document.getElementById("app") ?? document.body);
