import "./theme.css";
import "./ui/ui.css";
import { render } from "preact";
import { greet } from "./net/identity";
import { connect } from "./net/link";
import { App } from "./shell/App";

connect(greet);
render(<App />, document.body);
