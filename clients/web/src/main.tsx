import { render } from "preact";
import "./theme.css";

render(<h1>Samedeal</h1>, document.body);
