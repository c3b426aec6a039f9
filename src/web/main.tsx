import { render } from 'preact';
import { App } from './app.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/board.css';
import './styles/punchcard.css';
import './styles/panels.css';
import './styles/picture.css';
import './styles/phone.css';
import './styles/ant.css';
import './styles/dungeon.css';

render(<App />, document.getElementById('app') as HTMLElement);
