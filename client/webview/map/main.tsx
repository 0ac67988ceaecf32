import { mount } from '../shared/page';
import { App } from './app';
import './page.css';
import './picture.css';

mount(<App />);
