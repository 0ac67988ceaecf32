import { mount } from '../shared/page';
import { Panel } from './panel';
import './panel.css';

mount(<Panel />);
